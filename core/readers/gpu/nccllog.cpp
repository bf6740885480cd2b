#include "core/readers/gpu/nccllog.h"

#include "core/model/numbers.h"
#include "core/readers/consoletext.h"
#include "core/readers/tables/tableunit.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::nccl {

namespace {

/// The program prints none longer, and patterns are slow on very long ones.
constexpr std::size_t longestLine = 2048;

/// Without the tags of srun and mpirun, which can fall inside a row.
QString untagged(std::string_view line)
{
    static const QRegularExpression tag(
        R"(\[[^\s\[\]]+\]<std(?:out|err)>:|(?<!\S)\d+:(?=[\s#]|$)|^\[\d+\] )");
    return text::toQString(line.substr(0, longestLine)).replace(tag, " ").simplified();
}

bool isHeader(const QString& line)
{
    return line.startsWith("# size count ") && line.contains(" algbw ") && line.contains(" busbw");
}

bool isOptions(const QString& line)
{
    return line.startsWith("# nThread ") && line.contains(" minBytes ");
}

/// `missing` unless the cell is a number from 0 up, small enough to stay finite in any unit.
double amountIn(const QString& cell)
{
    const double value = parseNumber(cell).value_or(missing);
    return value >= 0 && value < 1e100 ? value : missing;
}

bool isTimeColumn(const QString& name)
{
    return name == "time" || name == "cputime";
}

/// Adds the row's timings, or none of them.
bool addRow(Execution& test, QStringList cells, int line)
{
    const QStringList& columns = test.columns;
    // Old versions leave the operation of an all-to-all blank.
    if (const qsizetype redop = columns.indexOf("redop"); parseNumber(cells.value(redop)))
        cells.insert(redop, "none");
    // A time stamp is a date and a time.
    if (cells.size() != columns.size() + columns.count("timestamp") || std::isnan(amountIn(cells.front())))
        return false;
    Parameters parameters;
    std::vector<Timing> timings;
    for (qsizetype index = 0; index < columns.size(); ++index) {
        const QString& name = columns[index];
        const QString& cell = cells[index];
        if (isTimeColumn(name)) {
            timings.push_back({parameters, amountIn(cell) * test.timeUnit, {missing, missing}, 0, line});
            if (const QString placement = test.placements.value(std::ssize(timings) - 1);
                !placement.isEmpty())
                timings.back().parameters.set("placement", placement);
        } else if (timings.empty()) {
            if (name != "count" && cell != "none" && cell != "-1")
                parameters.set(name, cell);
        } else if (name == "algbw" || name == "busbw") {
            timings.back().printedRates[name == "busbw" ? 1 : 0] = amountIn(cell) * 1e9;
        } else if (name == "#wrong" && cell != "N/A") {
            timings.back().wrong = amountIn(cell);
        }
    }
    const auto isWhole = [](const Timing& timing) {
        return std::isfinite(timing.seconds + timing.printedRates[0] + timing.printedRates[1] + timing.wrong);
    };
    if (timings.empty() || !std::ranges::all_of(timings, isWhole))
        return false;
    test.timings.insert(test.timings.end(), timings.begin(), timings.end());
    return true;
}

class LogReader {
public:
    LogReader(const Source& source, std::vector<Diagnostic>& problems)
        : m_source(source), m_problems(problems)
    {
    }

    std::vector<Execution> read()
    {
        static const QRegularExpression message(R"((?<!\S)\S+:\d+:\d+ \[\d+\] NCCL [A-Z]+ .*)");
        static const QRegularExpression banner(R"(\b[NR]CCL version ?:? (\d+\.\d+\.\d+))");
        QString begun;
        visitPlainLines(m_source, [&](std::string_view raw, int number) {
            QString line = untagged(raw);
            if (const auto match = banner.match(line); match.hasMatch())
                m_version = match.captured(1);
            // A row is printed in pieces, and goes on below a message that falls between them.
            const qsizetype cut = line.indexOf(message);
            line = (std::exchange(begun, {}) + ' ' + line.left(cut)).trimmed();
            if (cut >= 0 && !line.startsWith('#') && line.size() < qsizetype(longestLine))
                begun = line;
            else
                readLine(line, number);
            m_lastLine = number;
        });
        readLine(begun, m_lastLine);
        return std::move(m_tests);
    }

private:
    void readLine(const QString& line, int number)
    {
        if (line.startsWith('#')) {
            readComment(line, number);
            return;
        }
        const QStringList cells = line.split(' ');
        const bool inTable = !m_tests.empty() && !m_tests.back().columns.isEmpty() && !m_tests.back().ended;
        const auto numbers =
            std::ranges::count_if(cells, [](const QString& cell) { return amountIn(cell) >= 0; });
        const bool looksLikeRow =
            (numbers >= 5 && numbers * 2 > cells.size()) || (inTable && amountIn(cells.front()) >= 0);
        if (looksLikeRow && !(inTable && addRow(m_tests.back(), cells, number)))
            m_problems.push_back(m_source.problem(
                number, inTable ? "the row does not have a value for each of the header's columns"
                                : "the row is not below a header"));
    }

