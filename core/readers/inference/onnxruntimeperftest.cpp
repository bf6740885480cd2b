#include "core/readers/delimited.h"
#include "core/readers/folders.h"
#include "core/readers/inference/facts.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <algorithm>
#include <cmath>

namespace benchlens::inference {

namespace {

/// "resnet50,0.0123,104857600,48,0".
struct PerfRow {
    std::string name;
    double seconds = 0;
    double peakBytes = 0;
    double index = 0;
};

constexpr std::size_t fieldCount = 5;
constexpr std::size_t openingBytes = 1024;

/// The tool writes neither semicolons nor tabs, so one of them means that a spreadsheet saved the file.
char separatorOf(const Source& source)
{
    const std::size_t at = source.head().substr(0, openingBytes).find_first_of(";\t");
    return at == std::string_view::npos ? ',' : source.head()[at];
}

std::size_t filledCells(const DelimitedRow& row)
{
    return row.cells.size() - static_cast<std::size_t>(std::ranges::count(row.cells, ""));
}

std::optional<PerfRow> parseRow(const DelimitedRow& row, char separator)
{
    if (filledCells(row) != fieldCount || parseNumber(row.cells.front()))
        return std::nullopt;
    const auto number = [&](std::size_t index) {
        return numberIn(withDecimalPoint(row.cells[index], separator));
    };
    PerfRow parsed{row.cells.front(), number(1), number(2), number(4)};
    if (parsed.seconds >= 0 && parsed.peakBytes == std::floor(parsed.peakBytes) && number(3) >= 0 &&
        parsed.index >= 0)
        return parsed;
    return std::nullopt;
}

/// The file has no header, so its first rows must count from 0 under one name.
bool isPerfTest(const Source& source)
{
    const std::string_view opening = source.head().substr(0, openingBytes);
    const char separator = separatorOf(source);
    std::vector<std::optional<PerfRow>> rows;
    const auto visited =
        visitDelimited(Source::fromBytes(source.path(), QByteArrayView(opening).toByteArray()), separator,
                       [&](const DelimitedRow& row) {
                           if (filledCells(row) >= fieldCount)
                               rows.push_back(parseRow(row, separator));
                           return rows.size() < 2;
                       });
    return visited && rows.size() == 2 && rows[0] && rows[1] && rows[0]->name == rows[1]->name &&
           rows[0]->index == 0 && rows[1]->index == 1;
}

Run startRun(const Source& source, const PerfRow& row, int line)
{
    const QString name = text::toQString(row.name);
    const QString network = networkOfModel(name);
    const QString precision = precisionIn(name);
    Case item = networkCase(network.isEmpty() ? networkOfResult(source.path()) : network,
                            precision.isEmpty() ? precisionOfPath(source.path()) : precision,
                            batchOfPath(source.path()));
    item.line = line;
    item.series.push_back({.metric = metrics::time()});
    addValue(item, Metric("peak_memory", "B", Better::Lower), row.peakBytes);
    return runOf(std::move(item), source.path(), "onnxruntime", deviceOfPath(source.path()));
}

Result<Parsed> readPerfTest(Source& source)
{
    constexpr std::size_t listedProblems = 100;
    Parsed parsed;
    const char separator = separatorOf(source);
    std::string name;
    const auto visited = visitDelimited(source, separator, [&](const DelimitedRow& cells) {
        const auto row = parseRow(cells, separator);
        if (row && row->index == 0) {
            name = row->name;
            parsed.runs.push_back(startRun(source, *row, cells.line));
            parsed.runs.back().info.key = sectionKey(source.path(), parsed.runs.size() - 1);
        }
        // A title, or the statistics that -s adds.
        const bool isFiller = parsed.runs.empty() || text::contains(cells.cells.front(), " Latency");
        if (row && !parsed.runs.empty() && row->name == name)
            parsed.runs.back().cases.front().series.front().samples.push_back(row->seconds);
        else if (!isFiller && parsed.problems.size() < listedProblems)
            parsed.problems.push_back(
                source.problem(cells.line, "expected the run's name,seconds,bytes,CPU %,index"));
        return true;
    });
    if (!visited)
        parsed.problems.push_back(visited.error());
    return parsed;
}

} // namespace

Reader onnxRuntimePerfTestReader()
{
    return {.name = "ONNX Runtime perf test", .recognises = isPerfTest, .read = readPerfTest};
}

} // namespace benchlens::inference
