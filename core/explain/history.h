#pragma once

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
};

struct CaseHistory {
    const Case* item = nullptr;
    Metric metric;
    std::vector<HistoryPoint> points; ///< In the order of `History::runs`; only those with a value.
    std::vector<ChangePoint> changes;
};

struct History {
    Selection selection;          ///< Keeps the runs alive.
    std::vector<const Run*> runs; ///< Oldest first: by version, then by date.
    QStringList runLabels;        ///< One for each run, for an axis: its version, else its date or label.
    /// For each run, which of `machines` it was measured on.
    std::vector<int> machineOfRun;
    QStringList machines; ///< Each kind of hardware, by what tells it from the others.
    std::vector<CaseHistory> cases;
    Notes cautions;
};

/// Each case of the selection across its runs, with the steps in it. Fails when no case has a value.
Result<History> traceHistory(const Selection& selection, const Settings& settings,
                             const Progress& progress = {});

} // namespace benchlens
