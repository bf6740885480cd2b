#pragma once

#include "tests/support/paths.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <vector>

namespace benchlens::test {

struct Benchmark {
    QString name;
    double nanoseconds = 0; ///< The median; 0 for a benchmark that failed.
};

/// Writes a Google Benchmark file. Its repetitions lie within 1% of the median, and `seed` shuffles them.
inline QString writeGbench(const QString& path, const std::vector<Benchmark>& benchmarks,
                           int repetitions = 11, int seed = 0)
{
    QJsonArray rows;
    for (const auto& [name, nanoseconds] : benchmarks) {
        for (int index = 0; index < repetitions; ++index) {
            const double offset = (index * 7 + seed) % repetitions - (repetitions - 1) / 2.0;
            const double time = nanoseconds * (1 + 0.02 * offset / repetitions);
            QJsonObject row = {{"name", name},
                               {"run_name", name},
                               {"run_type", "iteration"},
                               {"repetition_index", index},
                               {"real_time", time},
                               {"cpu_time", time},
                               {"time_unit", "ns"},
                               {"iterations", 100}};
            if (nanoseconds == 0) {
                row["error_occurred"] = true;
                row["error_message"] = "out of memory";
            }
            rows << row;
        }
    }
    return writeFile(
        path,
        QJsonDocument(QJsonObject{{"context", QJsonObject{{"num_cpus", 8}}}, {"benchmarks", rows}}).toJson());
}

} // namespace benchlens::test
