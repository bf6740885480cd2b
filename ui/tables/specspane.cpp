#include "ui/tables/specspane.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/shortnames.h"
#include "ui/common/controls.h"
#include "ui/common/tableview.h"
#include "ui/common/theme.h"
#include "ui/tree/runactions.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>

namespace benchlens {

namespace {

bool differs(const Table& table, std::size_t row)
{
    return table.cell(row, 0).tone == Tone::Differs;
}

QString summaryOf(const Table& table, const Analysis& analysis)
{
    qint64 differences = 0;
    for (std::size_t row = 0; row < table.rowCount; ++row)
        differences += differs(table, row) ? 1 : 0;
    if (analysis.reference.specs().isEmpty())
        return "No specs were recorded";
    if (analysis.sideCount() == 1)
        return {};
    return differences == 0 ? "No recorded difference" : counted(differences, "difference");
}

} // namespace

SpecsPane::SpecsPane(CatalogueStore* store)
    : Pane("specs", "Machine specs"), m_store(store), m_summary(mutedLabel()), m_view(new TableView)
{
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_view->setObjectName("specsTable");
    m_view->setAccessibleName("Machine specs");
    m_view->setTextElideMode(Qt::ElideRight);
    setFocusProxy(m_view);
    QToolButton* add = flatButton("addSpecs", "Add", "Attach a capture of specs, or enter peak figures.");
    attachMenu(add, [this](QMenu* menu) { fillAddMenu(menu); });

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(6, 3, 2, 3);
    controls->addWidget(m_summary, 1);
    controls->addWidget(add);
    controls->addWidget(m_view->createMenuButton());
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(controls);
    layout->addWidget(m_view);
    connect(m_view, &TableView::problemFound, this, &Pane::problemFound);
}

void SpecsPane::showAnalysis(const AnalysisPtr& analysis)
{
    m_analysis = analysis;
    const Table table = analysis ? specsTable(*analysis) : Table();
    m_summary->setText(analysis ? summaryOf(table, *analysis) : QString());
    const QColor highlight = isDark(palette()) ? QColor(0x4a, 0x3d, 0x1c) : QColor(0xff, 0xf3, 0xd1);
    m_view->setTable(table, [table, highlight, muted = palette().color(QPalette::PlaceholderText)](
                                std::size_t row, std::size_t column) {
        return CellStyle{.foreground = column + 1 == table.columns.size() ? muted : QColor(),
                         .background = differs(table, row) ? highlight : QColor(),
                         .bold = column == 0 && differs(table, row)};
    });
    m_view->shortenAcross(1, analysis ? analysis->sideCount() : 0);
    shareWidth();
}

void SpecsPane::resizeEvent(QResizeEvent* event)
{
    Pane::resizeEvent(event);
    shareWidth();
}

/// The sides matter more than whole values, which the tooltips have, so they all stay in view if they can.
void SpecsPane::shareWidth()
{
    if (!m_analysis)
        return;
    const int character = fontMetrics().averageCharWidth();
    const int room = width() - m_view->columnWidth(0) - m_view->verticalScrollBar()->sizeHint().width();
    const int each = std::clamp(room / m_analysis->sideCount(), 9 * character, 45 * character);
    QStringList labels;
    for (int side = 0; side < m_analysis->sideCount(); ++side) {
        m_view->setColumnWidth(side + 1, each);
        labels << oneLine(m_analysis->side(side).label);
    }
    m_view->tableModel()->setHeadings(1, shortenedApart(labels, [&](const QString& label) {
                                          return fontMetrics().elidedText(label, Qt::ElideMiddle,
                                                                          each - 2 * character);
                                      }));
}

void SpecsPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showAnalysis(AnalysisPtr(m_analysis));
    Pane::changeEvent(event);
}

void SpecsPane::fillAddMenu(QMenu* menu)
{
    for (int index = 0; m_analysis && index < m_analysis->sideCount(); ++index) {
        const Selection& side = m_analysis->side(index);
        const QString name = withoutMnemonic(oneLine(side.label));
        const QStringList runIds = side.runValues(fields::run);
        menu->addAction("Attach Specs to " + name + "…", this,
                        [this, runIds] { attachSpecs(this, m_store, runIds); });
        menu->addAction("Enter Peaks of " + name + "…", this,
                        [this, runIds, known = side.specs()] { enterPeaks(this, m_store, runIds, known); });
    }
}

} // namespace benchlens
