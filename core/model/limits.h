#pragma once

#include <QtGlobal>

/// Input past one of these is refused by name.
namespace benchlens::limits {

constexpr qint64 fileBytes = qint64(4) << 30;
constexpr qint64 lineBytes = qint64(64) << 20;
constexpr qint64 workbookBytes = qint64(512) << 20; ///< Expanded.
constexpr int nesting = 256;
constexpr int graphNodes = 1'000'000;

} // namespace benchlens::limits
