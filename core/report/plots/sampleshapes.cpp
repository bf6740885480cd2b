#include "core/report/plots/sampleshapes.h"

#include "core/model/units.h"
#include "core/report/plots/samples.h"
#include "core/stats/distribution.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// Up to this many samples are drawn one by one beside their outline.
constexpr std::size_t mostStripped = 200;
/// A density from fewer samples would be mostly the kernel's own shape.
constexpr std::size_t leastForViolin = 5;

/// Holds every sample, unless a few far ones would squeeze the rest into a sliver.
stats::Range bulkOf(const std::vector<double>& sorted)
{
    const std::size_t cut = sorted.size() / 200;
    const stats::Range inner = {sorted[cut], sorted[sorted.size() - 1 - cut]};
    const double reach = (inner.high - inner.low) / 4;
    return {sorted.front() < inner.low - reach ? inner.low : sorted.front(),
            sorted.back() > inner.high + reach ? inner.high : sorted.back()};
}

class Shapes {
public:
    Shapes(Plot& plot, const std::vector<SampledSide>& sides) : m_plot(plot), m_sides(sides) {}

    void addRows(bool violins)
    {
        m_plot.y.kind = Axis::Kind::Names;
        for (const SampledSide& side : m_sides) {
            const auto row = static_cast<double>(m_plot.y.names.size());
            m_plot.y.names << side.style.name;
            if (side.sorted.empty())
                addSummary(side, row);
            else if (violins)
                addViolin(side, row);
            else
                addBox(side, row);
        }
    }

    void addHistograms()
    {
        m_plot.y = {Axis::Kind::Value, "share of samples", "%"};
        m_plot.guides = {{Qt::Horizontal, 0}};
        stats::Range range;
        int bins = 8;
        for (const SampledSide& side : withSamples()) {
            const stats::Range bulk = bulkOf(side.sorted);
            range = {std::fmin(range.low, bulk.low), std::fmax(range.high, bulk.high)};
        }
        if (range.low == range.high) {
            const double half = range.low == 0 ? 0.5 : std::abs(range.low) / 100;
            range = {range.low - half, range.high + half};
        }
        for (const SampledSide& side : withSamples())
            bins = std::max(bins, stats::suggestedBinCount(side.sorted, range));
        for (const SampledSide& side : withSamples())
            addHistogram(side, range, bins);
    }

    void addCumulative()
    {
        m_plot.y = {Axis::Kind::Value, "at or below", "%"};
        for (const SampledSide& side : withSamples()) {
            std::vector<Point> steps;
            double before = 0;
            for (const stats::CurvePoint point : stats::cumulative(side.sorted)) {
                steps.push_back({valueAt(point.value), std::exchange(before, point.height * 100)});
                steps.push_back({valueAt(point.value), before});
            }
            add(side, Trace::Curve, std::move(steps), true);
        }
    }

    void noteWhatIsLeftOut()
    {
        if (m_beyond > 0)
            m_plot.notes << counted(m_beyond, "far sample") + " not drawn; the box plot has the extremes.";
    }

private:
    auto withSamples() const -> std::vector<std::reference_wrapper<const SampledSide>>
    {
        std::vector<std::reference_wrapper<const SampledSide>> found;
        std::ranges::copy_if(m_sides, std::back_inserter(found),
                             [](const SampledSide& side) { return !side.sorted.empty(); });
        return found;
    }

    double valueAt(double position) const { return m_plot.x.valueAt(position); }

    void add(const SampledSide& side, int marks, std::vector<Point> points, bool isData = false)
    {
        Trace& trace = m_plot.traces.emplace_back(side.style);
        trace.marks = marks;
        trace.isData = isData;
        trace.points = std::move(points);
        for (Point& point : trace.points)
            point.side = side.index;
    }

    void countBeyond(const SampledSide& side, stats::Range range)
    {
        m_beyond += std::ssize(side.sorted) - (std::ranges::upper_bound(side.sorted, range.high) -
                                               std::ranges::lower_bound(side.sorted, range.low));
    }

    /// A tick across the row that answers to the pointer.
    void addMedian(const SampledSide& side, double row, double reach)
    {
        const double median = valueAt(stats::percentileOfSorted(side.sorted, 0.5));
        add(side, Trace::Curve, {{median, row - reach}, {median, row + reach}});
        add(side, Trace::Markers, {{.x = median, .y = row, .emphasised = true}}, true);
        m_plot.traces.back().variant = 2;
    }

    void addStrip(const SampledSide& side, const std::vector<double>& positions, double row, double spread)
    {
        constexpr double goldenRatio = 0.6180339887;
        std::vector<Point> points;
        for (const double position : positions) {
            const double offset = std::fmod(0.5 + goldenRatio * static_cast<double>(points.size()), 1) - 0.5;
            points.push_back({valueAt(position), row + offset * spread});
        }
        add(side, Trace::Markers | Trace::Faint, std::move(points), true);
    }

