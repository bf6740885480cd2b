#include "ui/reports/report.h"

#include "core/model/files.h"
#include "core/report/comparisontables.h"
#include "ui/reports/htmlpage.h"
#include "ui/reports/pdfpages.h"

#include <QFileInfo>

namespace benchlens {

QByteArray renderReport(const Analysis& analysis, const QString& format, const ReportOptions& options,
                        const Progress& progress)
{
    if (format == u"md")
        return ((options.memo.isEmpty() ? QString() : markdownEscaped(options.memo) + "\n\n") +
                markdownReport(analysis, options.moreTables))
            .toUtf8();
    const std::vector<report::Block> blocks = reportContent(analysis, options, format == u"pdf", progress);
    return format == u"pdf" ? pdfPages(blocks, progress) : htmlPage(blocks);
}

Result<void> saveReport(const Analysis& analysis, const QString& path, const ReportOptions& options,
                        const Progress& progress)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (!QStringList{"html", "htm", "pdf", "md"}.contains(suffix))
        return failure(path, 0, "a report's name must end in .html, .pdf or .md");
    const QByteArray content = renderReport(analysis, suffix, options, progress);
    return progress.cancelled() ? Result<void>() : saveFile(path, content);
}

} // namespace benchlens
