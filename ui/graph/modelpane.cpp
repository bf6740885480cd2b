#include "ui/graph/modelpane.h"

#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/common/tableview.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QMenu>
#include <QSplitter>
#include <QTextBrowser>
#include <QToolButton>

namespace benchlens {

ModelPane::ModelPane(std::shared_ptr<ModelSession> shared)
    : SessionPane("model", "Model", std::move(shared)), m_splitter(new QSplitter),
      m_summary(new QTextBrowser), m_choice(new QComboBox), m_table(new TableView)
{
    m_summary->setAccessibleName("Model analysis");
    m_summary->setFrameShape(QFrame::NoFrame);
    m_summary->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    m_summary->document()->setDocumentMargin(10);
    m_choice->setAccessibleName("Table");
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(12);
    m_choice->setMaximumWidth(320);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 3, 4, 3);
    bar->setSpacing(4);
    bar->addWidget(menuButton("modelMenu", "Model", "Open, attach or compare a model",
                              [this](QMenu* menu) { session().fillMenu(menu); }));
    bar->addStretch();
    bar->addWidget(m_choice, 1);
    m_splitter->addWidget(m_summary);
    m_splitter->addWidget(m_table);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setSizes({2400, 2600});
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(bar);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(new ProgressStrip(session().jobs(), "Reading the model"));

    connect(&session(), &ModelSession::changed, this, &ModelPane::takeStudy);
    connect(m_choice, &QComboBox::activated, this, &ModelPane::showTable);
    connect(m_table, &TableView::problemFound, this, &Pane::problemFound);
    connect(m_table, &TableView::rowSelected, this, [this](std::size_t row) {
        const std::vector<int>& nodes = session().tables()[m_choice->currentIndex()].nodes;
        if (row < nodes.size() && nodes[row] != graph::none)
            emit session().nodeRequested(nodes[row]);
    });
    takeStudy();
}

void ModelPane::changeEvent(QEvent* event)
{
    SessionPane::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        showSummary();
}

void ModelPane::resizeEvent(QResizeEvent* /*event*/)
{
    m_splitter->setOrientation(width() < height() ? Qt::Vertical : Qt::Horizontal);
}

void ModelPane::takeStudy()
{
    m_choice->clear();
    for (const ModelTable& each : session().tables())
        m_choice->addItem(each.table.title);
    m_choice->setVisible(!session().tables().empty());
    m_table->setVisible(!session().tables().empty());
    showSummary();
    showTable();
}

void ModelPane::showSummary()
{
    const QString muted = "style='color:" + palette().color(QPalette::PlaceholderText).name() + "'";
    const ModelStudyPtr& study = session().study();
    if (!study) {
        m_summary->setHtml("<p align=center " + muted + '>' + session().message().toHtmlEscaped() + "</p>");
        return;
    }
    const Table summary = modelSummary(*study);
    QString html = "<h3 style='margin-bottom:4px'>" + summary.columns.back().title.toHtmlEscaped() + "</h3>";
    for (std::size_t row = 0; row < summary.rowCount; ++row)
        html += "<div style='margin-bottom:2px'><span " + muted + '>' +
                summary.cell(row, 0).text.toHtmlEscaped() + "</span>&nbsp; " +
                summary.cell(row, 1).text.toHtmlEscaped() + "</div>";
    if (!study->findings.hints.isEmpty())
        html += "<p style='margin-bottom:2px'><b>Hints</b></p>";
    for (const QString& hint : study->findings.hints)
        html += "<div style='margin-bottom:6px'>" + hint.toHtmlEscaped() + "</div>";
    m_summary->setHtml(html);
}

void ModelPane::showTable()
{
    m_table->setTable(session().tables().empty() ? Table()
                                                 : session().tables()[m_choice->currentIndex()].table);
}

} // namespace benchlens
