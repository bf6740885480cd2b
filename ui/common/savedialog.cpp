#include "ui/common/savedialog.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace benchlens {

QString& lastSaveFolder()
{
    static QString folder;
    return folder;
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestedName,
                    const QString& filters)
{
    static const QRegularExpression unsafe(R"([^\w.+-]+)");
    static const QRegularExpression firstSuffix(R"(\*\.(\w+))");

    QFileDialog dialog(parent, title, lastSaveFolder(), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog.selectFile(QString(suggestedName).replace(unsafe, "-"));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(firstSuffix.match(filter).captured(1));
    });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    lastSaveFolder() = QFileInfo(dialog.selectedFiles().value(0)).path();
    return dialog.selectedFiles().value(0);
}

} // namespace benchlens
