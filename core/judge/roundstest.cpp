#include "core/judge/roundstest.h"

#include "core/judge/timerticks.h"
#include "core/stats/bootstrap.h"
#include "core/stats/probability.h"
#include "core/stats/sequential.h"

namespace benchlens {
namespace {

using Pair = std::pair<double, double>;

/// Interference only ever makes a sample worse, so a process is known by its best one.
double levelOfRound(const Series& series, const Settings& settings)
{
    const auto samples =
        std::span(series.samples)
            .subspan(std::clamp<qint64>(std::ssize(series.samples) - 1, 0, settings.warmup.value_or(0)));
    const stats::Description values =
        samples.empty() ? stats::describe(series.summary.orDefault()) : stats::describe(samples);
    double level = settings.center == Center::Mean  ? values.mean
                   : settings.center == Center::Min ? values.min
                                                    : values.median;
    if (settings.center == Center::Auto && series.metric.better() != Better::Unknown)
        level = series.metric.better() == Better::Lower ? values.min : values.max;
    return std::isnan(level) ? (std::isnan(values.mean) ? values.median : values.mean) : level;
}

/// Empty unless all the values of both sides come from the same measurement in rounds.
std::vector<Pair> pairsOf(const Row& row, const Settings& settings)
{
    QHash<QString, const Series*> references;
    for (const auto& [run, item, series] : row.reference.observations) {
        if (run->info.round.isEmpty())
            return {};
        references.insert(run->info.round, series.get());
    }
    std::vector<Pair> pairs;
    for (const auto& [run, item, series] : row.candidate.observations) {
        if (run->info.round.isEmpty())
            return {};
        if (const Series* partner = references.take(run->info.round); partner && series)
            pairs.emplace_back(levelOfRound(*partner, settings), levelOfRound(*series, settings));
    }
    std::erase_if(pairs, [](const Pair& pair) { return !std::isfinite(pair.first + pair.second); });
    return pairs;
}

double changeIn(const Pair& pair)
{
    const auto [reference, candidate] = pair;
    if (reference == candidate)
        return 0;
    return reference > 0 && candidate > 0
               ? std::log(candidate / reference)
               : std::copysign(std::numeric_limits<double>::infinity(), candidate - reference);
}

/// From the half of the pairs nearest to the typical change, so that both sides are shown under the same
/// conditions.
void setCentres(Row& row, std::vector<Pair> pairs, const Settings& settings)
{
    const auto count = static_cast<int>(pairs.size());
    std::ranges::sort(pairs, {}, changeIn);
    pairs = {pairs.begin() + count / 4, pairs.end() - count / 4};
    for (const auto& [side, member] :
         {std::pair(&row.reference, &Pair::first), {&row.candidate, &Pair::second}}) {
        std::vector<double> levels;
        std::ranges::transform(pairs, std::back_inserter(levels), member);
        std::ranges::sort(levels);
        side->center = stats::percentileOfSorted(levels, 0.5);
        if (levels.size() > 1) {
            const stats::Range range = stats::Bootstrap::medianInterval(levels, settings.alpha);
            side->low = range.low;
            side->high = range.high;
        }
        side->runs = count;
    }
}

} // namespace

bool applyRoundsTest(Row& row, TestResult& tested, const Settings& settings)
{
    const std::vector<Pair> pairs = pairsOf(row, settings);
    if (pairs.empty())
        return false;
    Settings asMeasured = settings;
    asMeasured.warmup = settings.warmup.value_or(0);
    const double tick = tickOf({row.reference, asMeasured}, {row.candidate, asMeasured}, row.metric);
    setCentres(row, pairs, settings);
    tested.rounds = static_cast<int>(pairs.size());
    row.method = QStringLiteral("sequential sign test on pairs of runs");
    std::vector<double> changes;
    std::vector<double> beyondTick;
    for (const Pair& pair : pairs) {
        changes.push_back(changeIn(pair));
        // Under a coarse timer, two levels that are a tick apart may be equal.
        beyondTick.push_back(std::abs(pair.second - pair.first) > tick * 1.001 ? changes.back() : 0);
    }
    std::ranges::sort(beyondTick);
    row.p = stats::sequentialSignP(beyondTick);
    if (!std::ranges::all_of(changes, [](double change) { return std::isfinite(change); }))
        return true;
    std::ranges::sort(changes);
    tested.change = stats::percentileOfSorted(changes, 0.5);
    tested.tick = tick > 0 ? tick / std::min(row.reference.center, row.candidate.center) : 0;
    const stats::Range range = stats::sequentialInterval(changes, settings.alpha);
    tested.bounded = !std::isnan(range.low);
    tested.ratio = {std::exp(range.low) / (1 + tested.tick), std::exp(range.high) * (1 + tested.tick)};
    tested.freedom = tested.rounds - 1;
    tested.error = tested.bounded
                       ? (range.high - range.low) / 2 / stats::normalQuantile(1 - settings.alpha / 2)
                       : missing;
    return true;
}

} // namespace benchlens
