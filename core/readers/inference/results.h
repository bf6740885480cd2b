#pragma once

#include "core/readers/reader.h"

/// Builds the runs and cases of every inference toolkit alike.
namespace benchlens::inference {

constexpr double millisecond = 1e-3;
constexpr double microsecond = 1e-6;
constexpr double nanosecond = 1e-9;

/// Inputs a second, whatever the batch size.
Metric itemRate();
Metric tokenRate();
/// "latency_p99".
Metric latencyPercentile(double percent);

/// A network's case. An empty precision or a `missing` batch is left out.
Case networkCase(const QString& network, const QString& precision, double batch);
/// A run of one case. With an empty version, the folders of `file` give it, and what else they state.
Run runOf(Case item, const QString& file, const QString& toolkit, const QString& target,
          const QString& version = {});

/// Records a setting in lower case, unless it is empty or a parameter of the run's first case.
void addSetting(Run& run, const QString& key, const QString& value);
/// For the one-case runs of a file. Where executions of one case differ in a setting, it becomes their
/// parameter: they are different things, and each pairs with its like in another file.
void separateExecutions(std::vector<Run>& runs);

/// The number as a count; 0 unless it is a plausible one.
qint64 countOf(double number);
/// Adds what an execution measures once. Does nothing when the value is `missing` or negative.
void addValue(Case& item, const Metric& metric, double value);
/// Does nothing when the summary has neither mean nor median.
void addSummary(Case& item, const Metric& metric, const Summary& summary);
/// Stores the layers, and their sum as `layer_time`. Call it after the other series are added: a case with
/// none becomes supplementary, since a sum of layers is not an end-to-end time.
void addLayers(Case& item, std::vector<Part> layers);
/// Drops what the case measured: tools print times for executions that failed, too.
void markFailed(Case& item, const QString& reason);
/// The problem of a line that looks like a result.
Diagnostic notUnderstood(const Source& source, int line, const QString& text);

/// A log split before each line that holds the marker; text before the first such line is left out.
struct LogSection {
    std::string_view text;
    int line = 0; ///< Of its first line.
};
std::vector<LogSection> logSections(std::string_view log, std::string_view marker);
/// A key for the execution that starts at this place in a log.
QString sectionKey(const QString& file, std::size_t index);

} // namespace benchlens::inference
