#pragma once

#include "core/judge/seriesstats.h"
#include "core/readers/scan.h"
#include "core/report/table.h"

#include <QJsonObject>

namespace benchlens {

/// What `benchlens stats` shows.
struct StatsReport {
    Selection selection;
    std::vector<SeriesStats> series;
    Scan findings;

    /// The report must outlive its tables.
    Table seriesTable() const;
    /// The series with every column, for CSV.
    Table fullSeriesTable() const;
    /// The series, the profiles' kernels, the cases that did not run and the specs; only those that have
    /// rows.
    std::vector<Table> tables() const;
    Notes cautions() const;
    QJsonObject json() const;
};

} // namespace benchlens
