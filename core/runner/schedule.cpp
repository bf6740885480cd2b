#include "core/runner/schedule.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace benchlens {
namespace {

constexpr int mostSamples = 6;
constexpr int samplesAtFirst = 3;
/// A slow case takes fewer samples, since more pairs are worth more.
constexpr double longestSampling = 0.05;
/// A unit sits out while it is this far ahead of the one that has had the least time.
constexpr double fairLead = 0.5;
/// Where starting a process takes longer than this, units share one.
constexpr double quickStart = 0.1;
constexpr qsizetype longestBatch = 20'000; // Characters, which must fit a command line.

} // namespace

void Schedule::noteProcess(double seconds)
{
    m_start = std::min(m_start, seconds);
}

void Schedule::noteMeasured(const QString& unit, double pairSeconds, double callSeconds)
{
    Unit& known = m_units[unit];
    known = {.spent = known.spent + pairSeconds, .last = pairSeconds, .call = callSeconds, .deferrals = -1};
}

void Schedule::noteSuspect(const QString& unit, qsizetype among)
{
    m_units[unit].largestBatch = (among + 1) / 2;
}

void Schedule::noteDeferred(const QString& unit, double pairSeconds)
{
    Unit& known = m_units[unit];
    known = {.spent = known.spent + pairSeconds, .deferrals = known.deferrals + 1, .largestBatch = 1};
}

int Schedule::samplesFor(const Unit& unit) const
{
    if (unit.deferrals >= 0)
        return unit.deferrals == 0 ? samplesAtFirst : 1;
    return static_cast<int>(std::clamp<double>(longestSampling / std::max(unit.call, 1e-9), 1, mostSamples));
}

std::vector<Schedule::Batch> Schedule::nextRound(const QStringList& open) const
{
    double least = std::numeric_limits<double>::infinity();
    for (const QString& name : open)
        least = std::min(least, m_units.value(name).spent);

    struct Shared {
        std::size_t index = 0;
        double work = 0;
        qsizetype characters = 0;
    };
    std::map<std::tuple<int, int, qsizetype>, Shared> shared;
    std::vector<Batch> batches;
    for (const QString& name : open) {
        const Unit unit = m_units.value(name);
        if (unit.spent > least + fairLead)
            continue;
        const int samples = samplesFor(unit);
        // A harness spends about as long again in finding the length of a sample.
        const double work = 2 * samples * std::max(m_sampleSeconds, unit.call);
        const bool shares = m_batches && m_start > quickStart;
        const auto [found, isNew] = shared.try_emplace({samples, unit.deferrals, unit.largestBatch});
        Shared& last = found->second;
        if (shares && !isNew && batches[last.index].units.size() < unit.largestBatch &&
            last.work + work <= 2 * m_start && last.characters + name.size() <= longestBatch) {
            batches[last.index].units << name;
            batches[last.index].expectedSeconds += unit.last;
            last = {last.index, last.work + work, last.characters + name.size()};
            continue;
        }
        last = {batches.size(), work, name.size()};
        batches.push_back({{name}, samples, unit.last, unit.deferrals});
    }
    return batches;
}

} // namespace benchlens
