#include "core/report/plots/figures.h"

#include "core/explain/tradeoff.h"
#include "core/model/derivedfields.h"
#include "core/report/plots/lineplots.h"

namespace benchlens {
namespace {

bool hasSamples(const Analysis& analysis)
{
    return std::ranges::any_of(analysis.lines, [](const Line& line) {
        return line.reference &&
               std::ranges::any_of(line.reference->observations, [&](const Observation& one) {
                   return one.series && !one.series->samples.empty() && line.reference->n > 1;
               });
    });
}

bool hasSeveralSpeedups(const Analysis& analysis)
{
    return !analysis.comparisons.empty() && analysis.lines.size() > 1;
}

bool hasSeveralCandidates(const Analysis& analysis)
{
    return analysis.comparisons.size() > 1;
}

bool hasSuitesOfCases(const Analysis& analysis)
{
    QSet<QStringView> suites;
    for (const Line& line : analysis.lines)
        suites << line.item->suite;
    return hasSeveralSpeedups(analysis) && suites.size() > 1 &&
           std::cmp_less(suites.size(), analysis.lines.size());
}

bool hasSweep(const Analysis& analysis)
{
    constexpr qsizetype fewestSizes = 3;
    QHash<QStringView, QSet<QStringView>> sizes;
    return std::ranges::any_of(analysis.lines, [&](const Line& line) {
        for (const Parameter parameter : line.item->parameters) {
            if (!std::isnan(elementsOf(parameter.value)) &&
                (sizes[parameter.key] << parameter.value).size() >= fewestSizes)
                return true;
        }
        return false;
    });
}

bool hasWork(const Analysis& analysis)
{
    return std::ranges::any_of(analysis.lines, hasRoofline);
}

bool hasRecordings(const Analysis& analysis)
{
    return std::ranges::any_of(analysis.lines, hasWaterfall);
}

bool hasGroups(const Analysis& analysis)
{
    return !analysis.settings.groupBy.empty() && !analysis.comparisons.empty();
}

bool hasTradeoff(const Analysis& analysis)
{
    return usualTradeoff(analysis).has_value();
}

} // namespace

const std::vector<FigureKind>& figureKinds()
{
    static const std::vector<FigureKind> kinds = {
        {"performance", "Performance", performanceFigure},
        {"speedup", "Speedup", speedupFigure},
        {"distribution", "Distribution", distributionFigure, hasSamples, true},
        {"heatmap", "Heat map", heatmapFigure, hasSeveralCandidates},
        {"overview", "Suites", overviewFigure, hasSuitesOfCases},
        {"ranking", "Largest changes", rankingFigure, hasSeveralSpeedups},
        {"scaling", "Scaling", scalingFigure, hasSweep},
        {"roofline", "Roofline", rooflineFigure, hasWork},
        {"groups", "Groups", groupsFigure, hasGroups},
        {"tradeoff", "Trade-off", tradeoffFigure, hasTradeoff},
        {"waterfall", "Waterfall", waterfallFigure, hasRecordings, true},
    };
    return kinds;
}

Figure FigureKind::draw(const FigureRequest& request) const
{
    Figure figure = build(request);
    if (const Filters& where = request.analysis().settings.where; !where.empty())
        figure.plot.title += ", where " + toString(where);
    for (const Selection* side : request.analysis().sides()) {
        if (const QStringList memos = side->memos(); !memos.isEmpty())
            figure.plot.notes << "✎ " + side->label + ": " + oneLine(memos.join("; "));
    }
    return figure;
}

} // namespace benchlens
