#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>

#include <functional>

namespace benchlens {

using PieceSink = std::function<void(const QByteArray&)>;
/// Content too large to hold at once: it hands its pieces to the sink, in order and one at a time.
using Pieces = std::function<void(const PieceSink&)>;

/// Replaces the file in one step: a failure leaves what was there.
Result<void> saveFile(const QString& path, const QByteArray& content);
Result<void> saveFile(const QString& path, const Pieces& content);

} // namespace benchlens
