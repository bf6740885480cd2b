#include "core/pair/rowmaker.h"

#include "core/model/parallel.h"
#include "core/readers/tables/heading.h"
#include "core/readers/tables/tablereaders.h"

#include <algorithm>
#include <set>
#include <span>

namespace benchlens {

namespace {

const Case* firstWithStatus(const Measured& side, Status status)
{
    const auto found =
        std::ranges::find(side.observations, status, [](const Observation& o) { return o.item->status; });
    return found == side.observations.end() ? nullptr : found->item;
}

void explainUnpaired(Row& row, const CaseMatch& match)
{
    using enum NoteKind;
    const auto set = [&row](Verdict verdict, NoteKind kind, const Case* cause) {
        row.verdict = verdict;
        row.notes = {
            {kind, cause && !cause->message.isEmpty() ? QVariantList{cause->message} : QVariantList()}};
    };
    const Case* failedNow =
        row.candidate.hasValues() ? nullptr : firstWithStatus(row.candidate, Status::Failed);
    const Case* skippedNow =
        row.candidate.hasValues() ? nullptr : firstWithStatus(row.candidate, Status::Skipped);
    if (failedNow)
        set(Verdict::Failed, row.isNewlyFailing() ? NewlyFailing : StillFailing, failedNow);
    else if (skippedNow)
        set(Verdict::Skipped, SkippedNow, skippedNow);
    else if (!row.candidate.hasValues())
        set(Verdict::Removed, match.candidate ? CandidateLacksMetric : OnlyInReference, {});
    else if (const Case* failed = firstWithStatus(row.reference, Status::Failed))
        set(Verdict::Failed, FailedBefore, failed);
    else if (const Case* skipped = firstWithStatus(row.reference, Status::Skipped))
        set(Verdict::Skipped, SkippedBefore, skipped);
    else
        set(Verdict::Added, match.reference ? ReferenceLacksMetric : OnlyInCandidate, {});
}

/// The header of the table column that a side was read from, if it was.
QString columnOf(const Measured& side)
{
    for (const Observation& observation : side.observations) {
        if (observation.series && observation.run->info.format == tables::plainTableFormat)
            return observation.series->metric.aliases().value(0);
    }
    return {};
}

class RowMaker {
public:
    RowMaker(const MetricNames& names, const NameFilter& filter) : m_names(names), m_filter(filter) {}

    /// Leaves a row without an item where a match gives none.
    void make(std::span<const CaseMatch> matches, std::span<Row> rows)
    {
        for (std::size_t index = 0; index < matches.size(); ++index) {
            if (auto row = rowFor(matches[index]))
                rows[index] = std::move(*row);
        }
    }

    void addRemarksOf(const RowMaker& other)
    {
        m_substitutes << other.m_substitutes;
        m_substitutes.removeDuplicates();
        m_columns.insert(other.m_columns.begin(), other.m_columns.end());
        m_duplicates += other.m_duplicates;
    }

    Notes notes() const
    {
        Notes all;
        for (const QString& metric : m_substitutes)
            all << Note{NoteKind::MetricSubstituted, {metric}};
        for (const auto& [ours, theirs] : m_columns) {
            if (tables::parseHeading(ours).subject != tables::parseHeading(theirs).subject)
                all << Note{NoteKind::ColumnsDiffer, {ours, theirs}};
        }
        if (m_duplicates > 0)
            all << Note{NoteKind::DuplicateNames, {m_duplicates}};
        return all;
    }

private:
    std::optional<Row> rowFor(const CaseMatch& match)
    {
        const auto accepted = [this](const CaseGroup* group) {
            return group && m_filter.accepts(group->item());
        };
        if (!accepted(match.reference) && !accepted(match.candidate))
            return std::nullopt;
        const CaseGroup& shown = match.candidate ? *match.candidate : *match.reference;
        const auto metric = m_names.reference.isEmpty() && m_names.candidate.isEmpty() ? defaultMetric(match)
                                                                                       : namedMetric(match);
        if (!metric && shown.item().status == Status::Measured)
            return std::nullopt;

        // The row's metric is then the candidate's, which the reference must not answer with.
        const bool lacksOwnMetric = m_names.reference != m_names.candidate && match.reference &&
                                    match.reference->primaryMetric() &&
                                    !metricOf(match.reference, m_names.reference);
        if (lacksOwnMetric && shown.item().supplementary)
            return std::nullopt;

        Row row{.item = &shown.item(), .metric = metric.value_or(metrics::time())};
        if (match.reference && !lacksOwnMetric)
            row.reference = match.reference->observe(row.metric);
        if (const auto theirs = candidateMetric(match, row.metric))
            row.candidate = match.candidate->observe(*theirs);
        if (!row.isPaired())
            explainUnpaired(row, match);
        if (m_names.reference.isEmpty() && m_names.candidate.isEmpty())
            noteColumns(row);
        m_duplicates += shown.occurrence > 0 ? 1 : 0;
        return row;
    }

    /// Each table calls its plainest time "time", which need not be the same one in both.
    void noteColumns(const Row& row)
    {
        const QString ours = columnOf(row.reference);
        if (const QString theirs = ours.isEmpty() ? ours : columnOf(row.candidate);
            !theirs.isEmpty() && theirs != ours)
            m_columns.emplace(ours, theirs);
    }

    static std::optional<Metric> metricOf(const CaseGroup* group, const QString& name)
    {
        if (!group)
            return std::nullopt;
        return name.isEmpty() ? group->primaryMetric() : group->metricNamed(name);
    }

    std::optional<Metric> namedMetric(const CaseMatch& match) const
    {
        const auto ours = metricOf(match.reference, m_names.reference);
        return ours ? ours : metricOf(match.candidate, m_names.candidate);
    }

    /// The row's own, unless the candidate asks for another that can be set against it.
    std::optional<Metric> candidateMetric(const CaseMatch& match, const Metric& rowMetric) const
    {
        if (!match.candidate)
            return std::nullopt;
        // A case that failed has no metric at all, and must still be seen.
        if (m_names.candidate == m_names.reference || !match.candidate->primaryMetric())
            return rowMetric;
        const auto theirs = metricOf(match.candidate, m_names.candidate);
        if (!theirs || theirs->unit() != rowMetric.unit())
            return std::nullopt;
        return theirs;
    }

    std::optional<Metric> defaultMetric(const CaseMatch& match)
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

    const MetricNames& m_names;
    const NameFilter& m_filter;
    QStringList m_substitutes;
    std::set<std::pair<QString, QString>> m_columns;
    int m_duplicates = 0;
};

} // namespace

Pairing makeRows(const std::vector<CaseMatch>& matches, const MetricNames& names, const NameFilter& filter)
{
    constexpr std::size_t share = 1024;
    RowMaker whole(names, filter);
    std::vector<RowMaker> makers((matches.size() + share - 1) / share, whole);
    Pairing pairing;
    pairing.rows.resize(matches.size());
    parallelFor(makers.size(), [&](std::size_t index) {
        const std::size_t first = index * share;
        makers[index].make(std::span(matches).subspan(first, std::min(share, matches.size() - first)),
                           std::span(pairing.rows).subspan(first));
    });
    std::erase_if(pairing.rows, [](const Row& row) { return !row.item; });
    for (const RowMaker& maker : makers)
        whole.addRemarksOf(maker);
    pairing.notes = whole.notes();
    return pairing;
}

} // namespace benchlens
