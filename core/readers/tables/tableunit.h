#pragma once

#include "core/model/metric.h"

#include <optional>
#include <string_view>

namespace benchlens::tables {

/// A value in this unit, times `factor`, is in `base`.
struct Unit {
    QString base;
    double factor = 1;
    QString text; ///< As it was written.

    bool isRate() const { return base.endsWith(u"/s") || base.endsWith(u"bps"); }
    /// The direction that the unit alone implies.
    Better better() const;
};

/// A unit in any letter case and usual spelling: "ms", "µs", "seconds", "GiB/s", "images per second".
std::optional<Unit> parseUnit(const QString& text);
bool isUnit(std::string_view text);

/// A unit that someone has called one: where it is unknown it is its own base, and "none" is a plain number.
Unit statedUnit(const QString& text);

} // namespace benchlens::tables