    void readComment(const QString& line, int number)
    {
        static const QRegularExpression failed(R"(^# Out of bounds values ?: \S+ FAILED)");
        if (line.contains("-place")) {
            m_placements = line.split(' ').filter("-place");
        } else if (isHeader(line)) {
            startTable(line, number);
        } else if (readPreamble(line, number) || m_tests.empty()) {
            return;
        } else if (line.startsWith("# (B) ")) {
            readUnits(line, number);
        } else if (line.startsWith("# Out of bounds") || line.startsWith("# Avg bus bandwidth")) {
            m_tests.back().ended = true;
            if (line.contains(failed))
                m_tests.back().failure = line.mid(2);
        }
    }

    /// The test whose table is still to come.
    Execution& nextTest(int number)
    {
        if (m_tests.empty() || !m_tests.back().columns.isEmpty())
            m_tests.push_back({.line = number});
        return m_tests.back();
    }

    bool readPreamble(const QString& line, int number)
    {
        static const QRegularExpression rank(
            R"(^# Rank \d+ (?:Group (\d+) )?Pid \d+ on (\S+) device \d+ \[\S*\] ?(.*))");
        static const QRegularExpression library(R"(\b[nr]ccl-library=(\d+)(\d\d)(\d\d)\b)");
        static const QRegularExpression starting(R"(^# Collective test starting: (\S+?)(?:_perf\S*)?$)");
        static const QRegularExpression option(R"(\b(agg iters(?=: (?!1\b))|graph(?=: (?!0\b))): (\d+))");
        if (const auto device = rank.match(line); device.hasMatch()) {
            Preamble& preamble = nextTest(number).preamble;
            preamble.groups << device.captured(1);
            preamble.hosts << device.captured(2);
            preamble.gpus << device.captured(3);
        } else if (const auto code = library.match(line); code.hasMatch()) {
            nextTest(number);
            m_version = code.captured(1) + '.' + QString::number(code.captured(2).toInt()) + '.' +
                        QString::number(code.captured(3).toInt());
        } else if (const auto name = starting.match(line); name.hasMatch()) {
            // A test that failed before its table leaves only its preamble.
            if (!nextTest(number).preamble.collective.isEmpty())
                m_tests.push_back({.line = number});
            m_tests.back().preamble.collective = name.captured(1);
        } else if (isOptions(line)) {
            if (!nextTest(number).preamble.gpus.isEmpty())
                m_tests.push_back({.line = number});
            for (const QRegularExpressionMatch& match : option.globalMatch(line))
                m_tests.back().preamble.settings.set(match.captured(1).replace(' ', '_'), match.captured(2));
        } else {
            return false;
        }
        return true;
    }

    void startTable(const QString& header, int number)
    {
        Execution& test = nextTest(number);
        test.preamble.version = std::exchange(m_version, {});
        test.columns = header.split(' ').mid(1);
        test.placements = std::exchange(m_placements, {});
        if (test.placements.isEmpty() && test.columns.count("algbw") == 2)
            test.placements = {"out-of-place", "in-place"};
    }

    void readUnits(const QString& line, int number)
    {
        static const QRegularExpression units(R"(^# \(B\) \(elements\) \((\S+)\) \(GB/s\) \(GB/s\))");
        const auto unit = tables::parseUnit(units.match(line).captured(1));
        m_tests.back().timeUnit = unit && unit->base == u"s" ? unit->factor : missing;
        if (std::isnan(m_tests.back().timeUnit))
            m_problems.push_back(m_source.problem(number, "the units are not a time and GB/s"));
    }

    const Source& m_source;
    std::vector<Diagnostic>& m_problems;
    std::vector<Execution> m_tests;
    QStringList m_placements;
    QString m_version;
    int m_lastLine = 0;
};

} // namespace

bool isLog(const Source& source)
{
    return (text::contains(source.head(), "busbw") || text::contains(source.head(), "nThread")) &&
           hasEarlyLine(source, [](std::string_view raw) {
               const QString line = text::contains(raw, "#") ? untagged(raw) : QString();
               return isHeader(line) || isOptions(line);
           });
}

std::vector<Execution> readTests(const Source& source, std::vector<Diagnostic>& problems)
{
    return LogReader(source, problems).read();
}

} // namespace benchlens::nccl
