#pragma once

#include "core/report/plots/figure.h"

namespace benchlens {

/// Each side's values with their intervals, along a parameter or case by case.
Figure performanceFigure(const FigureRequest& request);
/// Each candidate's speedups around 1×, marked by verdict.
Figure speedupFigure(const FigureRequest& request);
/// The samples of the selected line, or of the first that has values.
Figure distributionFigure(const FigureRequest& request);
/// Cases or suites by sides, coloured by speedup, with the best side of each row marked.
Figure heatmapFigure(const FigureRequest& request);
/// Each suite's geometric mean among the speedups of its cases.
Figure overviewFigure(const FigureRequest& request);
/// The largest changes first.
Figure rankingFigure(const FigureRequest& request);
/// A fit of time to size for each side, and the sizes at which one overtakes another.
Figure scalingFigure(const FigureRequest& request);
/// FLOP/s against FLOP per byte, under each machine's ceiling.
Figure rooflineFigure(const FigureRequest& request);

/// The settings' groups: their means, a grid of two fields, or each group's speedups in a panel of its own.
Figure groupsFigure(const FigureRequest& request);
/// One metric against another, with each side's frontier.
Figure tradeoffFigure(const FigureRequest& request);

/// From the reference's wall time to a candidate's, by what the time was spent on.
Figure waterfallFigure(const FigureRequest& request);

bool hasRoofline(const Line& line);
bool hasWaterfall(const Line& line);

/// A kind of plot that needs nothing but an analysis.
struct FigureKind {
    QString id; ///< Of its pane, and for `plot --kind`.
    QString title;
    Figure (*build)(const FigureRequest&) = nullptr;
    /// Whether the analysis has what it takes to fill it. Null for the main ones.
    bool (*suits)(const Analysis&) = nullptr;
    bool showsOneLine = false;

    /// With the notes that the user wrote on its runs.
    Figure draw(const FigureRequest& request) const;
};

const std::vector<FigureKind>& figureKinds();

} // namespace benchlens
