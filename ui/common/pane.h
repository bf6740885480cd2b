#pragma once

#include "core/judge/analysis.h"

#include <QJsonObject>
#include <QWidget>

namespace benchlens {

/// One view of an analysis. Its object name is a stable id, and its window title names its dock.
/// The analysis page links its panes through these functions and signals, and calls only those that can be
/// seen.
class Pane : public QWidget {
    Q_OBJECT

public:
    Pane(const QString& id, const QString& title);

    /// Null when there is nothing to show.
    virtual void showAnalysis(const AnalysisPtr& analysis) = 0;
    /// Marks a line of the analysis, or none for -1. Must not emit `lineSelected`.
    virtual void showLine(int /*line*/) {}
    /// Marks profiled layers by name. Must not emit `layersSelected`.
    virtual void showLayers(const QStringList& /*names*/) {}

    /// The user's note on the analysis, for exports.
    virtual void showMemo(const QString& /*memo*/) {}

    /// By default, that of its table.
    virtual QList<QAction*> exportActions() const;

    /// The user's choices, for the workspace.
    virtual QJsonObject saveState() const { return {}; }
    virtual void restoreState(const QJsonObject& /*state*/) {}

signals:
    void lineSelected(int line);
    void layersSelected(const QStringList& names);
    /// Asks the page to show only these cases.
    void filtersPicked(const benchlens::Filters& filters);
    /// Asks the page to pair these layers or kernels, in place of those paired by hand so far.
    void partsPaired(const std::vector<benchlens::Rename>& pairs);
    /// Asks the page to show another comparison.
    void comparisonRequested(const benchlens::Side& reference, const benchlens::Side& candidate);
    /// Asks for a note on the step before this run to be stored.
    void stepMemoWritten(const QString& runId, const QString& memo);
    /// For the problems list.
    void problemFound(const benchlens::Diagnostic& problem);
};

} // namespace benchlens
