#include "ui/measure/measuredialog.h"

#include "core/model/files.h"
#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/wording.h"
#include "core/runner/harness.h"
#include "ui/common/controls.h"
#include "ui/common/tableview.h"
#include "ui/common/theme.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace benchlens {
namespace {

constexpr int refreshMs = 1000; // Drawing competes with what is being measured.
constexpr int progressSteps = 1000;
constexpr std::array shownFacts = {Fact::Case,     Fact::Counts,  Fact::Speedup,
                                   Fact::Interval, Fact::Verdict, Fact::Note};

QLineEdit* lineEdit(const QString& name, const QString& text, const QString& placeholder = {})
{
    auto* edit = new QLineEdit(text);
    edit->setObjectName(name);
    edit->setPlaceholderText(placeholder);
    return edit;
}

Table tableOf(const AnalysisPtr& analysis)
{
    Table table{.title = "Measured so far", .rowCount = analysis->comparisons.front().rows.size()};
    for (const Fact fact : shownFacts)
        table.columns.push_back(columnOf(fact).column);
    table.cell = [analysis](std::size_t row, std::size_t column) {
        Cell cell = cellOf(analysis->comparisons.front().rows[row], shownFacts[column]);
        if (shownFacts[column] == Fact::Interval) // Room for its bar.
            cell.text = cell.text.rightJustified(48);
        return cell;
    };
    return table;
}

/// The interval is drawn as a bar, on a scale of a few thresholds to either side of no change.
CellStyle styleOf(const Row& row, Fact fact, const QPalette& palette)
{
    const QColor color = verdictColor(row.verdict, palette);
    if (fact != Fact::Interval || !row.isPaired())
        return {.foreground = fact == Fact::Verdict ? color : QColor()};
    const auto place = [reach = std::max(4 * row.threshold, 0.2)](double speedup, double unbounded) {
        return std::isnan(speedup) ? unbounded : std::clamp(0.5 + std::log(speedup) / reach / 2, 0.01, 0.99);
    };
    return {.barFrom = place(row.speedupLow, 0) - 0.005,
            .barTo = place(row.speedupHigh, 1) + 0.005,
            .barColor = color};
}

} // namespace

MeasureDialog::MeasureDialog(const MeasurePlan& plan, const QString& title, QWidget* parent)
    : QDialog(parent), m_plan(plan), m_commands{lineEdit("reference", plan.commands[0], "old/build/bench"),
                                                lineEdit("candidate", plan.commands[1], "new/build/bench")},
      m_harness(new QComboBox), m_cases(new QPlainTextEdit(plan.cases.join('\n'))),
      m_directory(lineEdit("directory", plan.directory)),
      m_results(lineEdit("results", plan.results, "A new folder in benchlens-results")),
      m_budget(lineEdit("budget", formatNumber(plan.budget) + 's')), m_threshold(new QDoubleSpinBox),
      m_form(createForm()),
      m_state(plainLabel("Check the commands: Start runs them as they stand, in turns and without a shell.")),
      m_progress(new QProgressBar), m_table(new TableView), m_start(new QPushButton("&Start")),
      m_close(new QPushButton("Close"))
{
    setWindowTitle(title);
    resize(980, 680);
    m_state->setObjectName("state");
    m_state->setWordWrap(true);
    m_progress->setRange(0, progressSteps);
    m_progress->setFormat("%p% of the budget");
    m_progress->hide();
    m_table->setObjectName("intervals");
    m_table->setAccessibleName("Measured so far");
    m_table->setFrameShape(QFrame::StyledPanel);
    m_start->setObjectName("start");
    m_close->setObjectName("close");
    // A stray Enter must not run commands that came from somebody's files.
    m_start->setAutoDefault(false);
    m_close->setAutoDefault(false);

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_progress, 1);
    footer->addStretch();
    footer->addWidget(m_start);
    footer->addWidget(m_close);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_form);
    column->addWidget(m_state);
    column->addWidget(m_table, 1);
    column->addLayout(footer);

    connect(m_start, &QPushButton::clicked, this, &MeasureDialog::start);
    connect(m_close, &QPushButton::clicked, this, &MeasureDialog::reject);
    connect(&m_job, &JobRunner::failed, this, [this](const QString& message) { finish(failure(message)); });
    connect(&m_refresh, &QTimer::timeout, this, [this] {
        std::unique_lock lock(m_watch->mutex);
        const MeasureStatus status = m_watch->status;
        lock.unlock();
        showStatus(status);
    });
}

