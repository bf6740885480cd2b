#pragma once

#include "core/explain/history.h"
#include "core/report/table.h"

#include <QJsonObject>

/// What `benchlens history` shows. The history must outlive its tables.
namespace benchlens {

/// For people: the steps, the change points, each case's trend, the runs and the warnings; only those that
/// have rows.
std::vector<Table> historyTables(const History& history);
/// For programs: one row for each case in each run, with the step that starts there.
Table historyPointsTable(const History& history);
QJsonObject historyJson(const History& history);

} // namespace benchlens
