#include "core/readers/harnesses/googlerows.h"

#include "core/readers/harnesses/conventions.h"
#include "core/readers/text.h"

#include <array>
#include <cmath>

namespace benchlens::harness {

namespace {

/// Splits at slashes, except those inside template or call brackets.
std::vector<std::string_view> nameParts(std::string_view name)
{
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name[at] == '<' || name[at] == '(') {
            ++depth;
        } else if (name[at] == '>' || name[at] == ')') {
            depth = std::max(depth - 1, 0);
        } else if (name[at] == '/' && depth == 0) {
            parts.push_back(name.substr(start, at - start));
            start = at + 1;
        }
    }
    if (depth > 0)
        return text::split(name, '/');
    parts.push_back(name.substr(start));
    return parts;
}

/// A part that says how the benchmark was timed, not what it did.
bool isTimingFlag(std::string_view part)
{
    static constexpr std::array<std::string_view, 7> flags = {
        "manual_time", "real_time", "process_time", "iterations", "repeats", "min_time", "min_warmup_time"};
    return std::ranges::count(flags, part.substr(0, part.find(':'))) > 0;
}

Case caseNamed(std::string_view name)
{
    const auto parts = nameParts(name);
    Case item{.suite = text::toQString(parts.front()), .name = text::toQString(name)};
    ParameterList parameters;
    QStringList flags;
    for (const std::string_view part : std::span(parts).subspan(1)) {
        if (isTimingFlag(part))
            flags << text::toQString(part);
        else
            parameters.addNamePart(part, ':');
    }
    item.family = flags.join('/');
    item.parameters = parameters.parameters();
    return item;
}

Metric counterMetric(const std::string& key)
{
    const QString name = QString::fromStdString(key);
    if (key == "bytes_per_second")
        return metrics::bandwidth().withAliases(metrics::bandwidth().aliases() + QStringList(name));
    if (key == "items_per_second")
        return metrics::throughput("items/s").withAliases({name});
    if (key == "max_bytes_used" || key == "total_allocated_bytes" || key == "net_heap_growth")
        return {name, "B", Better::Lower};
    return {name, {}, key == "allocs_per_iter" ? Better::Lower : Better::Unknown};
}

double Summary::*summaryField(std::string_view aggregate)
{
    static const std::map<std::string_view, double Summary::*> fields = {{"mean", &Summary::mean},
                                                                         {"median", &Summary::median},
                                                                         {"stddev", &Summary::stddev},
                                                                         {"min", &Summary::min},
                                                                         {"max", &Summary::max}};
    const auto found = fields.find(aggregate);
    return found == fields.end() ? nullptr : found->second;
}

std::pair<std::string_view, std::string_view> splitSuffix(std::string_view name)
{
    const std::size_t at = name.rfind('_');
    if (at == std::string_view::npos)
        return {name, {}};
    return {name.substr(0, at), name.substr(at + 1)};
}

bool isTime(double value)
{
    return std::isfinite(value) && value >= 0;
}

} // namespace

GoogleBenchmarks::GoogleBenchmarks(const Source& source, std::vector<Diagnostic>& problems)
    : m_source(source), m_problems(problems)
{
}

void GoogleBenchmarks::add(const GoogleRow& row)
{
    if (row.name.empty())
        m_problems.push_back(m_source.problem(row.line, "the row has no name"));
    else if (row.kind == GoogleRow::Kind::Repetition)
        addRepetition(row);
    else if (row.kind == GoogleRow::Kind::Aggregate)
        addAggregate(row, row.name, row.aggregate);
    else
        addUnstated(row);
}

