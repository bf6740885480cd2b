#pragma once

#include "core/judge/analysis.h"

#include <QImage>

namespace benchlens {

struct ReportChart {
    QString title;
    QSize size;
    QByteArray svg; ///< One of these two is filled.
    QImage image;
    bool isDetail = false; ///< One suite, rather than the whole analysis.
};

struct ReportCharts {
    std::vector<ReportChart> charts;
    qsizetype suitesLeftOut = 0;
};

/// The charts that tell this analysis' story, as "svg" or "png". Threads are as for `htmlReport`.
ReportCharts drawReportCharts(const Analysis& analysis, const QString& format, const Progress& progress);

} // namespace benchlens
