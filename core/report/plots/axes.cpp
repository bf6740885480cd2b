#include "core/report/plots/axes.h"

#include "core/model/units.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Keeps the difference of two positions finite.
constexpr double farthest = 1e300;

/// Gathers the positions that one axis must show.
class Extent {
public:
    explicit Extent(const Axis& axis) : m_axis(axis) {}

    void add(double value)
    {
        if (!canShow(value))
            return;
        m_low = std::min(m_low, value);
        m_high = std::max(m_high, value);
    }

    void addInterval(const Point& point, bool mayCut)
    {
        if (!mayCut) {
            add(point.low);
            add(point.high);
        } else if (canShow(point.low) && canShow(point.high)) {
            m_lows.push_back(point.low);
            m_highs.push_back(point.high);
        }
    }

    /// A side that ends at `anchor` gets no margin.
    Range range(double anchor, double margin)
    {
        if (m_axis.isNames())
            return {-0.5, std::max(1.0, static_cast<double>(m_axis.names.size())) - 0.5};
        addUsualIntervals();
        if (m_low > m_high)
            return {};
        const Range tight = {std::max(m_axis.position(m_low), -farthest),
                             std::min(m_axis.position(m_high), farthest)};
        const double size = m_axis.log || tight.low == 0 ? 1 : std::abs(tight.low);
        if (tight.span() <= size * 1e-9)
            return {tight.low - size / 10, tight.high + size / 10};
        return {tight.low - (m_low == anchor ? 0 : tight.span() * margin),
                tight.high + (m_high == anchor ? 0 : tight.span() * margin)};
    }

private:
    bool canShow(double value) const { return std::isfinite(value) && (!m_axis.log || value > 0); }

    void addUsualIntervals()
    {
        if (m_lows.empty())
            return;
        const auto cut = static_cast<std::ptrdiff_t>(m_lows.size() / 16);
        std::ranges::nth_element(m_lows, m_lows.begin() + cut);
        std::ranges::nth_element(m_highs, m_highs.begin() + cut, std::greater());
        add(m_lows[cut]);
        add(m_highs[cut]);
    }

    const Axis& m_axis;
    double m_low = infinity;
    double m_high = -infinity;
    std::vector<double> m_lows;
    std::vector<double> m_highs;
};

/// Each multiple of every `stride`th power of the base.
std::vector<double> powers(Range range, double base, int stride, const std::vector<double>& multiples)
{
    std::vector<double> values;
    const double step = std::log10(base) * stride;
    const double first = std::floor(range.low / step);
    for (int index = 0; (first + index) * step <= range.high; ++index) {
        for (const double multiple : multiples) {
            const double value = multiple * std::pow(base, (first + index) * stride);
            if (range.contains(std::log10(value)))
                values.push_back(value);
        }
    }
    return values;
}

std::vector<double> logValues(const Axis& axis, Range range, double room)
{
    const double gap = range.span() / room;
    const auto strideFor = [gap](double base) {
        return static_cast<int>(std::clamp(std::ceil(gap / std::log10(base)), 1.0, 2000.0));
    };
    const bool binary = axis.kind == Axis::Kind::Binary || axis.unit == u"B";
    std::vector<double> values;
    if (binary || (axis.kind == Axis::Kind::Speedup && gap > 0.12 && range.span() < 2.2))
        values = powers(range, 2, strideFor(2), {1});
    else if (gap <= 0.125)
        values = powers(range, 10, 1, {1, 1.5, 2, 3, 5, 7});
    else if (gap <= 0.31)
        values = powers(range, 10, 1, {1, 2, 5});
    else if (gap <= 0.48)
        values = powers(range, 10, 1, {1, 3});
    else
        values = powers(range, 10, strideFor(10), {1});
    if (range.span() < 0.4 || (values.size() < 2 && range.span() < 1))
        return linearValues(axis.valueAt(range.low), axis.valueAt(range.high), room, false);
    return values;
}

