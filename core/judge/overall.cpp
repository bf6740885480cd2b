#include "core/judge/overall.h"

#include "core/stats/probability.h"

namespace benchlens {

void summarise(Comparison& comparison, std::span<Row* const> rows, std::span<const TestResult> results,
               double independent, const Settings& settings)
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
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (anyDirection ? !hasDirection(rows[index]) : std::isnan(rows[index]->speedup))
            continue;
        logs.push_back(std::log(rows[index]->speedup));
        if (const TestResult& tested = results[index]; std::isfinite(tested.error) && tested.freedom > 0) {
            freedoms.push_back(tested.freedom);
            errors += tested.error;
            squares += tested.error * tested.error;
            ticks += std::log1p(tested.tick);
        }
    }
    comparison.geomeanCases = static_cast<int>(logs.size());
    comparison.geomeanSpeedup = std::exp(stats::mean(logs));
    const auto agrees = [&](const Row* row) {
        return row->verdict < Verdict::Inconclusive && (row->speedup > 1) == (comparison.geomeanSpeedup > 1);
    };
    comparison.geomeanIsSure = settings.test == Test::None || std::ranges::all_of(rows, agrees);
    if (freedoms.size() * 2 <= logs.size())
        return;
    const auto count = static_cast<double>(freedoms.size());
    const double shared =
        errors / count / std::sqrt(std::isnan(independent) ? independentIfUnknown : independent);
    const double error = std::max(shared, std::sqrt(squares) / count);
    const double margin =
        std::exp(stats::studentCritical(settings.alpha, stats::selectPercentile(freedoms, 0.5)) * error +
                 ticks / count);
    comparison.geomeanLow = comparison.geomeanSpeedup / margin;
    comparison.geomeanHigh = comparison.geomeanSpeedup * margin;
    comparison.geomeanIsSure =
        comparison.geomeanIsSure || comparison.geomeanLow > 1 || comparison.geomeanHigh < 1;
}

} // namespace benchlens
