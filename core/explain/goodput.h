#pragma once

#include "core/explain/frontier.h"

/// The requests a second that met every limit.
namespace benchlens {

/// Whether it is on one of a request's own times, and no percentile.
bool boundsEachRequest(const Limit& limit);
/// Whether some run kept the times of each request.
bool hasRequests(const CaseGroup& group);
/// One value for each such run.
Measured goodputOf(const CaseGroup& group, std::span<const Limit> limits);

} // namespace benchlens
