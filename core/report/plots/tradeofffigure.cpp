#include "core/explain/goodput.h"
#include "core/explain/tradeoff.h"
#include "core/model/serving.h"
#include "core/model/units.h"
#include "core/report/frontierreport.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/shortnames.h"
#include "core/report/wording.h"
#include "core/select/metriclist.h"

namespace benchlens {
namespace {

Metric offerMetric(Figure& figure, const QString& key, std::vector<Metric> metrics, const Metric& usual,
                   const PlotChoices& choices)
{
    metrics.insert(metrics.begin(), usual);
    Control control{.key = key, .title = key, .current = {usual.name()}};
    for (const Metric& metric : metrics) {
        if (!control.values.contains(metric.name())) {
            control.values << metric.name();
            control.titles << metricTitle(metric);
        }
    }
    return *metricNamed(metrics, figure.offer(control, choices));
}

using PointPlaces = QSet<std::pair<int, int>>; ///< Of points: side and line.

Table tableOf(const Plot& plot, const Analysis& analysis, const Metric& x, const Metric& y,
              const PointPlaces& onFrontier)
{
    std::vector<std::vector<Cell>> rows;
    for (const Trace& trace : plot.traces) {
        for (const Point& point : trace.isData ? std::span(trace.points) : std::span<const Point>()) {
            const Case& item = *analysis.lines[point.line].item;
            rows.push_back({{analysis.side(point.side).label},
                            {item.suite},
                            {item.name},
                            {item.parameters.toString()},
                            {onFrontier.contains({point.side, point.line}) ? "yes" : "no"},
                            {{}, point.x},
                            {{}, point.y}});
        }
    }
    return Table::fromRows(
        plot.title, plotColumns({"run", "suite", "case", "parameters", "on_frontier"}, {x.name(), y.name()}),
        std::move(rows));
}

using LinesOfCases = QHash<const Case*, int>;

LinesOfCases linesOfCases(const Analysis& analysis)
{
    LinesOfCases lines;
    for (int line = static_cast<int>(analysis.lines.size()) - 1; line >= 0; --line) {
        for (int side = 0; side < analysis.sideCount(); ++side) {
            const Measured* measured = analysis.measured(analysis.lines[line], side);
            for (const Observation& observation :
                 measured ? std::span(measured->observations) : std::span<const Observation>()) {
                lines.insert(observation.item, line);
            }
        }
    }
    return lines;
}

int lineOf(std::span<const CaseGroup::Member> members, const LinesOfCases& lines)
{
    const auto shown = std::ranges::find_if(
        members, [&](const CaseGroup::Member& member) { return lines.contains(member.item); });
    return shown == members.end() ? -1 : lines.value(shown->item);
}

/// A load test starts with a round limit amid its points, since that is its question.
QString usualLimit(const Analysis& analysis, const Metric& x)
{
    std::vector<double> values;
    for (const Line& line : analysis.lines) {
        const Series* series = serving::isLoadTest(*line.item) ? line.item->find(x) : nullptr;
        if (series)
            values.push_back(series->firstValue());
    }
    std::erase_if(values, [](double value) { return !(value > 0); });
    if (values.empty())
        return {};
    std::ranges::sort(values);
    const double middle = values[values.size() / 2];
    const double step = std::pow(10, std::floor(std::log10(middle)));
    return formatValue(std::ceil(middle / step) * step, x.unit());
}

Result<Limit> offerLimit(Figure& figure, const FigureRequest& request, const Metric& x)
{
    const QString text = figure.offer({.key = "limit",
                                       .title = "Limit",
                                       .form = Control::Form::Text,
                                       .values = {"none"},
                                       .current = {usualLimit(request.analysis(), x)}},
                                      request.choices);
    if (text.trimmed().isEmpty() || text == u"none")
        return Limit{x.name()};
    const auto limit = Limit::parse(x.name() + (x.better() == Better::Higher ? ">=" : "<=") + text);
    return limit ? limit : failure("Write the limit as a number with its unit, such as 50 ms.");
}

/// Returns the points on a frontier.
PointPlaces addTraces(Plot& plot, const Frontier& frontier, const LinesOfCases& lines)
{
    QStringList lacking;
    PointPlaces onFrontier;
    const bool isLimited = !limitsText(frontier).isEmpty();
    for (int index = 0; std::cmp_less(index, frontier.sides.size()); ++index) {
        const SideFrontier& side = frontier.sides[index];
        Trace cases{side.side->label, Ink::ofSide(side.side->color), Trace::Markers | Trace::ErrorBars};
        Trace curve{
            .name = cases.name, .ink = cases.ink, .marks = Trace::Curve | Trace::Faint, .isData = false};
        constexpr int hollow = 5;
        Trace leftOut{cases.name + ", requests failed", cases.ink, cases.marks, hollow};
        const FrontierPoint* best = side.best ? &side.points[*side.best] : nullptr;
        for (const FrontierPoint& point : side.points) {
            const PointValue& y = point.values.front();
            const Point drawn{.x = point.values.back().center,
                              .y = y.center,
                              .low = y.low,
                              .high = y.high,
                              .line = lineOf(point.members, lines),
                              .side = index,
                              .emphasised = isLimited ? &point == best : point.isOnFrontier};
            (point.isLeftOut ? leftOut : cases).points.push_back(drawn);
            if (point.isOnFrontier) {
                curve.points.push_back({drawn.x, drawn.y});
                onFrontier.insert({index, drawn.line});
            }
        }
        if (side.points.empty())
            lacking << cases.name;
        for (Trace* trace : {&cases, &curve, &leftOut}) {
            std::ranges::stable_sort(trace->points, {}, &Point::x);
            if (trace != &leftOut || !trace->points.empty())
                plot.traces.push_back(std::move(*trace));
        }
    }
    if (!isLimited)
        plot.notes << "Large points: the frontier, which no other case of that side beats in both.";
    if (!lacking.isEmpty())
        plot.notes << "Not measured in both: " + lacking.join(", ") + '.';
    return onFrontier;
}

void addAnswer(Plot& plot, const Frontier& frontier, const Limit& limit)
{
    plot.guides.push_back(
        {Qt::Vertical, limit.value, "limit " + formatValue(limit.value, plot.x.unit), "limit"});
    QStringList answers;
    for (const SideFrontier& side : frontier.sides)
        answers << bestText(frontier, side);
    // One paragraph with the gravest first, as a small pane cuts off its end.
    Notes cautions = frontier.cautions;
    cautions.removeIf([](const Note& note) {
        return note.kind < NoteKind::LimitNotAlwaysMet || note.kind > NoteKind::UnlikeWorkloads;
    });
    std::ranges::stable_sort(cautions, std::greater(), &Note::kind);
    plot.notes.prepend(
        ("Best within the limit (large points). " + answers.join("; ") + ". " + worded(cautions).join(' '))
            .trimmed());
}

} // namespace

Figure tradeoffFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    const std::vector<const Selection*> sides = analysis->sides();
    std::vector<Metric> offered = offeredMetrics(sides);
    if (metricNamed(offered, serving::outputLength().name()))
        offered.push_back(serving::goodput());
    if (offered.size() < 2 || analysis->lines.empty())
        return {Plot::empty("A trade-off needs two metrics, such as time and energy.")};
    const auto usual = usualTradeoff(*analysis).value_or(std::pair(offered[0], offered[1]));
    Figure figure;
    const Metric x = offerMetric(figure, "x", offered, usual.first, request.choices);
    const Metric y = offerMetric(figure, "y", offered, usual.second, request.choices);
    const LinesOfCases lines = linesOfCases(*analysis);
    const auto limit = offerLimit(figure, request, x);
    const auto frontier = limit.and_then([&](const Limit& bound) {
        // The limit of a goodput is on each request, so x is asked for once more.
        std::vector<Limit> limits{bound};
        if (y == serving::goodput() && boundsEachRequest(bound))
            limits.push_back({x.name()});
        return frontierOf(sides, {y.name(), Better::Unknown, limits}, analysis->settings,
                          [&](const CaseGroup& group) { return lineOf(group.members, lines) >= 0; });
    });
    Plot& plot = figure.plot;
    if (!frontier) {
        plot.emptyReason = frontier.error().message;
        return figure;
    }

