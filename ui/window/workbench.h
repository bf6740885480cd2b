#pragma once

#include "ui/page/analysispage.h"
#include "ui/state/colorbook.h"

class QSplitter;
class QTabBar;

namespace benchlens {

/// The analyses as tabs, one or two in view. There is always at least one.
class Workbench : public QWidget {
    Q_OBJECT

public:
    explicit Workbench(CatalogueStore* store, QWidget* parent = nullptr);
    ~Workbench() override;

    AnalysisPage* currentPage() const { return m_current; }
    const std::vector<AnalysisPage*>& pages() const { return m_pages; }

    /// Null if there is none.
    AnalysisPage* pageWithId(const QString& id) const;
    /// At this place; else last.
    AnalysisPage* addPage(const PageState& state = {}, int index = -1);
    void setCurrent(AnalysisPage* page);
    void duplicatePage();
    /// For what the user does, which can be undone.
    void closePage(AnalysisPage* page);
    void removePage(AnalysisPage* page);
    void renamePage(AnalysisPage* page);
    void writeNote(AnalysisPage* page);
    /// Moves through the tabs, wrapping around.
    void stepPage(int step);
    /// Shows another tab beside the current one; a duplicate, when there is no other.
    void setSideBySide(bool on);
    bool isSideBySide() const { return m_second != nullptr; }

    void saveTo(Workspace& workspace) const;
    void restoreFrom(const Workspace& workspace);

signals:
    /// Another page is current, or the current one's request or analysis changed.
    void currentChanged();
    void picked(benchlens::AnalysisPage* page, const benchlens::Request& before);
    void reworded(benchlens::AnalysisPage* page, const QString& earlierName, const QString& earlierMemo);
    void closed(const benchlens::PageState& state, int index);
    void readingRequested();
    void settlingRequested();
    void suiteSelected(const QString& suite);
    void problemFound(const benchlens::Diagnostic& problem);

private:
    AnalysisPage* createPage(const PageState& state, int index = -1);
    int indexOf(const AnalysisPage* page) const;

    void updateTab(AnalysisPage* page);
    void closePagesOfRemovedProjects(const CatalogueChange& change);
    void reopenPagesOfRestoredProjects();
    void showTabMenu(QPoint at);
    void reword(AnalysisPage* page, const QString& name, const QString& memo);

    CatalogueStore* m_store;
    ColorBook m_colors;
    QTabBar* m_tabs;
    QSplitter* m_splitter;
    std::vector<AnalysisPage*> m_pages;
    std::vector<PageState> m_orphans; ///< Closed with their projects.
    AnalysisPage* m_current = nullptr;
    AnalysisPage* m_second = nullptr;
};

} // namespace benchlens
