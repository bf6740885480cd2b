#include "core/readers/gpu/recenttokens.h"

#include <QHashFunctions>

#include <mutex>
#include <vector>

namespace benchlens::recenttokens {

namespace {

struct Slot {
    std::mutex mutex;
    QString name;
    Parameters parameters;
    double flops = 0;
    double bytes = 0;
};

/// By place and not by token, so that a file walks through the table in order, which memory serves far
/// faster.
Slot& slotOf(const Case& item)
{
    static std::vector<Slot> table(std::size_t(1) << 15);
    return table[(qHash(item.suite) + item.line) % table.size()];
}

} // namespace

bool recall(std::string_view token, Case& item)
{
    Slot& slot = slotOf(item);
    const std::scoped_lock lock(slot.mutex);
    if (slot.name != QLatin1StringView(token.data(), token.size()))
        return false;
    item.name = slot.name;
    item.parameters = slot.parameters;
    item.flops = slot.flops;
    item.bytes = slot.bytes;
    return true;
}

void remember(std::string_view token, const Case& item)
{
    constexpr std::size_t longestToken = 1024;
    if (token.size() > longestToken)
        return;
    Slot& slot = slotOf(item);
    const std::scoped_lock lock(slot.mutex);
    slot.name = item.name;
    slot.parameters = item.parameters;
    slot.flops = item.flops;
    slot.bytes = item.bytes;
}

} // namespace benchlens::recenttokens
