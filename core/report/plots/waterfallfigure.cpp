#include "core/model/units.h"
#include "core/report/breakdownreport.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/lineplots.h"

namespace benchlens {
namespace {

bool isRecordedTwice(const Row* row)
{
    return row && recordingOf(row->reference) && recordingOf(row->candidate);
}

/// The selected line's row in the chosen comparison, or else the one that changed most.
std::optional<TimeBreakdown> chosenBreakdown(const FigureRequest& request, std::size_t comparison,
                                             TimeBasis basis)
{
    const Analysis& analysis = request.analysis();
    if (request.line >= 0 && isRecordedTwice(analysis.lines[request.line].rows[comparison]))
        return breakdownOf(*analysis.lines[request.line].rows[comparison], basis);
    const std::vector<TimeBreakdown> all = breakdownsOf(analysis.comparisons[comparison], basis);
    return all.empty() ? std::nullopt : std::optional(all.front());
}

void addBars(Plot& plot, const TimeBreakdown& breakdown, const Comparison& comparison)
{
    const auto addTotal = [&](const Selection& side, double seconds) {
        plot.traces.push_back(
            {.name = side.label,
             .ink = Ink::ofSide(side.color),
             .marks = Trace::Bars,
             .points = {{.x = seconds, .y = static_cast<double>(plot.y.names.size()), .from = 0}}});
        plot.y.names << side.label;
    };
    addTotal(comparison.reference, breakdown.total.reference);
    Trace less{"less time", Ink::ofVerdict(Verdict::Improved), Trace::Bars};
    Trace more{"more time", Ink::ofVerdict(Verdict::Regressed), Trace::Bars};
    double reached = breakdown.total.reference;
    for (const ShareChange& share : breakdown.shares) {
        (share.change() < 0 ? less : more)
            .points.push_back({.x = reached + share.change(),
                               .y = static_cast<double>(plot.y.names.size()),
                               .from = reached});
        reached += share.change();
        plot.y.names << share.name;
    }
    addTotal(comparison.candidate, breakdown.total.candidate);
    plot.traces.insert(plot.traces.end(), {less, more});
}

} // namespace

bool hasWaterfall(const Line& line)
{
    return std::ranges::any_of(line.rows, isRecordedTwice);
}

Figure waterfallFigure(const FigureRequest& request)
{
    const AnalysisPtr& analysis = request.source.analysis();
    Figure figure{Plot::empty("A waterfall needs a profiler's recording on both sides.")};
    if (analysis->comparisons.empty())
        return figure;
    QStringList labels;
    for (const Comparison& comparison : analysis->comparisons)
        labels << comparison.candidate.label;
    const QString label = figure.offer(
        {.key = "side", .title = "run", .values = labels, .current = {labels.front()}}, request.choices);
    const auto index = static_cast<std::size_t>(labels.indexOf(label));
    const auto usual = chosenBreakdown(request, index, TimeBasis::AsJudged);
    const auto wall = chosenBreakdown(request, index, TimeBasis::Wall);
    if (!usual || !wall)
        return figure;
    const auto isOfKernels = [](const TimeBreakdown& one) {
        return one.whole == TimeBreakdown::Whole::Kernels;
    };
    const Control basis{"view",
                        "of",
                        Control::Form::List,
                        {"wall", "kernels"},
                        {"wall time", "kernels alone"},
                        {isOfKernels(*usual) ? "kernels" : "wall"}};
    const bool showsWall = isOfKernels(*wall) || figure.offer(basis, request.choices) == u"wall";
    const TimeBreakdown breakdown =
        showsWall ? *wall : chosenBreakdown(request, index, TimeBasis::Kernels).value_or(*wall);

    const Comparison& comparison = analysis->comparisons[index];
    Plot& plot = figure.plot;
    plot.title = label + " against " + comparison.reference.label + ": " + wholeInWords(breakdown);
    plot.slice = breakdown.row->item->parameters.toString();
    plot.sideways = true;
    plot.x = {.title = "Time", .unit = "s"};
    plot.y = {.kind = Axis::Kind::Names};
    addBars(plot, breakdown, comparison);
    const auto shareAt = [shares = breakdown.shares](const Point& point) {
        const auto row = static_cast<std::size_t>(point.y);
        return row == 0 || row > shares.size() ? std::nullopt : std::optional(shares[row - 1]);
    };
    plot.caption = [shareAt](const Trace&, const Point& point) {
        const auto share = shareAt(point);
        return share ? signedTime(share->change()) : formatValue(point.x, "s");
    };
    plot.describe = [shareAt](const Trace& trace, const Point& point) {
        const auto share = shareAt(point);
        return share ? QString("%1\n%2 → %3")
                           .arg(share->name, formatValue(share->reference, "s"),
                                formatValue(share->candidate, "s"))
                     : trace.name + '\n' + formatValue(point.x, "s");
    };
    plot.tabulate = [table = breakdownTable(breakdown, "reference", "candidate")](const Plot&) {
        return table;
    };
    return figure;
}

} // namespace benchlens
