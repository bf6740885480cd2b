#include "core/readers/gpu/recenttokens.h"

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

Slot& slotOf(std::string_view token)
{
    static std::vector<Slot> table(std::size_t(1) << 15);
    return table[std::hash<std::string_view>()(token) % table.size()];
}

} // namespace

bool recall(std::string_view token, Case& item)
{
    Slot& slot = slotOf(token);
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
    Slot& slot = slotOf(token);
    const std::scoped_lock lock(slot.mutex);
    slot.name = item.name;
    slot.parameters = item.parameters;
    slot.flops = item.flops;
    slot.bytes = item.bytes;
}

} // namespace benchlens::recenttokens
