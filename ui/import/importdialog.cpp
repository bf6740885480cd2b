#include "ui/import/importdialog.h"

#include "core/model/units.h"
#include "core/readers/tables/resultlines.h"
#include "ui/common/controls.h"
#include "ui/common/theme.h"
#include "ui/import/columneditor.h"
#include "ui/import/logview.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace benchlens {

namespace {

QLabel* wrappedLabel(const QString& name, const QString& text = {})
{
    QLabel* label = plainLabel(text);
    label->setObjectName(name);
    label->setWordWrap(true);
    return label;
}

QString sentenceFor(const Diagnostic& problem)
{
    const QString cause = problem.question.isEmpty() ? problem.message : problem.question;
    if (problem.line > 0)
        return QString("Line %1: ").arg(problem.line) + cause + '.';
    return cause.left(1).toUpper() + cause.mid(1) + '.';
}

} // namespace

ImportDialog::ImportDialog(QString path, ReadOptions options, QWidget* parent)
    : QDialog(parent), m_path(std::move(path)), m_options(std::move(options)),
      m_introduction(wrappedLabel("introduction")), m_log(new LogView), m_pattern(new QLineEdit),
      m_unit(unitChooser()), m_columns(new ColumnEditor), m_decimal(new QComboBox),
      m_summary(wrappedLabel("summary", "Reading…")), m_problems(wrappedLabel("problems")),
      m_arguments(new QLineEdit)
{
    setWindowTitle("Import Table: " + QFileInfo(m_path).fileName());
    layOut();
    connect(m_columns, &ColumnEditor::choiceChanged, this,
            [this](const QString& header, const ColumnChoice& choice) {
                if (choice == ColumnChoice())
                    m_mapping.columns.remove(columnKey(header));
                else
                    m_mapping.columns.insert(columnKey(header), choice);
                requestPreview(m_mapping);
            });
    connect(m_decimal, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_mapping.decimal = static_cast<DecimalMark>(index);
        requestPreview(m_mapping);
    });
    connect(m_unit, &QComboBox::currentTextChanged, this, [this] {
        m_mapping.columns.remove("*");
        if (!unitIn(*m_unit).isEmpty())
            m_mapping.columns.insert("*", {.unit = unitIn(*m_unit)});
        requestPreview(m_mapping);
    });
    connect(m_log, &LogView::marked, this, &ImportDialog::markNumber);
    connect(m_pattern, &QLineEdit::textEdited, this, [this](const QString& pattern) {
        m_mapping.pattern = pattern;
        requestPreview(m_mapping);
    });
    connect(&m_jobs, &JobRunner::failed, this, [this](const QString& message) {
        showOutcome({}, {{m_path, 0, message}});
    });
    requestPreview(std::nullopt);
}

