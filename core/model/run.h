#pragma once

#include "core/model/metric.h"
#include "core/model/numbers.h"
#include "core/model/parameters.h"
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
    std::vector<double> samples;    ///< Finite, in the order measured.
    std::optional<Summary> summary; ///< Only where there are no samples.
    /// Each sample comes from a process of its own (a hyperfine run, a JMH fork), so it is a rerun.
    bool independent = false;
};

/// The time that one inference spent in one layer, as a profiler reported it.
struct Layer {
    QString name;
    QString type; ///< The operator; empty when the profiler does not say.
    double seconds = 0;
    QStringList sources; ///< The model's nodes or tensors that it stands for; empty for runtime overhead.
};

enum class Status { Measured, Failed, Skipped };

/// One measured thing. Cases pair by `suiteFamily` (else `suite`), `family` and `parameters`.
struct Case {
    QString suite;
    QString name;        ///< As its harness gives it.
    QString suiteFamily; ///< The suite's name less its parameters, where it holds any.
    QString family;      ///< What tells it from the suite's other cases, beside parameters; often empty.
    Parameters parameters;

    std::vector<Series> series; ///< The primary metric first; `time` wherever it exists.
    std::vector<Layer> layers;  ///< In execution order.
    double flops = 0;           ///< Work for one call; with `time` it gives the derived rates. 0 if unknown.
    double bytes = 0;

    QString message; ///< Why it failed or was skipped, or the harness's label.
    QString file;
    int line = 0;
    Status status = Status::Measured;
    /// A side measurement (energy, block means): compared when its metric is asked for, or nothing else
    /// pairs.
    bool supplementary = false;

    const Series* find(const Metric& metric) const;
};

/// All about a run but its measurements.
struct RunInfo {
    /// Set by readers: the same on every reading of this execution, and shared by its files. It starts with
    /// an absolute path, and holds the date where a later execution could overwrite the same file.
    QString key;
    QString id; ///< The short form of the key that users see. Set by the scan.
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
    QStringList caveats; ///< Sentences that travel with its numbers, such as "the file was cut off".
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

} // namespace benchlens
