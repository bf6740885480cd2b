#include "core/readers/tables/tablepreview.h"

#include "core/model/units.h"
#include "core/readers/scan.h"
#include "core/readers/tables/layout.h"
#include "core/readers/tables/tablereaders.h"
#include "core/readers/text.h"

#include <QFileInfo>

namespace benchlens {

namespace {

using namespace tables;

constexpr std::size_t rowsShown = 50;
constexpr qsizetype metricsNamed = 6;

TablePreview::Column previewColumn(const Grid& grid, const ColumnSurvey& survey, const ColumnPlan& plan,
                                   std::size_t index)
{
    TablePreview::Column column{.header = grid.headers[index], .read = {.role = plan.role}};
    for (std::size_t row = 0; row < std::min(rowsShown, grid.rows.rowCount()); ++row)
        column.cells << text::toQString(grid.rows.cell(row, index));
    if (!holdsValues(plan.role))
        return column;
    const Unit unit = (plan.unit ? plan.unit : survey.unit).value_or(Unit());
    column.read.unit = unit.text;
    column.read.better = directionOf(plan, unit, grid.headings[index]);
    return column;
}

QString describeMetric(const Metric& metric)
{
    QStringList facts;
    if (!metric.unit().isEmpty())
        facts << metric.unit();
    if (metric.better() != Better::Unknown)
        facts << (metric.better() == Better::Lower ? "lower is better" : "higher is better");
    return facts.isEmpty() ? metric.name() : metric.name() + " (" + facts.join(", ") + ')';
}

QString summarize(const std::vector<Run>& runs)
{
    qint64 cases = 0;
    qint64 values = 0;
    QStringList metrics;
    for (const Run& run : runs) {
        cases += qint64(run.cases.size());
        for (const Case& item : run.cases) {
            for (const Series& series : item.series) {
                values += series.summary ? 1 : qint64(series.samples.size());
                if (const QString text = describeMetric(series.metric);
                    metrics.size() <= metricsNamed && !metrics.contains(text))
                    metrics << text;
            }
        }
    }
    if (values == 0)
        return {};
    if (metrics.size() > metricsNamed)
        metrics.back() = "…";
    return QString("%1 in %2, with %3: %4.")
        .arg(counted(cases, "case"), counted(qint64(runs.size()), "run"), counted(values, "value"),
             metrics.join(", "));
}

void describeOutcome(TablePreview& preview, Source opening, bool whole)
{
    const auto reader =
        std::ranges::find_if(allReaders(), [&](const Reader& r) { return r.recognises(opening); });
    preview.mappable = reader == allReaders().end() || reader->name == plainTableReader().name;
    const auto parsed = readSource(opening);
    if (!parsed) {
        preview.problems = {parsed.error()};
        return;
    }
    preview.problems = parsed->problems;
    if (!parsed->skipped.isEmpty())
        preview.problems.push_back({opening.path(), 0, parsed->skipped, parsed->question});
    preview.summary = summarize(parsed->runs);
    if (preview.summary.isEmpty())
        return;
    if (!whole)
        preview.summary.prepend("The start of the file gives ");
    if (!preview.mappable)
        preview.summary += " Its format (" + reader->name + ") fixes the columns.";
}

} // namespace

Result<TablePreview> previewTable(const QString& path, const ReadOptions& options,
                                  const std::optional<TableMapping>& mapping)
{
    const QFileInfo file(path);
    const auto source = Source::open(file.absoluteFilePath(), file.absolutePath());
    if (!source)
        return Failure(source.error());
    if (source->head().substr(0, 1024).find('\0') != std::string_view::npos)
        return source->fail(0, "not a text file; save a workbook as CSV first");
    const Source opening = openingOf(*source, Source::headBytes);
    ProblemList problems;
    const auto grid = readGrid(opening, problems);
    if (!grid)
        return Failure(grid.error());

    TablePreview preview{.signature = grid->signature()};
    preview.mapping = mapping.value_or(TableMapping::inForce(options, preview.signature));
    const ColumnValues values(*grid, preview.mapping.decimal);
    const Layout layout = planColumns(*grid, values, preview.mapping);
    for (std::size_t index = 0; index < grid->width(); ++index)
        preview.columns.push_back(previewColumn(*grid, values.survey(index), layout.columns[index], index));

    const ReadOptions mapped{{{preview.signature, preview.mapping.toJson()}}};
    const QByteArray bytes(opening.text().data(), qsizetype(opening.text().size()));
    describeOutcome(preview, Source::fromBytes(source->path(), bytes, mapped), source->isWhole());
    return preview;
}

} // namespace benchlens