void ImportDialog::layOut()
{
    m_decimal->setObjectName("decimal");
    m_decimal->addItems({"Automatic", "Point (1,234.5)", "Comma (1.234,5)"});
    m_decimal->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_decimal->setToolTip("Settles numbers such as 1,234 that can be read two ways");
    m_decimal->setEnabled(false);
    m_arguments->setObjectName("arguments");
    m_arguments->setReadOnly(true);
    m_arguments->setPlaceholderText("No options chosen");

    QFont strong = m_summary->font();
    strong.setBold(true);
    m_summary->setFont(strong);
    QPalette warning = m_problems->palette();
    warning.setColor(QPalette::WindowText, verdictColor(Verdict::Regressed, palette()));
    m_problems->setPalette(warning);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton("&Import", QDialogButtonBox::AcceptRole);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    m_import->setObjectName("import");
    m_import->setDefault(true);
    m_import->setEnabled(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    m_unit->setObjectName("unit");
    m_unit->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_unit->setMinimumContentsLength(12);
    m_unit->setToolTip("For every column of numbers that names no unit");
    m_pattern->setObjectName("pattern");
    m_pattern->setPlaceholderText("Click a number above, or type a regular expression with named groups");
    m_form = new QFormLayout;
    m_form->addRow("&Pattern:", m_pattern);
    m_form->addRow("&Unit where none is given:", m_unit);
    m_form->addRow("&Decimal mark:", m_decimal);
    m_form->addRow("&Command line:", m_arguments);
    m_form->setRowVisible(m_pattern, false);
    m_log->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(m_introduction);
    layout->addWidget(m_log, 1);
    layout->addWidget(m_columns, 2);
    layout->addWidget(m_summary);
    layout->addWidget(m_problems);
    layout->addLayout(m_form);
    layout->addWidget(buttons);
    resize(960, 680);
}

void ImportDialog::requestPreview(const std::optional<Description>& mapping)
{
    m_jobs.start([path = m_path, options = m_options,
                  mapping](const Progress&) { return previewTable(path, options, mapping); },
                 [this](const Result<TablePreview>& preview) {
                     if (preview)
                         showPreview(*preview);
                     else
                         showOutcome({}, {preview.error()});
                 });
}

void ImportDialog::markNumber(qsizetype position)
{
    m_jobs.start(
        [log = m_logText, position](const Progress&) { return tables::patternForNumber(log, position); },
        [this](const QString& pattern) {
            if (!pattern.isEmpty())
                m_mapping = {.decimal = m_mapping.decimal, .pattern = pattern};
            requestPreview(m_mapping);
        });
}

void ImportDialog::showPreview(const TablePreview& preview)
{
    m_logText = preview.log;
    m_introduction->setText(
        m_logText.isEmpty()
            ? "Check what each column holds. Your choices are remembered for every file with this header."
            : "Click a number that is a result. Every line like it is then read, here and in other logs.");
    m_log->setVisible(!m_logText.isEmpty());
    m_log->showLog(m_logText, preview.taken);
    m_form->setRowVisible(m_pattern, !m_logText.isEmpty());
    if (m_pattern->text() != preview.mapping.pattern)
        m_pattern->setText(preview.mapping.pattern);
    if (const QString unit = preview.mapping.columns.value("*").unit; unit != unitIn(*m_unit)) {
        const QSignalBlocker quiet(m_unit);
        m_unit->setCurrentText(unit);
    }
    m_columns->setVisible(!preview.columns.empty() || m_logText.isEmpty());
    m_signature = preview.signature;
    m_mapping = preview.mapping;
    m_columns->showPreview(preview);
    const QSignalBlocker blocker(m_decimal);
    m_decimal->setCurrentIndex(static_cast<int>(m_mapping.decimal));
    m_decimal->setEnabled(true);

    QStringList typed;
    for (const QString& argument : arguments())
        typed << shellQuoted(argument);
    m_arguments->setText(typed.join(' '));
    m_arguments->setCursorPosition(0);
    showOutcome(preview.summary, preview.problems);
}

void ImportDialog::showOutcome(const QString& summary, const std::vector<Diagnostic>& problems)
{
    constexpr std::size_t mostShown = 3;
    // What the user can settle here comes first.
    std::vector<Diagnostic> ordered;
    const auto needsMapping = [](const Diagnostic& problem) { return !problem.question.isEmpty(); };
    std::ranges::copy_if(problems, std::back_inserter(ordered), needsMapping);
    std::ranges::remove_copy_if(problems, std::back_inserter(ordered), needsMapping);
    QStringList lines;
    for (std::size_t index = 0; index < std::min(mostShown, ordered.size()); ++index)
        lines << sentenceFor(ordered[index]);
    if (ordered.size() > mostShown)
        lines << "And " + counted(qint64(ordered.size() - mostShown), "more problem") + '.';

    m_summary->setText(summary.isEmpty() ? "Nothing can be read yet." : summary);
    m_problems->setText(lines.join('\n'));
    m_problems->setVisible(!lines.isEmpty());
    m_import->setEnabled(!summary.isEmpty());
    emit previewShown();
}

} // namespace benchlens
