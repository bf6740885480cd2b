#pragma once

#include "ui/common/pane.h"

class QLabel;
class QMenu;

namespace benchlens {

class CatalogueStore;
class TableView;

/// The GPU and host of each side, differences first.
class SpecsPane : public Pane {
    Q_OBJECT

public:
    explicit SpecsPane(CatalogueStore* store);

    void showAnalysis(const AnalysisPtr& analysis) override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void shareWidth();
    void fillAddMenu(QMenu* menu);

    CatalogueStore* m_store;
    QLabel* m_summary;
    TableView* m_view;
    AnalysisPtr m_analysis;
};

} // namespace benchlens
