#pragma once

#include "core/explain/history.h"
#include "core/report/table.h"

#include <QJsonArray>

namespace benchlens {

/// "2c9f1aa..1010663"; empty unless the runs on its two sides have versions that differ.
QString gitRange(const History& history, const HistoryStep& step);
/// That of the first commit after it, and how many more it could be. Empty for the hardware's.
QString stepMessage(const History& history, const HistoryStep& step);
/// "From 1010663: 1.40× slower: sort".
QString stepSentence(const History& history, const HistoryStep& step);
/// A row for each of the history's steps.
Table stepsTable(const History& history);
QJsonArray stepsJson(const History& history);

} // namespace benchlens
