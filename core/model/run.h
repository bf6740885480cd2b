#pragma once

#include "core/model/boxed.h"
#include "core/model/metric.h"
#include "core/model/note.h"
#include "core/model/numbers.h"
#include "core/model/parameters.h"
#include "core/model/recording.h"
#include "core/model/specs.h"

#include <QDateTime>

#include <memory>
#include <optional>
#include <vector>

namespace benchlens {

/// What a harness reported in place of samples. Anything it left out is `missing`; an unknown n is 0.
struct Summary {
    qint64 n = 0;
    double mean = missing;
    double stddev = missing; ///< Divided by n - 1.
    double median = missing;
    double min = missing;
    double max = missing;
};

/// One metric of one case in one run, in base units.
struct Series {
    Metric metric;
    std::vector<double> samples; ///< Finite, in the order measured.
    Boxed<Summary> summary;      ///< Only where there are no samples.
    /// Each sample comes from a process of its own (a hyperfine run, a JMH fork), so it is a rerun.
    bool independent = false;

    /// The first sample, or the summary's mean.
    double firstValue() const { return summary ? summary->mean : samples.front(); }
};

enum class Status { Measured, Failed, Skipped };

/// One measured thing. Its `Key` says which cases are the same thing.
struct Case {
    QString suite;
    QString name;        ///< As its harness gives it.
    QString suiteFamily; ///< The suite's name less its parameters, where it holds any.
    QString family;      ///< What tells it from the suite's other cases, beside parameters; often empty.
    Parameters parameters;

    std::vector<Series> series;                 ///< The primary metric first; `time` wherever it exists.
    std::vector<Part> parts;                    ///< In execution order.
    std::shared_ptr<const Recording> recording; ///< Null unless it is a profile of kernels or operators.
    double flops = 0; ///< Work for one call; with `time` it gives the derived rates. 0 if unknown.
    double bytes = 0;

    QString message; ///< Why it failed or was skipped, or the harness's label.
    QString file;
    int line = 0;
    Status status = Status::Measured;
    /// A side measurement (energy, block means): compared when its metric is asked for, or nothing else
    /// pairs.
    bool supplementary = false;

    const Series* find(const Metric& metric) const;
    const QString& plainSuite() const { return suiteFamily.isEmpty() ? suite : suiteFamily; }
};

/// A run's measurements in brief, by which it is known wherever its files lie. See content.h.
struct Content {
    quint64 values = 0; ///< Digests that do not depend on the order of cases.
    quint64 names = 0;
    quint64 opening = 0;  ///< Of the first case alone, which a cut-off copy shares.
    qint64 cases = 0;     ///< Those with values; 0 when this has not been worked out.
    double bits = 0;      ///< How unlikely another execution is to give these very values.
    bool sampled = false; ///< Some case has several samples.

    bool operator==(const Content&) const = default;
};

/// All about a run but its measurements.
struct RunInfo {
    /// Set by readers: the same on every reading of this execution, and shared by its files. It starts with
    /// an absolute path, and holds the date where a later execution could overwrite the same file.
    QString key;
    QString
        id; ///< What users see. The scan makes it from the key, and the catalogue keeps it when files move.
    QString project; ///< Set by the scan.
    QString folder;  ///< That holds its files, below the project's. Set by the scan.
    QString toolkit;
    QString target;
    QString version;
    QString label;  ///< Tells reruns apart: by default the file's or folder's name.
    QString format; ///< The reader's name. Set by the scan.
    QDateTime date; ///< Invalid when the files do not record it.
    Specs specs;
    /// What its files record about how it was measured, beyond its cases' parameters: options, input shapes,
    /// a delegate. Runs that differ in these are no reruns.
    Parameters settings;
    QStringList sources; ///< Absolute paths. Set by the scan.
    QStringList copies;  ///< Other files that hold this execution, and are not counted again.
    Notes caveats;       ///< They travel with its numbers.
    Content content;     ///< Set by the scan.
    QString round;    ///< Shared with the run of the other side that it was measured beside, in random order.
    QString memo;     ///< What the user wrote on it.
    QString stepMemo; ///< Likewise, on the step in a history that it is the first run after.
    bool laidOut = false;   ///< A layout says what its path means, so nothing is guessed from its file names.
    qint64 overwritten = 0; ///< When a later execution took its place, in milliseconds since 1970; else 0.
};

/// One execution of a harness.
struct Run {
    RunInfo info;
    std::vector<Case> cases;
};

using RunPtr = std::shared_ptr<const Run>;

/// A network's model file, found beside results or attached by the user.
struct ModelFile {
    QString network;
    QString path;
};

QString runIdForKey(const QString& key);
/// Whether `later` was written over a file of `earlier`.
bool overwrites(const RunInfo& later, const RunInfo& earlier);

} // namespace benchlens
