#include "core/readers/inference/formats.h"
#include "core/readers/inference/naming.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <cmath>

namespace benchlens::inference {

namespace {

/// "resnet50,0.0123,104857600,48,0".
struct PerfRow {
    std::string_view name;
    double seconds = 0;
    double peakBytes = 0;
    double index = 0;
};

std::optional<PerfRow> parseRow(std::string_view line)
{
    const std::vector<std::string_view> fields = text::split(line, ',');
    if (fields.size() != 5 || parseNumber(fields[0]))
        return std::nullopt;
    const auto number = [&](std::size_t index) { return parseNumber(fields[index]).value_or(missing); };
    const PerfRow row{fields[0], number(1), number(2), number(4)};
    const bool valid = std::isfinite(row.seconds) && row.seconds >= 0 && row.peakBytes >= 0 &&
                       row.peakBytes == std::floor(row.peakBytes) && number(3) >= 0 && row.index >= 0;
    return valid ? std::optional(row) : std::nullopt;
}

/// Blank lines, and the statistics that -s adds.
bool isFiller(std::string_view line)
{
    return text::trimmed(line).empty() || text::contains(line, " Latency");
}

/// The file has no header, so its first rows must count from 0 under one name.
bool isPerfTest(const Source& source)
{
    constexpr int rowsChecked = 3;
    std::optional<PerfRow> previous;
    int rows = 0;
    for (const auto [line, number] : text::Lines(source.head())) {
        if (isFiller(line))
            continue;
        const auto row = parseRow(line);
        const bool continues =
            row && previous && row->name == previous->name && row->index == previous->index + 1;
        if (!row || (row->index != 0 && !continues))
            return false;
        previous = row;
        if (++rows == rowsChecked)
            break;
    }
    return previous && previous->index > 0;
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
    for (const auto [line, number] : text::Lines(source.text())) {
        if (source.progress().cancelled())
            break;
        const auto row = parseRow(line);
        if (!row) {
            if (!isFiller(line) && parsed.problems.size() < listedProblems)
                parsed.problems.push_back(source.problem(number, "expected name,seconds,bytes,CPU %,index"));
            continue;
        }
        if (row->index == 0 || parsed.runs.empty()) {
            parsed.runs.push_back(startRun(source, *row, number));
            parsed.runs.back().info.key = sectionKey(source.path(), parsed.runs.size() - 1);
        }
        parsed.runs.back().cases.front().series.front().samples.push_back(row->seconds);
    }
    return parsed;
}

} // namespace

Reader onnxRuntimePerfTestReader()
{
    return {.name = "ONNX Runtime perf test", .recognises = isPerfTest, .read = readPerfTest};
}

} // namespace benchlens::inference
