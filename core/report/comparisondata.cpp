#include "core/report/comparisondata.h"

#include "core/model/parallel.h"
#include "core/report/comparisontables.h"
#include "core/report/parametercolumns.h"
#include "core/report/wording.h"

#include <QJsonArray>

#include <QJsonDocument>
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
    // Most cases have their parameters in the order of the columns.
    const Parameters& own = row.item->parameters;
    auto next = own.begin();
    for (const QString& key : parameters.keys()) {
        csv += ',';
        const Parameter parameter = next == own.end() ? Parameter() : *next;
        const bool isNext = parameter.key == key;
        appendCsvText(csv, isNext ? parameter.value : own.value(key));
        if (isNext)
            ++next;
    }
    csv += '\n';
}

ParameterColumns parameterColumnsOf(const Analysis& analysis)
{
    constexpr std::size_t share = 4096;
    ParameterColumns all;
    for (const Comparison& comparison : analysis.comparisons) {
        std::vector<ParameterColumns> found((comparison.rows.size() + share - 1) / share);
        parallelFor(
            comparison.rows.size(),
            [&](std::size_t index) { found[index / share].add(comparison.rows[index].item->parameters); },
            share);
        for (const ParameterColumns& some : found)
            all.add(some);
    }
    return all;
}

/// Pieces are made on every core, and each is written as soon as those before it are.
void writeRows(std::span<const Row> rows, const std::function<QByteArray(std::span<const Row>)>& textOf,
               const PieceSink& sink)
{
    constexpr std::size_t rowsPerPiece = 128;
    std::vector<QByteArray> waiting((rows.size() + rowsPerPiece - 1) / rowsPerPiece);
    std::size_t next = 0;
    std::mutex mutex;
    parallelFor(waiting.size(), [&](std::size_t piece) {
        const std::size_t first = piece * rowsPerPiece;
        QByteArray text = textOf(rows.subspan(first, std::min(rowsPerPiece, rows.size() - first)));
        const std::scoped_lock lock(mutex);
        waiting[piece] = std::move(text);
        for (; next < waiting.size() && !waiting[next].isEmpty(); ++next)
            sink(std::exchange(waiting[next], {}));
    });
}

/// Where a comparison's rows start in the indented text. No string can hold its line breaks.
const QByteArray rowsIndent(12, ' ');
const QByteArray rowsOpening = '\n' + rowsIndent + "\"rows\": [\n";

QByteArray jsonOfRows(std::span<const Row> rows, bool areLast)
{
    QJsonArray array;
    std::ranges::transform(rows, std::back_inserter(array), rowJson);
    const QByteArray text = QJsonDocument(array).toJson();
    return rowsIndent + text.sliced(2).chopped(3).replace('\n', '\n' + rowsIndent) + (areLast ? "\n" : ",\n");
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
            {"rows", QJsonArray()}};
}

Pieces withRows(const QJsonObject& document, const Analysis& analysis)
{
    return [text = QJsonDocument(document).toJson(), &analysis](const PieceSink& sink) {
        qsizetype done = 0;
        for (const Comparison& comparison : analysis.comparisons) {
            const qsizetype start = std::exchange(done, text.indexOf(rowsOpening, done) + rowsOpening.size());
            sink(text.sliced(start, done - start));
            writeRows(
                comparison.rows,
                [&](std::span<const Row> rows) {
                    return jsonOfRows(rows, &rows.back() == &comparison.rows.back());
                },
                sink);
        }
        sink(text.sliced(done));
    };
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
        const ParameterColumns parameters = parameterColumnsOf(analysis);
        parameters.appendTo(header.columns);
        sink(toCsv(header));
        for (const Comparison& comparison : analysis.comparisons) {
            const auto csvOf = [&](std::span<const Row> rows) {
                QByteArray csv;
                for (const Row& row : rows)
                    appendCsvRow(csv, comparison, row, parameters);
                return csv;
            };
            writeRows(comparison.rows, csvOf, sink);
        }
    };
}

} // namespace benchlens
