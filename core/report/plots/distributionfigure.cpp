#include "core/model/units.h"
#include "core/report/plots/axes.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"
#include "core/report/plots/samples.h"
#include "core/report/plots/sampleshapes.h"
#include "core/stats/descriptive.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// -1 when there is none.
int firstLineWithValues(const Analysis& analysis)
{
    for (int line = 0; line < std::ssize(analysis.lines); ++line) {
        for (int side = 0; side < analysis.sideCount(); ++side) {
            if (drawableValue(analysis, analysis.lines[line], side))
                return line;
        }
    }
    return -1;
}

std::vector<SampledSide> sidesOf(const Analysis& analysis, const Line& line, bool withSamples)
{
    std::vector<SampledSide> sides;
    for (int index = 0; index < analysis.sideCount(); ++index) {
        const Measured* measured = drawableValue(analysis, line, index);
        if (!measured)
            continue;
        const Selection& selection = analysis.side(index);
        SampledSide& side =
            sides.emplace_back(SampledSide{measured, index, {selection.label, Ink::ofSide(selection.color)}});
        if (!withSamples)
            continue;
        for (const SampleRun& run : samplesOf(*measured, analysis.settings))
            side.sorted.insert(side.sorted.end(), run.kept.begin(), run.kept.end());
        stats::sortValues(side.sorted);
    }
    return sides;
}

/// Offers the scale, and turns the samples into positions on it.
void placeOnAxis(Figure& figure, std::vector<SampledSide>& sides, const PlotChoices& choices)
{
    double least = missing;
    double greatest = missing;
    for (const SampledSide& side : sides) {
        least = std::fmin(least, side.sorted.empty() ? side.measured->center : side.sorted.front());
        greatest = std::fmax(greatest, side.sorted.empty() ? side.measured->center : side.sorted.back());
    }
    Axis& axis = figure.plot.x;
    if (!(least > 0))
        return;
    axis.log = greatest > 8 * least;
    figure.offerScale(axis, "y-scale", choices);
    for (SampledSide& side : sides) {
        if (axis.log)
            std::ranges::transform(side.sorted, side.sorted.begin(),
                                   [](double value) { return std::log10(value); });
    }
}

void describeSamples(Plot& plot, const AnalysisPtr& analysis, int line)
{
    plot.describe = [analysis, line, x = plot.x, y = plot.y](const Trace& trace, const Point& point) {
        if (point.emphasised) {
            const Measured* measured = analysis->measured(analysis->lines[line], point.side);
            return trace.name + ": median " + formatOn(x, point.x) + " of " + counted(measured->n, "sample");
        }
        const QString text = trace.name + '\n' + x.title + ": " + formatOn(x, point.x);
        return y.isNames() ? text : text + '\n' + y.title + ": " + formatOn(y, point.y);
    };
}

QString captionOf(const Line& line, const std::vector<SampledSide>& sides, bool showsWarmup)
{
    int warmup = 0;
    for (const SampledSide& side : sides)
        warmup += side.measured->warmup;
    const QString name = qualifiedName(*line.item, line.label);
    return warmup == 0 || showsWarmup ? name : name + ", without " + counted(warmup, "warm-up sample");
}

} // namespace

Figure distributionFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    const int index = request.line >= 0 ? request.line : firstLineWithValues(*analysis);
    if (index < 0)
        return {Plot::empty("No case has a value: all of them failed or were skipped.")};
    const Line& line = analysis->lines[index];
    Figure figure;
    const QString view = figure.offer({"view",
                                       "view",
                                       Control::Form::List,
                                       {"violin", "box", "histogram", "cumulative", "order"},
                                       {"violin", "box", "histogram", "cumulative", "samples in order"},
                                       {"violin"}},
                                      request.choices);
    const bool inOrder = view == u"order";
    const bool inRows = view == u"violin" || view == u"box";
    std::vector<SampledSide> sides = sidesOf(*analysis, line, !inOrder);
    Plot& plot = figure.plot;
    const QString name = qualifiedName(*line.item, line.label);
    plot.emptyReason = name + (sides.empty() ? " has no values."
                                             : " has only summaries. The violin and box views show them.");
    if (sides.empty())
        return figure;

    plot.title = sidesTitle(*analysis) + ": samples of " + line.metric.name();
    plot.notes << captionOf(line, sides, inOrder);
    const bool isWhole = request.everything && request.line < 0;
    if (analysis->lines.size() > 1 && !isWhole)
        plot.slice = QString("one of %1 cases").arg(analysis->lines.size());
    if (std::ranges::any_of(sides,
                            [](const SampledSide& side) { return !summariesOf(*side.measured).empty(); })) {
        plot.notes << (inRows ? "Where only a summary was recorded: its mean ± one deviation."
                              : "Runs that recorded only a summary are not drawn.");
    }
    plot.tabulate = [analysis, only = isWhole ? -1 : index](const Plot&) {
        return sampleTable(analysis, only);
    };

    if (inOrder) {
        plot.x = {Axis::Kind::Count, "sample"};
        plot.y = metricAxis(line.metric);
        addSamplesInOrder(plot, sides, analysis->settings);
        plot.y.log = spansDecades(plot.traces, &Point::y, 8);
        figure.offerScale(plot.y, "y-scale", request.choices);
    } else {
        plot.x = metricAxis(line.metric);
        placeOnAxis(figure, sides, request.choices);
        addSampleShapes(plot, sides, view);
    }
    describeSamples(plot, analysis, index);
    return figure;
}

} // namespace benchlens