void GoogleBenchmarks::addUnstated(const GoogleRow& row)
{
    const auto [name, suffix] = splitSuffix(row.name);
    const bool isSpread = suffix == "median" || suffix == "stddev" || suffix == "cv";
    if (const auto held = std::exchange(m_held, std::nullopt)) {
        if (isSpread && splitSuffix(held->name).first == name)
            addAggregate(*held, name, "mean");
        else
            addRepetition(*held);
    }
    if ((suffix == "BigO" || suffix == "RMS") && row.iterations == 0)
        return;

    const bool isStandard = isSpread || suffix == "mean";
    const Benchmark* known = isStandard ? find(row, name) : nullptr;
    if (known && (known->repetitions > 1 || known->aggregated >= 0))
        addAggregate(row, name, suffix);
    else if (!isStandard && isOwnStatistic(row))
        addAggregate(row, std::string_view(row.name).substr(0, m_lastAggregated.size()),
                     std::string_view(row.name).substr(m_lastAggregated.size() + 1));
    else if (suffix == "mean")
        m_held = row;
    else
        addRepetition(row);
}

/// A program's own statistics follow the library's, under any name and with the same count.
bool GoogleBenchmarks::isOwnStatistic(const GoogleRow& row)
{
    if (m_lastAggregated.empty() || !row.name.starts_with(m_lastAggregated + '_'))
        return false;
    const Benchmark* known = find(row, m_lastAggregated);
    return known && known->aggregated == row.iterations;
}

void GoogleBenchmarks::addRepetition(const GoogleRow& row)
{
    m_lastAggregated.clear();
    const bool measured = row.status == Status::Measured;
    const auto scale = measured ? secondsPerUnit(row) : 1;
    if (!scale)
        return;
    if (measured && !isTime(row.realTime.value_or(row.cpuTime.value_or(missing)))) {
        m_problems.push_back(m_source.problem(row.line, text::toQString(row.name) + " has no valid time"));
        return;
    }

    Benchmark* known = find(row, row.name);
    // Without indices, a name that comes again after all its repetitions is another benchmark.
    const bool complete =
        known && row.family < 0 &&
        (known->aggregated >= 0 || (row.repetitions > 1 && known->repetitions >= row.repetitions));
    Benchmark& benchmark = known && !complete ? *known : start(row, row.name);
    ++benchmark.repetitions;
    Case& item = benchmark.item;
    if (benchmark.repetitions == 1 || (!measured && item.status != Status::Failed)) {
        item.status = row.status;
        item.message = QString::fromStdString(row.message);
    }
    if (!measured)
        return;

    const auto store = [&row](Values& values, double value) {
        constexpr qint64 mostReserved = 32; // The count is only what the file claims.
        values.samples.reserve(std::clamp<qint64>(row.repetitions, 0, mostReserved));
        values.samples.push_back(value);
    };
    if (row.realTime)
        store(benchmark.realTime, *row.realTime * *scale);
    if (isTime(row.cpuTime.value_or(missing)))
        store(benchmark.cpuTime, *row.cpuTime * *scale);
    for (const auto& [key, value] : row.counters) {
        if (std::isfinite(value))
            store(benchmark.counters[key], value);
    }
}

void GoogleBenchmarks::addAggregate(const GoogleRow& row, std::string_view name, std::string_view aggregate)
{
    if (aggregate == "BigO" || aggregate == "RMS")
        return;
    Benchmark* known = find(row, name);
    const bool repeated =
        known && row.family < 0 && aggregate == "mean" && !std::isnan(known->realTime.summary.mean);
    Benchmark& benchmark = known && !repeated ? *known : start(row, name);
    benchmark.aggregated = row.iterations;
    m_lastAggregated = std::string(name);
    // Before 1.5.0 an aggregate's `iterations` is a loop count. A stated kind or a cv row shows a later
    // version.
    if (row.kind == GoogleRow::Kind::Aggregate || aggregate == "cv")
        benchmark.n = row.repetitions > 0 ? std::min(row.repetitions, row.iterations) : row.iterations;
    if (benchmark.item.message.isEmpty())
        benchmark.item.message = QString::fromStdString(row.message);

    // A percentage has no unit.
    const auto field = row.timeUnit.empty() && (aggregate == "min" || aggregate == "max")
                           ? nullptr
                           : summaryField(aggregate);
    const auto scale = field ? secondsPerUnit(row) : std::nullopt;
    if (!scale)
        return;
    if (benchmark.repetitions == 0 && row.realTime && !isTime(*row.realTime))
        m_problems.push_back(
            m_source.problem(row.line, benchmark.item.name + " has no valid " + text::toQString(aggregate)));
    const auto store = [&](Values& values, double value) {
        if (std::isfinite(value))
            values.summary.*field = value;
    };
    store(benchmark.realTime, row.realTime.value_or(missing) * *scale);
    store(benchmark.cpuTime, row.cpuTime.value_or(missing) * *scale);
    for (const auto& [key, value] : row.counters)
        store(benchmark.counters[key], value);
}

