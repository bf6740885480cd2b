#include "core/readers/profiles/eventlog.h"

#include <algorithm>
#include <numeric>

namespace benchlens::profiles {

namespace {

constexpr qint64 farthest = 4'000'000'000'000'000'000;

bool isNear(std::optional<qint64> time)
{
    return time && *time > -farthest && *time < farthest;
}

/// Parents before their children.
void sortByNesting(std::deque<HostRange>& ranges)
{
    const auto place = [](const HostRange& range) {
        return std::tuple(range.thread, range.start, -range.end);
    };
    if (!std::ranges::is_sorted(ranges, {}, place))
        std::ranges::stable_sort(ranges, {}, place);
}

/// For each launch the innermost operator that was open on its thread, or null. Both are in order.
std::vector<const HostRange*> launchersOf(const std::vector<Launch>& launches,
                                          const std::deque<HostRange>& operators)
{
    std::vector<const HostRange*> launchers;
    launchers.reserve(launches.size());
    std::vector<const HostRange*> open;
    auto next = operators.begin();
    for (const Launch& launch : launches) {
        for (; next != operators.end() &&
               std::pair(next->thread, next->start) <= std::pair(launch.thread, launch.start);
             ++next)
            open.push_back(&*next);
        while (!open.empty() && (open.back()->thread != launch.thread || open.back()->end <= launch.start))
            open.pop_back();
        launchers.push_back(open.empty() ? nullptr : open.back());
    }
    return launchers;
}

void findLaunches(EventLog& log)
{
    std::ranges::sort(log.launches, {}, [](const Launch& one) { return std::pair(one.thread, one.start); });
    const std::vector<const HostRange*> launchers = launchersOf(log.launches, log.operators);
    std::vector<std::size_t> order(log.launches.size());
    std::iota(order.begin(), order.end(), 0);
    const auto correlationOf = [&](std::size_t index) { return log.launches[index].correlation; };
    std::ranges::stable_sort(order, {}, correlationOf);
    for (Work& work : log.work) {
        const auto found = std::ranges::lower_bound(order, work.correlation, {}, correlationOf);
        if (work.correlation < 0 || found == order.end() || correlationOf(*found) != work.correlation)
            continue;
        work.launched = log.launches[*found].start;
        work.isFromGraph = work.isFromGraph || log.launches[*found].isGraph;
        if (const HostRange* launcher = launchers[*found]) {
            work.launcher = launcher->name;
            work.shapes = launcher->shapes;
        }
    }
}

/// Correlation ids count up, so work with a lower one than every recorded call was launched before them.
void markEarlierWork(EventLog& log)
{
    if (std::ranges::all_of(log.work, [](const Work& work) { return work.launched == never; }))
        return;
    qint64 first = std::numeric_limits<qint64>::max();
    for (const Work& work : log.work)
        first = work.launched == never ? first : std::min(first, work.correlation);
    for (Work& work : log.work)
        work.isEarlier = work.launched == never && work.correlation >= 0 && work.correlation < first;
}

std::vector<Work> selfTimesOf(const std::deque<HostRange>& operators)
{
    std::vector<Work> stretches;
    std::vector<Work> open; // Each starts where its self time would go on.
    const auto runUntil = [&](qint64 time) {
        Work& rest = open.back();
        Work stretch = rest;
        stretch.end = std::clamp(time, rest.start, std::max(rest.start, rest.end));
        if (stretch.isCall || stretch.length() > 0)
            stretches.push_back(stretch);
        rest.isCall = false;
    };
    for (const HostRange& range : operators) {
        for (; !open.empty() && (open.back().stream != range.thread || open.back().end <= range.start);
             open.pop_back())
            runUntil(open.back().end);
        Work work{range, range.name, 0, range.thread, range.name, range.shapes};
        work.launched = range.start;
        if (!open.empty()) {
            runUntil(range.start);
            work.end = std::min(work.end, open.back().end);
            open.back().start = work.end;
        }
        open.push_back(work);
    }
    for (; !open.empty(); open.pop_back())
        runUntil(open.back().end);
    return stretches;
}

} // namespace

qint32 NameTable::numberOf(std::string_view text)
{
    if (const auto found = m_numbers.find(text); found != m_numbers.end())
        return found->second;
    const auto number = static_cast<qint32>(m_texts.size());
    return m_numbers[m_texts.emplace_back(text)] = number;
}

void EventLog::link()
{
    sortByNesting(operators);
    if (work.empty()) {
        work = selfTimesOf(operators);
        operators.clear();
    } else {
        findLaunches(*this);
        markEarlierWork(*this);
    }
    launches = {};
    std::ranges::stable_sort(work, {}, [](const Work& one) { return std::pair(one.device, one.start); });
    std::ranges::sort(steps, {}, &TimeSpan::start);
    for (std::size_t index = 1; index < steps.size(); ++index) {
        steps[index].start = std::max(steps[index].start, steps[index - 1].end);
        steps[index].end = std::max(steps[index].end, steps[index].start);
    }
    std::erase_if(steps, [](const TimeSpan& step) { return step.length() == 0; });
}

std::optional<TimeSpan> spanBetween(std::optional<qint64> start, std::optional<qint64> end)
{
    if (!start || !end || !isNear(start) || !isNear(end) || *end < *start)
        return std::nullopt;
    return TimeSpan{*start, *end};
}

std::optional<TimeSpan> spanLasting(std::optional<qint64> start, std::optional<qint64> length)
{
    if (!start || !length || !isNear(start) || !isNear(length))
        return std::nullopt;
    return spanBetween(start, *start + *length);
}

std::optional<qint64> scaledDigits(std::string_view number, int decimals)
{
    const bool isNegative = number.starts_with('-');
    number.remove_prefix(isNegative ? 1 : 0);
    qint64 value = 0;
    bool inFraction = false;
    const auto append = [&](int digit) {
        const bool fits = value < farthest / 10;
        value = fits ? 10 * value + digit : value;
        return fits;
    };
    for (const char character : number) {
        if (character == '.' && !std::exchange(inFraction, true))
            continue;
        if (character < '0' || character > '9')
            return std::nullopt;
        if ((!inFraction || decimals-- > 0) && !append(character - '0'))
            return std::nullopt;
    }
    for (; decimals > 0; --decimals) {
        if (!append(0))
            return std::nullopt;
    }
    return number.empty() ? std::nullopt : std::optional(isNegative ? -value : value);
}

} // namespace benchlens::profiles
