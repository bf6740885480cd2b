#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/plots/slicer.h"
#include "core/report/shortnames.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace benchlens {

namespace {

/// More bars than this become rows, which scroll.
constexpr qsizetype mostUprightBars = 24;

/// An x axis, and where each of a slice's lines lies on it.
struct Places {
    Axis axis;
    std::vector<double> positions;
};

Places numericPlaces(const Slicer& slicer)
{
    Places places{numericAxis(*slicer.x(), slicer.lines()), {}};
    for (const int line : slicer.lines())
        places.positions.push_back(slicer.x()->number(line));
    return places;
}

Places casePlaces(const Analysis& analysis, const std::vector<int>& lines)
{
    Places places{{.kind = Axis::Kind::Names, .names = lineNames(analysis, lines)},
                  std::vector<double>(lines.size())};
    std::iota(places.positions.begin(), places.positions.end(), 0);
    return places;
}

/// One place for each value of x, and for each value of whatever else would make two lines share one.
Places namedPlaces(const Slicer& slicer)
{
    const auto keyOf = [&slicer](int line) {
        std::vector<int> key = {slicer.x()->valueOf[line]};
        for (const Dimension* dimension : slicer.unsliced())
            key.push_back(dimension->valueOf[line]);
        return key;
    };
    std::map<std::vector<int>, int> found;
    for (const int line : slicer.lines())
        found.try_emplace(keyOf(line), line);

    Places places{{Axis::Kind::Names, slicer.x()->key}, {}};
    for (auto& [key, entry] : found) {
        QString name = slicer.x()->text(entry);
        for (const Dimension* dimension : slicer.unsliced()) {
            if (!dimension->text(entry).isEmpty())
                name += ", " + dimension->key + '=' + dimension->text(entry);
        }
        entry = static_cast<int>(places.axis.names.size());
        places.axis.names << (name.isEmpty() ? "(none)" : name);
    }
    for (const int line : slicer.lines())
        places.positions.push_back(found[keyOf(line)]);
    return places;
}

/// Lays out a slice as one trace for each side and series.
class Sweep {
public:
    /// `pointOf` gives a side's point for a line, but for its x.
    using PointOf = std::function<std::optional<Point>(const Line&, int side)>;

    Sweep(const FigureRequest& request, const Slicer& slicer, Figure& figure)
        : m_request(request), m_slicer(slicer), m_figure(figure),
          m_numeric(slicer.x() && slicer.x()->isNumericIn(slicer.lines()))
    {
    }

    void addTraces(int firstSide, const PointOf& pointOf)
    {
        const Analysis& analysis = m_request.analysis();
        Places places = place();
        m_figure.plot.x = std::move(places.axis);
        const Dimension* series = m_slicer.series();
        const std::vector<int> values = series ? series->valuesIn(m_slicer.lines()) : std::vector{0};
        std::vector<Trace>& traces = m_figure.plot.traces;
        for (int side = firstSide; side < analysis.sideCount(); ++side) {
            const std::size_t first = traces.size();
            for (int index = 0; index < std::ssize(values); ++index)
                traces.push_back(
                    emptyTrace(side, analysis.sideCount() - firstSide == 1, index, values[index]));
            for (std::size_t index = 0; index < places.positions.size(); ++index) {
                const int line = m_slicer.lines()[index];
                std::optional<Point> point = pointOf(analysis.lines[line], side);
                if (!point)
                    continue;
                point->x = places.positions[index];
                point->line = line;
                point->side = side;
                const auto offset =
                    series ? std::ranges::lower_bound(values, series->valueOf[line]) - values.begin() : 0;
                traces[first + offset].points.push_back(*point);
            }
        }
        std::erase_if(traces, [](const Trace& trace) { return trace.points.empty(); });
        for (Trace& trace : traces)
            std::ranges::stable_sort(trace.points, {}, &Point::x);
    }

    /// Returns whether the style is bars.
    bool applyStyle(bool barsSuitNames, Trace::Mark intervalOfCurve)
    {
        Plot& plot = m_figure.plot;
        // A line through several values at one x would mean nothing.
        const bool isCurve = std::ranges::all_of(plot.traces, [](const Trace& trace) {
            return std::ranges::adjacent_find(trace.points, {}, &Point::x) == trace.points.end();
        });
        const QString forNames = barsSuitNames ? "bars" : "points";
        // Cases of equal work can differ in every other way.
        const QString forNumbers = isCurve && plot.x.unit.isEmpty() ? "markers" : "points";
        Control control{"style",
                        "Style",
                        Control::Form::Menu,
                        {"line", "markers", "points", "bars"},
                        {"Line", "Line with markers", "Points", "Bars"},
                        {m_numeric ? forNumbers : forNames}};
        if (!isCurve) {
            control.values.remove(0, 2);
            control.titles.remove(0, 2);
        }
        const QString style = m_figure.offer(control, m_request.choices);
        const int interval = plot.x.isNames() ? Trace::ErrorBars : intervalOfCurve;
        const std::map<QString, int> marks = {{"line", Trace::Curve | interval},
                                              {"markers", Trace::Curve | Trace::Markers | interval},
                                              {"points", Trace::Markers | Trace::ErrorBars},
                                              {"bars", Trace::Bars | Trace::ErrorBars}};
        int lane = 0;
        for (Trace& trace : plot.traces) {
            trace.marks =
                marks.at(style) | (trace.points.size() == 1 && style == u"line" ? Trace::Markers : 0);
            trace.lane = plot.x.isNames() && !trace.has(Trace::Curve) ? lane++ : -1;
        }
        return style == u"bars";
    }

