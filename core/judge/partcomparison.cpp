#include "core/judge/partcomparison.h"

#include "core/judge/judge.h"
#include "core/stats/descriptive.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

bool isProfiled(const Observation& observation)
{
    return observation.item && !observation.item->parts.empty();
}

/// One side's parts, across its reruns.
class SideParts {
public:
    SideParts(const Measured& side, bool asTotals, const QSet<QString>& within)
    {
        std::ranges::copy_if(side.observations, std::back_inserter(m_runs), isProfiled);
        QHash<QString, std::size_t> places;
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            const Case& item = *m_runs[run].item;
            const int steps = asTotals && item.recording ? item.recording->stepsUsed : 0;
            for (const Part& part : item.parts) {
                const QString id = part.id();
                if (!within.isEmpty() && !within.contains(id))
                    continue;
                const std::size_t place = *places.insert(id, places.value(id, m_parts.size()));
                if (place == m_parts.size()) {
                    m_parts.push_back({.name = part.name,
                                       .type = part.type,
                                       .sources = part.sources,
                                       .category = part.category});
                    m_inRuns.emplace_back(m_runs.size());
                }
                add(m_inRuns[place][run], part, steps);
            }
        }
        for (std::size_t place = 0; place < m_parts.size(); ++place)
            summarise(m_parts[place], m_inRuns[place]);
    }

    const std::vector<Part>& parts() const { return m_parts; }
    int runs() const { return static_cast<int>(m_runs.size()); }

    /// The members as one case, with a series for each rerun that has any of them.
    Measured measured(const std::vector<const Part*>& members) const
    {
        Measured side;
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            std::vector<double> sum;
            for (const Part* member : members) {
                if (const Part& own = m_inRuns[member - m_parts.data()][run]; !own.samples.empty())
                    addTimesOf(own, sum);
            }
            if (!sum.empty())
                side.observations.push_back(
                    {m_runs[run].run, m_runs[run].item,
                     std::make_shared<const Series>(Series{metrics::time(), std::move(sum)})});
        }
        return side;
    }

private:
    /// With `steps`, as the total of that many.
    static void add(Part& sum, const Part& part, int steps)
    {
        const double factor = std::max(1, steps);
        if (steps > 0)
            addTimesOf({.seconds = part.seconds * factor}, sum.samples);
        else
            addTimesOf(part, sum.samples);
        sum.seconds += part.seconds * factor;
        sum.calls = std::isnan(sum.calls) ? part.calls * factor : sum.calls + part.calls * factor;
    }

    static void summarise(Part& typical, const std::vector<Part>& inRuns)
    {
        std::vector<double> times;
        std::vector<double> calls;
        for (const Part& part : inRuns) {
            if (part.samples.empty())
                continue;
            // The median of a part that runs only now and then would say that it costs nothing.
            const double median = stats::median(part.samples);
            times.push_back(median > 0 ? median : part.seconds);
            if (!std::isnan(part.calls))
                calls.push_back(part.calls);
        }
        // One that only some reruns have counts for their share.
        typical.seconds =
            stats::median(times) * static_cast<double>(times.size()) / static_cast<double>(inRuns.size());
        typical.calls = calls.empty() ? missing
                                      : stats::median(calls) * static_cast<double>(calls.size()) /
                                            static_cast<double>(inRuns.size());
    }

    std::vector<Observation> m_runs;
    std::vector<Part> m_parts;
    std::vector<std::vector<Part>> m_inRuns; ///< Only the times: for each part, in each rerun.
};

void addUp(const std::vector<const Part*>& members, double& seconds, double& calls, QStringList& ids)
{
    for (const Part* part : members) {
        seconds = (ids.isEmpty() ? 0 : seconds) + part->seconds;
        calls = (ids.isEmpty() ? 0 : calls) + part->calls;
        ids << part->id();
    }
}

QString nameOf(const PartGroup& group, const Part& slowest, PartLevel level)
{
    const auto joined = [](const std::vector<const Part*>& members, QString Part::*text) {
        QStringList all;
        for (const Part* part : members)
            all << part->*text;
        all.removeAll(QString());
        return all;
    };
    if (level == PartLevel::Class)
        return slowest.category;
    if (level == PartLevel::Operator) {
        QStringList spellings = joined(group.reference, &Part::type) + joined(group.candidate, &Part::type);
        spellings.removeDuplicates();
        return spellings.isEmpty() ? "(unknown)" : spellings.join(" / ");
    }
    if (slowest.isKernel()) {
        const bool isLump = std::max(group.reference.size(), group.candidate.size()) > 1;
        if (isLump && group.match == PartMatch::Class)
            return "remaining " + slowest.category + " kernels";
        return group.reference.empty()
                   ? slowest.name
                   : (*std::ranges::max_element(group.reference, {}, &Part::seconds))->name;
    }
    // The side that fused more has the name that covers more.
    const bool candidateFused = group.reference.empty() ||
                                (!group.candidate.empty() && group.candidate.size() < group.reference.size());
    return joined(candidateFused ? group.candidate : group.reference, &Part::name).join("; ");
}

