#include "core/pair/pairing.h"

#include "core/model/parallel.h"
#include "core/pair/casegroups.h"
#include "core/pair/rowmaker.h"
#include "core/select/metriclist.h"
#include "core/select/percentiles.h"

#include <QSet>

#include <algorithm>
#include <array>

namespace benchlens {

namespace {

using Groups = std::vector<CaseGroup>;

/// By suite and name; null for a name that cases with different parameters share.
QHash<std::pair<QString, QString>, const CaseGroup*> uniquelyNamed(const Groups& groups)
{
    QHash<std::pair<QString, QString>, const CaseGroup*> byName;
    for (const CaseGroup& group : groups) {
        const std::pair name(group.item().suite, group.item().name);
        const bool isShared = byName.contains(name) && group.occurrence == 0;
        if (isShared || group.occurrence == 0)
            byName.insert(name, isShared ? nullptr : &group);
    }
    return byName;
}

/// A renamed case takes the key of the candidate that has its new name, since the replaced text may span
/// several parameters.
void applyRenames(Groups& reference, const Groups& candidate, const std::vector<Rename>& renames)
{
    const auto ours = uniquelyNamed(reference);
    const auto theirs = uniquelyNamed(candidate);
    for (CaseGroup& group : reference) {
        std::pair name(group.item().suite, group.item().name);
        const bool isUnique = ours.value(name) != nullptr;
        for (const Rename& rename : renames) {
            if (!name.first.contains(rename.from) && !name.second.contains(rename.from))
                continue;
            name.first.replace(rename.from, rename.to);
            name.second.replace(rename.from, rename.to);
            const CaseGroup* namesake = isUnique ? theirs.value(name) : nullptr;
            group.key = namesake ? namesake->key : group.key.replaced(rename.from, rename.to);
        }
    }
}

using Bucket = std::array<QVarLengthArray<const CaseGroup*, 1>, 2>;

bool isAmbiguous(const Bucket& bucket)
{
    const auto hasSeveralKeys = [](const auto& side) {
        return std::ranges::count(side, 0, &CaseGroup::occurrence) > 1;
    };
    return bucket[0].size() > 1 && bucket[1].size() > 1 && std::ranges::any_of(bucket, hasSeveralKeys);
}

/// Duplicates pair by order of appearance. Cases that differ only in a key that was left out each pair with
/// the one case on the other side, and stay unpaired when that side has several too.
void matchBucket(const Bucket& bucket, std::vector<CaseMatch>& matches, std::vector<CaseMatch>& added)
{
    const auto& [ours, theirs] = bucket;
    if (isAmbiguous(bucket)) {
        for (const CaseGroup* group : ours)
            matches.push_back({group, nullptr});
        for (const CaseGroup* group : theirs)
            added.push_back({nullptr, group});
        return;
    }
    const auto at = [](const auto& side, qsizetype index, const auto& other) -> const CaseGroup* {
        if (index < side.size())
            return side[index];
        return side.size() == 1 && other[index]->occurrence == 0 ? side.front() : nullptr;
    };
    for (qsizetype index = 0; index < std::max(ours.size(), theirs.size()); ++index) {
        const CaseMatch match{at(ours, index, theirs), at(theirs, index, ours)};
        (match.reference ? matches : added).push_back(match);
    }
}

struct Matches {
    std::vector<CaseMatch> all;
    bool anyAmbiguous = false;
};

/// Leaves the groups that are to pair, under the keys that they pair by.
void applyPlan(Groups& groups, const Plan& plan)
{
    if (!plan.withSupplementary)
        std::erase_if(groups, [](const CaseGroup& group) { return group.item().supplementary; });
    for (CaseGroup& group : groups)
        group.key = group.key.without(plan.ignored);
}

Matches matchGroups(const std::array<Groups, 2>& sides)
{
    std::vector<Key> keys;
    keys.reserve(sides[0].size() + sides[1].size());
    for (const Groups& groups : sides)
        std::ranges::transform(groups, std::back_inserter(keys), &CaseGroup::key);
    const auto [numbers, distinct] = numbered(keys);
    std::vector<Bucket> buckets(distinct);
    for (std::size_t side = 0, index = 0; side < sides.size(); ++side) {
        for (const CaseGroup& group : sides[side])
            buckets[numbers[index++]][side].push_back(&group);
    }
    std::vector<CaseMatch> matches;
    matches.reserve(buckets.size());
    std::vector<CaseMatch> added;
    for (const Bucket& bucket : buckets)
        matchBucket(bucket, matches, added);
    matches.insert(matches.end(), added.begin(), added.end());
    return {std::move(matches), std::ranges::any_of(buckets, isAmbiguous)};
}

Note noteOnIgnored(const Fields& ignored, const std::vector<Row>& rows)
{
    Note note{NoteKind::FieldsIgnored};
    for (const Field& field : ignored) {
        note.values << field.name();
        for (const auto side : {&Row::reference, &Row::candidate}) {
            QSet<QString> values;
            for (const Row& row : rows) {
                if (row.isPaired())
                    values << field.valueIn(*(row.*side).observations.front().item);
            }
            note.values << listed(values.values());
        }
    }
    return note;
}

Result<std::vector<CaseSeries>> groupCasesOfMetric(const Selection& selection, const Settings& settings)
{
    const auto filter = NameFilter::compile(settings.filter);
    if (!filter)
        return Failure(filter.error());
    const QString asked = metricAskedFor(selection, settings);
    Groups groups = groupByKey(selection);
    const auto isSupplementary = [](const CaseGroup& group) { return group.item().supplementary; };
    if (asked.isEmpty() && !std::ranges::all_of(groups, isSupplementary))
        std::erase_if(groups, isSupplementary);

    std::vector<CaseSeries> cases;

    for (const CaseGroup& group : groups) {
        const auto metric = asked.isEmpty() ? group.primaryMetric() : group.metricNamed(asked);
        if (metric && filter->accepts(group.item()))
            cases.push_back({&group.item(), *metric, group.observe(*metric)});
    }
    if (cases.empty() && asked.isEmpty() && settings.filter.isEmpty())
        return failure("every case of " + selection.query.toString() + " failed or was skipped");
    if (cases.empty())
        return nothingSelected(selection, settings);
    return cases;
}

} // namespace

Result<Pairing> pairCases(const Selection& reference, const Selection& candidate, const Plan& plan)
{
    const auto filter = NameFilter::compile(plan.filter);
    if (!filter)
        return Failure(filter.error());
    std::array<Groups, 2> sides;
    parallelFor(sides.size(),
                [&](std::size_t side) { sides[side] = groupByKey(side == 0 ? reference : candidate); });
    if (!plan.renames.empty())
        applyRenames(sides[0], sides[1], plan.renames);

    parallelFor(sides.size(), [&](std::size_t side) { applyPlan(sides[side], plan); });
    const Matches matches = matchGroups(sides);
    Pairing pairing = makeRows(matches.all, {plan.referenceMetric, plan.candidateMetric}, *filter);
    if (matches.anyAmbiguous)
        pairing.notes << Note{NoteKind::AmbiguousPairs, {namesOf(plan.ignored)}};
    if (!plan.inferred.empty() && std::ranges::any_of(pairing.rows, &Row::isPaired))
        pairing.notes << noteOnIgnored(plan.inferred, pairing.rows);
    return pairing;
}

Result<std::vector<CaseSeries>> groupCases(const Selection& selection, const Settings& settings)
{
    std::vector<CaseSeries> all;
    for (const Settings& one : forEachMetric(std::array{&selection}, settings)) {
        auto cases = groupCasesOfMetric(selection, one);
        if (!cases)
            return cases;
        std::ranges::move(*cases, std::back_inserter(all));
    }
    return all;
}

Failure nothingSelected(const Selection& selection, const Settings& settings)
{
    const std::vector<Metric> available = offeredMetrics(std::array{&selection});
    const QString asked = metricAskedFor(selection, settings);
    QStringList names;
    std::ranges::transform(available, std::back_inserter(names), &Metric::name);
    names.removeDuplicates();
    if (const auto percentile = Percentile::named(asked);
        percentile && metricNamed(available, percentile->base) && settings.filter.isEmpty())
        return failure(QString("%1 needs samples of %2, or a column with the tool's own figure; neither was "
                               "read from these files")
                           .arg(asked, percentile->base));
    if (!asked.isEmpty() && !metricNamed(available, asked) &&
        (settings.filter.isEmpty() || !Percentile::named(asked)))
        return failure(QString("there is no metric '%1'; choose from %2").arg(asked, listed(names)));
    return failure(QString("no suite or case matches the filter '%1'").arg(settings.filter));
}

} // namespace benchlens
