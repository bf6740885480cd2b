#include "core/explain/frontier.h"

#include "core/explain/goodput.h"
#include "core/judge/judge.h"
#include "core/judge/loadtests.h"
#include "core/judge/sidenotes.h"
#include "core/judge/verdict.h"
#include "core/model/parallel.h"
#include "core/model/serving.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/tables/tableunit.h"
#include "core/select/metriclist.h"
#include "core/select/percentiles.h"
#include "core/stats/descriptive.h"

#include <ranges>

namespace benchlens {
namespace {

using Groups = std::vector<CaseGroup>;

Result<Metric> findMetric(const std::vector<Groups>& groups, std::span<const Selection* const> sides,
                          const QString& name)
{
    for (const CaseGroup& group : groups | std::views::join) {
        if (const auto metric = group.metricNamed(name))
            return *metric;
    }
    QStringList names;
    std::ranges::transform(offeredMetrics(sides), std::back_inserter(names), &Metric::name);
    return failure(QString("no case has the metric '%1'; there are %2").arg(name, names.join(", ")));
}

Result<void> checkUnit(const Limit& limit, const Metric& metric)
{
    if (std::isnan(limit.value) || limit.unit == metric.unit() ||
        (limit.unit.isEmpty() && metric.unit() != u"s"))
        return {};
    return failure(metric.unit() == u"s"
                       ? QString("the limit on %1 needs a unit of time, as in 50ms").arg(limit.metric)
                       : QString("the limit on %1 is in %2, but the metric is %3")
                             .arg(limit.metric, limit.unit,
                                  metric.unit().isEmpty() ? "a plain number" : "in " + metric.unit()));
}

/// Each rerun's own centre.
std::vector<double> levelsOf(const Measured& side, const Metric& metric, const Settings& settings)
{
    std::vector<double> levels;
    for (const Observation& observation : side.observations) {
        Measured one{{observation}};
        estimate(one, metric, settings);
        if (std::isfinite(one.center))
            levels.push_back(one.center);
    }
    std::ranges::sort(levels);
    return levels;
}

class Surveyor {
public:
    Surveyor(Frontier& frontier, const Settings& settings) : m_frontier(frontier), m_settings(settings) {}

    void addSide(const Selection& side, const Groups& groups)
    {
        constexpr std::size_t grain = 16;
        std::vector<FrontierPoint> points(groups.size());
        parallelFor(
            groups.size(), [&](std::size_t index) { points[index] = pointOf(groups[index]); }, grain);
        for (std::size_t metric = 0; metric < m_frontier.metrics.size(); ++metric) {
            const auto lacking = std::erase_if(points, [&](const FrontierPoint& point) {
                return !std::isfinite(point.values[metric].center) && point.failedShare < 1;
            });
            if (lacking > 0)
                warn(side, NoteKind::LimitNotMeasured, {m_frontier.metrics[metric].name(), qint64(lacking)});
        }
        if (const qint64 count = std::ranges::count_if(points, &FrontierPoint::isLeftOut))
            warn(side, NoteKind::LeftOutForFailures, {count});
        std::erase_if(points, [](const FrontierPoint& point) { return point.failedShare >= 1; });
        markFrontier(points);
        std::ranges::stable_sort(points, {},
                                 [](const FrontierPoint& point) { return serving::loadOf(*point.item); });
        SideFrontier& added = m_frontier.sides.emplace_back(SideFrontier{&side, std::move(points)});
        chooseBest(added);
        if (added.best && m_frontier.sides.size() > 1 && m_frontier.sides.front().best)
            judgeAgainstFirst(added);
    }

private:
    void warn(const Selection& side, NoteKind kind, const QVariantList& values = {})
    {
        m_frontier.cautions << Note{kind, values, side.label};
    }

    std::span<const Limit> limitsOnRequests() const
    {
        return std::span(m_frontier.limits).subspan(m_frontier.metrics.size() - 1);
    }

