#pragma once

#include "core/readers/source.h"
#include "core/readers/tables/mapping.h"

#include <vector>

namespace benchlens {

/// How the start of a table would be read under a mapping.
struct TablePreview {
    struct Column {
        QString header;
        QStringList cells; ///< The first few.
        ColumnChoice read; ///< As it would be read, by the mapping or by the file's own word.
    };

    QString signature;
    std::vector<Column> columns;
    TableMapping mapping;
    /// False for a file of a known format, whose columns a mapping does not change.
    bool mappable = true;
    QString summary; ///< What would be read, in a sentence; empty if nothing would.
    std::vector<Diagnostic> problems;
};

/// Reads only the file's head, however large it is. Without a `mapping`, the one in `options` for its header
/// applies.
Result<TablePreview> previewTable(const QString& path, const ReadOptions& options,
                                  const std::optional<TableMapping>& mapping = {});

} // namespace benchlens
