#pragma once

#include "core/report/plots/plot.h"
#include "core/report/plots/plotsource.h"

#include <QMap>

namespace benchlens {

/// What the user has chosen, by the key of a control. A choice that does not apply to the data is ignored.
using PlotChoices = QMap<QString, QStringList>;

/// The key of the control that slices by a dimension. No values stand for all of them.
QString sliceKey(const QString& dimension);

/// One thing that can be chosen about a plot.
struct Control {
    /// A text can be anything; its `values` hold only an example.
    enum class Form { List, Slider, Checks, Menu, Text };

    QString key;
    QString title;
    Form form = Form::List;
    QStringList values;
    QStringList titles; ///< The values for people; empty when they read well as they are.
    QStringList current;
    bool offersAll = false;
    bool onlyFilters = false; ///< The window leaves that to the filter of the whole analysis.

    QString titleAt(qsizetype index) const;
};

struct FigureRequest {
    const PlotSource& source;
    PlotChoices choices;
    int line = -1;           ///< The selected line. Slices that were not chosen follow it.
    bool everything = false; ///< For a table of values: slice only where that was chosen.

    const Analysis& analysis() const { return *source.analysis(); }
};

/// A plot with its controls. The panes and the `plot` command both offer these and nothing else.
struct Figure {
    Plot plot;
    std::vector<Control> controls;

    /// Adds the control, whose `current` holds its default, and returns the value in force.
    QString offer(Control control, const PlotChoices& choices);
    /// Offers linear or logarithmic for an axis that is not of names. Its `log` is the default.
    void offerScale(Axis& axis, const QString& key, const PlotChoices& choices);
    /// Fails, naming what there is to choose from, when a choice is not in force.
    Result<void> check(const PlotChoices& choices) const;
};

/// Records a choice, and forgets those that it overrules.
void choose(PlotChoices& choices, const QString& key, const QStringList& values);
/// Moves the chosen slices so that they hold the line.
void reveal(PlotChoices& choices, const PlotSource& source, int line);

} // namespace benchlens