    FrontierPoint pointOf(const CaseGroup& group) const
    {
        FrontierPoint point{.item = &group.item(), .members = group.members, .isWithinLimits = true};
        for (std::size_t index = 0; index < m_frontier.metrics.size(); ++index) {
            const Metric& metric = m_frontier.metrics[index];
            Measured measured = index == 0 && !limitsOnRequests().empty()
                                    ? goodputOf(group, limitsOnRequests())
                                    : group.observe(metric);
            const std::vector<double> levels = measured.observations.size() > 1
                                                   ? levelsOf(measured, metric, m_settings)
                                                   : std::vector<double>();
            if (levels.size() < 2)
                estimate(measured, metric, m_settings);
            point.values.push_back(
                levels.size() < 2
                    ? PointValue{measured.center, measured.low, measured.high}
                    : PointValue{stats::percentileOfSorted(levels, 0.5), levels.front(), levels.back()});
            if (index == 0) {
                point.failedShare = failedShareOf(measured);
                point.goal = std::move(measured);
                continue;
            }
            const Limit& limit = m_frontier.limits[index - 1];
            point.isWithinLimits = point.isWithinLimits && limit.admits(point.values.back().center);
            const auto outside =
                std::ranges::count_if(levels, [&](double level) { return !limit.admits(level); });
            point.rerunsOutside = std::max(point.rerunsOutside, static_cast<int>(outside));
        }
        point.isLeftOut = misleads(point);
        point.isWithinLimits = point.isWithinLimits && !point.isLeftOut;
        return point;
    }

    /// A request that failed was never answered. Past 1% of them, or a percentile's own tail, a latency says
    /// too little.
    bool misleads(const FrontierPoint& point) const
    {
        return point.failedShare >= 1 || std::ranges::any_of(m_frontier.metrics, [&](const Metric& metric) {
                   const double percent = Percentile::named(metric.name()).value_or(Percentile()).percent;
                   return metric.unit() == u"s" && 100 * point.failedShare > std::min(1.0, 100 - percent);
               });
    }

    /// Lower is better in each.
    std::vector<double> costsOf(const FrontierPoint& point) const
    {
        std::vector<double> costs;
        costs.reserve(point.values.size());
        for (std::size_t index = 0; index < point.values.size(); ++index)
            costs.push_back(point.values[index].center *
                            (m_frontier.metrics[index].better() == Better::Higher ? -1 : 1));
        return costs;
    }

    void markFrontier(std::vector<FrontierPoint>& points) const
    {
        if (std::ranges::count(m_frontier.metrics, Better::Unknown, &Metric::better) > 0)
            return;
        std::vector<std::pair<std::vector<double>, FrontierPoint*>> ranked;
        for (FrontierPoint& point : points) {
            if (!point.isLeftOut)
                ranked.emplace_back(costsOf(point), &point);
        }
        std::ranges::sort(ranked);
        std::vector<const std::vector<double>*> front;
        for (const auto& [costs, point] : ranked) {
            const auto beats = [&ours = costs](const std::vector<double>* other) {
                return *other != ours && std::ranges::equal(*other, ours, std::less_equal());
            };
            // In two metrics the last point of the frontier beats whatever any of them does.
            point->isOnFrontier = std::ranges::none_of(
                std::span(front).last(costs.size() > 2 ? front.size()
                                                       : std::min<std::size_t>(front.size(), 1)),
                beats);
            if (point->isOnFrontier)
                front.push_back(&costs);
        }
    }

    void chooseBest(SideFrontier& side)
    {
        for (std::size_t index = 0; index < side.points.size(); ++index) {
            if (side.points[index].isWithinLimits && m_frontier.metrics.front().better() != Better::Unknown &&
                (!side.best || costsOf(side.points[index]) < costsOf(side.points[*side.best])))
                side.best = index;
        }
        if (!side.best)
            return;
        const FrontierPoint& best = side.points[*side.best];
        if (best.rerunsOutside > 0)
            warn(*side.side, NoteKind::LimitNotAlwaysMet,
                 {best.rerunsOutside, qint64(best.goal.observations.size())});
        const QString workload = serving::workloadOf(*best.item);
        const auto other = std::ranges::find_if(side.points, [&](const FrontierPoint& point) {
            return serving::isLoadTest(*point.item) && serving::workloadOf(*point.item) != workload;
        });
        if (other != side.points.end())
            warn(*side.side, NoteKind::UnlikeWorkloads, {workload, serving::workloadOf(*other->item)});
        const auto [rate, concurrency] = serving::loadOf(*best.item);
        if (m_frontier.metrics.front().unit().endsWith(u"/s") && std::isfinite(std::min(rate, concurrency)) &&
            serving::loadOf(*side.points.back().item) == serving::loadOf(*best.item))
            warn(*side.side, NoteKind::BestAtEdge);
        unite(m_frontier.cautions, notesOnSide(*side.side, {&best.goal}));
    }

