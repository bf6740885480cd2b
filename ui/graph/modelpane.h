#pragma once

#include "ui/graph/sessionpane.h"

class QComboBox;
class QSplitter;
class QTextBrowser;

namespace benchlens {

class TableView;

/// What the analysers found, beside the model's tables. A row selects its node in the graph.
class ModelPane : public SessionPane {
    Q_OBJECT

public:
    explicit ModelPane(std::shared_ptr<ModelSession> shared);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void takeStudy();
    void showSummary();
    void showTable();

    QSplitter* m_splitter;
    QTextBrowser* m_summary;
    QComboBox* m_choice;
    TableView* m_table;
};

} // namespace benchlens
