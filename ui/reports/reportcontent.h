#pragma once

#include "core/report/headline.h"
#include "ui/reports/reportcharts.h"

#include <variant>

namespace benchlens {

/// What a report says, whichever format draws it.
namespace report {

struct Text {
    enum class Style { Title, Heading, Plain, Muted, Warning, Code };

    Style style = Style::Plain;
    QString text;
};

struct Answer {
    QString figure; ///< "rocm3.9: 1.40× faster".
    Headline headline;
    QString sentence;
    QStringList findings;
};

/// Details stand side by side.
using Charts = std::vector<ReportChart>;
using Block = std::variant<Text, Answer, Table, Charts>;

} // namespace report

/// The tables refer to the analysis.
std::vector<report::Block> reportContent(const Analysis& analysis, const ReportOptions& options, bool onPaper,
                                         const Progress& progress);

} // namespace benchlens
