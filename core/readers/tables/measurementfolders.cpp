#include "core/readers/folders.h"
#include "core/readers/tables/campaign.h"
#include "core/readers/tables/columnvalues.h"
#include "core/readers/tables/tablereaders.h"
#include "core/readers/text.h"

#include <QHash>
#include <QRegularExpression>

namespace benchlens::tables {

namespace {

constexpr double inferencesPerReading = 8192;

Metric seconds(const QString& name, const QStringList& aliases = {})
{
    return {name, "s", Better::Lower, aliases};
}

/// By a column's name in lower case or, for a column that is just "time", by its file's property.
std::optional<Metric> metricNamed(const QString& name)
{
    static const Metric blockTime = metrics::blockTime().withAliases({"avgTail", "avg"});
    static const QHash<QString, Metric> known = {
        {"single", metrics::time().withAliases({"single"})},
        {"avg", blockTime},
        {"avgtail", blockTime},
        {"first", metrics::first()},
        {"wh", metrics::energy().withAliases({"wh"})},
        {"init", metrics::loadTime().withAliases({"init"})},
        {"setdata", seconds("set_data", {"setData"})},
        {"newdata", seconds("new_data", {"newData"})},
        {"nodata", seconds("no_data", {"noData"})},
        {"latency", seconds("latency")},
        {"statistic avg", seconds("block_mean", {"statistic"})},
        {"statistic min", seconds("block_min")},
        {"statistic max", seconds("block_max")},
        {"statistic std", seconds("block_stddev")},
    };
    const auto found = known.constFind(name);
    return found == known.cend() ? std::nullopt : std::optional(*found);
}

struct ValueColumn {
    std::size_t index = 0;
    QString network;
    Metric metric;
};

QString plainName(const QString& header)
{
    return header.toLower().remove(' ').remove('_');
}

/// The columns of a file in a network's folder.
std::vector<ValueColumn> longColumns(const Grid& grid, const CampaignFile& campaign)
{
    std::vector<ValueColumn> columns;
    for (std::size_t index = 0; index < grid.width(); ++index) {
        QString name = plainName(grid.headings[index].label);
        if (campaign.property == u"statistic")
            name.prepend("statistic ");
        else if (name == u"time" || (grid.width() == 1 && (name == u"latency" || name == u"energy")))
            name = campaign.property;
        if (const auto metric = metricNamed(name))
            columns.push_back({index, folderName(grid.file), *metric});
    }
    return columns;
}

/// The columns `<network>` or `<metric>(<network>)` of a file in a toolkit's folder.
std::vector<ValueColumn> wideColumns(const Grid& grid, const ColumnValues& values,
                                     const CampaignFile& campaign)
{
    static const QRegularExpression call(R"(^([^()]+)\(\s*([^()]+?)\s*\)$)");
    std::vector<ValueColumn> columns;
    for (std::size_t index = 0; index < grid.width(); ++index) {
        const Heading& heading = grid.headings[index];
        if (heading.label.isEmpty() || heading.role == ColumnRole::Ignore ||
            values.survey(index).numbers == 0)
            continue;
        const QRegularExpressionMatch match = call.match(heading.label);
        const QString name = match.hasMatch() ? plainName(match.captured(1)) : campaign.property;
        columns.push_back({index, match.hasMatch() ? match.captured(2) : heading.label,
                           metricNamed(name).value_or(seconds(name))});
    }
    return columns;
}

Series readSeries(const Grid& grid, const ColumnValues& values, const ValueColumn& column,
                  ProblemList& problems)
{
    const bool energy = column.metric == metrics::energy();
    const Unit ofColumn = grid.headings[column.index].unit.value_or(statedUnit(energy ? "mWh" : "s"));
    Series series{.metric = column.metric};
    series.samples.reserve(grid.rows.rowCount());
    for (std::size_t row = 0; row < grid.rows.rowCount(); ++row) {
        const auto number = values.read(row, column.index, problems);
        if (!number)
            continue;
        const Unit unit = number->suffix.empty() ? ofColumn : statedUnit(text::toQString(number->suffix));
        const double value = number->value * unit.factor / (energy ? inferencesPerReading : 1);
        if (unit.base == column.metric.unit() && std::isfinite(value))
            series.samples.push_back(value);
        else
            problems.add({grid.file, grid.rows.line(row),
                          "a value in " + quoted(unit.text) + " cannot be read as " + column.metric.name()});
    }
    return series;
}

/// Gathers one file's series into one case for each network.
class CampaignRun {
public:
    CampaignRun(const CampaignFile& campaign, const QString& toolkitFolder, int line)
        : m_mode(campaign.mode), m_line(line)
    {
        const QString time = campaign.date.toString(u"yyyy-MM-dd HH:mm");
        m_run.info = {
            .key =
                QStringList{toolkitFolder, campaign.toolkit, campaign.target, campaign.mode, time}.join('#'),
            .toolkit = campaign.toolkit,
            .target = campaign.target,
            .label = time.isEmpty() ? "undated " + campaign.mode : time,
            .date = campaign.date};
    }

