#pragma once

#include "core/judge/analysis.h"
#include "core/readers/readoptions.h"

namespace benchlens {

/// What to measure, as the command line, the window or a project file gives it.
struct MeasurePlan {
    std::array<QString, 2> commands; ///< The reference's, then the candidate's; so are the labels.
    std::array<QString, 2> labels;   ///< Empty for the names of their folders.
    QString harness;
    QString directory; ///< Where the commands run.
    QString results;
    /// The values of {case}; under a harness that lists its cases, the only ones to measure.
    QStringList cases;
    double budget = 60;       ///< Seconds.
    double timeout = missing; ///< For one process; by default a share of the budget.
    Settings settings;
    ReadOptions readOptions;

    QString folderOf(std::size_t side) const;
    /// Fills what is empty from the [measure] table of the project file above `folder`, if there is one.
    Result<void> completeFrom(const QString& folder);
};

inline const std::array<QString, 2> sideFolders = {"reference", "candidate"};

/// "90", "90s", "1.5m", "2 h" or "500ms".
Result<double> parseDuration(const QString& text);
/// A folder below `directory` that is named after the present time.
QString newResultsFolder(const QString& directory);

/// For the comparison's inconclusive cases: the measurement that it came from, or else a new one with what is
/// known of its commands.
MeasurePlan planToSettle(const Comparison& comparison, const Settings& settings);

} // namespace benchlens
