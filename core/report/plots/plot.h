#pragma once

#include "core/judge/comparison.h"
#include "core/report/table.h"

namespace benchlens {

struct Axis {
    enum class Kind {
        Value,   ///< A quantity in `unit`.
        Count,   ///< A plain number, ticked in powers of ten: 10k.
        Binary,  ///< A size, ticked in powers of two: 4Ki.
        Speedup, ///< A ratio: 2×.
        Names ///< `names[i]` lies at i. Down the left side they are rows, which start at the top and scroll.
    };

    Kind kind = Kind::Value;
    QString title;
    QString unit; ///< The base unit.
    bool log = false;
    QStringList names;

    bool isNames() const { return kind == Kind::Names; }
    /// Where a value lies on an evenly spaced scale. Not finite for one that this axis cannot show.
    double position(double value) const;
    double valueAt(double position) const;
};

/// In base units.
struct Point {
    double x = missing;
    double y = missing;
    double low = missing; ///< Its interval: along y, or along x in a sideways plot.
    double high = missing;
    double shade = missing;         ///< The speedup that colours a cell.
    std::optional<Verdict> verdict; ///< Gives its marker a shape.
    int line = -1;                  ///< The line that a click selects, if any.
    int side = 0;
    bool emphasised = false;
    double from = missing; ///< Where its bar starts, if not at the baseline.
};

/// What decides a colour. The theme gives the colour itself.
struct Ink {
    enum class Role { Side, Verdict, Neutral };

    Role role = Role::Neutral;
    int index = 0;

    static Ink ofSide(int color) { return {Role::Side, color}; }
    static Ink ofVerdict(Verdict verdict) { return {Role::Verdict, static_cast<int>(verdict)}; }
};

/// Points that are drawn alike.
struct Trace {
    enum Mark { Curve = 1, Markers = 2, Band = 4, ErrorBars = 8, Bars = 16, Cells = 32, Faint = 64 };

    QString name; ///< Traces that share one share a legend entry. Empty for none.
    Ink ink;
    int marks = Markers;
    int variant = 0; ///< Tells traces of one ink apart, by dash, marker and tint.
    int lane = -1;   ///< Traces in different lanes stand side by side at each name.
    int panel = 0;
    bool isData = true; ///< False for outlines and fitted curves, which have no tooltips.
    std::vector<Point> points;

    bool has(int mark) const { return (marks & mark) != 0; }
};

/// A labelled line across the plot.
struct Guide {
    Qt::Orientation direction = Qt::Horizontal;
    double value = 0;
    QString label;
    QString control; ///< The key of the text control that dragging it sets; empty if it cannot be dragged.
};

/// A chart as plain values. It says what to draw, and leaves sizes, fonts and colours to whoever draws it.
struct Plot {
    QString title;
    QString slice; ///< The part of the analysis that is shown; empty when all of it is.
    QStringList notes;
    QString emptyReason; ///< Shown in place of a chart without points.
    Axis x;
    Axis y;
    bool sideways = false; ///< Intervals and bars run along x.
    double baseline = 0;   ///< Where bars start.
    QStringList panels;    ///< The titles of small multiples, which share their axes; empty for one chart.
    std::vector<Trace> traces;
    std::vector<Guide> guides;

    /// Text is made when it is asked for, since a plot can hold a million points.
    using PointText = std::function<QString(const Trace&, const Point&)>;
    PointText describe; ///< For a tooltip.
    PointText caption;  ///< Written beside a point or inside a cell. May be null.
    /// The plotted values. The table refers to the plot.
    std::function<Table(const Plot&)> tabulate;

    static Plot empty(const QString& reason) { return {.emptyReason = reason}; }
    bool isEmpty() const;
    /// The first point that stands for the line, or null.
    const Point* find(int line) const;
    QByteArray csv() const;
};

/// The columns of a table of plotted values: those of text, then those of numbers.
std::vector<Column> plotColumns(const QStringList& texts, const QStringList& numbers);

using PlotPtr = std::shared_ptr<const Plot>;

} // namespace benchlens