    void add(const QString& network, Series series)
    {
        if (series.samples.empty())
            return;
        const std::size_t index = m_caseOfNetwork.value(network, m_run.cases.size());
        if (index == m_run.cases.size()) {
            m_caseOfNetwork.insert(network, index);
            m_run.cases.push_back({.suite = network,
                                   .name = network,
                                   .parameters = {{"mode", m_mode}},
                                   .line = m_line,
                                   .supplementary = true});
        }
        Case& item = m_run.cases[index];
        const Metric metric = series.metric;
        if (metric == metrics::energy())
            m_run.info.caveats << Note{NoteKind::EnergyAssumed};
        item.supplementary = item.supplementary && metric != metrics::time();
        const bool leads =
            metric == metrics::time() || metric == metrics::blockTime() || metric.answersTo(u"statistic");
        const bool first = leads && !item.find(metrics::time());
        item.series.insert(first ? item.series.begin() : item.series.end(), std::move(series));
    }

    Result<Parsed> finish(const Source& source, const ProblemList& problems)
    {
        if (!m_run.cases.empty())
            return Parsed{.runs = {std::move(m_run)}, .problems = problems.list()};
        if (!problems.isEmpty())
            return Parsed{.problems = problems.list()};
        return source.fail(m_line, "there are no measurements below the header");
    }

private:
    Run m_run;
    QHash<QString, std::size_t> m_caseOfNetwork;
    QString m_mode;
    int m_line;
};

std::optional<std::size_t> columnNamed(const Grid& grid, QStringView name)
{
    const auto found = std::ranges::find(grid.headings, name, &Heading::subject);
    return found == grid.headings.end() ? std::nullopt
                                        : std::optional<std::size_t>(found - grid.headings.begin());
}

/// The stamps around each metered block. Blocks differ in length, so only a known one gives a time for each
/// inference.
Result<Parsed> readStamps(Source& source, const Grid& grid, const CampaignFile& campaign,
                          ProblemList& problems)
{
    const auto start = columnNamed(grid, u"start");
    const auto end = columnNamed(grid, u"end");
    if (!start || !end)
        return source.fail(grid.headerLine, "an energy-times file needs the columns start and end");
    const QString toolkitFolder = source.path().section('/', 0, -3);
    const auto length = blockLength(source, campaign, toolkitFolder);
    Series series{.metric = length ? seconds("metered_time", {"energy-times"}) : seconds("block_duration")};
    for (std::size_t row = 0; row < grid.rows.rowCount(); ++row) {
        const QString from = text::toQString(grid.rows.cell(row, *start));
        const QString to = text::toQString(grid.rows.cell(row, *end));
        if (const auto duration = secondsBetween(from, to))
            series.samples.push_back(*duration / length.value_or(1));
        else
            problems.add(source.problem(grid.rows.line(row), quoted(from) + " to " + quoted(to) +
                                                                 " is not a span between two time stamps"));
    }
    CampaignRun run(campaign, toolkitFolder, grid.headerLine);
    run.add(folderName(source.path()), std::move(series));
    return run.finish(source, problems);
}

Result<Parsed> readMeasurements(Source& source)
{
    const CampaignFile campaign = *parseCampaignFile(source.path());
    ProblemList problems;
    const auto grid = readGrid(source, problems);
    if (!grid)
        return Failure(grid.error());
    if (grid->headerLine == 0)
        return source.fail(1, "the header is missing, such as \"time\" or \"first,avgTail\"");
    if (campaign.property == u"energy-times")
        return readStamps(source, *grid, campaign, problems);

    ColumnValues values(*grid, Description::inForce(source.options(), grid->signature()).decimal);
    std::vector<ValueColumn> columns = longColumns(*grid, campaign);
    const bool wide = columns.empty();
    if (wide)
        columns = wideColumns(*grid, values, campaign);
    std::vector<std::size_t> indices;
    std::ranges::transform(columns, std::back_inserter(indices), &ValueColumn::index);
    if (const auto settled = values.settleDecimalMarks(indices, problems); !settled)
        return Failure(settled.error());

    CampaignRun run(campaign, source.path().section('/', 0, wide ? -2 : -3), grid->headerLine);
    for (const ValueColumn& column : columns)
        run.add(column.network, readSeries(*grid, values, column, problems));
    return run.finish(source, problems);
}

} // namespace

Reader measurementFolderReader()
{
    return {.name = "Measurement folder",
            .recognises =
                [](const Source& source) {
                    return !text::trimmed(source.head()).empty() && parseCampaignFile(source.path());
                },
            .read = readMeasurements};
}

Reader campaignSettingsReader()
{
    return {.name = "Campaign settings",
            .recognises =
                [](const Source& source) {
                    return text::contains(source.head().substr(0, 256), "global_iterations:");
                },
            .read = [](Source&) -> Result<Parsed> {
                return Parsed{.skipped = "the block lengths of measurement campaigns, not results"};
            },
            .needs = Reader::Needs::Head};
}

} // namespace benchlens::tables
