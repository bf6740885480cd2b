#pragma once

#include "core/readers/profiles/eventlog.h"
#include "core/readers/profiles/kernelcolumns.h"
#include "core/readers/reader.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/tables/description.h"

#include <set>

namespace benchlens::profiles {

/// Gathers the rows of one table of kernels.
class KernelRows {
public:
    KernelRows(KernelColumns columns, int line) : m_columns(std::move(columns)), m_line(line) {}

    /// Fails on a row that should hold a time and does not.
    Result<void> add(const DelimitedRow& row);

    const KernelTable& table() const { return m_columns.table(); }
    int line() const { return m_line; }
    bool isEmpty() const { return m_totals.empty() && m_log.work.empty(); }
    bool hasTimeline() const { return m_columns.has(table().start); }
    /// Whether its rows are calls or copies, which rocprof sums up under the same header.
    bool holdsNoKernels() const;
    const QString& gpu() const { return m_gpu; }
    Run takeRun();

private:
    std::optional<double> numberIn(std::string_view cell) const;
    std::optional<qint64> timeIn(const DelimitedRow& row, const char* column) const;
    Result<void> addTotal(const DelimitedRow& row, std::string_view name);
    Result<void> addLaunch(const DelimitedRow& row, std::string_view name);

    KernelColumns m_columns;
    int m_line;
    DecimalMark m_mark = DecimalMark::Automatic;
    QString m_unitFromRow;
    QString m_gpu;
    std::set<std::pair<std::string, qint64>> m_counted; ///< Launches, by id and start.
    std::vector<KernelTotal> m_totals;
    EventLog m_log;
};

} // namespace benchlens::profiles