    void addViolin(const SampledSide& side, double row)
    {
        const stats::Range range = bulkOf(side.sorted);
        countBeyond(side, range);
        const std::vector<stats::CurvePoint> curve = side.sorted.size() < leastForViolin
                                                         ? std::vector<stats::CurvePoint>()
                                                         : stats::density(side.sorted, range);
        if (!curve.empty()) {
            const double scale = 0.42 / std::ranges::max(curve, {}, &stats::CurvePoint::height).height;
            std::vector<Point> outline;
            outline.reserve(curve.size());
            for (const stats::CurvePoint point : curve)
                outline.push_back(
                    {valueAt(point.value), row, row - point.height * scale, row + point.height * scale});
            add(side, Trace::Band, std::move(outline));
        }
        if (side.sorted.size() <= mostStripped)
            addStrip(side, side.sorted, row, 0.3);
        addMedian(side, row, 0.2);
    }

    void addBox(const SampledSide& side, double row)
    {
        constexpr double half = 0.22;
        const stats::Box box = stats::boxOf(side.sorted);
        add(side, Trace::Band,
            {{valueAt(box.lowQuartile), row, row - half, row + half},
             {valueAt(box.highQuartile), row, row - half, row + half}});
        for (const auto& [from, to] :
             {std::pair(box.lowQuartile, box.lowWhisker), {box.highQuartile, box.highWhisker}}) {
            add(side, Trace::Curve, {{valueAt(from), row}, {valueAt(to), row}});
            add(side, Trace::Curve, {{valueAt(to), row - half / 2}, {valueAt(to), row + half / 2}});
        }
        addStrip(side, box.outliers, row, 0);
        addMedian(side, row, half);
    }

    /// Only what the harness reported: each run's mean, with its deviation where there is one.
    void addSummary(const SampledSide& side, double row)
    {
        const std::vector<Summary> summaries = summariesOf(*side.measured);
        double place = 0;
        for (const Summary& summary : summaries) {
            const double y = row + (++place / static_cast<double>(summaries.size() + 1) - 0.5) * 0.8;
            const double center = std::isnan(summary.mean) ? summary.median : summary.mean;
            if (!std::isnan(summary.stddev))
                add(side, Trace::Curve, {{center - summary.stddev, y}, {center + summary.stddev, y}});
            add(side, Trace::Markers, {{center, y}}, true);
        }
    }

    void addHistogram(const SampledSide& side, stats::Range range, int bins)
    {
        countBeyond(side, range);
        const double width = (range.high - range.low) / bins;
        std::vector<Point> outline;
        std::vector<Point> tops;
        for (const qint64 count : stats::histogram(side.sorted, range, bins)) {
            const double start = range.low + width * static_cast<double>(tops.size());
            const double share = 100 * static_cast<double>(count) / static_cast<double>(side.sorted.size());
            outline.push_back({valueAt(start), share, 0, share});
            outline.push_back({valueAt(start + width), share, 0, share});
            tops.push_back({valueAt(start + width / 2), share});
        }
        add(side, Trace::Band, std::move(outline));
        add(side, 0, std::move(tops), true);
    }

    Plot& m_plot;
    const std::vector<SampledSide>& m_sides;
    qint64 m_beyond = 0;
};

/// Adds the values at their indices. Of very many, it keeps the least and greatest of each stretch.
void addInOrder(Trace& trace, std::span<const double> values, std::size_t firstIndex, std::size_t stretch)
{
    for (std::size_t start = 0; start < values.size(); start += stretch) {
        const auto part = values.subspan(start, std::min(stretch, values.size() - start));
        const auto [least, greatest] = std::ranges::minmax_element(part);
        const auto add = [&](auto value) {
            trace.points.push_back(
                {static_cast<double>(firstIndex + start + 1) + static_cast<double>(value - part.begin()),
                 *value});
        };
        add(std::min(least, greatest));
        if (least != greatest)
            add(std::max(least, greatest));
    }
}

} // namespace

void addSampleShapes(Plot& plot, const std::vector<SampledSide>& sides, const QString& view)
{
    Shapes shapes(plot, sides);
    if (view == u"histogram")
        shapes.addHistograms();
    else if (view == u"cumulative")
        shapes.addCumulative();
    else
        shapes.addRows(view == u"violin");
    shapes.noteWhatIsLeftOut();
}

void addSamplesInOrder(Plot& plot, const std::vector<SampledSide>& sides, const Settings& settings)
{
    constexpr qint64 mostStretches = 2000;
    qint64 longest = 0;
    for (const SampledSide& side : sides)
        longest = std::max(longest, side.measured->n);
    const auto stretch = static_cast<std::size_t>(longest / mostStretches + 1);
    if (stretch > 2)
        plot.notes << QString("The least and greatest of every %1 samples are drawn.").arg(stretch);
    for (const SampledSide& side : sides) {
        Trace kept{.name = side.style.name, .ink = side.style.ink, .marks = Trace::Curve | Trace::Faint};
        Trace warmup{.name = "warm-up of " + kept.name, .ink = kept.ink, .variant = 5};
        std::size_t count = 0;
        for (const SampleRun& run : samplesOf(*side.measured, settings)) {
            addInOrder(warmup, run.warmup, count, run.warmup.size() / mostStretches + 1);
            addInOrder(kept, run.kept, count + run.warmup.size(), stretch);
            count += run.warmup.size() + run.kept.size();
        }
        if (kept.points.size() <= mostStripped)
            kept.marks = Trace::Curve | Trace::Markers;
        plot.traces.push_back(std::move(kept));
        plot.traces.push_back(std::move(warmup));
    }
}

} // namespace benchlens
