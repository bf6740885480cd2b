#include "core/analysis/pairing.h"

#include "core/analysis/casegroups.h"
#include "core/analysis/freekeys.h"
#include "core/model/parallel.h"
#include "core/model/units.h"

#include <QSet>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <unordered_map>

namespace benchlens {

namespace {

using Groups = std::vector<CaseGroup>;

/// A case on either side or both.
struct Match {
    const CaseGroup* reference = nullptr;
    const CaseGroup* candidate = nullptr;
};

/// A renamed case takes the key of the candidate that has its new name, since the replaced text may span
/// several parameters.
void applyRenames(Groups& reference, const Groups& candidate, const std::vector<Rename>& renames)
{
    QHash<std::pair<QString, QString>, const CaseGroup*> byName;
    for (const CaseGroup& group : candidate) {
        const std::pair name(group.item().suite, group.item().name);
        const bool isShared = byName.contains(name) && group.occurrence == 0;
        if (isShared || group.occurrence == 0)
            byName.insert(name, isShared ? nullptr : &group);
    }
    for (CaseGroup& group : reference) {
        std::pair name(group.item().suite, group.item().name);
        for (const Rename& rename : renames) {
            if (!name.first.contains(rename.from) && !name.second.contains(rename.from))
                continue;
            name.first.replace(rename.from, rename.to);
            name.second.replace(rename.from, rename.to);
            const CaseGroup* namesake = byName.value(name);
            group.key = namesake ? namesake->key : group.key.replaced(rename.from, rename.to);
        }
    }
}

using Bucket = std::array<QVarLengthArray<const CaseGroup*, 1>, 2>;

/// Duplicates pair by order of appearance. Cases that differ only in a key that was left out each pair with
/// the one case on the other side.
void matchBucket(const Bucket& bucket, std::vector<Match>& matches, std::vector<Match>& added)
{
    const auto& [ours, theirs] = bucket;
    const auto at = [](const auto& side, qsizetype index, const auto& other) -> const CaseGroup* {
        if (index < side.size())
            return side[index];
        return side.size() == 1 && other[index]->occurrence == 0 ? side.front() : nullptr;
    };
    for (qsizetype index = 0; index < std::max(ours.size(), theirs.size()); ++index) {
        const Match match{at(ours, index, theirs), at(theirs, index, ours)};
        (match.reference ? matches : added).push_back(match);
    }
}

std::vector<Match> matchGroups(const std::array<Groups, 2>& sides, const QStringList& free,
                               bool withSupplementary)
{
    std::vector<Bucket> buckets;
    buckets.reserve(sides.front().size());
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_map<CaseKey, std::size_t, CaseKey::Hash> bucketOf(sides.front().size(), &arena);
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const CaseGroup& group : sides[side]) {
            if (!withSupplementary && group.item().supplementary)
                continue;
            const auto [found, isNew] = bucketOf.try_emplace(group.key.without(free), buckets.size());
            if (isNew)
                buckets.emplace_back();
            buckets[found->second][side].push_back(&group);
        }
    }
    std::vector<Match> matches;
    std::vector<Match> added;
    for (const Bucket& bucket : buckets)
        matchBucket(bucket, matches, added);
    matches.insert(matches.end(), added.begin(), added.end());
    return matches;
}

const Case* firstWithStatus(const Measured& side, Status status)
{
    const auto found =
        std::ranges::find(side.observations, status, [](const Observation& o) { return o.item->status; });
    return found == side.observations.end() ? nullptr : found->item;
}

