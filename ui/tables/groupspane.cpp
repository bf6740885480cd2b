#include "ui/tables/groupspane.h"

#include "core/report/grouptables.h"
#include "ui/common/controls.h"
#include "ui/common/tableview.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace benchlens {

GroupsPane::GroupsPane() : Pane("grouptable", "Group table"), m_hint(mutedLabel()), m_view(new TableView)
{
    m_view->setObjectName("groupsTable");
    m_view->setAccessibleName("Groups");
    m_hint->setContentsMargins(6, 4, 6, 4);
    setFocusProxy(m_view);
    QVBoxLayout* layout = flushColumn(this);
    layout->addWidget(m_hint);
    layout->addWidget(m_view);
    m_view->showMenuButton();
    connect(m_view, &TableView::activated, this, [this](const QModelIndex& index) {
        emit filtersPicked(m_groups.filters[m_view->tableModel()->tableRow(index.row())]);
    });
    connect(m_view, &TableView::menuRequested, this, [this](QMenu* menu, std::size_t row) {
        menu->addAction("Show Only This &Group", this,
                        [this, filters = m_groups.filters[row]] { emit filtersPicked(filters); });
    });
    connect(m_view, &TableView::problemFound, this, &Pane::problemFound);
    connect(&m_jobs, &JobRunner::failed, this, [this](const QString& message) {
        m_hint->setText(message);
        m_hint->show();
    });
}

void GroupsPane::showAnalysis(const AnalysisPtr& analysis)
{
    const bool isGrouped = analysis && !analysis->comparisons.empty() && !analysis->settings.groupBy.empty();
    m_hint->setText("Compare runs, and choose a field under Group by.");
    m_hint->setVisible(!isGrouped);
    if (!isGrouped) {
        m_jobs.cancel();
        m_groups = {};
        return showTable();
    }
    m_jobs.start(
        [analysis](const Progress&) {
            const std::vector<GroupLine> lines = groupLines(*analysis);
            Groups groups{groupsTable(*analysis, lines), {}};
            groups.table.forPrograms = [analysis, lines](const std::vector<std::size_t>& rows) {
                std::vector<GroupLine> ordered(rows.size());
                std::ranges::transform(rows, ordered.begin(), [&](std::size_t row) { return lines[row]; });
                return groupsCsvTable(*analysis, ordered);
            };
            for (const GroupLine& line : lines) {
                Filters& filters = groups.filters.emplace_back();
                for (const Field& field : analysis->settings.groupBy)
                    filters.push_back({field, {line.key[std::ssize(filters)]}});
            }
            return groups;
        },
        [this](Groups groups) {
            m_groups = std::move(groups);
            showTable();
        });
}

void GroupsPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showTable();
    Pane::changeEvent(event);
}

void GroupsPane::showTable()
{
    m_view->setTable(m_groups.table,
                     [table = m_groups.table, colors = palette()](std::size_t row, std::size_t column) {
                         return CellStyle{.foreground = toneColor(table.cell(row, column).tone, colors)};
                     });
    const std::vector<Column>& columns = m_groups.table.columns;
    const auto lastSpeedup = std::find_if(columns.rbegin(), columns.rend(), [](const Column& column) {
        return column.key.endsWith(u"speedup");
    });
    m_view->keepInView(static_cast<int>(columns.rend() - lastSpeedup) - 1);
}

} // namespace benchlens
