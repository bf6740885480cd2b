#include "ui/tables/significancepane.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/wording.h"
#include "ui/common/controls.h"
#include "ui/common/sourceviewer.h"
#include "ui/common/tableview.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFileInfo>
#include <QJsonArray>
#include <QMenu>

#include <cmath>

namespace benchlens {

namespace {

/// A speedup's bar grows from the middle of its cell, and fills its half at 4×.
double barEnd(double speedup)
{
    constexpr double fullAt = 4;
    return 0.5 + 0.5 * std::log(speedup) / std::log(fullAt);
}

QString evidence(const Row& row)
{
    QStringList lines = {row.method, wordedInLine(row.notes)};
    if (std::isfinite(row.detectable))
        lines << "The smallest change that these data could confirm is about " +
                     formatNumber(100 * row.detectable, 2) + "%.";
    lines.removeAll(QString());
    return lines.join('\n');
}

CellStyle cellStyle(const LineTable& table, const QPalette& palette, std::size_t row, std::size_t column)
{
    const auto [field, side] = table.place(column);
    const Row* compared = table.comparedRow(row, column);
    CellStyle style;
    if (field == Fact::CandidateCenter) {
        const Measured* measured = table.analysis().measured(table.line(row), side);
        if (measured && measured->warmup > 0)
            style.toolTip = "Warm-up samples dropped: " + QString::number(measured->warmup);
    } else if (compared && (field == Fact::Speedup || field == Fact::Verdict)) {
        style.foreground = style.barColor = verdictColor(compared->verdict, palette);
        style.toolTip = evidence(*compared);
        if (field == Fact::Speedup) {
            style.bold = compared->verdict < Verdict::Inconclusive;
            style.barFrom = 0.5;
            style.barTo = barEnd(compared->speedup);
        }
    } else if (field != Fact::Case) {
        style.foreground = palette.color(QPalette::PlaceholderText);
    }
    return style;
}

} // namespace

SignificancePane::SignificancePane() : Pane("significance", "Significance"), m_view(new TableView)
{
    m_view->setObjectName("significanceTable");
    m_view->setAccessibleName("Significance table");
    m_view->setHiddenColumns(LineTable::detailColumns());
    setFocusProxy(m_view);
    flushColumn(this)->addWidget(m_view);
    m_view->showMenuButton();

    connect(m_view, &TableView::rowSelected, this, [this](std::size_t row) {
        m_line = m_table->lineIndex(row);
        emit lineSelected(m_line);
    });
    connect(m_view, &TableView::activated, this, [this](const QModelIndex& index) {
        const Case& item = *m_table->line(m_view->tableModel()->tableRow(index.row())).item;
        showSource(this, item.file, item.line);
    });
    connect(m_view, &TableView::menuRequested, this, &SignificancePane::addSourceActions);
    connect(m_view, &TableView::problemFound, this, &Pane::problemFound);
}

void SignificancePane::showAnalysis(const AnalysisPtr& analysis)
{
    m_table = analysis ? std::optional(LineTable(analysis)) : std::nullopt;
    m_line = -1;

    showTable();
}

void SignificancePane::showLine(int line)
{
    m_line = line;
    m_view->showRows(m_table && line >= 0 ? std::vector{m_table->rowOfLine(line)}
                                          : std::vector<std::size_t>());
}

QJsonObject SignificancePane::saveState() const
{
    return {{"hidden_columns", QJsonArray::fromStringList(m_view->hiddenColumns())}};
}

void SignificancePane::restoreState(const QJsonObject& state)
{
    m_view->setHiddenColumns(state["hidden_columns"].toVariant().toStringList());
}

void SignificancePane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showTable();
    Pane::changeEvent(event);
}

void SignificancePane::showTable()
{
    if (!m_table) {
        m_view->setTable({});
        return;
    }
    m_view->setTable(
        m_table->table(),
        [table = *m_table, colors = palette()](std::size_t row, std::size_t column) {
            return cellStyle(table, colors, row, column);
        },
        [table = *m_table](std::size_t row, std::size_t column) { return table.number(row, column); });
    // Beside several runs, each speedup carries its verdict's symbol.
    const Fact deciding = m_table->analysis().comparisons.size() > 1 ? Fact::Speedup : Fact::Verdict;
    int last = m_view->tableModel()->columnCount() - 1;
    while (last >= 0 && m_table->place(last).fact != deciding)
        --last;
    m_view->keepInView(last);
    showLine(m_line);
}

void SignificancePane::addSourceActions(QMenu* menu, std::size_t row)
{
    const Analysis& analysis = m_table->analysis();
    for (int side = 0; side < analysis.sideCount(); ++side) {
        const Measured* measured = analysis.measured(m_table->line(row), side);
        if (!measured)
            continue;
        const Case& item = *measured->observations.front().item;
        menu->addAction(withoutMnemonic("Show Source in " + oneLine(analysis.side(side).label)), this,
                        [this, file = item.file, line = item.line] { showSource(this, file, line); });
    }
}

} // namespace benchlens
