#pragma once

#include "core/model/part.h"
#include "core/select/settings.h"

#include <span>

namespace benchlens {

/// How coarse a view of the parts is.
enum class PartLevel { Part, Operator, Class };

/// What parts were paired by, the surest first. A group has the least sure that went into it.
enum class PartMatch { ByHand, Name, BaseName, Sources, Shapes, Place, Operator, Class, None };

/// "by_hand", "base_name" and so on.
QString matchName(PartMatch match);

/// Parts that do the same work on the two sides, or one that has no partner.
struct PartGroup {
    std::vector<const Part*> reference;
    std::vector<const Part*> candidate;
    PartMatch match = PartMatch::None;
};

/// Puts every part in exactly one group. Each side's parts are in the order in which they ran.
std::vector<PartGroup> matchParts(std::span<const Part> reference, std::span<const Part> candidate,
                                  PartLevel level, std::span<const Rename> byHand = {});

} // namespace benchlens
