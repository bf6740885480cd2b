#pragma once

#include "core/stats/descriptive.h"

#include <span>

/// Two-sided tests of two samples. Each gives the p of SciPy 1.10 with its defaults, 1 where all values are
/// equal, and `missing` where there are too few.
namespace benchlens::stats {

/// Exact when a side has at most 8 values and nothing is tied; otherwise the normal approximation, corrected
/// for ties and continuity.
double mannWhitney(std::span<const double> sortedA, std::span<const double> sortedB);
/// The p of two samples of these sizes that do not overlap: the least that the exact test can give.
double smallestMannWhitneyP(qint64 sizeA, qint64 sizeB);

/// Mood's median test, with Yates's correction. Values equal to the grand median count as below it.
double moodsMedian(std::span<const double> sortedA, std::span<const double> sortedB);

/// A difference of means, b - a, as a t-test sees it.
struct MeanDifference {
    double difference = missing;
    double error = missing;
    double freedom = missing;

    double p() const;
};

/// With a pooled variance.
MeanDifference student(const Description& a, const Description& b);
MeanDifference welch(const Description& a, const Description& b);

/// The degrees of freedom of a sum of two estimated variances (Welch-Satterthwaite).
double combinedFreedom(double varianceA, double freedomA, double varianceB, double freedomB);

} // namespace benchlens::stats
