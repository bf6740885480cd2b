#pragma once

#include "core/model/run.h"

#include <span>

namespace benchlens {

/// By what the names say: "before" and "main" come first and "after" last, numbers go by value, and a release
/// follows its candidates.
bool nameComesBefore(const QString& a, const QString& b);
/// Whether the name says that others are to be compared with it, whenever it was measured.
bool namesBaseline(const QString& name);
/// Whether the name says anything about order. A commit's hash does not.
bool nameHasOrder(const QString& name);

/// Each run's version in lower case, with its place among them, the oldest being 0. Time decides where all
/// runs are dated, unless the versions were measured in turns and their names have an order.
QHash<QString, int> versionOrder(std::span<const RunInfo* const> runs);

} // namespace benchlens
