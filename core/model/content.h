#pragma once

#include "core/model/run.h"

#include <span>

namespace benchlens {

/// Tells one execution from another by its numbers: noise does not repeat itself.

Content contentOf(const Run& run);

/// The run's own, if that has been worked out.
Content knownContent(const Run& run);
/// Whether the values are too many or too fine for an equal run to be a mere tie, as under a coarse timer.
bool isDistinctive(const Content& content);

/// Whether the two hold the very same measurements, whatever their versions and targets.
bool holdSameMeasurements(const Run& a, const Run& b);

/// For a file that was copied into another run: whether its samples are too many and too fine to be equal by
/// chance.
bool repeatsSamples(const Series& a, const Series& b);
/// A quick test that runs pass if one repeats the other.
bool mayRepeat(const RunInfo& a, const RunInfo& b);

/// A run that adds no evidence to another of its version.
struct Repeat {
    std::size_t copy = 0;
    std::size_t original = 0; ///< The fuller of the two, and no copy itself.
};

/// Finds exact copies, cut-off copies, one execution saved in two formats, and summaries of the samples
/// beside them.
std::vector<Repeat> findRepeats(std::span<const Run* const> runs);

/// Records the copy's files in the original, which also takes the metrics that only the copy has.
void absorb(Run& original, const Run& copy);

} // namespace benchlens
