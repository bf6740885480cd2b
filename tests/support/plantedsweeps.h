#pragma once

#include "tests/support/sweeps.h"

#include <random>

/// Synthetic sweeps in which a known rule makes some cases slower.
namespace benchlens::test {

struct SweepPoint {
    int size = 0;  ///< An index: the parameter n is 16 times this plus 16.
    int batch = 0; ///< Likewise, of 1, 2, 4 and 8.
    int layout = 0;
    bool isHalf = false;
};

struct PlantedSweep {
    int sizes = 12; ///< It has 24 cases for each.
    int reruns = 1;
    double caseNoise = 0.03; ///< Between runs, for each case by itself.
    double runNoise = 0.02;  ///< Shared by all the cases of a run.
    std::function<double(const SweepPoint&)> slowdown = [](const SweepPoint&) { return 1.0; };

    std::vector<SweepPoint> points() const
    {
        std::vector<SweepPoint> all;
        all.reserve(24 * static_cast<std::size_t>(sizes));
        for (int index = 0; index < 24 * sizes; ++index)
            all.push_back({index / 24, index % 4, index / 4 % 3, index / 12 % 2 == 1});
        return all;
    }

    static Case caseAt(const SweepPoint& point, double seconds)
    {
        const Parameters parameters{{"n", QString::number(16 * point.size + 16)},
                                    {"batch", QString::number(1 << point.batch)},
                                    {"layout", QStringList{"row", "column", "tiled"}[point.layout]},
                                    {"precision", point.isHalf ? "half" : "single"}};
        return timedCase("kernel", parameters.toString(), parameters, seconds);
    }

    Selection side(const QString& version, bool isSlowed, std::mt19937& random) const
    {
        std::normal_distribution<double> normal;
        std::vector<RunPtr> runs;
        for (int rerun = 0; rerun < reruns; ++rerun) {
            const double shift = runNoise * normal(random);
            std::vector<Case> cases;
            for (const SweepPoint& point : points())
                cases.push_back(caseAt(point, 1e-5 * (point.size + 1) * (isSlowed ? slowdown(point) : 1) *
                                                  std::exp(shift + caseNoise * normal(random))));
            Run run = *runOf(version, std::move(cases));
            run.info.key += QString::number(rerun);
            run.info.id = runIdForKey(run.info.key);
            runs.push_back(std::make_shared<const Run>(std::move(run)));
        }
        return select({}, runs).value();
    }

    AnalysisPtr analysis(unsigned seed, const Settings& settings = {}) const
    {
        std::mt19937 random(seed);
        Selection reference = side("old", false, random);
        return analyse(std::move(reference), {side("new", true, random)}, settings, {"old", "new"}).value();
    }
};

} // namespace benchlens::test
