#pragma once

#include "core/model/run.h"

namespace benchlens {

/// What to measure in one process. A unit is a name that a harness can be asked for: mostly a case, sometimes
/// several.
struct Order {
    QStringList units;
    int samples = 1;
    QString outputFile;
    QStringList allUnits;
};

/// How to drive one kind of benchmark program.
struct Harness {
    enum class Output { WallTime, File, StandardOutput };

    QString name;
    QString title;
    QString format; ///< The start of the name of its results' reader.
    Output output = Output::File;
    double sampleSeconds = 0;

    /// The rest is null for a harness that cannot list its cases.
    QStringList listArguments;
    /// Captures the unit in each line of the list.
    const char* listed = nullptr;
    /// Added to the command. Of these, `sizing` is left out where the command sets that option itself.
    QStringList (*arguments)(const Order&) = nullptr;
    QStringList (*sizing)(int samples, const QString& seconds) = nullptr;
    /// The unit under which a case is listed, and the narrowest that still selects it.
    QString (*listedUnit)(const Case&) = nullptr;
    QString (*narrowestUnit)(const Case&) = nullptr;
    /// Takes out of a case's names what depends on where and with which others it was run. May be null.
    void (*tidy)(Case&) = nullptr;
    bool listsOtherTests = false; ///< A test runner: a unit that gives no result is no failure, and errors go
                                  ///< to standard output.
};

const std::vector<Harness>& allHarnesses();
/// Null if there is none.
const Harness* harnessNamed(const QString& name);

} // namespace benchlens
