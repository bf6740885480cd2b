#pragma once

#include "core/judge/analysis.h"
#include "ui/state/cataloguestore.h"
#include "ui/state/workspace.h"

#include <QWidget>

namespace benchlens {

class AnswerPanel;
class ColorBook;
class FilterBar;
class MetricBox;
class NotesBar;
class PaneDocks;

class SidesBar;
class StatisticsButton;
struct PageOutcome;

/// One tab: a request, and the linked panes that show its analysis.
class AnalysisPage : public QWidget {
    Q_OBJECT

public:
    AnalysisPage(CatalogueStore* store, ColorBook* colors, QWidget* parent = nullptr);

    const Request& request() const { return m_request; }
    /// For what the user does, which can be undone.
    void setRequest(Request request);
    void showRequest(Request request);
    const QString& id() const { return m_id; }
    const QString& name() const { return m_name; }
    const QString& memo() const { return m_memo; }
    void setWords(const QString& name, const QString& memo);
    /// Null while the request is empty or impossible.
    const AnalysisPtr& analysis() const { return m_analysis; }
    bool isBusy() const { return m_jobs.isBusy(); }
    QString title() const;
    PaneDocks* docks() const { return m_docks; }
    /// The arguments that a command needs to reach this catalogue.
    QStringList catalogueArguments() const;

    void swapSides();
    void compareAlong();
    void editRenames();
    void focusFilter();

    PageState state() const;
    void restore(const PageState& state);

signals:
    void requestChanged();
    void picked(const benchlens::Request& before);
    void analysisShown();
    void readingRequested();
    void settlingRequested();
    void suiteSelected(const QString& suite);
    void problemFound(const benchlens::Diagnostic& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QString ownTitle() const;
    void layOut();
    void connectHeader();
    void setSettings(const Settings& settings);
    void follow(const CatalogueChange& change);
    void findProjects();
    /// A page that cannot be seen waits until it is.
    void recompute();
    void showOutcome(const PageOutcome& outcome);

    CatalogueStore* m_store;
    ColorBook* m_colors;
    SidesBar* m_sides;
    MetricBox* m_metric;
    StatisticsButton* m_statistics;
    AnswerPanel* m_answer;
    NotesBar* m_notes;
    FilterBar* m_filter;
    PaneDocks* m_docks = nullptr;
    Request m_request;
    AnalysisPtr m_analysis;
    AnalysisPtr m_named; ///< The last that succeeded, by whose labels the sides still go.
    QString m_id;
    QString m_name;
    QString m_memo;
    QString m_lastTitle; ///< Of a restored tab, until it is shown.
    std::vector<QStringList> m_anchors;
    bool m_stale = true;
    /// While a restored request has yet to find its runs: whether its sides name their projects.
    std::optional<bool> m_restored;
    JobRunner m_jobs{this};
};

} // namespace benchlens
