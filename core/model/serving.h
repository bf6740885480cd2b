#pragma once

#include "core/model/run.h"

/// The one vocabulary of load tests on model servers.
namespace benchlens::serving {

inline const QString requestRate = QStringLiteral("request_rate"); ///< Offered requests a second, or "inf".
inline const QString concurrency = QStringLiteral("concurrency");  ///< The cap on requests in flight.

Metric firstTokenTime();
Metric tokenTime();         ///< For each output token after the first.
Metric requestThroughput(); ///< Completed requests a second.
Metric goodput();           ///< Those that met every limit.
Metric completedRequests();
Metric failedRequests();
Metric outputLength(); ///< Of each completed request, in the order of the samples of its times.
Metric inputTokens();  ///< Of all requests. Runs that agree in it were sent the same ones.

bool isLoadTest(const Case& item);
/// The request rate and the concurrency, each infinite where it is not capped.
std::pair<double, double> loadOf(const Case& item);
/// The model and what was asked of it, for people.
QString workloadOf(const Case& item);
/// A count of one run; `missing` if it is not recorded.
double countIn(const Case& item, const Metric& metric);
/// The mean tokens of a request, in and out; `missing` where that is not recorded.
std::array<double, 2> requestLengths(const Case& item);
/// Seeds make mean lengths differ, but by less than this factor.
constexpr double likeLengths = 1.5;
/// Of the requests that were sent; 0 if that is not recorded.
double failedShare(const Case& item);

} // namespace benchlens::serving
