#pragma once

#include "core/pair/row.h"

#include <span>

namespace benchlens {

/// Whether some cases differ from the others by more than luck. Cases are indices into the scores or rows.

double meanAt(std::span<const double> scores, std::span<const int> cases);

/// The p of the difference between two means of logarithms. The smaller group's variance is taken to be at
/// least the larger's, so that a few cases that happen to agree prove nothing.
double differenceP(std::span<const double> logs, std::span<const int> inside, std::span<const int> outside);

/// For scores of 1, -1 and 0: the p of the group leaning one way, both by itself and beyond the others. 1
/// unless three in four of its cases do.
double consistencyP(std::span<const double> signs, std::span<const int> inside, std::span<const int> outside);

/// For such scores: the chance that a group of its size has only those that the first has. 1 unless it does,
/// and that is not 0.
double unanimityP(std::span<const double> signs, std::span<const int> inside, std::span<const int> outside);

/// The standard error that the cases' own tests give the difference of the two means; 0 if they give none.
double measuredError(std::span<const Row* const> rows, std::span<const int> inside,
                     std::span<const int> outside);

/// The p of that difference against how much it varies from rerun to rerun, since the cases of a group may
/// share their luck. Missing unless both sides have reruns.
double rerunsP(std::span<const Row* const> rows, std::span<const int> inside, std::span<const int> outside,
               double difference);

} // namespace benchlens
