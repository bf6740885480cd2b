#include "core/report/comparisondata.h"

#include "core/model/parallel.h"
#include "core/report/comparisontables.h"

#include <QJsonArray>

#include <mutex>

namespace benchlens {

namespace {

/// Null where there is none, or where pooled runs have several.
QJsonValue onlyValue(const Selection& side, const QString& key)
{
    const QStringList values = side.runValues(key);
    return values.size() == 1 && !values.front().isEmpty() ? QJsonValue(values.front()) : QJsonValue();
}

QJsonObject sideJson(const Selection& side)
{
    QJsonArray runs;
    for (const Pick& pick : side.picks)
        runs << pick.run->info.id;
    return {{"selection", side.query.toString()},    {"label", side.label},
            {"toolkit", onlyValue(side, "toolkit")}, {"target", onlyValue(side, "target")},
            {"version", onlyValue(side, "version")}, {"runs", runs}};
}

QJsonValue measuredJson(const Measured& side)
{
    if (!side.hasValues())
        return {};
    return QJsonObject{{"n", side.n > 0 ? QJsonValue(side.n) : QJsonValue()},
                       {"runs", side.runs},
                       {"warmup", side.warmup},
                       {"center", side.center},
                       {"low", side.low},
                       {"high", side.high}};
}

QJsonObject rowJson(const Row& row)
{
    return {{"suite", row.item->suite},
            {"case", row.item->name},
            {"parameters", parametersJson(row.item->parameters)},
            {"metric", row.metric.name()},
            {"unit", row.metric.unit()},
            {"reference", measuredJson(row.reference)},
            {"candidate", measuredJson(row.candidate)},
            {"speedup", row.speedup},
            {"speedup_low", row.speedupLow},
            {"speedup_high", row.speedupHigh},
            {"p", row.p},
            {"p_adjusted", row.pAdjusted},
            {"detectable_change", row.detectable},
            {"reruns_needed", row.rerunsNeeded > 0 ? QJsonValue(row.rerunsNeeded) : QJsonValue()},
            {"method", row.method.isEmpty() ? QJsonValue() : QJsonValue(row.method)},
            {"verdict", verdictName(row.verdict)},
            {"note", row.note}};
}

void appendCsvRow(QByteArray& csv, const Comparison& comparison, const Row& row)
{
    const auto text = [&csv](QStringView value) {
        appendCsvText(csv, value);
        csv += ',';
    };
    const auto numbers = [&csv](std::initializer_list<double> values) {
        for (const double value : values) {
            appendCsvNumber(csv, value);
            csv += ',';
        }
    };
    for (const QString* field :
         {&comparison.reference.label, &comparison.candidate.label, &row.item->suite, &row.item->name})
        text(*field);
    text(row.item->parameters.toString());
    text(row.metric.name());
    text(row.metric.unit());
    for (const Measured* side : {&row.reference, &row.candidate})
        numbers({side->n > 0 ? static_cast<double>(side->n) : missing, side->center, side->low, side->high});
    numbers({row.speedup, row.speedupLow, row.speedupHigh, row.p, row.pAdjusted});
    text(verdictName(row.verdict));
    text(row.note);
    csv.back() = '\n';
}

/// Pieces are made on every core, and each is written as soon as those before it are.
void writeCsvRows(const Comparison& comparison, const PieceSink& sink)
{
    constexpr std::size_t rowsPerPiece = 128;
    const std::size_t rowCount = comparison.rows.size();
    std::vector<QByteArray> waiting((rowCount + rowsPerPiece - 1) / rowsPerPiece);
    std::size_t next = 0;
    std::mutex mutex;
    parallelFor(waiting.size(), [&](std::size_t piece) {
        QByteArray csv;
        for (std::size_t row = piece * rowsPerPiece; row < std::min(rowCount, (piece + 1) * rowsPerPiece);
             ++row)
            appendCsvRow(csv, comparison, comparison.rows[row]);
        const std::scoped_lock lock(mutex);
        waiting[piece] = std::move(csv);
        for (; next < waiting.size() && !waiting[next].isEmpty(); ++next)
            sink(std::exchange(waiting[next], {}));
    });
}

} // namespace

QJsonObject parametersJson(const Parameters& parameters)
{
    QJsonObject json;
    for (const Parameter parameter : parameters) {
        // "007" and "3.10" are names that only look like numbers.
        const auto number = parameter.number();
        const bool isNumber = number && exactNumber(*number) == parameter.value;
        json.insert(parameter.key, isNumber ? QJsonValue(*number) : QJsonValue(parameter.value.toString()));
    }
    return json;
}

QJsonObject comparisonJson(const Comparison& comparison)
{
    QJsonArray differences;
    for (const SpecDifference& difference : comparison.specDifferences)
        differences << QJsonObject{{"key", difference.key},
                                   {"reference", difference.reference},
                                   {"candidate", difference.candidate}};
    QJsonArray rows;
    for (const Row& row : comparison.rows)
        rows << rowJson(row);
    return {{"reference", sideJson(comparison.reference)},
            {"candidate", sideJson(comparison.candidate)},
            {"summary", summarySentence(comparison)},
            {"geomean_speedup", comparison.geomeanSpeedup},
            {"warnings", QJsonArray::fromStringList(comparison.warnings)},
            {"spec_differences", differences},
            {"rows", rows}};
}

QJsonObject settingsJson(const Settings& settings)
{
    QJsonArray renames;
    for (const Rename& rename : settings.renames)
        renames << QJsonObject{{"from", rename.from}, {"to", rename.to}};
    QJsonObject json = {{"metric", settings.metric},
                        {"test", choiceOf(settings.test).name},
                        {"center", choiceOf(settings.center).name},
                        {"interval", choiceOf(settings.interval).name},
                        {"correction", choiceOf(settings.correction).name},
                        {"alpha", settings.alpha},
                        {"threshold", settings.threshold},
                        {"warmup", settings.detectWarmup ? QJsonValue("auto") : QJsonValue()},
                        {"filter", settings.filter},
                        {"renames", renames}};
    if (settings.warmup)
        json["warmup"] = *settings.warmup;
    return json;
}

Pieces comparisonsCsv(const Analysis& analysis)
{
    return [&analysis](const PieceSink& sink) {
        sink("reference,candidate,suite,case,parameters,metric,unit,"
             "reference_n,reference_center,reference_low,reference_high,"
             "candidate_n,candidate_center,candidate_low,candidate_high,"
             "speedup,speedup_low,speedup_high,p,p_adjusted,verdict,note\n");
        for (const Comparison& comparison : analysis.comparisons)
            writeCsvRows(comparison, sink);
    };
}

} // namespace benchlens
