#pragma once

#include <QString>

class QWidget;

namespace benchlens {

/// Opens a small window on a file, with the line marked.
void showSource(QWidget* parent, const QString& path, int line);

} // namespace benchlens
