#include "core/readers/tables/tableruns.h"

#include "core/readers/folders.h"
#include "core/readers/tables/labelcells.h"
#include "core/readers/tables/measures.h"
#include "core/readers/tables/placement.h"
#include "core/readers/text.h"

#include <map>

namespace benchlens::tables {

namespace {

/// Parameters that formats share go by one name, and none takes the name of a selection's key.
QString parameterKey(const Grid& grid, std::size_t column)
{
    static const QHash<QString, QString> shared = {
        {"batchsize", "batch"}, {"bs", "batch"}, {"numthreads", "threads"}, {"nthreads", "threads"}};
    static const QStringList reserved = {"toolkit", "target", "version", "suite", "network",
                                         "case",    "run",    "date",    "label"};
    const Heading& heading = grid.headings[column];
    const QString& key = heading.givenName.isEmpty() ? heading.key : heading.givenName;
    if (key.isEmpty() || reserved.contains(key))
        return (key.isEmpty() ? "column" : key) + '_' + QString::number(column + 1);
    return shared.value(QString(key).remove('_'), key);
}

QString joined(const QString& a, const QString& b)
{
    return a.isEmpty() || b.isEmpty() ? a + b : a + '/' + b;
}

/// What a row, or a cell of a wide table, is a measurement of.
struct Labels {
    QString toolkit;
    QString target;
    QString version;
    QString rerun;
    QString suite;
    QString name;
    Parameters parameters;
    Parameters settings;

    bool operator==(const Labels&) const = default;
};

struct ParameterColumn {
    std::size_t column = 0;
    QString key;
    QString last;
};

class Collector {
public:
    Collector(const Source& source, const DescribedTable& table, const DescribedFormat& format,
              const QString& sheet, ProblemList& problems)
        : m_grid(table.grid), m_values(table.values), m_proposal(table.proposal), m_format(format),
          m_sheet(sheet), m_problems(problems), m_reader(m_grid, m_values, m_proposal, problems)
    {
        const Grid& grid = table.grid;
        const Proposal& proposal = table.proposal;
        for (std::size_t column = 0; column < grid.width(); ++column)
            m_columns[proposal.columns[column].role].push_back(column);
        for (const std::size_t column : m_columns[ColumnRole::Parameter])
            m_parameters.push_back({column, parameterKey(grid, column)});
        const bool suites = proposal.has(ColumnRole::Suite) || proposal.has(ColumnRole::Cases);
        const Naming cases = proposal.has(ColumnRole::Name) ? Naming::Cases : Naming::Nothing;
        m_place = format.serving ? Placement{.network = unnamedSuite}
                                 : placeTable(source, suites ? Naming::Suites : cases);
        if (!format.toolkit.isEmpty())
            m_place.toolkit = format.toolkit;
    }

    void addRow(std::size_t row)
    {
        const Labels ofRow = labelsOf(row);
        const Status status = statusOf(row);
        for (const Measure& measure : m_reader.measures()) {
            const Labels labels = labelsOf(measure.columns.front(), ofRow);
            for (const std::size_t column : measure.columns) {
                const std::string_view cell = m_grid.rows.cell(row, column);
                if (status != Status::Measured)
                    noteGap(caseFor(labels, row), status, cells(row, ColumnRole::Status));
                else if (const auto reading = m_reader.read(row, measure, column))
                    record(labels, row, *reading);
                else if (!isBlankCell(cell) && !isNumberCell(cell) && !parseListCell(cell))
                    noteGap(caseFor(labels, row), Status::Failed, text::toQString(cell));
                else if (isBlankCell(cell) && !isWide(m_proposal.columns[column].role))
                    noteGap(caseFor(labels, row), Status::Skipped, "no value");
            }
        }
    }

    std::vector<Run> finish()
    {
        for (Run& run : m_runs) {
            if (m_filledDown)
                run.info.caveats << Note{NoteKind::BlankNames};
            for (Case& item : run.cases)
                finishCase(item);
        }
        return std::move(m_runs);
    }

private:
    QString cells(std::size_t row, ColumnRole role, char separator = ' ')
    {
        QString result;
        for (const std::size_t column : m_columns[role]) {
            const QString cell = text::toQString(m_grid.rows.cell(row, column)).simplified();
            // A record can say the same thing in two places.
            if (!cell.isEmpty() && !(m_grid.isGenerated && cell == result))
                result += (result.isEmpty() ? QString() : QString(separator)) + cell;
        }
        return result;
    }

    /// A spreadsheet saves merged cells as one name with blanks below it.
    QString orAbove(QString own, QString& above)
    {
        if (!own.isEmpty() || m_grid.isGenerated)
            above = std::move(own);
        else if (!above.isEmpty())
            m_filledDown = true;
        return above;
    }

    /// A blank parameter can also mean "none", so it is merged only where the labels to its left are too.
    bool continuesAbove(std::size_t row, std::size_t column) const
    {
        for (std::size_t left = 0; left <= column; ++left) {
            if (m_proposal.columns[left].role != ColumnRole::Ignore && !m_grid.rows.cell(row, left).empty())
                return false;
        }
        return true;
    }

