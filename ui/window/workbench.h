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

    AnalysisPage* addPage(const PageState& state = {});
    void setCurrent(AnalysisPage* page);
    void duplicatePage();
    void closePage(AnalysisPage* page);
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
    void readingRequested();
    void settlingRequested();
    void suiteSelected(const QString& suite);
    void problemFound(const benchlens::Diagnostic& problem);

private:
    AnalysisPage* createPage(const PageState& state);
    int indexOf(const AnalysisPage* page) const;

    void updateTab(AnalysisPage* page);
    void closePagesOfRemovedProjects(const CatalogueChange& change);

    CatalogueStore* m_store;
    ColorBook m_colors;
    QTabBar* m_tabs;
    QSplitter* m_splitter;
    std::vector<AnalysisPage*> m_pages;
    AnalysisPage* m_current = nullptr;
    AnalysisPage* m_second = nullptr;
};

} // namespace benchlens
