#pragma once

#include "core/readers/reader.h"

namespace benchlens::harness {

/// One metric of a JMH benchmark, in the unit that JMH gave it.
struct JmhScore {
    QString name; ///< Of a secondary metric.
    std::string unit;
    std::vector<std::vector<double>> forks; ///< Each fork's iterations, where they are recorded.
    Summary summary;                        ///< Its mean is the score.
    double step = 0; ///< What the iterations were rounded to, if they were. Their means are no finer.
};

/// One benchmark of JMH, from JSON, CSV or the console.
struct JmhRow {
    QString method; ///< With its class, and its package where that is recorded.
    QString mode;
    std::vector<std::pair<QString, QString>> parameters;
    qint64 threads = 0;    ///< 0 if unknown.
    qint64 iterations = 0; ///< Of all forks.
    JmhScore primary;
    std::vector<JmhScore> secondary;
    bool failed = false;
    int line = 0;
};

/// The error is half the width of a 99.9% interval of the mean.
Summary jmhSummary(qint64 n, double score, double error);

/// Adds the row's case to the run, or says why there is none.
Result<void> addJmhRow(Run& run, const JmhRow& row);

/// The specs and settings of a run on this virtual machine.
void describeJvm(RunInfo& info, const QString& name, const QString& jdkVersion, const QStringList& arguments);

} // namespace benchlens::harness
