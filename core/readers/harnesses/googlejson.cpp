#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/googlecontext.h"
#include "core/readers/harnesses/googlerows.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

#include <cmath>

namespace benchlens::harness {

namespace {

using namespace std::string_view_literals;

void readNumber(GoogleRow& row, std::string_view key, double number)
{
    if (key == "family_index"sv)
        row.family = toCount(number);
    else if (key == "per_family_instance_index"sv)
        row.instance = toCount(number);
    else if (key == "repetitions"sv)
        row.repetitions = toCount(number);
    else if (key == "iterations"sv)
        row.iterations = toCount(number);
    else if (key != "repetition_index"sv && key != "threads"sv)
        row.counters.emplace_back(key, number);
}

void readText(GoogleRow& row, std::string_view key, std::string_view text)
{
    if (key == "run_name"sv || (key == "name"sv && row.name.empty()))
        row.name = text;
    else if (key == "run_type"sv)
        row.kind = text == "aggregate"sv ? GoogleRow::Kind::Aggregate : GoogleRow::Kind::Repetition;
    else if (key == "time_unit"sv)
        row.timeUnit = text;
    else if (key == "aggregate_name"sv)
        row.aggregate = text;
    else if (key == "error_message"sv || key == "skip_message"sv || (key == "label"sv && row.message.empty()))
        row.message = text;
    else if (key != "name"sv && key != "label"sv && parseNumber(text))
        readNumber(row, key, *parseNumber(text));
}

/// One pass over the members, into a row that keeps its buffers: files hold a million of them.
void readRow(const json::Value& object, GoogleRow& row)
{
    static const GoogleRow blank{.timeUnit = "ns"};
    row = blank;
    for (const json::Value& member : object) {
        if (member.key == "real_time"sv)
            row.realTime = member.toNumber();
        else if (member.key == "cpu_time"sv)
            row.cpuTime = member.toNumber();
        else if (member.type == json::Type::Number)
            readNumber(row, member.key, member.numeric);
        else if (member.type == json::Type::String)
            readText(row, member.key, member.text);
        else if (member.key == "error_occurred"sv && member.isTrue())
            row.status = Status::Failed;
        else if (member.key == "skipped"sv && member.isTrue() && row.status != Status::Failed)
            row.status = Status::Skipped;
    }
    if (!row.aggregate.empty())
        row.kind = GoogleRow::Kind::Aggregate;
    // Builds from between 1.4 and 1.5 state the kind, but neither the aggregate nor its benchmark.
    if (row.kind == GoogleRow::Kind::Aggregate && (row.aggregate.empty() || !object.has("run_name"))) {
        const std::string_view name = object["name"].text;
        const std::size_t at = name.rfind('_');
        row.name = name.substr(0, at);
        row.aggregate = name.substr(at + 1);
    }
}

GoogleContext readContext(const json::Value& object)
{
    GoogleContext context;
    for (const json::Value& member : object) {
        const bool isLoad = member.key == "load_avg" && !member.children.empty();
        context.add(text::toQString(member.key), (isLoad ? member.children.front() : member).toString());
    }
    for (const json::Value& cache : object["caches"]) {
        const double size = cache["size"].toNumber();
        // Before 1.5.1, 32 KiB was written as 32000000.
        const double bytes = std::fmod(size, 1e6) == 0 ? size / 1e6 * 1024 : size;
        context.addCache(cache["level"].toString(), cache["type"].toString(), bytes);
    }
    return context;
}

bool recognises(const Source& source)
{
    const auto has = [&](std::string_view key) { return looksLikeJson(source, '{', {"benchmarks", key}); };
    return has("real_time") || has("cpu_time") || has("mhz_per_cpu") || has("run_type");
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    GoogleBenchmarks benchmarks(source, parsed.problems);
    GoogleRow row;
    const auto visited = json::visitRows(source, "benchmarks", [&](const json::Value& object, int line) {
        readRow(object, row);
        row.line = line;
        benchmarks.add(row);
    });
    if (!visited)
        return Failure(visited.error());
    parsed.runs.push_back(readContext(visited->rest.root()["context"]).toRun(source, benchmarks.takeCases()));
    addOutcome(parsed, *visited);
    return parsed;
}

} // namespace

Reader googleJsonReader()
{
    return {"Google Benchmark JSON", recognises, read, Reader::Needs::Stream};
}

} // namespace benchlens::harness
