#include "core/explain/historysteps.h"

#include <cmath>
#include <map>

#include <QSet>

namespace benchlens {

namespace {

bool isOfHardware(const ChangePoint& change)
{
    return std::ranges::count(change.cause, NoteKind::HardwareChanged, &Note::kind) > 0;
}

double sizeOf(const ChangePoint& change)
{
    return std::fmax(0, std::abs(std::log(change.speedup)));
}

/// Where later steps took back three quarters of it, and it stayed so.
std::optional<std::size_t> recoveryOf(const CaseHistory& series, std::size_t index, const Settings& settings)
{
    const double move = std::log(series.changes[index].speedup);
    double left = move;
    std::optional<std::size_t> recovery;
    for (const ChangePoint& later : std::span(series.changes).subspan(index + 1)) {
        left += isOfHardware(later) ? 0 : std::log(later.speedup);
        if (left / move > 0.25 && std::abs(left) >= std::log1p(settings.threshold / 100))
            recovery.reset();
        else if (!recovery && std::isfinite(left))
            recovery = series.points[later.index].position;
    }
    return recovery;
}

/// The stretch's runs from one position up to another; all the runs there, if it has none.
Query within(const History& history, const Query& stretch, std::size_t first, std::size_t end)
{
    QStringList all;
    for (std::size_t position = first; position < end; ++position)
        all << history.runs[position]->info.id;
    QStringList own = stretch.values(fields::run);
    own.removeIf([inside = QSet(all.begin(), all.end())](const QString& id) { return !inside.contains(id); });
    return stretch.with(fields::run, own.isEmpty() ? all : own);
}

} // namespace

std::vector<HistoryStep> mergeSteps(const History& history, const Settings& settings)
{
    std::map<std::pair<std::size_t, bool>, HistoryStep> merged;
    for (std::size_t number = 0; number < history.cases.size(); ++number) {
        const CaseHistory& series = history.cases[number];
        for (std::size_t index = 0; index < series.changes.size(); ++index) {
            const ChangePoint& change = series.changes[index];
            const HistoryStep own{series.points[change.index - 1].position,
                                  series.points[change.index].position, isOfHardware(change)};
            HistoryStep& step = merged.try_emplace({own.after, own.isHardware}, own).first->second;
            step.before = std::min(step.before, own.before);
            step.members.push_back(
                {number, index, own.isHardware ? std::nullopt : recoveryOf(series, index, settings)});
        }
    }
    std::vector<std::pair<std::pair<bool, double>, HistoryStep>> ranked;
    for (auto& [key, step] : merged) {
        std::ranges::stable_sort(step.members, std::greater(), [&](const HistoryStep::Member& member) {
            return sizeOf(history.changeOf(member));
        });
        double weight = 0;
        for (const HistoryStep::Member& member : step.members)
            weight += sizeOf(history.changeOf(member)) * (member.recovery ? 0.25 : 1);
        ranked.emplace_back(std::pair(step.isHardware, -weight), std::move(step));
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<HistoryStep> steps(ranked.size());
    std::ranges::transform(ranked, steps.begin(), [](auto& entry) { return std::move(entry.second); });
    return steps;
}

std::pair<Side, Side> sidesOf(const History& history, const HistoryStep& step)
{
    const ChangePoint& change = history.changeOf(step.members.front());
    const QString& name = history.runLabels[static_cast<qsizetype>(step.after)];
    std::size_t first = 0;
    std::size_t end = history.runs.size();
    for (const HistoryStep& other : history.steps) {
        if (!other.isHardware && other.after < step.after)
            first = std::max(first, other.after);
        else if (!other.isHardware && other.after > step.after)
            end = std::min(end, other.after);
    }
    return {{.query = within(history, change.before, first, step.after), .name = "before " + name},
            {.query = within(history, change.after, step.after, end), .name = "from " + name}};
}

} // namespace benchlens
