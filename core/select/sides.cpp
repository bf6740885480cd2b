#include "core/select/sides.h"

#include "core/model/key.h"

#include <QSet>

namespace benchlens {

namespace {

/// A run of which both hold the same case. Two sides may well hold different cases of one run.
const RunInfo* sharedRun(const Selection& a, const Selection& b)
{
    if (a.query.values(fields::metric) != b.query.values(fields::metric))
        return nullptr;
    QHash<QString, const Pick*> byId;
    for (const Pick& pick : a.picks)
        byId.insert(pick.run->info.id, &pick);
    for (const Pick& theirs : b.picks) {
        const Pick* ours = byId.value(theirs.run->info.id);
        if (!ours)
            continue;
        QSet<Key> cases;
        for (const Case* item : ours->cases)
            cases << Key(*item);
        if (std::ranges::any_of(theirs.cases, [&](const Case* item) { return cases.contains(Key(*item)); }))
            return &theirs.run->info;
    }
    return nullptr;
}

QString described(const RunInfo& run)
{
    QStringList parts = {run.toolkit, run.target, run.version, run.label};
    parts.removeAll(QString());
    parts.removeDuplicates();
    return QString("the run %1 (%2)").arg(parts.join(" / "), run.id);
}

Result<void> checkReference(const Selection& reference)
{
    constexpr std::size_t most = 40;
    const std::vector<Selection> origins = splitByOrigin(reference);
    if (origins.size() <= 1)
        return {};
    QString message = "the reference holds several toolkits, targets or versions. Choose one of:";
    for (std::size_t index = 0; index < std::min(most, origins.size()); ++index)
        message += "\n  " + origins[index].query.toString();
    if (origins.size() > most)
        message += QString("\n  and %1 more").arg(origins.size() - most);
    return failure(message);
}

} // namespace

Result<std::vector<Selection>> expandCandidates(const Selection& reference,
                                                const std::vector<Selection>& candidates)
{
    if (const auto checked = checkReference(reference); !checked)
        return Failure(checked.error());
    std::vector<Selection> expanded;
    for (const Selection& candidate : candidates) {
        std::vector<Selection> parts = splitByOrigin(candidate);
        if (parts.size() > 1)
            std::erase_if(parts,
                          [&](const Selection& part) { return sharedRun(reference, part) != nullptr; });
        for (Selection& part : parts) {
            if (const RunInfo* run = sharedRun(reference, part))
                return failure(described(*run) +
                               " is both the reference and a compared run. "
                               "Pick another run for one side, or narrow one to other cases.");
            for (const Selection& earlier : expanded) {
                if (const RunInfo* run = sharedRun(earlier, part))
                    return failure(described(*run) +
                                   " is picked twice as a compared run. Remove one of the two.");
            }
            expanded.push_back(std::move(part));
        }
    }
    if (expanded.empty() && !candidates.empty())
        return failure(
            "the compared selection holds nothing but the reference. Pick another run to compare.");
    return expanded;
}

} // namespace benchlens
