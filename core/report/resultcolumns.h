#pragma once

#include "core/pair/row.h"
#include "core/report/table.h"

namespace benchlens {

/// The result table: all that can be said about a compared case. The text, the window, JSON and CSV each show
/// some of its columns.

enum class Fact {
    Suite,
    Case,
    Parameters,
    Metric,
    Unit,
    ReferenceCount,
    ReferenceCenter,
    ReferenceLow,
    ReferenceHigh,
    CandidateCount,
    CandidateCenter,
    CandidateLow,
    CandidateHigh,
    Counts,
    Speedup,
    SpeedupLow,
    SpeedupHigh,
    Interval,
    P,
    AdjustedP,
    Detectable,
    RerunsNeeded,
    Method,
    Verdict,
    Note,
    Threshold,
    Likely,
};

struct ResultColumn {
    Column column;
    double (*number)(const Row&) =
        nullptr; ///< In base units. Of a column of text, what it is sorted by, if not by that text.
    QString (*text)(const Row&) = nullptr;  ///< For programs, where the cell is not just that number.
    QString (*shown)(const Row&) = nullptr; ///< For people, where that differs.
};

const ResultColumn& columnOf(Fact fact);
/// For people.
Cell cellOf(const Row& row, Fact fact);

Tone toneOf(Verdict verdict);
Column firstSeenColumn();

/// A sign that carries the verdict without colour: "▼" for regressed.
QString verdictSymbol(Verdict verdict);
/// "1.48 – 1.61".
QString speedupInterval(const Row& row);
/// "10", or "50 in 5 runs".
QString sampleCount(const Measured& side);
/// One count where the sides agree, else "9 / 10".
QString sampleCounts(const Row& row);

} // namespace benchlens
