#pragma once

#include "core/explain/frontier.h"
#include "core/report/table.h"

#include <QJsonObject>

namespace benchlens {

/// "token_time.p99 ≤ 50 ms", for all the limits that bound anything.
QString limitsText(const Frontier& frontier);
/// "G2: 743.4 tokens/s at request_rate=5, 1.61× faster", which is against the first side.
QString bestText(const Frontier& frontier, const SideFrontier& side);

/// Each side's best point.
Table bestTable(const Frontier& frontier);
Table pointsTable(const Frontier& frontier);
QJsonObject frontierJson(const Frontier& frontier);

} // namespace benchlens
