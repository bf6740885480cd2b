#pragma once

#include "core/report/linetable.h"
#include "ui/common/pane.h"

namespace benchlens {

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

    void addSourceActions(QMenu* menu, std::size_t row);

    TableView* m_view;
    std::optional<LineTable> m_table;
    int m_line = -1;
};

} // namespace benchlens
