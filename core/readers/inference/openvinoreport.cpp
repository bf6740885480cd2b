#include "core/readers/delimited.h"
#include "core/readers/folders.h"
#include "core/readers/inference/companions.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/openvino.h"
#include "core/readers/inference/results.h"
#include "core/readers/json.h"
#include "core/readers/text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::inference {

namespace {

using openvino::Execution;

enum class Kind { Other, Report, Counters, Json };

/// The start of the file, which allows for a title that someone has put above the table.
QString opening(const Source& source)
{
    return text::toQString(source.head().substr(0, 2048));
}

const QRegularExpression& countersHeader()
{
    static const QRegularExpression header(R"(^(?=.*\blayerName\b)(?=.*\bexecStatus\b)[^;,\t\n]*([;,\t]))",
                                           QRegularExpression::CaseInsensitiveOption |
                                               QRegularExpression::MultilineOption);
    return header;
}

Kind kindOf(const Source& source)
{
    static const QRegularExpression title(R"(^[;,\t "]*Command line parameters[;,\t "]*\r*$)",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::MultilineOption);
    const std::string_view head = text::trimmed(source.head());
    if (head.starts_with('{')) {
        const bool isReport =
            text::contains(head, "\"execution_results\"") && text::contains(head, "\"cmd_options\"");
        const bool isCounters =
            text::contains(head, "\"avg_performance\"") || text::contains(head, "\"detailed_performance\"");
        return isReport || isCounters ? Kind::Json : Kind::Other;
    }
    const QString start = opening(source).replace('\r', '\n');
    if (start.contains(title))
        return Kind::Report;
    return start.contains(countersHeader()) ? Kind::Counters : Kind::Other;
}

std::span<const std::string> withoutEmptyEnds(std::span<const std::string> cells)
{
    while (!cells.empty() && cells.front().empty())
        cells = cells.subspan(1);
    while (!cells.empty() && cells.back().empty())
        cells = cells.first(cells.size() - 1);
    return cells;
}

QString optionKey(std::string_view name)
{
    return '-' + text::toQString(name.substr(std::min(name.find_first_not_of('-'), name.size())));
}

char reportSeparator(const Source& source)
{
    static const QRegularExpression row("\\b(?:m|path_to_model|topology)\"? *([;,\t])");
    const QString found = row.match(opening(source)).captured(1);
    return found.isEmpty() ? ';' : found.front().toLatin1();
}

/// Adds an execution result, with a time in milliseconds whatever its unit. False when it makes no sense.
bool addResult(Facts& facts, const QString& key, const QString& value)
{
    static const QRegularExpression withUnit(R"(^(.*(?:latency|time).*) \(([^\d()]+)\)$)");
    static const QRegularExpression knownLatency(
        R"(^(?:(?:median|average|avg|min|max) latency|latency(?: \(\d+ percentile\))?|latency_\w+)(?: \(|$))");
    if (key == "error") {
        facts.add(key, value);
        return true;
    }
    const QRegularExpressionMatch match = withUnit.match(key);
    double number = numberIn(value);
    if (value.contains(' ') && key != "throughput")
        number = millisecondsIn(value);
    else if (match.hasMatch())
        number = millisecondsIn(value + ' ' + match.captured(2));
    if (std::isnan(number) || (key.contains("latency") && !key.contains(knownLatency)))
        return false;
    facts.add(match.hasMatch() ? match.captured(1) + " (ms)" : key, exactNumber(number));
    return true;
}

Diagnostic badResult(const Source& source, int line, const QString& key, const QString& value)
{
    return std::isnan(numberIn(value))
               ? source.problem(line, QString("%1 is \"%2\", not a number").arg(key, value))
               : notUnderstood(source, line, key + ' ' + value);
}

Result<void> readReport(const Source& source, Execution& execution, std::vector<Diagnostic>& problems)
{
    static const QStringList titles = {"command line parameters", "configuration setup", "execution results",
                                       "group latencies"};
    enum Section { Options, Setup, Results };
    const char separator = reportSeparator(source);
    qsizetype section = -1;
    return visitDelimited(source, separator, [&](const DelimitedRow& row) {
        const auto cells = withoutEmptyEnds(row.cells);
        const QString key = cells.empty() ? QString() : QString::fromStdString(cells.front()).toLower();
        if (titles.contains(key))
            section = titles.indexOf(key);
        if (cells.size() < 2)
            return true;
        QStringList values;
        for (const std::string& cell : cells.subspan(1))
            values << (section == Results ? withDecimalPoint(cell, separator) : QString::fromStdString(cell));
        const QString value = values.join(separator);
        if (section == Results && !addResult(execution.facts, key, value))
            problems.push_back(badResult(source, row.line, key, value));
        else if (section == Options)
            execution.facts.add(optionKey(cells.front()), value);
        else if (section == Setup)
            execution.facts.add(key, value);
        return true;
    });
}

struct CounterColumns {
    std::size_t name = 0;
    std::size_t type = 0;
    std::size_t time = 0;
    double unit = missing;
};

std::optional<CounterColumns> counterColumns(std::span<const std::string> cells)
{
    const auto find = [&](std::string_view start) {
        std::size_t index = 0;
        while (index < cells.size() && !text::equalsIgnoringCase(cells[index].substr(0, start.size()), start))
            ++index;
        return index;
    };
    CounterColumns columns{find("layerName"), find("layerType"), find("realTime")};
    if (std::max({columns.name, columns.type, columns.time}) == cells.size())
        return std::nullopt;
    const QString unit = QString::fromStdString(cells[columns.time]).section('(', 1).section(')', 0, 0);
    columns.unit = millisecondsIn("1 " + (unit.isEmpty() ? "ms" : unit == "mcs" ? "us" : unit)) * millisecond;
    return columns;
}

/// One Python writer took its time spans for microseconds and divided them by 1000, so "0:00:00.000004" is 4
/// ms.
double counterSeconds(const QString& cell, double unit)
{
    if (!cell.startsWith("0:00:"))
        return numberIn(cell) * unit;
    return unit == millisecond ? numberIn(cell.section(':', 2).replace(',', '.')) * 1000 : missing;
}

/// Such clock times keep only whole milliseconds, which can leave little of a network with short layers.
bool lostToRounding(const std::vector<Part>& layers, double total)
{
    double sum = 0;
    for (const Part& layer : layers)
        sum += layer.seconds;
    return std::abs(sum - total) > 0.05 * total;
}

Result<void> readCounters(const Source& source, Execution& execution, std::vector<Diagnostic>& problems)
{
    const char separator =
        countersHeader().match(opening(source).replace('\r', '\n')).captured(1).front().toLatin1();
    std::optional<CounterColumns> columns;
    bool ended = false;
    auto visited = visitDelimited(source, separator, [&](const DelimitedRow& row) {
        const auto cell = [&](std::size_t index) { return index < row.cells.size() ? row.cells[index] : ""; };
        if (const auto header = counterColumns(row.cells)) {
            columns = header;
            ended = std::isnan(header->unit);
            if (ended)
                problems.push_back(source.problem(row.line, "the unit of realTime is not known"));
            execution.requests.emplace_back();
            return true;
        }
        if (!columns || ended)
            return true;
        const QString name = QString::fromStdString(cell(columns->name));
        const QString type = QString::fromStdString(cell(columns->type));
        const QString written = withDecimalPoint(cell(columns->time), separator);
        const double time = counterSeconds(written, columns->unit);
        ended = type.isEmpty() && name.startsWith("Total", Qt::CaseInsensitive);
        if (ended && written.contains(':') && lostToRounding(execution.requests.back(), time)) {
            execution.requests.pop_back();
            problems.push_back(source.problem(row.line,
                                              "times written as H:MM:SS keep only whole "
                                              "milliseconds, and these do not add up to the total"));
        }
        if (ended)
            return true;
        if (time >= 0 && !name.isEmpty())
            execution.requests.back().push_back(openvino::counterLayer(name, type, time));
        else
            problems.push_back(source.problem(row.line, "the layer needs a name, and a number for realTime"));
        return true;
    });
    if (visited && !columns)
        return source.fail(1, "the header needs the columns layerName, layerType and realTime");
    if (visited && !ended)
        problems.push_back(source.problem(0, "has no Total row, so the last layers may be missing"));
    return visited;
}

/// The first line that holds the text.
int lineWith(const Source& source, std::string_view part)
{
    return text::lineAt(source.text(), source.text().find(part));
}

std::vector<Part> layersOfRequest(const Source& source, const json::Value& request,
                                  std::vector<Diagnostic>& problems)
{
    std::vector<Part> layers;
    for (const json::Value& node : request["nodes"]) {
        const double time = node["real_time"].toNumber();
        if (!(time >= 0 && std::isfinite(time))) {
            problems.push_back(source.problem(lineWith(source, node["name"].text),
                                              "the layer needs a number for real_time"));
            return {};
        }
        layers.push_back(openvino::counterLayer(node["name"].toString(), node["node_type"].toString(),
                                                time * millisecond));
    }
    return layers;
}

Result<void> readJson(const Source& source, Execution& execution, std::vector<Diagnostic>& problems)
{
    const auto document = json::parse(source);
    if (!document)
        return Failure(document.error());
    const json::Value& root = document->root();
    for (const json::Value& option : root["cmd_options"])
        execution.facts.add(optionKey(option.key), option.toString());
    for (const json::Value& result : root["execution_results"]) {
        const QString key = text::toQString(result.key).toLower();
        if (const QString value = result.toString().trimmed();
            !value.isEmpty() && !addResult(execution.facts, key, value))
            problems.push_back(
                badResult(source, lineWith(source, '"' + std::string(result.key) + '"'), key, value));
    }
    execution.facts.addMembers(root["configuration_setup"]);
    for (const json::Value& request : root["detailed_performance"])
        execution.requests.push_back(layersOfRequest(source, request, problems));
    if (root.has("avg_performance")) {
        const json::Value& average = root["avg_performance"];
        const std::vector<Part> layers = layersOfRequest(source, average, problems);
        if (layers.size() == 1 &&
            average["total_real_time"].toNumber() * millisecond > 1.01 * layers[0].seconds)
            problems.push_back(
                source.problem(0, "lists only the first layer, a fault of the Python benchmark_app; "
                                  "use CSV reports or -report_type detailed_counters"));
        else
            execution.requests.push_back(layers);
    }
    return {};
}

void readPart(Source& source, const QString& path, Execution& execution, std::vector<Diagnostic>& problems)
{
    const auto read = openPart(source, path).and_then([&](const Source& part) -> Result<void> {
        switch (kindOf(part)) {
        case Kind::Report: return readReport(part, execution, problems);
        case Kind::Counters: return readCounters(part, execution, problems);
        case Kind::Json: return readJson(part, execution, problems);
        case Kind::Other: break;
        }
        return part.fail(0, "is not a benchmark_app report");
    });
    if (!read)
        problems.push_back(read.error());
}

/// The report and its counters, which benchmark_app names alike.
QStringList filesOfRun(const QString& file)
{
    static const QRegularExpression role("((?:average|(?:sort_)?detailed)_counters_|sorted_)?report");
    const QString name = folderName(file, 0);
    const QRegularExpressionMatch own = role.match(name);
    if (!own.hasMatch())
        return {file};
    const auto existing = [&](const QStringList& roles) {
        for (const QString& other : roles) {
            const QString path = QFileInfo(file).dir().filePath(
                QString(name).replace(own.capturedStart(), own.capturedLength(), other));
            if (QFileInfo(path).isFile())
                return QStringList(path);
        }
        return QStringList();
    };
    if (own.capturedLength(1) > 0)
        return existing({"report"}) << file;
    return QStringList(file) << existing({"average_counters_report", "detailed_counters_report",
                                          "sort_detailed_counters_report", "sorted_report"});
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    Execution execution;
    const QStringList files = filesOfRun(source.path());
    for (const QString& file : files)
        readPart(source, file, execution, parsed.problems);
    if (!openvino::addRun(parsed, source, files.front(), execution))
        parsed.problems.push_back(source.problem(1, "holds no latency, throughput or layer times"));
    return withOwnProblems(std::move(parsed), source);
}

} // namespace

Reader openVinoReportReader()
{
    return {.name = "OpenVINO benchmark_app report",
            .recognises = [](const Source& source) { return kindOf(source) != Kind::Other; },
            .read = read,
            .join = keepFullestCase};
}

} // namespace benchlens::inference
