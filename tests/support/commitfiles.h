#pragma once

#include "tests/support/paths.h"

#include <QDate>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace benchlens::test {

/// Invented hashes, whose names are not in the order of their commits.
inline QString commitAt(int index)
{
    return QString("%1c0ffe").arg(255 - index * 37 % 100, 2, 16);
}

/// One synthetic Google Benchmark run of a commit, on day `day` of 2025.
inline void writeCommit(const QString& folder, const QString& commit, int day,
                        const std::vector<std::pair<QString, double>>& nanoseconds, int cpus = 8)
{
    QJsonArray rows;
    for (const auto& [name, level] : nanoseconds) {
        const double time = level * (1 + 0.001 * (day * 7 % 5));
        rows << QJsonObject{
            {"name", name}, {"iterations", 1}, {"real_time", time}, {"cpu_time", time}, {"time_unit", "ns"}};
    }
    const QJsonObject context = {
        {"date", QDate(2025, 1, 1).addDays(day).toString(Qt::ISODate) + "T12:00:00+00:00"},
        {"num_cpus", cpus},
        {"executable", "/home/builder/bench"},
        {"git_commit", commit},
        {"git_commit_message", QString("Change %1").arg(day)}};
    writeFile(folder + '/' + QString::number(day) + ".json",
              QJsonDocument(QJsonObject{{"context", context}, {"benchmarks", rows}}).toJson());
}

/// Of 32 commits, the 9th doubles both sorts for good and halves the scan. The 17th slows hashing by half and
/// the 23rd mends it. From the 29th another machine takes 20% less for everything.
inline void writeCommits(const QString& folder)
{
    for (int day = 0; day < 32; ++day) {
        const double machine = day >= 28 ? 0.8 : 1;
        const double sort = (day >= 8 ? 2 : 1) * machine;
        writeCommit(folder, commitAt(day), day,
                    {{"sort/8", 100 * sort},
                     {"sort/64", 900 * sort},
                     {"scan/8", (day >= 8 ? 20 : 40) * machine},
                     {"hash/8", (day >= 16 && day < 22 ? 75 : 50) * machine}},
                    day >= 28 ? 16 : 8);
    }
}

} // namespace benchlens::test
