#include "core/explain/timebreakdown.h"

#include "core/model/kernelnames.h"

namespace benchlens {

namespace {

using Whole = TimeBreakdown::Whole;

std::vector<const Case*> recordedCases(const Measured& side)
{
    std::vector<const Case*> cases;
    for (const Observation& observation : side.observations) {
        if (observation.item && observation.item->recording)
            cases.push_back(observation.item);
    }
    return cases;
}

Whole wholeOf(const std::vector<const Case*>& cases)
{
    const auto withSteps =
        std::ranges::count_if(cases, [](const Case* item) { return item->recording->stepsUsed > 0; });
    if (withSteps == std::ssize(cases))
        return Whole::Step;
    const bool hasSummary =
        std::ranges::any_of(cases, [](const Case* item) { return item->recording->breakdown.empty(); });
    return withSteps > 0 || hasSummary ? Whole::Kernels : Whole::Span;
}

std::vector<TimeShare> sharesOf(const Case& item, Whole whole, bool allHaveSteps)
{
    if (whole != Whole::Kernels)
        return item.recording->breakdown;
    std::vector<TimeShare> shares;
    shares.reserve(item.parts.size());
    for (const Part& part : item.parts)
        shares.push_back(
            {part.category, part.seconds * (allHaveSteps ? 1 : std::max(1, item.recording->stepsUsed))});
    return shares;
}

bool isIdle(const QString& name)
{
    return name == shares::hostWait || name == shares::hostEnds || name == shares::otherIdle;
}

bool isCompute(const QString& name)
{
    return kernels::classes().contains(name) || name == shares::earlier;
}

ShareChange sumOf(const std::vector<ShareChange>& all, const std::function<bool(const QString&)>& counts)
{
    ShareChange sum;
    for (const ShareChange& share : all) {
        if (counts(share.name))
            sum = {{}, sum.reference + share.reference, sum.candidate + share.candidate};
    }
    return sum;
}

/// Compute counts as one against the rest, so that many classes that all moved a little are not overlooked.
ShareChange strongestShare(const TimeBreakdown& breakdown)
{
    const double direction = breakdown.total.change() < 0 ? -1 : 1;
    const auto push = [&](const ShareChange& share) { return direction * share.change(); };
    std::vector<ShareChange> classes;
    std::vector<ShareChange> others;
    for (const ShareChange& share : breakdown.shares)
        (isCompute(share.name) ? classes : others).push_back(share);
    const auto strongest = [&](const std::vector<ShareChange>& some) {
        return some.empty() ? ShareChange() : std::ranges::max(some, {}, push);
    };
    return push(strongest(others)) > std::max(0.0, push(breakdown.compute)) ? strongest(others)
                                                                            : strongest(classes);
}

/// Far beyond the whole change, others moved against it, and it alone explains nothing.
bool makesMostOf(const PartRow& part, double change)
{
    return change != 0 && part.difference() / change > 0.5 && part.difference() / change < 1.5;
}

std::optional<PartRow> culpritLayer(const Row& row, const Settings& settings)
{
    const PartComparison layers = compareParts(row.reference, row.candidate, settings);
    const PartRow& largest = layers.parts.front();
    const bool isSure = largest.verdict == Verdict::Regressed || largest.verdict == Verdict::Improved;
    return isSure && makesMostOf(largest, layers.total.difference()) ? std::optional(largest) : std::nullopt;
}

std::optional<PartRow> culpritKernel(const TimeBreakdown& breakdown, const Settings& settings)
{
    const PartComparison compared =
        compareParts(breakdown.row->reference, breakdown.row->candidate, settings);
    const auto largest = std::ranges::find(compared.parts, breakdown.cause.name, &PartRow::category);
    if (largest == compared.parts.end())
        return std::nullopt;
    const bool isLump = largest->match == PartMatch::Class &&
                        largest->referenceParts.size() + largest->candidateParts.size() > 2;
    return !isLump && makesMostOf(*largest, breakdown.cause.change()) ? std::optional(*largest)
                                                                      : std::nullopt;
}

} // namespace

bool TimeBreakdown::hasMoved() const
{
    return std::abs(total.change()) > row->threshold * total.reference;
}

bool TimeBreakdown::hasComputeMoved() const
{
    constexpr double noticeable = 0.05;
    return std::abs(compute.change()) > noticeable * compute.reference;
}

std::optional<TimeBreakdown> breakdownOf(const Row& row, TimeBasis basis)
{
    const std::vector<const Case*> reference = recordedCases(row.reference);
    const std::vector<const Case*> candidate = recordedCases(row.candidate);
    if (reference.empty() || candidate.empty())
        return std::nullopt;
    std::vector<const Case*> all = reference;
    all.insert(all.end(), candidate.begin(), candidate.end());
    TimeBreakdown breakdown{
        .row = &row,
        .whole = basis == TimeBasis::Kernels ? Whole::Kernels : wholeOf(all),
        .isOfSteps = wholeOf(all) == Whole::Step,
        .onGpu = std::ranges::any_of(all, [](const Case* item) { return item->recording->onGpu; }),
        .isMean = all.size() > 2 ||
                  std::ranges::any_of(all, [](const Case* item) { return item->recording->stepsUsed > 1; })};
    if (basis == TimeBasis::AsJudged && row.metric != metrics::time() && row.metric.name() != u"span")
        breakdown.whole = Whole::Kernels;
    // Idle time is told apart only if both sides can.
    const bool mergesIdle = std::ranges::any_of(all, [](const Case* item) {
        return std::ranges::count(item->recording->breakdown, shares::idle, &TimeShare::name) > 0;
    });

    const QStringList order =
        kernels::classes() + QStringList{shares::earlier,  shares::communication,   shares::copies,
                                         shares::hostWait, shares::hostEnds,        shares::otherIdle,
                                         shares::idle,     shares::outsideOperators};
    QHash<QString, ShareChange> byName;
    for (const auto& [cases, time] :
         {std::pair(&reference, &ShareChange::reference), {&candidate, &ShareChange::candidate}}) {
        const auto runs = static_cast<double>(cases->size());
        for (const Case* item : *cases) {
            for (const TimeShare& share : sharesOf(*item, breakdown.whole, breakdown.isOfSteps))
                byName[mergesIdle && isIdle(share.name) ? shares::idle : share.name].*time +=
                    share.seconds / runs;
            breakdown.loading.*time += item->recording->loading / runs;
        }
    }
    for (const auto& [name, share] : byName.asKeyValueRange())
        breakdown.shares.push_back({name, share.reference, share.candidate});
    std::ranges::sort(breakdown.shares, {},
                      [&](const ShareChange& share) { return order.indexOf(share.name); });
    breakdown.total = sumOf(breakdown.shares, [](const QString&) { return true; });
    breakdown.compute = sumOf(breakdown.shares, isCompute);
    breakdown.cause = strongestShare(breakdown);
    return breakdown;
}

std::vector<TimeBreakdown> breakdownsOf(const Comparison& comparison, TimeBasis basis)
{
    std::vector<TimeBreakdown> all;
    for (const Row* row : profiledRows(comparison)) {
        if (auto breakdown = breakdownOf(*row, basis))
            all.push_back(std::move(*breakdown));
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const TimeBreakdown& one) { return std::abs(one.total.change()); });
    return all;
}

Cause causeOf(const Comparison& comparison)
{
    const std::vector<TimeBreakdown> breakdowns = breakdownsOf(comparison, TimeBasis::AsJudged);
    if (breakdowns.empty()) {
        const std::vector<const Row*> rows = profiledRows(comparison);
        return {.culprit = rows.size() == 1 ? culpritLayer(*rows.front(), comparison.applied) : std::nullopt};
    }
    TimeBreakdown breakdown = breakdowns.front();
    // Steps that do not wait for the GPU stay as long when its work grows.
    if (!breakdown.hasMoved() && !breakdown.hasComputeMoved()) {
        if (const auto kernels = breakdownOf(*breakdown.row, TimeBasis::Kernels);
            kernels && kernels->hasComputeMoved())
            breakdown = *kernels;
    }
    return {breakdown, breakdowns.size() > 1, culpritKernel(breakdown, comparison.applied)};
}

} // namespace benchlens
