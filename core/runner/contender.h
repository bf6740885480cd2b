#pragma once

#include "core/readers/readoptions.h"
#include "core/runner/harness.h"
#include "core/runner/process.h"

#include <QSet>

namespace benchlens {

/// The unit of a command that is always run whole.
inline const QString wholeCommand = QStringLiteral("command");

/// What one process gave.
struct Attempt {
    Ending ending;
    RunInfo info;
    std::map<QString, std::vector<Case>> cases; ///< By the unit that was asked for.
};

/// One side's command, under a harness.
struct Contender {
    const Harness* harness = nullptr;
    CommandLine command;
    QString directory;
    QString scratch; ///< An empty folder for its output.
    ReadOptions readOptions;
    std::function<bool()> cancelled;
    QStringList allUnits;

    /// Asks the harness for its units, and notes how long that took.
    Result<QStringList> list(double limit, double& seconds) const;
    Attempt measure(const QStringList& units, int samples, double limit) const;
};

} // namespace benchlens
