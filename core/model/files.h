#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>

namespace benchlens {

/// Replaces the file in one step: a failure leaves what was there.
Result<void> saveFile(const QString& path, const QByteArray& content);

} // namespace benchlens
