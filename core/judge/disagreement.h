#pragma once

#include "core/pair/row.h"

namespace benchlens {

/// Whether a side's supposed reruns fall into two groups that lie much further apart than their noise, in a
/// good share of its cases. docs/statistics.md gives the rule.
std::optional<Note> findDisagreement(const std::vector<const Measured*>& cases);

} // namespace benchlens
