#pragma once

#include "core/judge/analysis.h"
#include "core/model/files.h"

#include <QJsonObject>

/// Comparisons for programs: base units, and every digit.
namespace benchlens {

constexpr int jsonFormatVersion = 1;

/// Null for an empty text.
QJsonValue orNull(const QString& text);
/// Numbers stay numbers.
QJsonObject parametersJson(const Parameters& parameters);
/// Its "rows" are empty, as they can be too many to hold twice.
QJsonObject comparisonJson(const Comparison& comparison);
/// The text of a document whose "comparisons" are those of the analysis, with their rows put in.
Pieces withRows(const QJsonObject& document, const Analysis& analysis);
QJsonArray notesJson(const Notes& notes);

/// One row for each case of each comparison. The analysis must outlive the result.
Pieces comparisonsCsv(const Analysis& analysis);

} // namespace benchlens
