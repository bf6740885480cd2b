#pragma once

#include "core/judge/sharedluck.h"

/// What comparing load tests on model servers takes beyond any other case.
namespace benchlens {

/// Of the side's requests, with a run that failed as a whole counted as all of its own.
double failedShareOf(const Measured& side);

/// Failed requests are in no latency, so a candidate that loses more of them cannot be found better or level.
void discountFailures(Row& row);

/// For each run of the reference, the candidate's that was sent the same requests. Empty unless the workloads
/// differ between the reruns, and all pair.
Partners partnersByWorkload(const Row& row);

/// Whether the sides of some row were sent much longer or shorter requests.
std::optional<Note> findUnlikeRequests(std::span<Row* const> rows);

/// The rows of a rate in which both sides could carry much more than the load that they were offered.
std::vector<const Row*> belowSaturation(std::span<Row* const> rows);

} // namespace benchlens
