#include "core/judge/specdifferences.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

SpecLine lineFor(const QString& key, const std::vector<Specs>& sides)
{
    static const QStringList momentary = {spec::load, "mhz_per_cpu"};
    SpecLine line{.key = key};
    QSet<QString> recorded;
    for (const Specs& side : sides) {
        const auto fact = std::ranges::find(side, key, &Spec::key);
        line.values << (fact == side.end() ? QString() : spec::displayValue(key, fact->value));
        if (fact == side.end())
            continue;
        recorded << line.values.back();
        if (!fact->rawKey.isEmpty() && !line.rawKeys.contains(fact->rawKey))
            line.rawKeys << fact->rawKey;
    }
    line.differs = recorded.size() > 1 && !momentary.contains(key);
    return line;
}

} // namespace

std::vector<SpecLine> alignSpecs(const std::vector<Specs>& sides)
{
    QStringList keys;
    for (const Specs& side : sides)
        std::ranges::transform(side, std::back_inserter(keys), &Spec::key);
    keys.removeDuplicates();
    std::ranges::stable_sort(keys, {}, [](const QString& key) {
        return std::ranges::find(spec::vocabulary(), key, &spec::Term::key) - spec::vocabulary().begin();
    });
    std::vector<SpecLine> lines;
    for (const QString& key : std::as_const(keys))
        lines.push_back(lineFor(key, sides));
    std::ranges::stable_partition(lines, &SpecLine::differs);
    return lines;
}

std::vector<SpecDifference> specDifferences(const Specs& reference, const Specs& candidate)
{
    std::vector<SpecDifference> differences;
    for (const SpecLine& line : alignSpecs({reference, candidate})) {
        if (line.differs)
            differences.push_back({line.key, line.values.front(), line.values.back()});
    }
    return differences;
}

} // namespace benchlens