    Labels labelsOf(std::size_t row)
    {
        Labels labels{.toolkit = orAbove(cells(row, ColumnRole::Toolkit).toLower(), m_above.toolkit),
                      .target = orAbove(cells(row, ColumnRole::Target), m_above.target),
                      .version = orAbove(cells(row, ColumnRole::Version), m_above.version),
                      .rerun = cells(row, ColumnRole::Run),
                      .suite = orAbove(cells(row, ColumnRole::Suite, '/'), m_above.suite),
                      .name = orAbove(cells(row, ColumnRole::Name, '/'), m_above.name)};
        // Days tell reruns apart; a time stamp on every sample does not.
        if (m_format.serving)
            labels.rerun = QString::number(row + 1);
        else if (const QString date = cells(row, ColumnRole::Date); isDay(date))
            labels.rerun = joined(labels.rerun, date);
        for (const std::size_t column : m_columns[ColumnRole::Setting]) {
            if (const QString value = m_values.parameter(row, column); !value.isEmpty())
                labels.settings.set(parameterKey(m_grid, column), value);
        }
        if (!m_sheet.isEmpty())
            labels.parameters.append(u"table", m_sheet);
        for (auto& [column, key, last] : m_parameters) {
            last = continuesAbove(row, column) ? orAbove({}, last) : m_values.parameter(row, column);
            if (!last.isEmpty())
                labels.parameters.set(key, last);
        }
        return labels;
    }

    Labels labelsOf(std::size_t column, Labels labels) const
    {
        const QString& label = m_grid.headings[column].label;
        const QString title = label.isEmpty() ? m_grid.headers[column] : label;
        const ColumnRole role = m_proposal.columns[column].role;
        if (role == ColumnRole::Versions)
            labels.version = title;
        else if (role == ColumnRole::Targets)
            labels.target = title;
        else if (role == ColumnRole::Cases && labels.suite.isEmpty())
            labels.suite = title;
        else if (role == ColumnRole::Cases)
            labels.name = joined(labels.name, title);
        return labels;
    }

    /// An unknown status is no success: a crash is fast, and would read as an improvement.
    Status statusOf(std::size_t row)
    {
        static const QRegularExpression no(R"(^(false|no|n|0|ok)$)",
                                           QRegularExpression::CaseInsensitiveOption);
        for (const std::size_t column : m_columns[ColumnRole::Status]) {
            const QString cell = text::toQString(m_grid.rows.cell(row, column)).simplified();
            auto status = cell.isEmpty() ? Status::Measured : parseStatus(cell);
            if (namesFailure(m_grid.headings[column]))
                status = isBlankCell(m_grid.rows.cell(row, column)) || cell.contains(no) ? Status::Measured
                                                                                         : Status::Failed;
            if (!status) {
                m_problems.add(
                    mappingProblem(m_grid.file, m_grid.rows.line(row),
                                   "the status " + quoted(cell) + " is unknown, so the row counts as failed",
                                   "--column " + shellQuoted(columnKey(m_grid.headers[column]) + "=ignore") +
                                       " (or parameter)"));
            }
            m_failedRows = m_failedRows || status == Status::Failed;
            if (status != Status::Measured)
                return status.value_or(Status::Failed);
        }
        return Status::Measured;
    }

    RunInfo describeRun(const Labels& labels, std::size_t row, const QString& key)
    {
        const auto orElse = [](const QString& own, const QString& other) {
            return own.isEmpty() ? other : own;
        };
        const QString date = cells(row, ColumnRole::Date);
        RunInfo info{.key = m_grid.file + key,
                     .toolkit = orElse(labels.toolkit, m_place.toolkit),
                     .target = isHardwareName(m_place.target)
                                   ? targetOnHardware(labels.target, m_place.target)
                                   : orElse(labels.target, m_place.target),
                     .version = orElse(labels.version, m_place.version),
                     .label = labels.rerun,
                     .format = m_format.name,
                     .date = date.isEmpty() ? QDateTime() : parseDate(date),
                     .settings = labels.settings};
        if (m_format.serving)
            info.label = QFileInfo(m_grid.file).completeBaseName() +
                         (m_grid.rows.rowCount() > 1 ? " #" + labels.rerun : "");
        if (!date.isEmpty() && !info.date.isValid())
            info.caveats << Note{NoteKind::AmbiguousDate, {quoted(date)}};
        return info;
    }

    Case describeCase(const Labels& labels, std::size_t row) const
    {
        Case item{.suite = labels.suite.isEmpty() ? m_place.network : labels.suite,
                  .suiteFamily = m_place.networkFamily,
                  .family = labels.name.isEmpty() ? m_place.variant : labels.name,
                  .parameters = labels.parameters,
                  .line = m_grid.rows.line(row)};
        if (item.suite.isEmpty())
            item.suite = item.family.isEmpty() ? "unnamed" : std::exchange(item.family, {});
        item.name = item.family.isEmpty() ? item.suite : item.family;
        return item;
    }

