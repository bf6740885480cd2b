#include "core/report/resultcolumns.h"

#include "core/model/units.h"
#include "core/report/wording.h"

namespace benchlens {
namespace {

double countOf(qint64 count)
{
    return count > 0 ? static_cast<double>(count) : missing;
}

template <Measured Row::*Side, double Measured::*Value>
ResultColumn valueColumn(const QString& key)
{
    return {.column = {key, {}, true, "The centre of this side's samples."},
            .number = [](const Row& row) { return row.*Side.*Value; },
            .shown =
                [](const Row& row) {
                    return formatValueLike(row.*Side.*Value,
                                           (row.reference.hasValues() ? row.reference : row.*Side).center,
                                           row.metric.unit());
                }};
}

template <double Row::*Value>
double numberIn(const Row& row)
{
    return row.*Value;
}

} // namespace

const ResultColumn& columnOf(Fact fact)
{
    // In the order of Fact.
    static const std::vector<ResultColumn> columns = {
        {.column = {"suite", "Suite"}, .text = [](const Row& row) { return row.item->suite; }},
        {.column = {"case", "Case"}, .text = [](const Row& row) { return row.item->name; }},
        {.column = {"parameters", "Parameters"},
         .text = [](const Row& row) { return row.item->parameters.toString(); }},
        {.column = {"metric", "Metric"}, .text = [](const Row& row) { return row.metric.name(); }},
        {.column = {"unit", "Unit"}, .text = [](const Row& row) { return row.metric.unit(); }},
        {.column = {"reference_n", {}, true},
         .number = [](const Row& row) { return countOf(row.reference.n); }},
        valueColumn<&Row::reference, &Measured::center>("reference_center"),
        valueColumn<&Row::reference, &Measured::low>("reference_low"),
        valueColumn<&Row::reference, &Measured::high>("reference_high"),
        {.column = {"candidate_n", {}, true},
         .number = [](const Row& row) { return countOf(row.candidate.n); }},
        valueColumn<&Row::candidate, &Measured::center>("candidate_center"),
        valueColumn<&Row::candidate, &Measured::low>("candidate_low"),
        valueColumn<&Row::candidate, &Measured::high>("candidate_high"),
        {.column = {"n", "n", true, "The samples used, and the reruns that they come from."},
         .number = [](const Row& row) { return countOf(row.candidate.n); },
         .text = sampleCounts},
        {.column = {"speedup", "Speedup", true,
                    "How many times better than the reference; below 1 is worse."},
         .number = numberIn<&Row::speedup>,
         .shown = [](const Row& row) { return formatSpeedup(row.speedup); }},
        {.column = {"speedup_low", {}, true}, .number = numberIn<&Row::speedupLow>},
        {.column = {"speedup_high", {}, true}, .number = numberIn<&Row::speedupHigh>},
        {.column = {"interval", "Interval", true, "Where the true speedup probably lies."},
         .number = numberIn<&Row::speedupLow>,
         .text = speedupInterval},
        {.column = {"p", "p (raw)", true,
                    "The chance that noise alone gives such a difference in this one case."},
         .number = numberIn<&Row::p>,
         .shown = [](const Row& row) { return formatProbability(row.p); }},
        {.column = {"p_adjusted", "p (adj.)", true,
                    "The chance that noise alone gives such a difference, corrected for the number of cases "
                    "compared."},
         .number = numberIn<&Row::pAdjusted>,
         .shown = [](const Row& row) { return formatProbability(row.pAdjusted); }},
        {.column = {"detectable_change", {}, true}, .number = numberIn<&Row::detectable>},
        {.column = {"reruns_needed", {}, true},
         .number = [](const Row& row) { return countOf(row.rerunsNeeded); }},
        {.column = {"method", "Method", false, "The test and the centre behind the verdict."},
         .text = [](const Row& row) { return row.method; }},
        {.column = {"verdict", "Verdict", false,
                    "Improved or regressed when the change is significant and at least the threshold; "
                    "unchanged when a larger change is ruled out."},
         .number = [](const Row& row) { return static_cast<double>(row.verdict); },
         .text = [](const Row& row) { return verdictName(row.verdict); },
         .shown =
             [](const Row& row) {
                 return verdictSymbol(row.verdict) + ' ' +
                        (row.likely == Verdict::Inconclusive ? verdictName(row.verdict)
                                                             : "probably " + verdictName(row.likely));
             }},
        {.column = {"note", "Note"}, .text = [](const Row& row) { return wordedInLine(row.notes); }},
        {.column = {"threshold", {}, true}, .number = numberIn<&Row::threshold>},
        {.column = {"likely", "Likely"},
         .text =
             [](const Row& row) {
                 return row.likely == Verdict::Inconclusive ? QString() : verdictName(row.likely);
             }},
    };
    return columns[static_cast<std::size_t>(fact)];
}

Cell cellOf(const Row& row, Fact fact)
{
    const ResultColumn& column = columnOf(fact);
    const double number = column.text ? missing : column.number(row);
    const auto write = column.shown ? column.shown : column.text;
    return {write ? write(row) : formatNumber(number), number,
            fact == Fact::Verdict ? toneOf(row.likely == Verdict::Inconclusive ? row.verdict : row.likely)
                                  : Tone::Plain};
}

Tone toneOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Improved: return Tone::Improved;
    case Verdict::Regressed: return Tone::Regressed;
    case Verdict::Failed: return Tone::Failed;
    case Verdict::Changed: return Tone::Changed;
    default: return Tone::Plain;
    }
}

Column firstSeenColumn()
{
    return {"first_seen_in", "First seen in", false,
            "The first version with a regression or, failing that, an improvement."};
}

QString verdictSymbol(Verdict verdict)
{
    static const QStringList symbols = {"▼", "✕", "◆", "▲", "?", "≈", "⊕", "⊖", "○"};
    return symbols[static_cast<qsizetype>(verdict)];
}

QString speedupInterval(const Row& row)
{
    if (std::isnan(row.speedupLow) || std::isnan(row.speedupHigh))
        return {};
    return formatSpeedup(row.speedupLow).remove(u'×') + " – " + formatSpeedup(row.speedupHigh).remove(u'×');
}

QString sampleCount(const Measured& side)
{
    if (side.n == 0)
        return {};
    return QString::number(side.n) + (side.runs > 1 ? " in " + counted(side.runs, "run") : QString());
}

QString sampleCounts(const Row& row)
{
    const QString ours = sampleCount(row.reference);
    const QString theirs = sampleCount(row.candidate);
    return ours == theirs || !row.isPaired() ? std::max(ours, theirs) : ours + " / " + theirs;
}

} // namespace benchlens
