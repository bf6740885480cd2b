#pragma once

#include "core/analysis/selection.h"

namespace benchlens {

/// Parameters that say how a case was run, and not what it is.
inline const QStringList configurationKeys = {"precision", "mode", "hint"};

/// The keys that pairing leaves out: those that the two queries fix to different values and, between
/// toolkits, the parameters that only one of them records.
QStringList freeKeys(const Selection& reference, const Selection& candidate);

/// Further keys that have one value on each side and evidently are what the user compares, such as the
/// precision of an fp32 folder and an fp16 folder. They are left out only when nothing pairs otherwise.
QStringList impliedFreeKeys(const Selection& reference, const Selection& candidate);

} // namespace benchlens
