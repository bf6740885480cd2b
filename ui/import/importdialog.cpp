#include "ui/import/importdialog.h"

#include "core/model/units.h"
#include "ui/common/theme.h"
#include "ui/import/columneditor.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace benchlens {

namespace {

QLabel* plainLabel(const QString& name, const QString& text = {})
{
    auto* label = new QLabel(text);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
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
    : QDialog(parent), m_path(std::move(path)), m_options(std::move(options)), m_columns(new ColumnEditor),
      m_decimal(new QComboBox), m_summary(plainLabel("summary", "Reading…")),
      m_problems(plainLabel("problems")), m_arguments(new QLineEdit)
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

    auto* form = new QFormLayout;
    form->addRow("&Decimal mark:", m_decimal);
    form->addRow("&Command line:", m_arguments);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(plainLabel(
        "introduction",
        "Check what each column holds. Your choices are remembered for every file with this header."));
    layout->addWidget(m_columns, 1);
    layout->addWidget(m_summary);
    layout->addWidget(m_problems);
    layout->addLayout(form);
    layout->addWidget(buttons);
    resize(920, 600);
}

void ImportDialog::requestPreview(const std::optional<TableMapping>& mapping)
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

void ImportDialog::showPreview(const TablePreview& preview)
{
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
