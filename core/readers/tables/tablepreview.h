#pragma once

#include "core/readers/source.h"
#include "core/readers/tables/description.h"

#include <vector>

namespace benchlens {

/// How the start of a table would be read under a mapping.
struct TablePreview {
    struct Column {
        QString header;
        QStringList cells; ///< The first few.
        ColumnChoice read; ///< As it would be read, by the mapping or by the file's own word.
        QString reason;
    };

    QString signature;
    std::vector<Column> columns;
    Description mapping;
    QString log; ///< The start of a text that is no table throughout, in which a number can be marked.
    std::vector<std::pair<qsizetype, qsizetype>>
        taken; ///< Where in it the pattern's first groups start and end.
    /// False for a file of a known format, whose columns a mapping does not change.
    bool mappable = true;
    QString summary; ///< What would be read, in a sentence; empty if nothing would.
    std::vector<Diagnostic> problems;
};

/// Reads only the head of a text, however large it is, and shows the first table that has results. Without a
/// `mapping`, the one in `options` for its header applies.
Result<TablePreview> previewTable(const QString& path, const ReadOptions& options,
                                  const std::optional<Description>& mapping = {});

} // namespace benchlens