QWidget* MeasureDialog::createForm()
{
    m_harness->setObjectName("harness");
    for (const Harness& harness : allHarnesses())
        m_harness->addItem(harness.title, harness.name);
    m_harness->setCurrentIndex(std::max(0, m_harness->findData(m_plan.harness)));
    m_cases->setObjectName("cases");
    m_cases->setPlaceholderText(
        "All that the harness lists. Or one on each line, which are also the values of {case}.");
    m_cases->setTabChangesFocus(true);
    m_cases->setFixedHeight(fontMetrics().height() * 4);
    m_threshold->setObjectName("measureThreshold");
    m_threshold->setSuffix("%");
    m_threshold->setDecimals(1);
    m_threshold->setRange(0, 1000);
    m_threshold->setValue(m_plan.settings.threshold);

    auto* limits = new QHBoxLayout;
    limits->addWidget(m_harness, 1);
    for (const auto& [text, field] :
         {std::pair<QString, QWidget*>("&Budget", m_budget), {"&Threshold", m_threshold}}) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        limits->addSpacing(8);
        limits->addWidget(label);
        limits->addWidget(field);
    }
    auto* form = new QWidget;
    auto* rows = new QFormLayout(form);
    rows->setContentsMargins({});
    rows->addRow("&Reference", m_commands[0]);
    rows->addRow("&Candidate", m_commands[1]);
    rows->addRow("Harness", limits);
    rows->addRow("C&ases", m_cases);
    rows->addRow("Run &in", m_directory);
    rows->addRow("Res&ults", m_results);
    return form;
}

Result<MeasurePlan> MeasureDialog::enteredPlan() const
{
    MeasurePlan plan = m_plan;
    plan.commands = {m_commands[0]->text(), m_commands[1]->text()};
    plan.harness = m_harness->currentData().toString();
    plan.cases = m_cases->toPlainText().split('\n', Qt::SkipEmptyParts);
    // The cases to settle are of no use to a command that is run whole.
    if (!harnessNamed(plan.harness)->listed && plan.cases == m_plan.cases &&
        !plan.commands[0].contains("{case}"))
        plan.cases.clear();
    plan.directory = absolutePath(m_directory->text());
    if (!QFileInfo(plan.directory).isDir())
        return failure("there is no folder " + m_directory->text() + " to run in");
    plan.results = m_results->text().isEmpty() ? newResultsFolder(plan.directory)
                                               : QDir(plan.directory).absoluteFilePath(m_results->text());
    plan.settings.thresholdGiven =
        plan.settings.thresholdGiven || m_threshold->value() != plan.settings.threshold;
    plan.settings.threshold = m_threshold->value();
    return parseDuration(m_budget->text()).map([&](double seconds) {
        plan.budget = seconds;
        return plan;
    });
}

void MeasureDialog::start()
{
    const auto plan = enteredPlan();
    if (!plan)
        return finish(Failure(plan.error()));
    m_plan = *plan;
    m_results->setText(m_plan.results);
    m_watch = std::make_shared<Watch>();
    setMeasuring(true);
    showStatus({});
    m_job.start(
        [plan = m_plan, watch = m_watch](const Progress& progress) {
            return measure(
                plan, [&] { return watch->stop || progress.cancelled(); },
                [&](const MeasureStatus& status) {
                    const std::scoped_lock lock(watch->mutex);
                    watch->status = status;
                });
        },
        [this](const Result<MeasureStatus>& status) { finish(status); });
}

void MeasureDialog::setMeasuring(bool measuring)
{
    m_form->setEnabled(!measuring);
    m_start->setEnabled(!measuring);
    m_progress->setVisible(measuring);
    m_close->setText(measuring ? "Cancel" : m_measured ? "Show the Results" : "Close");
    if (measuring)
        m_refresh.start(refreshMs);
    else
        m_refresh.stop();
    emit measuringChanged(measuring);
}

void MeasureDialog::showStatus(const MeasureStatus& status)
{
    m_progress->setValue(qRound(std::min(1.0, status.seconds / m_plan.budget) * progressSteps));
    m_state->setText(
        status.pairs == 0
            ? "Starting…"
            : QString("Measuring: %1 open after %2.").arg(status.open).arg(counted(status.pairs, "pair")));
    if (!status.analysis || std::exchange(m_shown, status.analysis) == status.analysis)
        return;
    m_table->setTable(
        tableOf(m_shown), [analysis = m_shown, palette = palette()](std::size_t row, std::size_t column) {
            return styleOf(analysis->comparisons.front().rows[row], shownFacts[column], palette);
        });
}

void MeasureDialog::finish(const Result<MeasureStatus>& status)
{
    if (status && status->analysis)
        m_measured = m_plan;
    setMeasuring(false);
    if (!status) {
        const QString message = worded(status.error());
        return m_state->setText(
            status.error().file.isEmpty() ? message.left(1).toUpper() + message.mid(1) + '.' : message);
    }
    showStatus(*status);
    m_start->setText(status->open > 0 ? "&Go On" : "&Start");
    m_state->setText(status->analysis ? summarySentence(status->analysis->comparisons.front())
                                      : worded(status->whyNot));
}

void MeasureDialog::reject()
{
    if (m_job.isBusy())
        m_watch->stop = true;
    else
        QDialog::reject();
}

} // namespace benchlens
