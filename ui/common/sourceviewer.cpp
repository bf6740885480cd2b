#include "ui/common/sourceviewer.h"

#include "core/readers/excerpt.h"
#include "ui/common/jobrunner.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>
#include <QUrl>

namespace benchlens {

namespace {

void showExcerpt(QPlainTextEdit* view, const Excerpt& excerpt, int line)
{
    QStringList numbered;
    for (const QString& text : excerpt.lines)
        numbered << QString::number(excerpt.firstLine + numbered.size()).rightJustified(6) + "  " + text;
    view->setPlainText(numbered.join('\n'));
    const QTextBlock block = view->document()->findBlockByNumber(line - excerpt.firstLine);
    if (!block.isValid())
        return;
    QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
    mark.format.setBackground(view->palette().highlight());
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    view->setExtraSelections({mark});
    view->setTextCursor(mark.cursor);
    view->centerCursor();
}

} // namespace

void showSource(QWidget* parent, const QString& path, int line)
{
    const QString place = Diagnostic{path, line, {}}.toString().chopped(2);
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("sourceViewer");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(place);
    dialog->resize(860, 480);

    auto* view = new QPlainTextEdit("Reading…");
    view->setAccessibleName("Source file");
    view->setReadOnly(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons->addButton("Copy &Path", QDialogButtonBox::ActionRole), &QPushButton::clicked,
                     dialog, [place] { QApplication::clipboard()->setText(place); });
    QObject::connect(buttons->addButton("Open &Folder", QDialogButtonBox::ActionRole), &QPushButton::clicked,
                     dialog,
                     [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(path).path())); });
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(view);
    layout->addWidget(buttons);
    dialog->show();

    (new JobRunner(dialog))
        ->start([path, line](const Progress& progress) { return readExcerpt(path, line, progress); },
                [view, line](const Result<Excerpt>& excerpt) {
                    if (excerpt)
                        showExcerpt(view, *excerpt, line);
                    else
                        view->setPlainText(excerpt.error().toString());
                });
}

} // namespace benchlens
