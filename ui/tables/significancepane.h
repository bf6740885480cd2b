#pragma once

#include "core/report/linetable.h"
#include "ui/common/pane.h"

class QComboBox;

namespace benchlens {

class FilterBox;
class TableView;

/// Every case with its values, speedup and verdict.
class SignificancePane : public Pane {
    Q_OBJECT

public:
    SignificancePane();

    void showAnalysis(const AnalysisPtr& analysis) override;
    void showLine(int line) override;
    QJsonObject saveState() const override;
    void restoreState(const QJsonObject& state) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void showTable();
    void listVerdicts();
    void applyFilters();
    void addSourceActions(QMenu* menu, std::size_t row);

    FilterBox* m_filter;
    QComboBox* m_verdicts;
    TableView* m_view;
    std::optional<LineTable> m_table;
    int m_line = -1;
    int m_wantedVerdict = -1;
};

} // namespace benchlens
