#pragma once

#include "core/readers/reader.h"

#include <QHash>

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

namespace benchlens::harness {

/// One row of Google Benchmark's output, from JSON, CSV or the console.
struct GoogleRow {
    /// Text, and JSON before 1.5.0, do not state the kind: only a suffix of the name tells it.
    enum class Kind { Unstated, Repetition, Aggregate };

    Kind kind = Kind::Unstated;
    std::string name;      ///< For an Aggregate, the benchmark's name.
    std::string aggregate; ///< "mean", "stddev" and so on.
    std::string timeUnit;
    std::string message; ///< The label, or why it failed or was skipped.
    Status status = Status::Measured;
    qint64 family = -1; ///< With `instance`, tells apart benchmarks of one name; negative when not recorded.
    qint64 instance = 0;
    qint64 repetitions = 0;
    qint64 iterations = 0;
    std::optional<double> realTime;
    std::optional<double> cpuTime;
    std::vector<std::pair<std::string, double>> counters;
    int line = 0;
};

/// Gathers rows, in any order of benchmarks, into cases.
class GoogleBenchmarks {
public:
    GoogleBenchmarks(const Source& source, std::vector<Diagnostic>& problems);

    void add(const GoogleRow& row);
    std::vector<Case> takeCases();

private:
    struct Values {
        std::vector<double> samples;
        Summary summary;
    };
    struct Benchmark {
        Case item;
        Values realTime;
        Values cpuTime;
        std::map<std::string, Values> counters;
        qint64 repetitions = 0;
        qint64 aggregated = -1; ///< The `iterations` of its aggregate rows; negative before the first.
        qint64 n = 0;           ///< The repetitions behind its aggregates, where known.
    };

    void addUnstated(const GoogleRow& row);
    bool isOwnStatistic(const GoogleRow& row);
    void addRepetition(const GoogleRow& row);
    void addAggregate(const GoogleRow& row, std::string_view name, std::string_view aggregate);
    std::optional<double> secondsPerUnit(const GoogleRow& row);
    const std::string& keyOf(const GoogleRow& row, std::string_view name);
    Benchmark* find(const GoogleRow& row, std::string_view name);
    Benchmark& start(const GoogleRow& row, std::string_view name);
    static Case toCase(Benchmark& benchmark);

    const Source& m_source;
    std::vector<Diagnostic>& m_problems;
    std::deque<Benchmark> m_benchmarks;
    std::unordered_map<std::string, std::size_t> m_indexOfKey;
    QHash<QString, int> m_usesOfName;
    std::string m_lastAggregated; ///< Empty unless the last row was an aggregate.
    std::string m_newestKey;      ///< That of the last of the benchmarks.
    std::string m_key;            ///< Reused, so that looking up a row allocates nothing.
    /// A row named "x_mean" waits for the next, which shows whether it is an aggregate or a benchmark.
    std::optional<GoogleRow> m_held;
};

} // namespace benchlens::harness
