#pragma once

#include "core/explain/groups.h"
#include "core/report/table.h"

#include <QJsonArray>

namespace benchlens {

/// "NT", "256-1Ki", "(none)".
QString groupValueText(const QString& value);
/// "transpose NT, size_band 256-1Ki".
QString groupName(const Fields& fields, const GroupLine& line);
/// "▼ regressed", "? probably slower".
QString groupVerdictText(const Analysis& analysis, const GroupLine& line, std::size_t comparison);

/// For people: a row for each group, with every comparison's speedup and verdict before the evidence.
Table groupsTable(const Analysis& analysis, const std::vector<GroupLine>& lines);
/// For programs: a row for each group of each comparison.
Table groupsCsvTable(const Analysis& analysis, const std::vector<GroupLine>& lines);
QJsonArray groupsJson(const Analysis& analysis, const std::vector<GroupLine>& lines, std::size_t comparison);

} // namespace benchlens
