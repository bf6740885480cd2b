#pragma once

#include "core/judge/analysis.h"

/// What a timeline of a recording has to draw.
namespace benchlens {

/// Whether a side's recording has single events, and is no mere summary.
bool hasTimeline(const Line& line);

/// The step of median length, which is what a timeline opens on; 0 without steps.
int typicalStep(const Recording& recording);
/// That step, or the last if there are fewer, or everything where no steps are marked.
TimeSpan windowOf(const Recording& recording, int step);

/// The lane's activities inside the window. Of those that start within one `grain`, only the first and the
/// last are taken, so the cost follows the pixels and not the events.
std::vector<Activity> visibleIn(std::span<const Activity> lane, const TimeSpan& window, qint64 grain);

} // namespace benchlens
