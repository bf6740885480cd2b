#pragma once

#include "core/explain/groups.h"
#include "core/report/table.h"
#include "ui/common/jobrunner.h"
#include "ui/common/pane.h"

class QLabel;

namespace benchlens {

class TableView;

/// A row for each group, with its mean, counts and verdict.
class GroupsPane : public Pane {
    Q_OBJECT

public:
    GroupsPane();

    void showAnalysis(const AnalysisPtr& analysis) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Groups {
        Table table;
        std::vector<Filters> filters; ///< For each row.
    };

    void showTable();

    QLabel* m_hint;
    TableView* m_view;
    Groups m_groups;
    JobRunner m_jobs{this};
};

} // namespace benchlens
