#pragma once

#include "core/model/run.h"

/// The cells of a table that hold a date or a status.
namespace benchlens::tables {

/// Invalid for "01/02/2024", which can be read two ways.
QDateTime parseDate(const QString& text);
/// Whether it is a date without a time of day.
bool isDay(const QString& text);

std::optional<Status> parseStatus(const QString& text);

} // namespace benchlens::tables
