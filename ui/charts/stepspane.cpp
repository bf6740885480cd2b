#include "ui/charts/stepspane.h"

#include "core/explain/historysteps.h"
#include "core/model/units.h"
#include "core/report/steptable.h"
#include "core/report/wording.h"
#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/common/tableview.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace benchlens {

namespace {

QString summaryOf(const History& history)
{
    const auto ofMachines = std::ranges::count(history.steps, true, &HistoryStep::isHardware);
    const qint64 others = std::ssize(history.steps) - ofMachines;
    QString text = (others == 0 ? QString("No step") : counted(others, "step")) + " in " +
                   counted(std::ssize(history.runs), "run");
    if (ofMachines > 0)
        text += QString(", and %1 that another machine explains").arg(ofMachines);
    return text + '.';
}

QString messageOf(const History& history, const HistoryStep& step)
{
    const QString message = stepMessage(history, step);
    return message.isEmpty() ? message
                             : "  " + history.runLabels[static_cast<qsizetype>(step.after)] + ": " + message;
}

} // namespace

StepsPane::StepsPane(std::shared_ptr<HistorySession> session)
    : Pane("steps", "Steps"), m_session(std::move(session)), m_summary(mutedLabel()),
      m_cautions(plainLabel()),
      m_step(flatButton("stepMenu", "Step", "Copy the selected step as a git range, or write a note on it.")),
      m_view(new TableView)
{
    m_summary->setObjectName("stepsSummary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_view->setObjectName("stepsTable");
    m_view->setAccessibleName("Steps");
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setTextElideMode(Qt::ElideRight);
    m_view->setShowsPhrases();
    setFocusProxy(m_view);
    QToolButton* repository =
        flatButton("repositoryMenu", "Git", "Take the order and messages of commits from a git repository.");
    attachMenu(repository, [this](QMenu* menu) { fillRepositoryMenu(menu); });
    attachMenu(m_step, [this](QMenu* menu) {
        for (const std::size_t row : m_view->selectedTableRows())
            addStepActions(menu, row);
    });

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(6, 1, 2, 1);
    auto* progress = new ProgressStrip(m_session->jobs(), "Tracing");
    connect(progress, &ProgressStrip::cancelled, this, [this] { m_summary->setText("Cancelled."); });
    controls->addWidget(m_summary, 1);
    controls->addWidget(progress);
    for (QToolButton* button : {m_step, repository, m_view->createMenuButton()})
        controls->addWidget(button);
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(controls);
    m_cautions->setWordWrap(true);
    m_cautions->setContentsMargins(6, 0, 6, 3);
    layout->addWidget(m_cautions);
    layout->addWidget(m_view);

    connect(m_session.get(), &HistorySession::changed, this, &StepsPane::showSteps);
    connect(m_view, &TableView::rowSelected, this, [this](std::size_t row) {
        const auto [before, after] = sidesOf(*m_session->history(), m_session->history()->steps[row]);
        emit comparisonRequested(before, after);
    });
    connect(m_view, &TableView::menuRequested, this, &StepsPane::addStepActions);
    connect(m_view, &TableView::problemFound, this, &Pane::problemFound);
    showSteps();
}

QJsonObject StepsPane::saveState() const
{
    return m_session->commits().toJson();
}

void StepsPane::restoreState(const QJsonObject& state)
{
    m_session->setCommits(CommitSource::fromJson(state));
}

void StepsPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showSteps();
    Pane::changeEvent(event);
}

void StepsPane::showSteps()
{
    const HistoryPtr& history = m_session->history();
    const HistoryStep* compared = m_session->comparedStep();
    m_summary->setText(history ? summaryOf(*history) + (compared ? messageOf(*history, *compared) : QString())
                               : m_session->reason());
    m_summary->setToolTip(plainToolTip(m_summary->text()));
    Notes cautions = history ? history->cautions : Notes();
    cautions.removeIf([](const Note& note) { return note.kind == NoteKind::MixedHardware; });
    m_cautions->setText("⚠ " + worded(cautions).join(' '));
    m_cautions->setVisible(!cautions.isEmpty());
    const Table table = history ? stepsTable(*history) : Table();
    m_view->setTable(table, [history, table, colors = palette()](std::size_t row, std::size_t column) {
        return CellStyle{
            .foreground = history->steps[row].isHardware ? colors.color(QPalette::PlaceholderText)
                                                         : toneColor(table.cell(row, column).tone, colors),
            .bold = table.columns[column].key == u"first_after" && !history->steps[row].isHardware};
    });
    m_step->setEnabled(compared);
    if (compared)
        m_view->showRows({static_cast<std::size_t>(compared - history->steps.data())});
}

void StepsPane::addStepActions(QMenu* menu, std::size_t row)
{
    const History& history = *m_session->history();
    const HistoryStep& step = history.steps[row];
    const QString range = gitRange(history, step);
    menu->addAction("Copy as &Git Range", this, [range] { QApplication::clipboard()->setText(range); })
        ->setEnabled(!range.isEmpty());
    menu->addAction("Write a &Note…", this,
                    [this, run = history.runs[step.after]->info, prompt = stepSentence(history, step)] {
                        if (const auto memo = askText(this, "Note on the Step", prompt, run.stepMemo))
                            emit stepMemoWritten(run.id, *memo);
                    });
}

void StepsPane::fillRepositoryMenu(QMenu* menu)
{
    menu->addAction("&Choose a Repository…", this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, "Choose the Git Repository",
                                                                     m_session->commits().repository);
            !folder.isEmpty())
            m_session->setCommits({folder, {}});
    });
    menu->addAction("&Use the Dates of the Runs", this, [this] { m_session->setCommits({}); })
        ->setEnabled(!m_session->commits().isEmpty());
}

} // namespace benchlens
