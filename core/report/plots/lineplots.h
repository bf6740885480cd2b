#pragma once

#include "core/explain/groups.h"
#include "core/report/plots/plot.h"
#include "core/report/plots/plotsource.h"

/// What the plots of an analysis' lines have in common.
namespace benchlens {

/// The row that compares a side with the reference, when it has a speedup that can be drawn.
const Row* speedupRow(const Line& line, int side);
bool hasSpeedup(const Line& line);
/// The side's estimate, when it has one that can be drawn.
const Measured* drawableValue(const Analysis& analysis, const Line& line, int side);

/// A case's name with its suite, unless it already says which that is.
QString qualifiedName(const Case& item, const QString& label);
/// A name for each of the lines, with the suite where there are several.
QStringList lineNames(const Analysis& analysis, const std::vector<int>& lines);
/// "rocm3.8, rocm3.9 against rocm3.6".
QString sidesTitle(const Analysis& analysis);

/// An axis for the values of a metric.
Axis metricAxis(const Metric& metric);
Axis numericAxis(const Dimension& dimension, const std::vector<int>& lines);
Axis speedupAxis(const Analysis& analysis);
/// Whether these values are positive and so far apart that only a logarithmic axis shows them all.
/// A share of them may be `spared` from being positive.
bool spansDecades(const std::vector<Trace>& traces, double Point::*value, double factor, double spared = 0);
/// Swaps x and y, so that names become rows.
void turnSideways(Plot& plot);
/// Gives the points of each verdict a trace of their own, in its colour.
std::vector<Trace> splitByVerdict(const Trace& trace, const Analysis* analysis = nullptr);
/// "▲ improved   ▼ regressed", for the verdicts that the plot has.
QString verdictKey(const Plot& plot, const Analysis& analysis);

/// Gives the plot tooltips, and a table with each point's estimate and speedup.
void describeLines(Plot& plot, const AnalysisPtr& analysis);

/// For a tooltip: the group's mean, interval and counts on each side.
QString describeGroup(const Analysis& analysis, const QString& name, const GroupLine& line);
Point groupCell(const Group& group, double x, double y, int side);

/// A plot that says why there are no speedups to draw.
Plot withoutSpeedups(const Analysis& analysis);

} // namespace benchlens
