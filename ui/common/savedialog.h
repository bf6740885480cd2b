#pragma once

#include <QString>

class QWidget;

namespace benchlens {

/// Asks where to save, starting in the folder used last. The suggested name's suffix is the default one, and
/// `filters` are as for QFileDialog. Empty when the user cancels.
QString askSavePath(QWidget* parent, const QString& title, const QString& suggestedName,
                    const QString& filters);

/// Where the next dialog starts.
QString& lastSaveFolder();

} // namespace benchlens