void explainUnpaired(Row& row, const Match& match)
{
    const auto set = [&row](Verdict verdict, const QString& lead, const Case* cause) {
        row.verdict = verdict;
        row.note = cause && !cause->message.isEmpty() ? lead + ": " + cause->message : lead;
    };
    const Case* failedNow =
        row.candidate.hasValues() ? nullptr : firstWithStatus(row.candidate, Status::Failed);
    const Case* skippedNow =
        row.candidate.hasValues() ? nullptr : firstWithStatus(row.candidate, Status::Skipped);
    if (failedNow)
        set(Verdict::Failed, row.isNewlyFailing() ? "newly failing" : "still failing", failedNow);
    else if (skippedNow)
        set(Verdict::Skipped, "skipped", skippedNow);
    else if (!row.candidate.hasValues())
        set(Verdict::Removed,
            match.candidate ? "the candidate has no " + row.metric.name() : "only in the reference", {});
    else if (const Case* failed = firstWithStatus(row.reference, Status::Failed))
        set(Verdict::Failed, "runs now, but failed in the reference", failed);
    else if (const Case* skipped = firstWithStatus(row.reference, Status::Skipped))
        set(Verdict::Skipped, "runs now, but was skipped in the reference", skipped);
    else
        set(Verdict::Added,
            match.reference ? "the reference has no " + row.metric.name() : "only in the candidate", {});
}

/// Turns matches into rows, choosing each one's metric.
class RowMaker {
public:
    RowMaker(const Settings& settings, const NameFilter& filter) : m_metric(settings.metric), m_filter(filter)
    {
    }

    Pairing make(const std::vector<Match>& matches)
    {
        Pairing pairing;
        pairing.rows.reserve(matches.size());
        for (const Match& match : matches) {
            if (auto row = rowFor(match))
                pairing.rows.push_back(std::move(*row));
        }
        for (const QString& metric : std::as_const(m_substitutes))
            pairing.warnings << "The sides do not share their primary metric, so they are compared on " +
                                    metric + '.';
        if (m_duplicates > 0)
            pairing.warnings
                << QString(
                       "Duplicate names: %1 kept apart from a namesake and paired by order of appearance.")
                       .arg(counted(m_duplicates, "case"));
        if (m_copies > 0)
            pairing.warnings << "Some runs are exact copies of others, so they are counted once.";
        return pairing;
    }

private:
    std::optional<Row> rowFor(const Match& match)
    {
        const auto accepted = [this](const CaseGroup* group) {
            return group && m_filter.accepts(group->item());
        };
        if (!accepted(match.reference) && !accepted(match.candidate))
            return std::nullopt;
        const CaseGroup& shown = match.candidate ? *match.candidate : *match.reference;
        const auto metric = m_metric.isEmpty() ? defaultMetric(match) : namedMetric(match);
        if (!metric && shown.item().status == Status::Measured)
            return std::nullopt;

        Row row{.item = &shown.item(), .metric = metric.value_or(metrics::time())};
        if (match.reference)
            row.reference = match.reference->observe(row.metric, m_copies);
        if (match.candidate)
            row.candidate = match.candidate->observe(row.metric, m_copies);
        if (!row.isPaired())
            explainUnpaired(row, match);
        m_duplicates += shown.occurrence > 0 ? 1 : 0;
        return row;
    }

    std::optional<Metric> namedMetric(const Match& match) const
    {
        const auto ours = match.reference ? match.reference->metricNamed(m_metric) : std::nullopt;
        return ours || !match.candidate ? ours : match.candidate->metricNamed(m_metric);
    }

    std::optional<Metric> defaultMetric(const Match& match)
    {
        const auto ours = match.reference ? match.reference->primaryMetric() : std::nullopt;
        const auto theirs = match.candidate ? match.candidate->primaryMetric() : std::nullopt;
        if (!ours || !theirs || *ours == *theirs)
            return ours ? ours : theirs;
        std::vector<Metric> preferred = match.reference->metrics();
        const std::vector<Metric> available = match.candidate->metrics();
        std::ranges::stable_partition(preferred, [&](const Metric& m) { return m == *ours || m == *theirs; });
        const auto shared = std::ranges::find_first_of(preferred, available);
        if (shared == preferred.end())
            return ours;
        if (!m_substitutes.contains(shared->name()))
            m_substitutes << shared->name();
        return *shared;
    }