/// With the type of its slowest part that has one, the reference's first.
PartRow rowOf(const PartGroup& group, PartLevel level)
{
    PartRow row{.match = group.match};
    addUp(group.reference, row.reference, row.referenceCalls, row.referenceParts);
    addUp(group.candidate, row.candidate, row.candidateCalls, row.candidateParts);
    if (!row.isPaired())
        row.verdict = group.reference.empty() ? Verdict::Added : Verdict::Removed;
    std::vector<const Part*> members = group.reference;
    members.insert(members.end(), group.candidate.begin(), group.candidate.end());
    const auto weight = [&](const Part* const& part) {
        const bool isReference = &part < members.data() + group.reference.size();
        return std::tuple(!part->type.isEmpty(), isReference, part->seconds);
    };
    const Part& slowest = **std::ranges::max_element(members, {}, weight);
    row.name = nameOf(group, slowest, level);
    const bool hasOneOperator = level != PartLevel::Class && group.match != PartMatch::Class;
    row.type = hasOneOperator ? slowest.type : QString();
    row.category = slowest.category;
    return row;
}

void judgePairs(std::vector<PartRow>& rows, const std::vector<PartGroup>& groups, const SideParts& reference,
                const SideParts& candidate, Settings settings)
{
    Comparison pairs;
    std::vector<PartRow*> judged;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (!(rows[index].speedup() > 0))
            continue;
        Row& pair = pairs.rows.emplace_back();
        pair.metric = metrics::time();
        pair.reference = reference.measured(groups[index].reference);
        pair.candidate = candidate.measured(groups[index].candidate);
        pair.item = pair.candidate.observations.front().item;
        judged.push_back(&rows[index]);
    }
    if (judged.empty())
        return;
    settings.center = Center::Median;
    settings.warmup = 0;
    judge(pairs, settings);
    for (std::size_t index = 0; index < judged.size(); ++index) {
        const Row& pair = pairs.rows[index];
        PartRow& row = *judged[index];
        // The test sees the median of the sums, and the row shows the sum of the medians.
        const double shift = row.speedup() / pair.speedup;
        if (!std::isfinite(shift) || shift <= 0)
            continue;
        const bool agrees = (row.speedup() > 1) == (pair.speedup > 1);
        row.verdict = agrees || pair.verdict == Verdict::Unchanged ? pair.verdict : Verdict::Inconclusive;
        row.speedupLow = pair.speedupLow * shift;
        row.speedupHigh = pair.speedupHigh * shift;
        row.pAdjusted = pair.pAdjusted;
    }
}

bool lacksSteps(const Measured& side)
{
    return std::ranges::any_of(side.observations, [](const Observation& one) {
        return one.item && one.item->recording && one.item->recording->stepsUsed == 0;
    });
}

} // namespace

double PartRow::difference() const
{
    return (std::isnan(candidate) ? 0 : candidate) - (std::isnan(reference) ? 0 : reference);
}

double PartComparison::pairedShare() const
{
    double paired = 0;
    for (const PartRow& part : parts)
        paired += part.isPaired() ? part.reference + part.candidate : 0;
    return paired / (total.reference + total.candidate);
}

bool hasParts(const Measured& side)
{
    return std::ranges::any_of(side.observations, isProfiled);
}

bool hasParts(const Line& line)
{
    return (line.reference && hasParts(*line.reference)) ||
           std::ranges::any_of(line.rows, [](const Row* row) { return row && hasParts(row->candidate); });
}

std::vector<const Row*> profiledRows(const Comparison& comparison)
{
    std::vector<const Row*> rows;
    QSet<const Case*> seen;
    for (const Row& row : comparison.rows) {
        if ((hasParts(row.reference) || hasParts(row.candidate)) && !seen.contains(row.item)) {
            seen << row.item;
            rows.push_back(&row);
        }
    }
    return rows;
}

const Recording* recordingOf(const Measured& side)
{
    const auto found = std::ranges::find_if(
        side.observations, [](const Observation& one) { return one.item && one.item->recording; });
    return found == side.observations.end() ? nullptr : found->item->recording.get();
}

const Recording* recordingOf(const Measured& reference, const Measured& candidate)
{
    const Recording* first = recordingOf(reference);
    return first ? first : recordingOf(candidate);
}

std::vector<Part> typicalParts(const Measured& side)
{
    return SideParts(side, false, {}).parts();
}

PartComparison compareParts(const Measured& reference, const Measured& candidate, const Settings& settings,
                            PartLevel level, const QStringList& within)
{
    const bool asTotals = lacksSteps(reference) || lacksSteps(candidate);
    const QSet<QString> wanted(within.begin(), within.end());
    const SideParts before(reference, asTotals, wanted);
    const SideParts after(candidate, asTotals, wanted);
    PartComparison result{.level = level,
                          .referenceRuns = before.runs(),
                          .candidateRuns = after.runs(),
                          .recording = recordingOf(reference, candidate),
                          .isWholeFile = asTotals};
    std::vector<PartGroup> groups = matchParts(before.parts(), after.parts(), level, settings.pairedParts);
    PartGroup all;
    for (const PartGroup& group : groups) {
        result.parts.push_back(rowOf(group, level));
        all.reference.insert(all.reference.end(), group.reference.begin(), group.reference.end());
        all.candidate.insert(all.candidate.end(), group.candidate.begin(), group.candidate.end());
    }
    // The total is judged too, since it alone holds the parts without a partner.
    PartRow& total = result.parts.emplace_back(PartRow{.name = "Total"});
    addUp(all.reference, total.reference, total.referenceCalls, total.referenceParts);
    addUp(all.candidate, total.candidate, total.candidateCalls, total.candidateParts);
    groups.push_back(std::move(all));
    judgePairs(result.parts, groups, before, after, settings);
    result.total = std::move(result.parts.back());
    result.parts.pop_back();
    std::ranges::stable_sort(result.parts, std::greater(),
                             [](const PartRow& part) { return std::abs(part.difference()); });
    return result;
}

} // namespace benchlens
