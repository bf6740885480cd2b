#include "core/judge/narrowing.h"

#include "core/judge/lines.h"

#include <QSet>

namespace benchlens {
namespace {

const Field verdictField = Field::parameter("verdict");

bool hasVerdict(const Analysis& analysis, const Line& line, const QString& wanted)
{
    const qsizetype colon = wanted.lastIndexOf(':');
    for (std::size_t index = 0; index < line.rows.size(); ++index) {
        if (line.rows[index] &&
            (colon < 0 || analysis.comparisons[index].candidate.label == wanted.first(colon)) &&
            verdictName(line.rows[index]->verdict).compare(wanted.sliced(colon + 1), Qt::CaseInsensitive) ==
                0)
            return true;
    }
    return false;
}

bool passes(const Analysis& analysis, const Line& line, const Filter& filter)
{
    if (isOnVerdicts(filter))
        return std::ranges::any_of(filter.values,
                                   [&](const QString& value) { return hasVerdict(analysis, line, value); });
    if (filter.field == fields::metric)
        return std::ranges::any_of(filter.values,
                                   [&](const QString& name) { return line.metric.answersTo(name); });
    return filter.matches(*line.item);
}

Failure nothingPasses(const Analysis& analysis, const Filter& filter)
{
    const bool hasValues =
        !isOnVerdicts(filter) && filter.field != fields::metric && filter.op != Filter::Op::Mentions;
    return failure(
        "no case is left by the filter " + filter.toString() +
        (hasValues ? ": " + whatThereIs(analysis.side(analysis.sideCount() - 1), filter.field) : QString()));
}

void keepRows(Comparison& comparison, const QSet<const void*>& kept)
{
    std::vector<Row> rows;
    for (Section& section : comparison.sections) {
        const std::span own = std::span(comparison.rows).subspan(section.first, section.count);
        section.first = rows.size();
        for (Row& row : own) {
            if (kept.contains(&row))
                rows.push_back(std::move(row));
        }
        section.count = rows.size() - section.first;
    }
    comparison.rows = std::move(rows);
    std::erase_if(comparison.sections, [](const Section& section) { return section.count == 0; });
    for (Section& section : comparison.sections)
        section.mean = meanOf(comparison.rowsOf(section), section.independent, comparison.applied);
}

} // namespace

Filter verdictFilter(Verdict verdict, const QString& candidate)
{
    return {verdictField, {(candidate.isEmpty() ? candidate : candidate + ':') + verdictName(verdict)}};
}

bool isOnVerdicts(const Filter& filter)
{
    return filter.op == Filter::Op::Equals &&
           filter.field.name().compare(verdictField.name(), Qt::CaseInsensitive) == 0;
}

Result<void> narrow(Analysis& analysis)
{
    if (analysis.settings.where.empty())
        return {};
    std::vector<Line> lines = linesOf(analysis);
    analysis.unfiltered = lines.size();
    for (const Filter& filter : analysis.settings.where) {
        std::erase_if(lines, [&](const Line& line) { return !passes(analysis, line, filter); });
        if (lines.empty())
            return nothingPasses(analysis, filter);
    }
    QSet<const void*> kept;
    for (const Line& line : lines) {
        kept << line.reference;
        for (const Row* row : line.rows)
            kept << row;
    }
    std::vector<CaseSeries> alone;
    for (CaseSeries& series : analysis.alone) {
        if (kept.contains(&series.measured))
            alone.push_back(std::move(series));
    }
    analysis.alone = std::move(alone);
    for (Comparison& comparison : analysis.comparisons) {
        keepRows(comparison, kept);
        if (comparison.count(Verdict::Inconclusive) == 0)
            comparison.cautions.removeIf([](const Note& note) { return note.kind == NoteKind::Sensitivity; });
        if (!comparison.cautions.isEmpty())
            comparison.cautions << Note{NoteKind::BeforeFilter, {static_cast<qint64>(analysis.unfiltered)}};
        if (comparison.rows.empty())
            analysis.leftOut << Note{NoteKind::SideLeftOut,
                                     {comparison.candidate.label, "the filter leaves none of its cases"}};
    }
    std::erase_if(analysis.comparisons, [](const Comparison& comparison) { return comparison.rows.empty(); });
    return {};
}

} // namespace benchlens