    void finish()
    {
        Plot& plot = m_figure.plot;
        m_figure.offerScale(plot.x, "x-scale", m_request.choices);
        m_figure.offerScale(plot.y, "y-scale", m_request.choices);
        if (plot.x.isNames() &&
            (!m_numeric || plot.x.names.size() > mostUprightBars || !m_slicer.unsliced().empty()))
            turnSideways(plot);
        describeLines(plot, m_request.source.analysis());
    }

    bool isNumeric() const { return m_numeric; }

private:
    Places place() const
    {
        if (!m_slicer.x())
            return casePlaces(m_request.analysis(), m_slicer.lines());
        const bool bars = m_request.choices.value("style") == QStringList("bars");
        return m_numeric && !bars ? numericPlaces(m_slicer) : namedPlaces(m_slicer);
    }

    /// Colour stands for the side, unless there is only one.
    Trace emptyTrace(int side, bool isOnlySide, int index, int value) const
    {
        const Selection& selection = m_request.analysis().side(side);
        const Dimension* series = m_slicer.series();
        if (!series)
            return {selection.label, Ink::ofSide(selection.color)};
        const QString& text = series->values[value];
        const QString name = text.size() > 3 && std::isnan(series->numbers[value])
                                 ? text
                                 : series->key + '=' + (text.isEmpty() ? "(none)" : text);
        if (isOnlySide)
            return {.name = name, .ink = Ink::ofSide(index), .variant = index / 8};
        return {.name = selection.label + ", " + name, .ink = Ink::ofSide(selection.color), .variant = index};
    }

    const FigureRequest& m_request;
    const Slicer& m_slicer;
    Figure& m_figure;
    bool m_numeric;
};

QString directionHint(const Metric& metric)
{
    if (metric.better() == Better::Unknown)
        return {};
    return metric.better() == Better::Lower ? " (lower is better)" : " (higher is better)";
}

} // namespace

Figure performanceFigure(const FigureRequest& request)
{
    const Analysis& analysis = request.analysis();
    Figure figure;
    Slicer slicer(request, figure, Slicer::Default::OneSweep, [&analysis](const Line& line) {
        return drawableValue(analysis, line, 0) || std::ranges::any_of(line.rows, [](const Row* row) {
                   return row && std::isfinite(row->candidate.center);
               });
    });
    if (slicer.lines().empty())
        return {Plot::empty("No case has a value: all of them failed or were skipped.")};
    slicer.sliceMetric();
    slicer.sliceGroups();
    slicer.pickX();
    slicer.pickSeries();
    slicer.sliceParameters();

    Plot& plot = figure.plot;
    const Metric& metric = analysis.lines[slicer.lines().front()].metric;
    plot.title = sidesTitle(analysis) + ": " + metricTitle(metric) + directionHint(metric);
    plot.y = metricAxis(metric);
    Sweep sweep(request, slicer, figure);
    sweep.addTraces(0, [&analysis](const Line& line, int side) -> std::optional<Point> {
        const Measured* measured = drawableValue(analysis, line, side);
        if (!measured)
            return std::nullopt;
        return Point{.y = measured->center, .low = measured->low, .high = measured->high};
    });
    const bool isWide = spansDecades(plot.traces, &Point::y, sweep.isNumeric() && plot.x.log ? 10 : 150);
    const bool bars = sweep.applyStyle(!isWide, Trace::Band);
    plot.y.log = isWide && !bars;
    sweep.finish();
    return figure;
}

Figure speedupFigure(const FigureRequest& request)
{
    const Analysis& analysis = request.analysis();
    Figure figure;
    Slicer slicer(request, figure, Slicer::Default::All, hasSpeedup);
    if (slicer.lines().empty())
        return {withoutSpeedups(analysis)};
    if (analysis.comparisons.front().sections.size() > 1)
        slicer.sliceMetric();
    slicer.sliceGroups();
    slicer.pickX();
    slicer.pickSeries();
    slicer.sliceParameters();
    // So many rows scroll, and a change must not hide below the fold.
    if (!slicer.x() && std::ssize(slicer.lines()) > mostUprightBars)
        slicer.putChangesFirst();

    Plot& plot = figure.plot;
    plot.y = speedupAxis(analysis);
    plot.title = sidesTitle(analysis) + ": " + plot.y.title;
    plot.baseline = 1;
    plot.guides = {{Qt::Horizontal, 1}};
    Sweep sweep(request, slicer, figure);
    sweep.addTraces(1, [](const Line& line, int side) -> std::optional<Point> {
        const Row* row = speedupRow(line, side);
        if (!row)
            return std::nullopt;
        return Point{
            .y = row->speedup, .low = row->speedupLow, .high = row->speedupHigh, .verdict = row->verdict};
    });
    const bool bars = sweep.applyStyle(false, Trace::ErrorBars);
    // Shapes stand for verdicts here, so only colour can tell the series apart.
    for (int index = 0; slicer.series() && !bars && index < std::ssize(plot.traces); ++index) {
        plot.traces[index].ink = Ink::ofSide(index);
        plot.traces[index].variant = index / 8;
    }
    const bool hasMarkers = plot.traces.front().has(Trace::Markers);
    if (analysis.comparisons.size() == 1 && !slicer.series() && (bars || hasMarkers))
        plot.traces = splitByVerdict(plot.traces.front(), &analysis);
    else if (hasMarkers)
        plot.notes << verdictKey(plot, analysis);
    sweep.finish();
    return figure;
}

} // namespace benchlens
