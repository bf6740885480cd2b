#include "ui/import/folderdialog.h"

#include "core/readers/projectfile.h"
#include "core/report/foldertables.h"
#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/common/tableview.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>

namespace benchlens {

FolderDialog::FolderDialog(const ProjectFolder& folder, std::shared_ptr<Library> library, QWidget* parent)
    : QDialog(parent), m_folder(folder.path), m_library(std::move(library)),
      m_layout(new QLineEdit(folder.layout)), m_useGuess(new QPushButton("Start from the &Guess")),
      m_summary(plainLabel("Reading…")), m_files(new TableView),
      m_save(new QCheckBox("&Save the layout to " + projectFileName +
                           " in this folder, for the command line and for others"))
{
    constexpr int typingPauseMs = 300;
    setWindowTitle("How This Folder Was Read");
    resize(1080, 600);
    m_layout->setObjectName("layout");
    m_layout->setClearButtonEnabled(true);
    m_useGuess->setObjectName("useGuess");
    m_useGuess->setAutoDefault(false);
    m_useGuess->setEnabled(false);
    m_summary->setObjectName("pairing");
    m_summary->setWordWrap(true);
    m_files->setObjectName("files");
    m_files->setAccessibleName("Files");
    m_files->setTextElideMode(Qt::ElideLeft);
    m_files->setFrameShape(QFrame::StyledPanel);
    m_save->setObjectName("saveLayout");
    m_save->setChecked(QFileInfo::exists(QDir(m_folder).filePath(projectFileName)));
    QDialogButtonBox* buttons = okCancelButtons(this);
    m_apply = buttons->button(QDialogButtonBox::Ok);
    m_apply->setText("&Read It This Way");
    m_apply->setEnabled(false);

    auto* title = new QLabel("&Layout");
    title->setBuddy(m_layout);
    auto* editor = new QHBoxLayout;
    editor->addWidget(title);
    editor->addWidget(m_layout, 1);
    editor->addWidget(m_useGuess);
    QLabel* hint = mutedLabel("{target}, {version}, {suite}, {run} and {date} name a part of the path, and "
                              "any other {name} makes a parameter. "
                              "* skips within a name, and ** skips folders. With no layout, all is guessed.");
    hint->setWordWrap(true);
    auto* heading = new QHBoxLayout;
    heading->addWidget(
        mutedLabel(fontMetrics().elidedText(QDir::toNativeSeparators(m_folder), Qt::ElideLeft, width() / 2)),
        1);
    heading->addWidget(new ProgressStrip(&m_jobs, "Reading"));
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_save, 1);

    footer->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addLayout(heading);
    column->addLayout(editor);
    column->addWidget(hint);
    column->addWidget(m_summary);
    column->addWidget(m_files, 1);
    column->addLayout(footer);

    m_typing.setSingleShot(true);
    connect(&m_typing, &QTimer::timeout, this, [this] { preview(layoutText()); });
    connect(m_layout, &QLineEdit::textChanged, this, [this] {
        m_jobs.cancel();
        m_apply->setEnabled(false);
        m_typing.start(typingPauseMs);
    });
    connect(m_useGuess, &QPushButton::clicked, this, [this] {
        m_layout->setText(m_suggestion);
        m_layout->setFocus();
    });
    connect(&m_jobs, &JobRunner::failed, m_summary, &QLabel::setText);
    preview(folder.layout.isEmpty() ? std::nullopt : std::optional(folder.layout));
}

QString FolderDialog::layoutText() const
{
    return m_layout->text().trimmed();
}

bool FolderDialog::savesToProjectFile() const
{
    return m_save->isChecked();
}

void FolderDialog::preview(const std::optional<QString>& layout)
{
    m_jobs.start(
        [folder = m_folder, library = m_library, layout](const Progress& progress) {
            return explainFolder(folder, {library->readOptions().tableMappings, layout}, progress);
        },
        [this](const Result<FolderReading>& reading) { showReading(reading); });
}

void FolderDialog::showReading(const Result<FolderReading>& reading)
{
    m_apply->setEnabled(reading && reading->runs > 0);
    if (!reading) {
        const QString message = reading.error().toString();
        m_summary->setText(reading.error().file.isEmpty() ? message.front().toUpper() + message.mid(1) + '.'
                                                          : message);
        return;
    }
    if (reading->layout.isEmpty()) {
        m_suggestion = reading->suggestedLayout;
        m_layout->setPlaceholderText("Guessed: " + m_suggestion);
    } else if (layoutText().isEmpty()) { // The project file has one.
        const QSignalBlocker quiet(m_layout);
        m_layout->setText(reading->layout);
    }
    m_useGuess->setEnabled(!m_suggestion.isEmpty());
    m_summary->setText(pairingSentences(*reading).join('\n'));
    const auto firstSkipped =
        std::ranges::count_if(reading->files, [](const FileReading& file) { return file.skipped.isEmpty(); });
    m_files->setTable(
        filesTable(*reading),
        [firstSkipped, muted = palette().color(QPalette::PlaceholderText)](std::size_t row, std::size_t) {
            return CellStyle{.foreground = std::cmp_less(row, firstSkipped) ? QColor() : muted};
        });
}

} // namespace benchlens