/// Ticks are round, so this many digits show them exactly and hide rounding errors.
QString tickNumber(double value)
{
    return formatNumber(value, 9);
}

QString countLabel(double count)
{
    QString suffix;
    for (const char* next : {"k", "M", "G", "T", "P"}) {
        if (std::abs(count) < 1000 || std::fmod(count, 100) != 0)
            break;
        count /= 1000;
        suffix = next;
    }
    return tickNumber(count) + suffix;
}

QString tickLabel(const Axis& axis, double value, const Scale& shared)
{
    if (axis.kind == Axis::Kind::Speedup)
        return tickNumber(value) + QStringLiteral("×");
    if (axis.kind == Axis::Kind::Binary && value >= 1024 && std::fmod(value, 1024) == 0)
        return formatSize(value);
    if (axis.kind != Axis::Kind::Value || axis.unit.isEmpty())
        return countLabel(value);
    if (!shared.unit.isEmpty())
        return countLabel(value / shared.factor);
    const Scale own = scaleFor(value, axis.unit);
    return tickNumber(value / own.factor) + ' ' + own.unit;
}

Ruler namesRuler(const Axis& axis, Range range, double room)
{
    Ruler ruler{axis.title, {}};
    const auto stride = static_cast<qsizetype>(std::max(1.0, std::ceil(range.span() / room - 1e-6)));
    const auto first = static_cast<qsizetype>(std::max(0.0, std::ceil(range.low)));
    for (qsizetype index = first; index < axis.names.size() && index <= range.high; index += stride)
        ruler.ticks.push_back({static_cast<double>(index), axis.names[index]});
    return ruler;
}

/// The fractions of the way from one value to the other at which the range's ends are passed.
void addCrossings(std::vector<double>& fractions, double from, double to, Range range)
{
    for (const double edge : {range.low, range.high}) {
        if ((from < edge) != (to < edge))
            fractions.push_back((edge - from) / (to - from));
    }
}

} // namespace

Viewport fullViewport(const Plot& plot, const QSet<QString>& hidden)
{
    Extent x(plot.x);
    Extent y(plot.y);
    Extent& values = plot.sideways ? x : y;
    double anchor = missing;
    for (const Trace& trace : plot.traces) {
        if (hidden.contains(trace.name))
            continue;
        for (const Point& point : trace.points) {
            x.add(point.x);
            y.add(point.y);
            if (trace.has(Trace::Band | Trace::ErrorBars))
                values.addInterval(point, trace.isData);
        }
        if (trace.has(Trace::Bars)) {
            values.add(plot.baseline);
            anchor = plot.baseline == 0 ? 0 : missing;
        }
    }
    for (const Guide& guide : plot.guides)
        (guide.direction == Qt::Horizontal ? y : x).add(guide.value);
    const double captionMargin = plot.caption ? 0.17 : 0.05;
    return plot.sideways ? Viewport{x.range(anchor, captionMargin), y.range(missing, 0.05)}
                         : Viewport{x.range(missing, 0.035), y.range(anchor, 0.07)};
}

qint64 countUnplottable(const Plot& plot)
{
    qint64 count = 0;
    for (const Trace& trace : plot.traces) {
        count += std::ranges::count_if(trace.points, [&](const Point& point) {
            return trace.isData && ((plot.x.log && point.x <= 0) || (plot.y.log && point.y <= 0));
        });
    }
    return count;
}

std::vector<double> linearValues(double low, double high, double room, bool whole)
{
    const double least = std::max((high - low) / room, whole ? 1.0 : 0.0);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    double step = decade * 10;
    for (const double factor : {5, 2, 1}) {
        if (decade * factor >= least)
            step = decade * factor;
    }
    std::vector<double> values;
    const double first = std::ceil(low / step);
    for (int index = 0; index <= room && (first + index) * step <= high; ++index)
        values.push_back((first + index) * step + 0.0); // Adding zero turns -0 into 0.
    return values;
}

