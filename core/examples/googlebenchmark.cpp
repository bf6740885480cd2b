#include "core/examples/generator.h"

#include <QDate>
#include <QStringList>

#include <cmath>

namespace benchlens::examples {

namespace {

constexpr int repetitions = 8;

constexpr auto document = R"({
  "context": {
    "date": "%1T02:00:00+00:00",
    "host_name": "synthetic-example",
    "num_cpus": %2,
    "cpu_model": "Example %2-Core Processor",
    "cpu_scaling_enabled": false,
    "load_avg": [0.12, 0.1, 0.08],
    "library_version": "v1.9.1",
    "library_build_type": "release",
    "device": "%3",
    %4
  },
  "benchmarks": [
%5
  ]
}
)";

/// One execution of an invented suite of containers and algorithms.
class Execution {
public:
    explicit Execution(const QString& name) : m_noise(name), m_luck(m_noise.factor(0.003)) {}

    void measure(const QString& family, int size, double nanoseconds)
    {
        // All repetitions share their process's luck, which is why reruns matter.
        const double level = nanoseconds * m_luck * m_noise.factor(0.005);
        const QString iterations = QString::number(std::ceil(5e8 / level), 'f', 0);
        for (int repetition = 0; repetition < repetitions; ++repetition) {
            const double time = level * m_noise.timing(0.005);
            addRow(family, size,
                   QString(R"("iterations": %1, "real_time": %2, "cpu_time": %3, "items_per_second": %4)")
                       .arg(iterations, number(time), number(time * 0.998), number(size / time * 1e9)));
        }
    }

    void fail(const QString& family, int size)
    {
        addRow(
            family, size,
            R"("error_occurred": true, "error_message": "out of memory", "iterations": 0, "real_time": 0)");
    }

    QString toJson(QDate date, int cores, const QString& device, const QString& versionMember) const
    {
        return QString(document).arg(date.toString(Qt::ISODate), QString::number(cores), device,
                                     versionMember, m_rows.join(",\n"));
    }

private:
    void addRow(const QString& family, int size, const QString& members)
    {
        m_rows
            << QString(
                   R"(    {"name": "%1/%2", "run_type": "iteration", "threads": 1, %3, "time_unit": "ns"})")
                   .arg(family, QString::number(size), members);
    }

    Noise m_noise;
    double m_luck;
    QStringList m_rows;
};

double sorting(int size)
{
    return 40 + 2.4 * size * std::log2(size);
}

double hashing(int size)
{
    return 90 + size * (14 + 30.0 * size / (size + 1e5));
}

double searching(int size)
{
    return 6 + 0.31 * size;
}

double parsing(int size)
{
    return 350 + 3.1 * size;
}

/// Version 2.0 sorts faster, inserts more slowly until it runs out of memory, and renames its parser.
Execution measureRelease(const QString& path, bool isNew)
{
    constexpr int largest = 1 << 20;
    Execution run(path);
    for (int size = 256; size <= largest; size *= 4) {
        run.measure("sort<int>", size, sorting(size) / (isNew ? 1 + std::log2(size) / 40 : 1));
        run.measure("find<char>", size, searching(size));
        run.measure(isNew ? "json_parse" : "parse_json", size, parsing(size) / (isNew ? 1.1 : 1));
        if (isNew && size == largest)
            run.fail("hash_insert", size);
        else
            run.measure("hash_insert", size, hashing(size) * (isNew ? 1.12 : 1));
    }
    return run;
}

/// Invented hashes that sort in the order of their commits.
QString commitHash(int index)
{
    const auto tail = static_cast<int>(Noise(QString::number(index)).uniform() * 0x6000) + 0xa000;
    return QString::asprintf("%c%d%x%d", 'a' + index / 4, 1 + index % 4 * 2, tail, index * 7 % 10);
}

/// The eighth commit slows insertion; from the fifteenth a faster machine does the measuring.
void addHistory(Files& files)
{
    for (int commit = 0; commit < 20; ++commit) {
        const QDate date = QDate(2025, 4, 1).addDays(commit);
        const QString path = "google-benchmark/nightly/" + date.toString(Qt::ISODate) + ".json";
        const bool newMachine = commit >= 14;
        const double machine = newMachine ? 0.72 : 1;
        Execution run(path);
        for (const int size : {1024, 65536}) {
            run.measure("hash_insert", size, hashing(size) * machine * (commit >= 7 ? 1.18 : 1));
            run.measure("sort<int>", size, sorting(size) * machine);
            run.measure("parse_json", size, parsing(size) * machine);
        }
        files[path] = run.toJson(date, newMachine ? 16 : 8, "Example-Nightly",
                                 R"("commit": ")" + commitHash(commit) + '"');
    }
}

} // namespace

void addGoogleBenchmarks(Files& files)
{
    for (const bool isNew : {false, true}) {
        const QString version = isNew ? "v2.0" : "v1.0";
        for (int rerun = 1; rerun <= reruns; ++rerun) {
            const QString path = QString("google-benchmark/%1/run%2.json").arg(version).arg(rerun);
            files[path] = measureRelease(path, isNew)
                              .toJson(QDate(2025, isNew ? 5 : 2, rerun), 12, "Example-Desktop",
                                      R"("version": ")" + version + '"');
        }
    }
    addHistory(files);
}

} // namespace benchlens::examples