std::optional<double> GoogleBenchmarks::secondsPerUnit(const GoogleRow& row)
{
    const auto seconds = secondsIn(row.timeUnit);
    if (!seconds || *seconds > 1) {
        m_problems.push_back(m_source.problem(
            row.line, "unknown time unit '" + text::toQString(row.timeUnit) + "': expected ns, us, ms or s"));
        return std::nullopt;
    }
    return seconds;
}

const std::string& GoogleBenchmarks::keyOf(const GoogleRow& row, std::string_view name)
{
    const std::array indices = {row.family, row.instance};
    return m_key.assign(name).append(reinterpret_cast<const char*>(indices.data()), sizeof(indices));
}

GoogleBenchmarks::Benchmark* GoogleBenchmarks::find(const GoogleRow& row, std::string_view name)
{
    // A benchmark's rows mostly follow each other.
    if (keyOf(row, name) == m_newestKey)
        return &m_benchmarks.back();
    const auto found = m_indexOfKey.find(m_key);
    return found == m_indexOfKey.end() ? nullptr : &m_benchmarks[found->second];
}

GoogleBenchmarks::Benchmark& GoogleBenchmarks::start(const GoogleRow& row, std::string_view name)
{
    m_newestKey = keyOf(row, name);
    m_indexOfKey[m_newestKey] = m_benchmarks.size();
    Benchmark& benchmark = m_benchmarks.emplace_back(Benchmark{.item = caseNamed(name)});
    benchmark.item.line = row.line;
    if (++m_usesOfName[benchmark.item.name] == 2) {
        m_problems.push_back(
            m_source.problem(row.line, "several benchmarks are named " + benchmark.item.name +
                                           ": they are kept apart, and paired by order of appearance"));
    }
    return benchmark;
}

Case GoogleBenchmarks::toCase(Benchmark& benchmark)
{
    static const Metric realTime = metrics::time().withAliases({"real_time"});
    static const Metric cpuTime("cpu_time", "s", Better::Lower);

    Case item = std::move(benchmark.item);
    if (item.status != Status::Measured)
        return item;
    const auto addSeries = [&](const Metric& metric, Values& values) {
        values.summary.n = benchmark.n;
        if (!values.samples.empty())
            item.series.push_back({.metric = metric, .samples = std::move(values.samples)});
        else if (benchmark.repetitions == 0 &&
                 !(std::isnan(values.summary.mean) && std::isnan(values.summary.median)))
            item.series.push_back({.metric = metric, .summary = values.summary});
    };
    item.series.reserve(2 + benchmark.counters.size());
    addSeries(realTime, benchmark.realTime);
    addSeries(cpuTime, benchmark.cpuTime);
    for (auto& [key, values] : benchmark.counters)
        addSeries(counterMetric(key), values);
    return item;
}

std::vector<Case> GoogleBenchmarks::takeCases()
{
    if (const auto held = std::exchange(m_held, std::nullopt))
        addRepetition(*held);
    std::vector<Case> cases;
    cases.reserve(m_benchmarks.size());
    for (Benchmark& benchmark : m_benchmarks) {
        Case item = toCase(benchmark);
        if (item.status == Status::Measured && item.series.empty())
            m_problems.push_back(
                m_source.problem(item.line, item.name + " has no repetition, mean or median"));
        else
            cases.push_back(std::move(item));
    }
    return cases;
}

} // namespace benchlens::harness
