#pragma once

#include "core/explain/commits.h"
#include "core/judge/comparison.h"

namespace benchlens {

/// One case in one run.
struct HistoryPoint {
    const Run* run = nullptr;
    std::size_t position = 0; ///< Of its run in `History::runs`.
    Measured measured;        ///< Its centre and interval.
};

/// A step between two stretches of a case's history.
struct ChangePoint {
    std::size_t index = 0;    ///< Of the first point after the step.
    double speedup = missing; ///< Of the stretch after it over the one before; above 1 is better.
    /// Improved or regressed; only `Changed` when the hardware explains it or no direction is better.
    Verdict verdict = Verdict::Changed;
    Notes cause;  ///< What the runs record as different at that point, if anything.
    Query before; ///< The runs of each stretch as one side, to compare.
    Query after;
    double from = missing; ///< The level before it.
};

struct CaseHistory {
    const Case* item = nullptr;
    Metric metric;
    std::vector<HistoryPoint> points; ///< In the order of `History::runs`; only those with a value.
    std::vector<ChangePoint> changes;
};

/// The change points that cases have at one run. Those that the hardware explains make a step of their own.
struct HistoryStep {
    struct Member {
        std::size_t series = 0; ///< In `History::cases`.
        std::size_t change = 0;
        std::optional<std::size_t> recovery; ///< The run from which it is back where it was.
    };

    std::size_t before = 0; ///< In `History::runs`: the last that all its cases had before it.
    std::size_t after = 0;
    bool isHardware = false;
    std::vector<Member> members; ///< The largest change first.
};

struct History {
    Selection selection;          ///< Keeps the runs alive.
    std::vector<const Run*> runs; ///< Oldest first: by version, then by date.
    QStringList runLabels;        ///< One for each run, for an axis: its version, else its date or label.
    /// For each run, which of `machines` it was measured on.
    std::vector<int> machineOfRun;
    QStringList machines; ///< Each kind of hardware, by what tells it from the others.
    QStringList messages; ///< For each run, that of its commit, if known.
    std::vector<CaseHistory> cases;
    std::vector<HistoryStep> steps; ///< Those that matter most first, and the hardware's last.
    Notes cautions;

    const ChangePoint& changeOf(const HistoryStep::Member& member) const
    {
        return cases[member.series].changes[member.change];
    }
};

/// Each case of the selection across its runs, with the steps in it. A case that the settings rename goes on
/// under its new name. A git repository gives commits their order and messages. Fails when no case has a
/// value.
Result<History> traceHistory(const Selection& selection, const Settings& settings,
                             const Progress& progress = {}, const CommitSource& source = {});

} // namespace benchlens
