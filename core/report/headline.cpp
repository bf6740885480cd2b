#include "core/report/headline.h"

#include "core/model/units.h"
#include "core/report/findingtext.h"
#include "core/report/wording.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

using Rows = std::vector<const Row*>;

QString intervalInWords(const Rows& rows, const Mean& mean)
{
    if (!(mean.low > 0) || !std::isfinite(mean.high) || (isLevel(mean.low) && isLevel(mean.high)))
        return {};
    if (isLevel(mean.low) || isLevel(mean.high))
        return "level to " + changeInWords(rows, isLevel(mean.low) ? mean.high : mean.low);
    QString low = changeInWords(rows, mean.low);
    QString high = changeInWords(rows, mean.high);
    if (low == high)
        return {};
    if (mean.high <= 1)
        std::swap(low, high);
    return (low.section(' ', 1) == high.section(' ', 1) ? low.section(' ', 0, 0) : low) + " to " + high;
}

Verdict toneOf(const Mean& mean, const Row& first)
{
    if (!mean.isSure || std::max(mean.speedup, 1 / mean.speedup) < 1 + first.threshold)
        return Verdict::Inconclusive;
    if (first.metric.better() == Better::Unknown)
        return Verdict::Changed;
    return mean.speedup > 1 ? Verdict::Improved : Verdict::Regressed;
}

QString leanings(const Rows& rows)
{
    QStringList parts;
    for (const Verdict verdict : {Verdict::Regressed, Verdict::Improved, Verdict::Changed}) {
        if (const auto count = std::ranges::count(rows, verdict, &Row::likely); count > 0)
            parts << QString::number(count) + " probably " + verdictName(verdict);
    }
    return parts.isEmpty() ? QString() : " (" + parts.join(", ") + ')';
}

} // namespace

Headline headlineOf(const Comparison& comparison, std::size_t section)
{
    const Rows rows = comparison.rowsOf(comparison.sections[section]);
    const Mean& mean = comparison.sections[section].mean;
    std::array<int, std::size_t(Verdict::Skipped) + 1> counts{};
    for (const Row* row : rows)
        ++counts[std::size_t(row->verdict)];
    const auto countOf = [&](Verdict verdict) { return counts[std::size_t(verdict)]; };
    const QString& candidate = comparison.candidate.label;
    const QString& reference = comparison.reference.label;
    Headline headline{
        .finding = candidate + " against " + reference,
        .metric = comparison.asksSeveralMetrics ? comparison.sections[section].metric : QString(),
        .scope = "over " +
                 counted(mean.cases > 0 ? mean.cases : std::ranges::count_if(rows, &Row::isPaired), "case"),
        .interval = intervalInWords(rows, mean)};
    if (std::isfinite(mean.speedup) && mean.speedup > 0) {
        const double limit = 1 + rows.front()->threshold;
        const bool isLevelForSure =
            countOf(Verdict::Unchanged) >= mean.cases || (mean.low > 1 / limit && mean.high < limit);
        headline.isSure = mean.isSure || (isLevel(mean.speedup) && isLevelForSure);
        headline.change = isLevel(mean.speedup) ? "level" : changeInWords(rows, mean.speedup);
        headline.tone = toneOf(mean, *rows.front());
        headline.finding = candidate + (headline.isSure ? " is " : " appears ") + headline.change +
                           (isLevel(mean.speedup) ? " with " : " than ") + reference;
    }
    if (!headline.metric.isEmpty())
        headline.finding += " in " + headline.metric;
    for (const Verdict verdict :
         {Verdict::Improved, Verdict::Regressed, Verdict::Changed, Verdict::Unchanged, Verdict::Inconclusive,
          Verdict::Failed, Verdict::Skipped, Verdict::Added, Verdict::Removed}) {
        if (const int count = countOf(verdict); count > 0)
            headline.counts.push_back({verdict, count,
                                       QString::number(count) + ' ' + verdictName(verdict) +
                                           (verdict == Verdict::Inconclusive ? leanings(rows) : QString())});
    }
    return headline;
}

QString summarySentence(const Comparison& comparison)
{
    QStringList sentences;
    for (std::size_t section = 0; section < comparison.sections.size(); ++section) {
        const Headline headline = headlineOf(comparison, section);
        QStringList counts;
        std::ranges::transform(headline.counts, std::back_inserter(counts), &Headline::Count::text);
        sentences << QString("%1 %2: %3.").arg(headline.finding, headline.scope, counts.join(", "));
        if (!headline.interval.isEmpty())
            sentences << "Interval: " + headline.interval + '.';
    }
    for (const Note& note : comparison.cautions) {
        if (note.kind == NoteKind::OtherMetricRegressed)
            sentences << "But " + worded(note);
    }
    return sentences.join(' ');
}

QStringList cautionsBesideSummary(const Comparison& comparison)
{
    Notes notes = comparison.cautions;
    notes.removeIf([](const Note& note) { return note.kind == NoteKind::OtherMetricRegressed; });
    return worded(notes);
}

Notes notesOn(const Analysis& analysis)
{
    Notes all = analysis.leftOut + analysis.cautions;
    for (const Comparison& comparison : analysis.comparisons) {
        for (Note note : comparison.cautions) {
            const auto hasIt = [&](const Comparison& other) { return other.cautions.contains(note); };
            if (note.side.isEmpty() && !std::ranges::all_of(analysis.comparisons, hasIt))
                note.side = comparison.candidate.label;
            unite(all, {note});
        }
    }
    std::ranges::stable_partition(all, [](const Note& note) { return note.severity() == Severity::Grave; });
    return all;
}

} // namespace benchlens
