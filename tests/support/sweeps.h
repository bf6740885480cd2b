#pragma once

#include "core/judge/analysis.h"

/// Invented runs for the tests and benchmarks of charts.
namespace benchlens::test {

/// Nine samples, from 4% below `seconds` to 4% above.
inline Case timedCase(const QString& suite, const QString& name, const Parameters& parameters, double seconds)
{
    Series series{metrics::time()};
    for (const int percent : {0, 3, -2, 4, -1, 1, -4, 2, -3})
        series.samples.push_back(seconds * (1 + percent / 100.0));
    return {.suite = suite, .name = name, .parameters = parameters, .series = {series}};
}

/// Each suite has the lengths 256, 1024, 4096 and 16384, in that order.
inline std::vector<Case> sweepCases(const QStringList& suites,
                                    const std::function<double(double length)>& seconds)
{
    std::vector<Case> cases;
    for (const QString& suite : suites) {
        for (const int length : {256, 1024, 4096, 16384}) {
            const QString text = QString::number(length);
            cases.push_back(timedCase(suite, text, {{"length", text}}, seconds(length)));
        }
    }
    return cases;
}

inline RunPtr runOf(const QString& version, std::vector<Case> cases, const Specs& specs = {})
{
    const RunInfo info{.key = "/runs/" + version,
                       .id = runIdForKey(version),
                       .toolkit = "kit",
                       .target = "box",
                       .version = version,
                       .label = version,
                       .specs = specs};
    return std::make_shared<const Run>(Run{info, std::move(cases)});
}

/// The first run is the reference. Sides are labelled by version.
inline AnalysisPtr analysisOf(const std::vector<RunPtr>& runs,
                              const Settings& settings = {.test = Test::MannWhitney})
{
    std::vector<Selection> sides;
    QStringList labels;
    for (const RunPtr& run : runs) {
        sides.push_back(select(Query().with(fields::version, {run->info.version}), {run}).value());
        labels << run->info.version;
    }
    return analyse(sides.front(), {sides.begin() + 1, sides.end()}, settings, labels).value();
}

/// "old" takes 10 µs and 4 ns an element, and "new" 20 µs and 1 ns, so they cross at 10000 / 3 elements.
inline AnalysisPtr sweepAnalysis(const QStringList& suites = {"fft", "sort<int>"})
{
    return analysisOf(
        {runOf("old", sweepCases(suites, [](double length) { return 10e-6 + 4e-9 * length; })),
         runOf("new", sweepCases(suites, [](double length) { return 20e-6 + 1e-9 * length; }))});
}

/// Suites "net1" and up of one case each. The first takes 1 ms on "cpu", the second 2 ms, and so on; all take
/// 10.5 ms on "gpu".
inline AnalysisPtr networkAnalysis(int count)
{
    std::vector<Case> cpu;
    std::vector<Case> gpu;
    for (int index = 1; index <= count; ++index) {
        const QString name = "net" + QString::number(index);
        cpu.push_back(timedCase(name, name, {{"mode", "sync"}}, index * 1e-3));
        gpu.push_back(timedCase(name, name, {{"mode", "sync"}}, 10.5e-3));
    }
    return analysisOf({runOf("cpu", std::move(cpu)), runOf("gpu", std::move(gpu))});
}

/// Square products for two transposes and three batch sizes. They take M³ ps for each of the batch, and twice
/// that when transposed.
inline AnalysisPtr gemmAnalysis()
{
    std::vector<Case> cases;
    for (const QString transpose : {"N", "T"}) {
        for (const int batch : {1, 2, 4}) {
            for (const int size : {100, 200, 300, 400}) {
                const QString m = QString::number(size);
                const Parameters parameters{
                    {"M", m}, {"N", m}, {"batch", QString::number(batch)}, {"transA", transpose}};
                const double seconds = 1e-12 * size * size * size * batch * (transpose == u"T" ? 2 : 1);
                cases.push_back(timedCase("gemm", parameters.toString(), parameters, seconds));
            }
        }
    }
    return analysisOf({runOf("old", cases), runOf("new", cases)});
}

} // namespace benchlens::test