    void judgeAgainstFirst(SideFrontier& side)
    {
        const SideFrontier& first = m_frontier.sides.front();
        const FrontierPoint& ours = first.points[*first.best];
        const FrontierPoint& theirs = side.points[*side.best];
        const Metric& metric = m_frontier.metrics.front();
        Comparison comparison{*first.side,
                              *side.side,
                              {{theirs.item, metric, {ours.goal.observations}, {theirs.goal.observations}}}};
        judge(comparison, m_settings);
        Row& row = side.versusFirst.emplace(comparison.rows.front());
        row.speedup = speedupOf(ours.values.front().center, theirs.values.front().center, metric.better());
        row.speedupLow = row.speedupLow > row.speedup ? row.speedup : row.speedupLow;
        row.speedupHigh = row.speedupHigh < row.speedup ? row.speedup : row.speedupHigh;
        comparison.cautions.removeIf([](const Note& note) { return note.severity() == Severity::Remark; });
        unite(m_frontier.cautions, comparison.cautions);
        const QString workload = serving::workloadOf(*ours.item);
        if (serving::isLoadTest(*ours.item) && workload != serving::workloadOf(*theirs.item))
            warn(*side.side, NoteKind::UnlikeWorkloads, {workload, serving::workloadOf(*theirs.item)});
    }

    Frontier& m_frontier;
    const Settings& m_settings;
};

} // namespace

Result<Limit> Limit::parse(const QString& text)
{
    static const QRegularExpression form(R"(^\s*([^<>≤≥=]+?)\s*([<>]=?|[≤≥])\s*([^,]+?)\s*$)");
    const QRegularExpressionMatch match = form.match(text);
    const std::string amount = match.captured(3).toStdString();
    const auto number = tables::parseCellNumber(amount);
    if (!number || !number->spread.empty())
        return failure(QString("'%1' is no limit; write one as 'token_time.p99<=50ms'").arg(text));
    const tables::Unit unit =
        number->suffix.empty() ? tables::Unit() : tables::statedUnit(QString::fromUtf8(number->suffix));
    return Limit{match.captured(1), QStringView(u"<≤").contains(match.captured(2).front()),
                 number->valueUnder(DecimalMark::Point) * unit.factor, unit.base};
}

bool Limit::admits(double measured) const
{
    // So that 50 ms meets a limit of 0.05 s, whatever rounding their units brought.
    const double slack = 1e-12 * std::abs(value);
    return std::isnan(value) || (isUpper ? measured <= value + slack : measured >= value - slack);
}

Result<Frontier> frontierOf(std::span<const Selection* const> sides, const FrontierQuestion& question,
                            const Settings& settings, const std::function<bool(const CaseGroup&)>& isShown)
{
    std::vector<Groups> groups;
    for (const Selection* side : sides) {
        groups.push_back(groupByKey(*side));
        std::erase_if(groups.back(), [&](const CaseGroup& group) { return isShown && !isShown(group); });
    }
    Frontier frontier{.limits = question.limits};
    const bool isGoodput = serving::goodput().answersTo(question.metric);
    const auto onRequests = std::ranges::stable_partition(
        frontier.limits, [&](const Limit& limit) { return !isGoodput || !boundsEachRequest(limit); });
    if (!onRequests.empty() && std::ranges::none_of(groups | std::views::join, hasRequests))
        return failure(
            "a goodput needs the times of each request; measure with --save-detailed or --output-details");
    const auto goal = onRequests.empty() ? findMetric(groups, sides, question.metric) : serving::goodput();
    if (!goal)
        return Failure(goal.error());
    frontier.metrics.emplace_back(goal->name(), goal->unit(),
                                  question.better == Better::Unknown ? goal->better() : question.better);
    for (const Limit& limit : frontier.limits) {
        const auto metric = findMetric(groups, sides, limit.metric);
        if (const auto fits = metric.and_then([&](const Metric& found) { return checkUnit(limit, found); });
            !fits)
            return Failure(fits.error());
        const Better better = std::isnan(limit.value) ? metric->better()
                              : limit.isUpper         ? Better::Lower
                                                      : Better::Higher;
        if (frontier.metrics.size() + onRequests.size() <= frontier.limits.size())
            frontier.metrics.emplace_back(metric->name(), metric->unit(), better);
    }
    Surveyor surveyor(frontier, settings);
    frontier.sides.reserve(sides.size());
    for (std::size_t index = 0; index < sides.size(); ++index)
        surveyor.addSide(*sides[index], groups[index]);
    return frontier;
}

} // namespace benchlens
