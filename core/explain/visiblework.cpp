#include "core/explain/visiblework.h"

#include "core/judge/partcomparison.h"

#include <numeric>

namespace benchlens {

bool hasTimeline(const Line& line)
{
    const auto hasLanes = [](const Measured& side) {
        const Recording* recording = recordingOf(side);
        return recording && !recording->lanes.empty();
    };
    return (line.reference && hasLanes(*line.reference)) ||
           std::ranges::any_of(line.rows, [&](const Row* row) { return row && hasLanes(row->candidate); });
}

int typicalStep(const Recording& recording)
{
    std::vector<int> steps(static_cast<std::size_t>(recording.stepsUsed));
    std::iota(steps.begin(), steps.end(), 0);
    std::ranges::stable_sort(steps, {}, [&](int step) { return recording.steps[step].length(); });
    return steps.empty() ? 0 : steps[(steps.size() - 1) / 2];
}

TimeSpan windowOf(const Recording& recording, int step)
{
    if (recording.stepsUsed > 0)
        return recording.steps[std::clamp(step, 0, recording.stepsUsed - 1)];
    std::optional<TimeSpan> all;
    for (const Lane& lane : recording.lanes) {
        if (lane.activities.empty())
            continue;
        const TimeSpan own{lane.activities.front().start, lane.activities.back().end};
        all = all ? TimeSpan{std::min(all->start, own.start), std::max(all->end, own.end)} : own;
    }
    return all.value_or(TimeSpan());
}

std::vector<Activity> visibleIn(std::span<const Activity> lane, const TimeSpan& window, qint64 grain)
{
    auto next = std::ranges::lower_bound(lane, window.start, {}, &Activity::start);
    std::vector<Activity> visible;
    if (next != lane.begin() && std::prev(next)->end > window.start)
        visible.push_back(*std::prev(next));
    while (next != lane.end() && next->start < window.end) {
        const auto after = std::ranges::upper_bound(
            next, lane.end(), next->start + std::max<qint64>(0, grain - 1), {}, &Activity::start);
        visible.push_back(*next);
        if (std::prev(after) != next)
            visible.push_back(*std::prev(after));
        next = after;
    }
    return visible;
}

} // namespace benchlens
