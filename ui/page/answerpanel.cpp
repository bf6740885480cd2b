#include "ui/page/answerpanel.h"

#include "core/model/units.h"
#include "ui/common/controls.h"
#include "ui/page/findingslist.h"
#include "ui/page/resultcard.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>

namespace benchlens {

AnswerPanel::AnswerPanel() : m_results(new QScrollArea), m_findings(new FindingsList)
{
    setObjectName("summary");
    setAccessibleName("Summary");
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFixedHeight(5 * fontMetrics().lineSpacing() + 12);
    m_results->setFrameShape(NoFrame);
    m_results->setBackgroundRole(QPalette::Base);
    m_results->setWidgetResizable(true);
    m_results->setMinimumWidth(1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 1);
    layout->addWidget(m_results, 1000);
    layout->addWidget(m_findings, 1);
    m_findings->hide();
    connect(m_findings, &FindingsList::filtersPicked, this, &AnswerPanel::filtersPicked);
}

void AnswerPanel::showAnalysis(const AnalysisPtr& analysis, const std::vector<Explanation>& explanations)
{
    m_analysis = analysis;
    m_explanations = explanations;
    render();
}

void AnswerPanel::showMessage(const QString& message)
{
    m_message = message.left(1).toUpper() + message.mid(1);
    showAnalysis(nullptr, {});
}

void AnswerPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &AnswerPanel::render, Qt::QueuedConnection);
    QFrame::changeEvent(event);
}

void AnswerPanel::render()
{
    const bool compares = m_analysis && !m_analysis->comparisons.empty();
    m_findings->setVisible(compares);
    if (compares)
        return showResults();
    QLabel* label = plainLabel(m_analysis ? QString("%1: %2 in %3.")
                                                .arg(m_analysis->reference.label,
                                                     counted(std::ssize(m_analysis->lines), "case"),
                                                     counted(std::ssize(m_analysis->reference.picks), "run"))
                                          : m_message);
    label->setWordWrap(true);
    label->setContentsMargins(10, 2, 10, 2);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setAccessibleDescription(label->text());
    m_results->setWidget(label);
    m_results->setMaximumWidth(QWIDGETSIZE_MAX);
}

void AnswerPanel::showResults()
{
    QStringList sentences;
    std::ranges::transform(m_analysis->comparisons, std::back_inserter(sentences), summarySentence);
    setAccessibleDescription(sentences.join('\n'));
    auto* card = new ResultCard(m_analysis, palette());
    connect(card, &ResultCard::filtersPicked, this, &AnswerPanel::filtersPicked);
    m_results->setWidget(card);
    const QSize size = card->sizeHint().expandedTo(card->minimumSize());
    const bool scrolls = size.height() > height() - 4;
    m_results->setMaximumWidth(size.width() +
                               (scrolls ? m_results->verticalScrollBar()->sizeHint().width() : 0));
    m_findings->showFindings(*m_analysis, m_explanations);
}

} // namespace benchlens
