#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>

#include <functional>

namespace benchlens {

using PieceSink = std::function<void(const QByteArray&)>;
/// Content too large to hold at once: it hands its pieces to the sink, in order and one at a time.
using Pieces = std::function<void(const PieceSink&)>;

/// Clean, and with links left as they are.
QString absolutePath(const QString& path);
/// Whether the path is the folder or lies below it. Both are absolute.
bool isWithin(const QString& path, const QString& folder);
/// The one path, or the deepest folder that holds them all.
QString commonPath(const QStringList& paths);

/// Replaces the file in one step: a failure leaves what was there.
Result<void> saveFile(const QString& path, const QByteArray& content);
Result<void> saveFile(const QString& path, const Pieces& content);

} // namespace benchlens