    const QString& m_metric;
    const NameFilter& m_filter;
    QStringList m_substitutes;
    int m_duplicates = 0;
    int m_copies = 0;
};

bool hasPair(const Pairing& pairing)
{
    return std::ranges::any_of(pairing.rows, &Row::isPaired);
}

} // namespace

Result<Pairing> pairCases(const Selection& reference, const Selection& candidate, const Settings& settings)
{
    const auto filter = NameFilter::compile(settings.filter);
    if (!filter)
        return Failure(filter.error());
    std::array<Groups, 2> sides;
    parallelFor(sides.size(),
                [&](std::size_t side) { sides[side] = groupByKey(side == 0 ? reference : candidate); });
    if (!settings.renames.empty())
        applyRenames(sides[0], sides[1], settings.renames);

    const auto pairWithout = [&](const QStringList& free) {
        const bool hasMetric = !settings.metric.isEmpty();
        Pairing main = RowMaker(settings, *filter).make(matchGroups(sides, free, hasMetric));
        return hasPair(main) || hasMetric ? std::move(main)
                                          : RowMaker(settings, *filter).make(matchGroups(sides, free, true));
    };
    const QStringList free = freeKeys(reference, candidate);
    Pairing pairing = pairWithout(free);
    if (pairing.rows.empty())
        return nothingSelected(reference, settings);
    if (hasPair(pairing))
        return pairing;

    const QStringList implied = impliedFreeKeys(reference, candidate);
    Pairing looser = implied.isEmpty() ? Pairing() : pairWithout(free + implied);
    if (!hasPair(looser))
        return pairing;
    looser.warnings
        << QString("The sides differ in %1, which is left out of the pairing.").arg(implied.join(" and "));
    return looser;
}

Result<std::vector<CaseSeries>> groupCases(const Selection& selection, const Settings& settings)
{
    const auto filter = NameFilter::compile(settings.filter);
    if (!filter)
        return Failure(filter.error());
    Groups groups = groupByKey(selection);
    const auto isSupplementary = [](const CaseGroup& group) { return group.item().supplementary; };
    if (settings.metric.isEmpty() && !std::ranges::all_of(groups, isSupplementary))
        std::erase_if(groups, isSupplementary);

    std::vector<CaseSeries> cases;
    int copies = 0;
    for (const CaseGroup& group : groups) {
        const auto metric =
            settings.metric.isEmpty() ? group.primaryMetric() : group.metricNamed(settings.metric);
        if (metric && filter->accepts(group.item()))
            cases.push_back({&group.item(), *metric, group.observe(*metric, copies)});
    }
    if (cases.empty() && settings.metric.isEmpty() && settings.filter.isEmpty())
        return failure("every case of " + selection.query.toString() + " failed or was skipped");
    if (cases.empty())
        return nothingSelected(selection, settings);
    return cases;
}

Failure nothingSelected(const Selection& selection, const Settings& settings)
{
    const std::vector<Metric> available = metricsOf(selection);
    QStringList names;
    std::ranges::transform(available, std::back_inserter(names), &Metric::name);
    names.removeDuplicates();
    if (!settings.metric.isEmpty() && !metricNamed(available, settings.metric))
        return failure(
            QString("there is no metric '%1'; choose from %2").arg(settings.metric, listed(names)));
    return failure(QString("no suite or case matches the filter '%1'").arg(settings.filter));
}

std::vector<Metric> metricsOf(const Selection& selection)
{
    std::vector<Metric> all;
    QSet<const QString*> seen; // Equal descriptions are shared, so the name's address identifies one.
    const auto add = [&](const Metric& metric) {
        if (!seen.contains(&metric.name())) {
            seen << &metric.name();
            all.push_back(metric);
        }
    };
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            if (!item->supplementary && !item->series.empty())
                add(item->series.front().metric);
        }
    }
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases)
            std::ranges::for_each(availableMetrics(pick.run->info, *item), add);
    }
    return all;
}

} // namespace benchlens
