#pragma once

#include "ui/reports/reportoptions.h"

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
    std::vector<ReportChart> overviews;
    std::vector<ReportChart> details;
    qsizetype suitesLeftOut = 0;
};

struct ChartOrder {
    bool onPaper = false; ///< Images, in place of SVG.
    bool overviews = true;
    bool details = true;
};

/// Those in view in the window, and then others that tell this analysis' story. Threads are as for
/// `renderReport`.
ReportCharts drawReportCharts(const Analysis& analysis, const std::vector<SetChart>& set, ChartOrder order,
                              const Progress& progress);

} // namespace benchlens
