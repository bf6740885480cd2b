#pragma once

#include "core/readers/delimited.h"

#include <QStringList>

namespace benchlens::profiles {

/// One tool's table of kernels, by its columns. Their names are in lower case, without unit, spaces and
/// punctuation; `a|b` is whichever the table has.
struct KernelTable {
    QString tool;
    const char* marks = ""; ///< Columns that it is known by, beside `name`.
    const char* name = "";
    const char* calls = ""; ///< Without it, a row is one launch.
    const char* time = "";
    const char* start = "";
    const char* end = "";
    const char* launched = "";
    const char* id = ""; ///< Of the launch, where it can have several rows.
    const char* device = "";
    const char* gpu = "";
    const char* stream = "";
    const char* grid = "";   ///< Empty for a copy.
    const char* metric = ""; ///< Only the rows of a time count, and `metricunit` has their unit.
    bool timeIsMean = false;
    const char* refusal = nullptr; ///< Why it gives no kernel times.
};

/// A header row, and the table that it opens.
class KernelColumns {
public:
    /// Absent when the row is no such header.
    static std::optional<KernelColumns> of(std::span<const std::string> header);

    const KernelTable& table() const { return *m_table; }
    bool has(const char* column) const { return m_places.contains(column); }
    /// Empty when there is no such column.
    std::string_view cell(const DelimitedRow& row, const char* column) const;
    /// As the header has it in brackets.
    QString unit(const char* column) const;
    /// Whether the row is too short to hold every column that is read.
    bool isCut(const DelimitedRow& row) const { return row.cells.size() <= m_last; }

    static constexpr const char* metricUnit = "metricunit";

private:
    const KernelTable* m_table = nullptr;
    std::unordered_map<std::string_view, std::size_t> m_places;
    QStringList m_units;
    std::size_t m_last = 0;
};

/// The power of ten that turns a unit of time into nanoseconds. Without a unit, times are nanoseconds.
std::optional<int> decimalsOfUnit(const QString& unit);

} // namespace benchlens::profiles
