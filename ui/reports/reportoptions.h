#pragma once

#include "core/report/plots/figure.h"
#include "ui/charts/plotpicture.h"

namespace benchlens {

/// A chart as the user has set it in the window.
struct SetChart {
    QString id; ///< Of its pane.
    PlotChoices choices;
    ViewState state;
    PlotPtr plot; ///< Only of a pane that is in view.
};

struct ReportOptions {
    QString title; ///< Empty for one made of the sides' names.
    QString memo;
    std::optional<QStringList> sections; ///< Absent for the format's usual ones.
    std::vector<Table> moreTables;
    std::vector<SetChart> charts;
};

/// Those that can be left out. What was compared, the answer and the regressions always come first.
const std::vector<Choice>& reportSections();
/// Paper is for reading through, so it leaves out the longest.
QStringList usualSections(bool onPaper);
/// "charts,specs", "all" or "none".
Result<QStringList> parseSections(const QString& text);

} // namespace benchlens