    Case& caseFor(const Labels& labels, std::size_t row)
    {
        if (m_runs.empty() || labels != m_labels) {
            const QString runKey =
                '#' + QStringList{labels.toolkit, labels.target, labels.version, labels.rerun}.join('\t') +
                labels.settings.packed();
            m_run = indexIn(m_runOfKey, runKey, m_runs.size());
            if (m_run == m_runs.size())
                m_runs.push_back({describeRun(labels, row, runKey)});
            std::vector<Case>& cases = m_runs[m_run].cases;
            const QString caseKey =
                QStringList{runKey, labels.suite, labels.name, labels.parameters.packed()}.join('\n');
            m_case = indexIn(m_caseOfKey, caseKey, cases.size());
            if (m_case == cases.size()) {
                cases.push_back(describeCase(labels, row));
                warnOfLookalike(caseKey, m_grid.rows.line(row));
            }
            m_labels = labels;
        }
        return m_runs[m_run].cases[m_case];
    }

    /// "Sort" below "sort" is more often a slip than another case, but only the user knows.
    void warnOfLookalike(const QString& caseKey, int line)
    {
        const QString folded = caseKey.normalized(QString::NormalizationForm_KC).toCaseFolded();
        if (const int first = int(indexIn(m_lineOfFoldedKey, folded, line)); first != line)
            m_problems.add({m_grid.file, line,
                            QString("the names differ from those on line %1 only in letter case or form, and "
                                    "are read as another case")
                                .arg(first)});
    }

    static std::size_t indexIn(QHash<QString, std::size_t>& indices, const QString& key, std::size_t next)
    {
        const auto found = indices.constFind(key);
        return found != indices.cend() ? *found : *indices.insert(key, next);
    }

    /// A case has a few series, which a search finds soonest, unless a column of metric names gives it
    /// thousands.
    std::size_t seriesIndex(const Case& item, const Metric& metric)
    {
        const std::size_t searched = std::min<std::size_t>(item.series.size(), 16);
        for (std::size_t index = 0; index < searched; ++index) {
            if (item.series[index].metric == metric)
                return index;
        }
        if (searched < 16)
            return searched;
        return indexIn(m_seriesOfKey, QString("%1 %2 ").arg(m_run).arg(m_case) + metric.name(),
                       item.series.size());
    }

    void record(const Labels& labels, std::size_t row, const Reading& reading)
    {
        Case& item = caseFor(labels, row);
        const std::size_t index = seriesIndex(item, reading.metric);
        if (index == item.series.size())
            item.series.push_back({.metric = reading.metric});
        // One row of statistics is a summary; with several, their centres are the samples.
        Series& series = item.series[index];
        series.summary = series.samples.empty() ? reading.summary : std::nullopt;
        if (reading.list.empty())
            series.samples.push_back(reading.value);
        series.samples.insert(series.samples.end(), reading.list.begin(), reading.list.end());
    }

    static void noteGap(Case& item, Status status, const QString& message)
    {
        if (item.status != Status::Failed) {
            item.status = status;
            item.message = message;
        }
    }

    void finishCase(Case& item)
    {
        if (item.series.empty())
            return;
        if (m_failedRows && item.status == Status::Failed)
            m_problems.add({m_grid.file, item.line,
                            "some rows of " + quoted(item.name) + " failed (" + quoted(item.message) +
                                ") and are left out"});
        item.status = Status::Measured;
        item.message.clear();
        for (Series& series : item.series) {
            if (series.summary)
                series.samples = {};
        }
        if (const auto time = std::ranges::find(item.series, metrics::time(), &Series::metric);
            time != item.series.end())
            std::rotate(item.series.begin(), time, time + 1);
    }

    const Grid& m_grid;
    const ColumnValues& m_values;
    const Proposal& m_proposal;
    const DescribedFormat& m_format;
    const QString& m_sheet;
    ProblemList& m_problems;
    MeasureReader m_reader;
    std::map<ColumnRole, std::vector<std::size_t>> m_columns;
    std::vector<ParameterColumn> m_parameters;
    Placement m_place;

    Labels m_above;
    bool m_filledDown = false;
    bool m_failedRows = false;

    std::vector<Run> m_runs;
    QHash<QString, std::size_t> m_runOfKey;
    QHash<QString, std::size_t> m_caseOfKey;
    QHash<QString, std::size_t> m_seriesOfKey;
    QHash<QString, std::size_t> m_lineOfFoldedKey;
    Labels m_labels; ///< Of the case last found, which is the next row's too as often as not.
    std::size_t m_run = 0;
    std::size_t m_case = 0;
};

} // namespace

std::vector<Run> collectRuns(const Source& source, const DescribedTable& table, const DescribedFormat& format,
                             const QString& sheet, ProblemList& problems)
{
    const Grid& grid = table.grid;
    Collector collector(source, table, format, sheet, problems);
    for (std::size_t row = 0; row < grid.rows.rowCount() && !source.progress().cancelled(); ++row)
        collector.addRow(row);
    return collector.finish();
}

} // namespace benchlens::tables
