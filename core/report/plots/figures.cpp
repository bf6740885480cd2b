#include "core/report/plots/figures.h"

namespace benchlens {

const std::vector<FigureKind>& figureKinds()
{
    static const std::vector<FigureKind> kinds = {
        {"performance", "Performance", performanceFigure},
        {"speedup", "Speedup", speedupFigure},
        {"distribution", "Distribution", distributionFigure, true},
        {"heatmap", "Heat map", heatmapFigure},
        {"overview", "Suites", overviewFigure},
        {"ranking", "Largest changes", rankingFigure},
        {"scaling", "Scaling", scalingFigure},
        {"roofline", "Roofline", rooflineFigure},
    };
    return kinds;
}

} // namespace benchlens
