#include "core/report/comparisondata.h"

#include "core/model/parallel.h"
#include "core/report/comparisontables.h"
#include "core/report/parametercolumns.h"
#include "core/report/wording.h"

#include <QJsonArray>

#include <mutex>

namespace benchlens {

namespace {

/// Null where there is none, or where pooled runs have several.
QJsonValue onlyValue(const Selection& side, const Field& field)
{
    const QStringList values = side.runValues(field);
    return values.size() == 1 && !values.front().isEmpty() ? QJsonValue(values.front()) : QJsonValue();
}

QJsonObject sideJson(const Selection& side)
{
    QJsonArray runs;
    for (const Pick& pick : side.picks)
        runs << pick.run->info.id;
    return {{"selection", side.query.toString()},
            {"label", side.label},
            {"project", onlyValue(side, fields::project)},
            {"toolkit", onlyValue(side, fields::toolkit)},
            {"target", onlyValue(side, fields::target)},
            {"version", onlyValue(side, fields::version)},
            {"runs", runs}};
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
    using enum Fact;
    QJsonObject json = {{"parameters", parametersJson(row.item->parameters)},
                        {"reference", measuredJson(row.reference)},
                        {"candidate", measuredJson(row.candidate)}};
    for (const Fact fact : {Suite, Case, Metric, Unit, Speedup, SpeedupLow, SpeedupHigh, P, AdjustedP,
                            Detectable, RerunsNeeded, Method, Verdict, Note, Threshold, Likely}) {
        const ResultColumn& column = columnOf(fact);
        const QJsonValue value = column.text ? QJsonValue(column.text(row)) : QJsonValue(column.number(row));
        json.insert(column.column.key,
                    (fact == Method || fact == Likely) && value.toString().isEmpty() ? QJsonValue() : value);
    }
    return json;
}

constexpr std::array csvFacts = {Fact::Suite,
                                 Fact::Case,
                                 Fact::Parameters,
                                 Fact::Metric,
                                 Fact::Unit,
                                 Fact::ReferenceCount,
                                 Fact::ReferenceCenter,
                                 Fact::ReferenceLow,
                                 Fact::ReferenceHigh,
                                 Fact::CandidateCount,
                                 Fact::CandidateCenter,
                                 Fact::CandidateLow,
                                 Fact::CandidateHigh,
                                 Fact::Speedup,
                                 Fact::SpeedupLow,
                                 Fact::SpeedupHigh,
                                 Fact::P,
                                 Fact::AdjustedP,
                                 Fact::Verdict,
                                 Fact::Note};

void appendCsvRow(QByteArray& csv, const Comparison& comparison, const Row& row,
                  const ParameterColumns& parameters)
{
    appendCsvText(csv, comparison.reference.label);
    csv += ',';
    appendCsvText(csv, comparison.candidate.label);
    for (const Fact fact : csvFacts) {
        csv += ',';
        if (const ResultColumn& column = columnOf(fact); column.text)
            appendCsvText(csv, column.text(row));
        else
            appendCsvNumber(csv, column.number(row));
    }
    for (const QString& key : parameters.keys()) {
        csv += ',';
        appendCsvText(csv, row.item->parameters.value(key));
    }
    csv += '\n';
}

/// Pieces are made on every core, and each is written as soon as those before it are.
void writeCsvRows(const Comparison& comparison, const ParameterColumns& parameters, const PieceSink& sink)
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
            appendCsvRow(csv, comparison, comparison.rows[row], parameters);
        const std::scoped_lock lock(mutex);
        waiting[piece] = std::move(csv);
        for (; next < waiting.size() && !waiting[next].isEmpty(); ++next)
            sink(std::exchange(waiting[next], {}));
    });
}

} // namespace

QJsonValue orNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : text;
}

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
    QJsonArray means;
    for (const Section& section : comparison.sections) {
        means << QJsonObject{{"metric", section.metric.isEmpty() ? QJsonValue() : section.metric},
                             {"geomean_speedup", section.mean.speedup},
                             {"geomean_low", section.mean.low},
                             {"geomean_high", section.mean.high},
                             {"geomean_cases", section.mean.cases}};
    }
    QJsonArray rows;
    for (const Row& row : comparison.rows)
        rows << rowJson(row);
    return {{"reference", sideJson(comparison.reference)},
            {"candidate", sideJson(comparison.candidate)},
            {"summary", summarySentence(comparison)},
            {"geomean_speedup", comparison.mean().speedup},
            {"geomean_low", comparison.mean().low},
            {"geomean_high", comparison.mean().high},
            {"geomean_cases", comparison.mean().cases},
            {"metrics", means},
            {"warnings", QJsonArray::fromStringList(worded(comparison.cautions))},
            {"cautions", notesJson(comparison.cautions)},
            {"ignored_in_pairing", QJsonArray::fromStringList(namesOf(comparison.plan.ignored))},
            {"spec_differences", differences},
            {"rows", rows}};
}

QJsonArray notesJson(const Notes& notes)
{
    QJsonArray all;
    for (const Note& note : notes) {
        QJsonObject json = {{"kind", note.kindName()}, {"message", worded(note)}};
        QJsonArray groups;
        for (const QVariant& value : note.values) {
            if (const auto group = value.value<RunGroup>(); !group.runIds.isEmpty())
                groups << QJsonObject{{"runs", QJsonArray::fromStringList(group.runIds)},
                                      {"files", QJsonArray::fromStringList(group.files)}};
        }
        if (!groups.isEmpty())
            json.insert("groups", groups);
        all << json;
    }
    return all;
}

Pieces comparisonsCsv(const Analysis& analysis)
{
    return [&analysis](const PieceSink& sink) {
        Table header{.columns = {{"reference"}, {"candidate"}}};
        for (const Fact fact : csvFacts)
            header.columns.push_back(columnOf(fact).column);
        ParameterColumns parameters;
        for (const Comparison& comparison : analysis.comparisons) {
            for (const Row& row : comparison.rows)
                parameters.add(row.item->parameters);
        }
        parameters.appendTo(header.columns);
        sink(toCsv(header));
        for (const Comparison& comparison : analysis.comparisons)
            writeCsvRows(comparison, parameters, sink);
    };
}

} // namespace benchlens