    plot.title = sidesTitle(*analysis) + ": " + metricTitle(y) + " against " + metricTitle(x);
    plot.emptyReason = "No case has both " + metricTitle(x) + " and " + metricTitle(y) + '.';
    plot.x = metricAxis(x);
    plot.y = metricAxis(y);
    const PointPlaces onFrontier = addTraces(plot, *frontier, lines);
    if (std::isfinite(limit->value))
        addAnswer(plot, *frontier, *limit);
    constexpr double wide = 30;
    // A meter reads zero for cases that are too short for it.
    constexpr double spared = 1.0 / 3;
    // Latency soars past saturation, which would squeeze all other points together.
    constexpr double wideForLoad = 8;
    plot.x.log =
        spansDecades(plot.traces, &Point::x,
                     serving::isLoadTest(*analysis->lines.front().item) ? wideForLoad : wide, spared);
    plot.y.log = spansDecades(plot.traces, &Point::y, wide, spared);
    figure.offerScale(plot.x, "x-scale", request.choices);
    figure.offerScale(plot.y, "y-scale", request.choices);
    plot.describe = [analysis, x, y, onFrontier](const Trace& trace, const Point& point) {
        const Line& line = analysis->lines[point.line];
        return QString(qualifiedName(*line.item, line.label) + '\n' + trace.name + ": " + metricTitle(x) +
                       ' ' + formatValue(point.x, x.unit()) + ", " + metricTitle(y) + ' ' +
                       formatValue(point.y, y.unit()) +
                       (onFrontier.contains({point.side, point.line}) ? "\nOn its side's frontier" : ""));
    };
    plot.tabulate = [analysis, x, y, onFrontier](const Plot& drawn) {
        return tableOf(drawn, *analysis, x, y, onFrontier);
    };
    return figure;
}

} // namespace benchlens
