#pragma once

#include "core/analysis/finding.h"

#include <span>

namespace benchlens {

/// Sentences on how far to trust a judged comparison, the gravest first; none where nothing matters.
/// `rows` are its paired rows, and `findings` has one entry for each.
QStringList trustWarnings(const Comparison& comparison, std::span<Row* const> rows,
                          std::span<const Finding> findings, const Settings& settings);

/// "CPU count: 8 → 16; Driver: 1.2 → 1.3", of the differences in this role that both sides record.
QString describeDifferences(const std::vector<SpecDifference>& differences, spec::Role role);

} // namespace benchlens
