#pragma once

#include "core/judge/testresult.h"

#include <span>

namespace benchlens {

/// Notes on how far to trust a judged comparison, the gravest first; none where nothing matters.
/// `rows` are its paired rows, and `results` has one entry for each.
Notes trustNotes(const Comparison& comparison, std::span<Row* const> rows,
                 std::span<const TestResult> results, const Settings& settings);

/// A note's values for the differences in this role that both sides record.
QVariantList differencesIn(const std::vector<SpecDifference>& differences, spec::Role role);

} // namespace benchlens