Ruler rulerFor(const Axis& axis, Range range, double room)
{
    if (axis.isNames())
        return namesRuler(axis, range, std::max(room, 1.0));
    room = std::clamp(room, 2.5, 14.0);
    const bool whole = axis.kind != Axis::Kind::Value && axis.kind != Axis::Kind::Speedup && range.span() > 2;
    const std::vector<double> values =
        axis.log ? logValues(axis, range, room) : linearValues(range.low, range.high, room, whole);

    Ruler ruler{axis.title, {}};
    Scale shared;
    // Over several decades no one unit reads well, so each label carries its own.
    if (!axis.unit.isEmpty() && !values.empty() && !(axis.log && range.span() > 1.5)) {
        shared = scaleFor(std::max(std::abs(values.front()), std::abs(values.back())), axis.unit);
        ruler.title += " (" + shared.unit + ')';
    }
    for (const double value : values)
        ruler.ticks.push_back({axis.position(value), tickLabel(axis, value, shared)});
    return ruler;
}

QString formatOn(const Axis& axis, double value)
{
    switch (axis.kind) {
    case Axis::Kind::Names: return axis.names.value(std::isfinite(value) ? std::llround(value) : -1);
    case Axis::Kind::Speedup: return formatSpeedup(value);
    case Axis::Kind::Value: return formatValue(value, axis.unit);
    default: return formatNumber(value);
    }
}

Axis sizeAxis(const QString& title, std::vector<double> sizes)
{
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    Axis axis{Axis::Kind::Count, title};
    if (sizes.empty() || sizes.front() <= 0)
        return axis;
    const double middle = (sizes[(sizes.size() - 1) / 2] + sizes[sizes.size() / 2]) / 2;
    axis.log =
        sizes.back() >= 8 * sizes.front() && middle - sizes.front() < (sizes.back() - sizes.front()) / 3;
    const auto powersOfTwo = std::ranges::count_if(sizes, [](double size) {
        int exponent = 0;
        return size >= 1 && std::frexp(size, &exponent) == 0.5;
    });
    if (axis.log && powersOfTwo * 4 > std::ssize(sizes) && powersOfTwo > 1)
        axis.kind = Axis::Kind::Binary;
    return axis;
}

QList<QPointF> confinedTo(const QList<QPointF>& path, const Viewport& viewport)
{
    QList<QPointF> confined;
    const auto append = [&](QPointF point) {
        point = {std::clamp(point.x(), viewport.x.low, viewport.x.high),
                 std::clamp(point.y(), viewport.y.low, viewport.y.high)};
        // QPointF's own comparison is fuzzy, and would merge nanoseconds.
        if (confined.isEmpty() || confined.last().x() != point.x() || confined.last().y() != point.y())
            confined.append(point);
    };
    std::vector<double> fractions;
    for (qsizetype index = 0; index < path.size(); ++index) {
        const QPointF from = path[std::max<qsizetype>(index - 1, 0)];
        const QPointF to = path[index];
        fractions.clear();
        addCrossings(fractions, from.x(), to.x(), viewport.x);
        addCrossings(fractions, from.y(), to.y(), viewport.y);
        std::ranges::sort(fractions);
        for (const double fraction : fractions)
            append(from + (to - from) * fraction);
        append(to);
    }
    return confined;
}

QList<QPointF> thinned(const QList<QPointF>& path, double step)
{
    QList<QPointF> kept;
    for (auto first = path.begin(); first != path.end();) {
        const double end = first->x() + step;
        const auto last =
            std::find_if(first + 1, path.end(), [end](QPointF point) { return point.x() >= end; });
        const auto [lowest, highest] =
            std::minmax_element(first, last, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        kept.append(*std::min(lowest, highest));
        if (lowest != highest)
            kept.append(*std::max(lowest, highest));
        first = last;
    }
    return kept;
}

} // namespace benchlens
