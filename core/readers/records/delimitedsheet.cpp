#include "core/readers/records/sources.h"

namespace benchlens::tables {

Result<Sheet> delimitedSheet(const Source& source, ProblemList& problems)
{
    Sheet sheet{.separator = detectSeparator(source.text())};
    const auto visited = visitDelimited(source, sheet.separator, [&](const DelimitedRow& row) {
        sheet.rows.append(row);
        return true;
    });
    if (!visited && source.progress().cancelled())
        return Failure(visited.error());
    if (!visited)
        problems.add(visited.error());
    return sheet;
}

} // namespace benchlens::tables
