#include "core/readers/tables/tablepreview.h"

#include "core/model/units.h"
#include "core/readers/projectfile.h"
#include "core/readers/records/sources.h"
#include "core/readers/scan.h"
#include "core/readers/tables/proposal.h"
#include "core/readers/tables/tablereaders.h"
#include "core/readers/tables/tablereading.h"
#include "core/readers/tables/tableruns.h"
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
    TablePreview::Column column{
        .header = grid.headers[index], .read = {.role = plan.role}, .reason = plan.reason};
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
    preview.mappable = reader == allReaders().end() || readsRecords(*reader);
    const auto parsed = readSource(opening);
    if (!parsed) {
        preview.problems = {parsed.error()};
        return;
    }
    preview.problems = parsed->problems;
    if (!parsed->skipped.isEmpty())
        preview.problems.push_back({opening.path(), 0, parsed->skipped, parsed->question});
    preview.summary = summarize(parsed->runs);
    if (!preview.mappable && !parsed->runs.empty())
        preview.log.clear();
    if (preview.summary.isEmpty())
        return;
    if (!whole)
        preview.summary.prepend("The start of the file gives ");
    if (!preview.mappable)
        preview.summary += " Its format (" + reader->name + ") fixes the columns.";
}

std::vector<std::pair<qsizetype, qsizetype>> placesTaken(const QString& log,
                                                         const QRegularExpression& pattern)
{
    constexpr std::size_t mostShown = 1000;
    std::vector<std::pair<qsizetype, qsizetype>> places;
    for (auto matches = pattern.globalMatch(log); matches.hasNext() && places.size() < mostShown;) {
        const QRegularExpressionMatch match = matches.next();
        for (const QString& group : pattern.namedCaptureGroups()) {
            if (!group.isEmpty() && match.capturedLength(group) > 0)
                places.emplace_back(match.capturedStart(group), match.capturedEnd(group));
        }
    }
    return places;
}

Result<void> showColumns(TablePreview& preview, const Source& opening, const Route& route)
{
    ProblemList problems;
    std::string rest;
    return readGrids(opening, route, problems, rest).map([&](std::vector<Grid> grids) {
        const auto measured = std::ranges::find_if(grids, plainlyMeasures);
        if (grids.empty())
            return;
        Grid& grid = measured == grids.end() ? grids.front() : *measured;
        preview.signature = signatureOf(grid, route);
        const Description description = descriptionOf(opening, grid, route);
        const DescribedTable table(std::move(grid), description);
        for (std::size_t index = 0; index < table.grid.width(); ++index)
            preview.columns.push_back(
                previewColumn(table.grid, table.values.survey(index), table.proposal.columns[index], index));
    });
}

} // namespace

Result<TablePreview> previewTable(const QString& path, const ReadOptions& options,
                                  const std::optional<Description>& mapping)
{
    const QFileInfo file(path);
    auto source = Source::open(file.absoluteFilePath(), file.absolutePath());
    const Syntax syntax = source ? plainRoute(*source).syntax : Syntax::Delimited;
    // These cannot be cut at a line.
    const bool needsAll = syntax == Syntax::Workbook || syntax == Syntax::Json;
    if (const auto loaded =
            source.and_then([&](Source& opened) { return needsAll ? opened.load() : Result<void>(); });
        !loaded)
        return Failure(loaded.error());
    if (syntax != Syntax::Workbook && source->isBinary())
        return source->fail(0, "neither text nor an .xlsx workbook");
    const QByteArray bytes =
        QByteArrayView((needsAll ? *source : openingOf(*source, Source::headBytes)).text()).toByteArray();
    const auto project = readProjectFile(projectFolderAbove(file.absolutePath()));
    const auto under = [&](const QJsonObject& mappings) {
        return Source::fromBytes(
            source->path(), bytes,
            {.tableMappings = mappings, .formats = project ? project->formats : nullptr});
    };

    const Source opening = under(mapping ? QJsonObject{{"*", mapping->toJson()}} : options.tableMappings);
    const Route route = describedRoute(opening).value_or(plainRoute(opening));
    TablePreview preview{.mapping = mapping.value_or(Description())};
    if (syntax == Syntax::AlignedText)
        preview.log = logText(opening.text());
    if (const auto shown = showColumns(preview, opening, route); !shown)
        return Failure(shown.error());
    if (!mapping)
        preview.mapping = Description::inForce(options, preview.signature);
    if (!preview.mapping.pattern.isEmpty()) {
        const auto pattern = compileLogPattern(preview.mapping.pattern);
        if (!pattern || route.syntax != Syntax::Pattern) {
            preview.columns.clear();
            preview.signature.clear();
            preview.problems = {
                source->problem(0, pattern ? "no line matches the pattern" : pattern.error().message)};
            return preview;
        }
        preview.taken = placesTaken(preview.log, *pattern);
    }
    describeOutcome(preview, under({{preview.signature, preview.mapping.toJson()}}), source->isWhole());
    return preview;
}

} // namespace benchlens
