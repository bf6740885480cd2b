#include "ui/reports/report.h"

#include "core/model/files.h"
#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/findingtext.h"
#include "core/report/grouptables.h"
#include "core/report/plots/lineplots.h"
#include "core/report/wording.h"
#include "ui/common/theme.h"
#include "ui/reports/reportcharts.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QTextDocument>
#include <QUrl>

#include <algorithm>

namespace benchlens {

namespace {

/// What differs between a page for a browser and one for QTextDocument, which knows little CSS.
struct Medium {
    bool isPaper = false;
    const char* style = nullptr;
    std::size_t mostRows = 0;
};

constexpr Medium screen = {false, R"(
body { margin: 0; background: #f3f4f6; color: #1c2330; font: 15px/1.5 system-ui, sans-serif }
main { max-width: 1120px; margin: 0 auto; padding: 32px 24px }
h1 { margin: 0; font-size: 28px; overflow-wrap: anywhere }
h2 { margin: 36px 0 12px; font-size: 19px; overflow-wrap: anywhere }
.muted { color: #687180; margin: 4px 0 16px }
.card, img, .table { background: #fff; border: 1px solid #dfe2e8; border-radius: 8px; box-sizing: border-box }
.card { padding: 16px 22px; margin: 12px 0 }
.card p { margin: 4px 0 }
.big { font-size: 34px; font-weight: 700; line-height: 1.2 }
.bar { display: flex; gap: 2px; height: 10px; margin: 12px 0 6px; border-radius: 5px; overflow: hidden }
.warning { border-left: 3px solid #e08e00; padding-left: 10px; font-size: 14px }
img { display: block; width: 100%; height: auto; margin: 12px 0 }
.details { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr)); gap: 0 12px }
.table { overflow: auto; max-height: 80vh }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
th { position: sticky; top: 0; background: #f7f8fa }
th, td { padding: 5px 10px; border-bottom: 1px solid #eceef2; white-space: nowrap }
tr:hover td { background: #f2f7fc }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px }
@media print { body { background: #fff } .table { max-height: none } img { break-inside: avoid } }
)",
                           20'000};

constexpr Medium paper = {true, R"(
body { color: #1c2330; font-size: 9pt }
.muted { color: #687180 }
.big { font-size: 20pt; font-weight: bold; margin-bottom: 0 }
.warning { background-color: #fdf3df }
table { border-collapse: collapse; font-size: 6pt }
th { background-color: #eef0f4 }
th, td { padding: 2px 3px; border-bottom: 1px solid #dfe2e8 }
pre { white-space: pre-wrap; font-size: 8pt }
)",
                          1'000};

/// The width of a landscape A4 page inside its margins, at 96 dots an inch, less a little slack.
constexpr int paperWidth = 990;
constexpr int paperHeight = 640;

QString element(const QString& tag, const QString& text, const QString& attributes = {})
{
    return '<' + tag + (attributes.isEmpty() ? "" : " ") + attributes + '>' + text.toHtmlEscaped() + "</" +
           tag + ">\n";
}

QString colorOf(Verdict verdict)
{
    return verdictColor(verdict, themePalette(Theme::Light)).name();
}

QString styleOf(Tone tone)
{
    const QColor color = toneColor(tone, themePalette(Theme::Light));
    return color.isValid() ? "font-weight:600;color:" + color.name() : QString();
}

QString chartUrl(std::size_t index)
{
    return QString("chart:%1").arg(index);
}

class ReportWriter {
public:
    ReportWriter(const Analysis& analysis, const Medium& medium) : m_analysis(analysis), m_medium(medium) {}

    QString page(const ReportCharts& charts, const std::vector<Table>& moreTables)
    {
        const QString title = sidesTitle(m_analysis);
        m_html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
                 element("title", title) + "<style>" + m_medium.style + "</style></head><body><main>\n" +
                 element("h1", title);
        addMuted("BenchLens report on " + counted(std::ssize(m_analysis.lines), "case") +
                 (m_analysis.settings.where.empty() ? QString()
                                                    : QString(" of %1: ").arg(m_analysis.unfiltered) +
                                                          toString(m_analysis.settings.where)));
        const std::vector<Explanation> explanations = explain(m_analysis);
        for (std::size_t index = 0; index < explanations.size(); ++index)
            addSummary(m_analysis.comparisons[index], explanations[index]);
        addWarnings(worded(m_analysis.leftOut + m_analysis.cautions));
        addTable(groupsTable(m_analysis, groupLines(m_analysis)));
        addCharts(charts, false);
        addTable(specsTable(m_analysis));
        for (const Comparison& comparison : m_analysis.comparisons)
            addTable(significanceTable(comparison));
        for (const Table& table : moreTables)
            addTable(table);
        addCharts(charts, true);
        m_html += element("h2", "Settings") + "<div class=\"card\">" +
                  element("p", settingsSentence(m_analysis.settings)) +
                  element("pre", m_analysis.comparisons.empty() ? statsCommandLine(m_analysis)
                                                                : commandLine("compare", m_analysis)) +
                  "</div>\n</main></body></html>\n";
        return m_html;
    }

private:
    void addMuted(const QString& text) { m_html += element("p", text, "class=\"muted\""); }

    void addWarnings(const QStringList& warnings)
    {
        for (const QString& warning : warnings)
            m_html += element("p", warning, "class=\"warning\"");
    }

    void addSummary(const Comparison& comparison, const Explanation& explanation)
    {
        m_html +=
            "<div class=\"card\">" +
            element("p", formatSpeedup(comparison.mean().speedup),
                    headlineOf(comparison).isSure ? R"(class="big")"
                                                  : R"(class="big" style="font-weight:normal;opacity:.6")") +
            element("p", summarySentence(comparison));
        QString bar;
        QString key;
        for (const Verdict verdict : {Verdict::Improved, Verdict::Unchanged, Verdict::Inconclusive,
                                      Verdict::Changed, Verdict::Regressed, Verdict::Failed}) {
            const QString count = QString::number(comparison.count(verdict));
            if (count == u"0")
                continue;
            const QString opacity = verdict == Verdict::Inconclusive ? ";opacity:.4" : "";
            bar += element("span", {},
                           "style=\"flex:" + count + ";background:" + colorOf(verdict) + opacity + '"');
            key += element("span", verdictSymbol(verdict) + ' ' + count + ' ' + verdictName(verdict),
                           "style=\"margin-right:1em;color:" + colorOf(verdict) + '"');
        }
        if (!m_medium.isPaper)
            m_html += "<div class=\"bar\">" + bar + "</div><p>" + key + "</p>\n";
        QString findings;
        for (const QString& sentence : findingSentences(explanation, comparison))
            findings += element("li", sentence);
        if (!findings.isEmpty())
            m_html += "<ul>" + findings + "</ul>\n";
        addWarnings(cautionsBesideSummary(comparison));
        m_html += "</div>\n";
    }

    QString image(const ReportChart& chart, std::size_t index) const
    {
        const QSize room(chart.isDetail ? paperWidth / 2 - 10 : paperWidth, paperHeight);
        const QSize size = m_medium.isPaper ? chart.size.scaled(room, Qt::KeepAspectRatio) : chart.size;
        const QString source = m_medium.isPaper
                                   ? chartUrl(index)
                                   : "data:image/svg+xml;base64," + QString::fromLatin1(chart.svg.toBase64());
        return QString("<img width=\"%1\" height=\"%2\" src=\"").arg(size.width()).arg(size.height()) +
               source + "\" alt=\"" + chart.title.toHtmlEscaped() + "\">\n";
    }

    void addCharts(const ReportCharts& charts, bool details)
    {
        QString images;
        for (std::size_t index = 0; index < charts.charts.size(); ++index) {
            if (charts.charts[index].isDetail == details)
                images += image(charts.charts[index], index);
        }
        if (images.isEmpty())
            return;
        m_html += details ? element("h2", "Each suite") + "<div class=\"details\">\n" : "<div>\n";
        m_html += images + "</div>\n";
        if (details && charts.suitesLeftOut > 0)
            addMuted(counted(charts.suitesLeftOut, "more suite") + " not drawn.");
    }

    void addTable(Table table)
    {
        const std::size_t rows = table.rowCount;
        if (rows == 0)
            return;
        table.rowCount = std::min(rows, m_medium.mostRows);
        const QString html = toHtml(table, "width=\"100%\"", styleOf);
        m_html += element("h2", table.title) + "<div class=\"table\">" + html + "</div>\n";
        if (table.rowCount < rows)
            addMuted(QString("The first %1 of %2 rows. The CSV format has them all.")
                         .arg(table.rowCount)
                         .arg(rows));
    }

    const Analysis& m_analysis;
    const Medium& m_medium;
    QString m_html;
};

QByteArray pdfReport(const Analysis& analysis, const std::vector<Table>& moreTables, const Progress& progress)
{
    const ReportCharts charts = drawReportCharts(analysis, "png", progress);
    if (progress.cancelled())
        return {};
    progress.report(0.9, "Laying out the pages");
    QTextDocument document;
    document.setHtml(ReportWriter(analysis, paper).page(charts, moreTables));
    for (std::size_t index = 0; index < charts.charts.size(); ++index)
        document.addResource(QTextDocument::ImageResource, QUrl(chartUrl(index)), charts.charts[index].image);

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(sidesTitle(analysis));
    writer.setCreator("BenchLens");
    writer.setResolution(96);
    writer.setPageLayout(
        {QPageSize(QPageSize::A4), QPageLayout::Landscape, {14, 14, 14, 14}, QPageLayout::Millimeter});
    document.documentLayout()->setPaintDevice(&writer);
    document.setPageSize(QSizeF(writer.width(), writer.height()));
    document.print(&writer);
    return buffer.data();
}

} // namespace

QByteArray htmlReport(const Analysis& analysis, const std::vector<Table>& moreTables,
                      const Progress& progress)
{
    return ReportWriter(analysis, screen)
        .page(drawReportCharts(analysis, "svg", progress), moreTables)
        .toUtf8();
}

Result<void> saveReport(const Analysis& analysis, const QString& path, const std::vector<Table>& moreTables,
                        const Progress& progress)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    QByteArray content;
    if (suffix == u"html" || suffix == u"htm")
        content = htmlReport(analysis, moreTables, progress);
    else if (suffix == u"pdf")
        content = pdfReport(analysis, moreTables, progress);
    else if (suffix == u"md")
        content = markdownReport(analysis, moreTables).toUtf8();
    else
        return failure(path, 0, "a report's name must end in .html, .pdf or .md");
    return progress.cancelled() ? Result<void>() : saveFile(path, content);
}

} // namespace benchlens
