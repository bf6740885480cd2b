#include "core/analysis/judge.h"

#include "core/analysis/namedtests.h"
#include "core/analysis/verdict.h"
#include "core/model/parallel.h"
#include "core/stats/corrections.h"

#include <cmath>

namespace benchlens {

namespace {

std::vector<double> corrected(const std::vector<double>& p, Correction correction)
{
    switch (correction) {
    case Correction::BenjaminiHochberg: return stats::benjaminiHochberg(p);
    case Correction::Holm: return stats::holm(p);
    case Correction::Bonferroni: return stats::bonferroni(p);
    case Correction::None: break;
    }
    return p;
}

double geometricMeanSpeedup(const std::vector<Row>& rows)
{
    std::vector<double> logs;
    for (const Row& row : rows) {
        if (!std::isnan(row.speedup))
            logs.push_back(std::log(row.speedup));
    }
    return std::exp(stats::mean(logs));
}

} // namespace

void judge(Comparison& comparison, const Settings& settings, const Progress& progress)
{
    std::vector<Row>& rows = comparison.rows;
    std::vector<Finding> findings(rows.size());
    std::vector<double> p(rows.size(), missing);
    const std::size_t grain = rows.size() / 256 + 1;
    parallelFor(
        rows.size(),
        [&](std::size_t index) {
            Row& row = rows[index];
            if (progress.cancelled())
                return;
            if (!row.isPaired()) {
                estimate(row.reference, row.metric, settings);
                estimate(row.candidate, row.metric, settings);
                return;
            }
            Settings named = settings;
            if (settings.test == Test::Auto) {
                named.test = Test::Welch;
                named.detectWarmup = true;
            }
            findings[index] = applyNamedTest(row, named);
            p[index] = row.p;
        },
        grain);
    if (progress.cancelled())
        return;

    const std::vector<double> adjusted = corrected(p, settings.correction);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        rows[index].pAdjusted = adjusted[index];
        if (rows[index].isPaired())
            decide(rows[index], findings[index], settings);
    }
    comparison.geomeanSpeedup = geometricMeanSpeedup(rows);
}

void estimate(Measured& side, const Metric& /*metric*/, const Settings& settings)
{
    estimatePooled(side, settings);
}

} // namespace benchlens
