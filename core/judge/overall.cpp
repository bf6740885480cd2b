#include "core/judge/overall.h"

#include "core/stats/descriptive.h"
#include "core/stats/probability.h"

namespace benchlens {

Mean meanOf(std::span<const Row* const> rows, double independent, const Settings& settings)
{
    // Without reruns, half of each case's variance is taken to be shared by its whole run.
    constexpr double independentIfUnknown = 2;
    const auto hasDirection = [](const Row* row) {
        return row->metric.better() != Better::Unknown && !std::isnan(row->speedup);
    };
    const bool anyDirection = std::ranges::any_of(rows, hasDirection);
    std::vector<double> logs;
    std::vector<double> freedoms;
    double errors = 0;
    double squares = 0;
    double ticks = 0;
    for (const Row* row : rows) {
        if (anyDirection ? !hasDirection(row) : std::isnan(row->speedup))
            continue;
        logs.push_back(std::log(row->speedup));
        if (const double error = row->error; std::isfinite(error) && row->freedom > 0) {
            freedoms.push_back(row->freedom);
            errors += error;
            squares += error * error;
            ticks += std::log1p(row->tick);
        }
    }
    Mean mean{.speedup = std::exp(stats::mean(logs)), .cases = static_cast<int>(logs.size())};
    const auto agrees = [&](const Row* row) {
        return !row->isPaired() ||
               (row->verdict < Verdict::Inconclusive && (row->speedup > 1) == (mean.speedup > 1));
    };
    mean.isSure = settings.test == Test::None || std::ranges::all_of(rows, agrees);
    if (freedoms.size() * 2 <= logs.size())
        return mean;
    const auto count = static_cast<double>(freedoms.size());
    const double shared =
        errors / count / std::sqrt(std::isnan(independent) ? independentIfUnknown : independent);
    const double error = std::max(shared, std::sqrt(squares) / count);
    const double freedom = stats::selectPercentile(freedoms, 0.5);
    const double margin = std::exp(stats::studentCritical(settings.alpha, freedom) * error + ticks / count);
    mean.low = mean.speedup / margin;
    mean.high = mean.speedup * margin;
    mean.p = stats::studentTwoSided(std::max(0.0, std::abs(std::log(mean.speedup)) - ticks / count) / error,
                                    freedom);
    mean.isSure = mean.isSure || mean.low > 1 || mean.high < 1;
    return mean;
}

} // namespace benchlens
