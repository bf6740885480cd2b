#include "core/readers/consoletext.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/harnesses/jmhrows.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::harness {

namespace {

constexpr std::size_t longestLine = 4096;

/// Without the "[info]" of sbt and Ant, or the time that a CI system puts first.
QString withoutMargin(std::string_view line)
{
    static const QRegularExpression margin(R"(^\s*(\d{4}-\d\d-\d\dT\S+ )?\s*(\[\w+\] )?\s*)");
    return text::toQString(line.substr(0, longestLine)).remove(margin);
}

bool isHeader(const QString& line)
{
    static const QRegularExpression pattern(
        R"(^Benchmark\s+(\(\S+\)\s+)*Mode\s+(Cnt|Samples)\s+Score\s.*Units\s*$)");
    return line.contains(pattern);
}

/// JMH follows the locale's decimal mark, and sets off no thousands.
double printedNumber(QString word)
{
    return word == u"≈ 0" ? 0 : parseNumber(word.replace(',', '.')).value_or(missing);
}

/// The log of each benchmark has its iterations and its full name. The table at the end has only scores, but
/// of the secondary metrics too, and is often all that was kept.
class ConsoleReader {
public:
    explicit ConsoleReader(const Source& source) : m_source(source), m_run{runOfFile(source, "jmh")} {}

    Parsed read()
    {
        visitPlainLines(m_source, [&](std::string_view line, int number) {
            m_line = number;
            readLine(withoutMargin(line).trimmed());
        });
        const bool isCutOff = m_firstUnlisted < m_rows.size() && m_header.isEmpty();
        for (const JmhRow& row : m_rows) {
            if (const auto added = addJmhRow(m_run, row); !added)
                m_parsed.problems.push_back(m_source.problem(row.line, added.error().message));
        }
        m_parsed.runs.push_back(std::move(m_run));
        if (isCutOff)
            markCutOff(m_parsed);
        explainIfEmpty(m_parsed);
        return std::move(m_parsed);
    }

private:
    void readLine(const QString& line)
    {
        static const QRegularExpression iteration(R"(^Iteration\s+\d+:)");
        static const QRegularExpression rowLike(R"(\s(thrpt|avgt|sample|ss)(\s+[\d≈]|$))");
        if (isHeader(line)) {
            m_header = line;
        } else if (line.endsWith(u"<failure>") && !m_rows.empty()) {
            m_rows.back().failed = true;
        } else if (line.startsWith("# ")) {
            readHeading(line.sliced(2).section(':', 0, 0), line.section(':', 1).trimmed());
        } else if (m_header.isEmpty() && m_firstUnlisted < m_rows.size()) {
            m_awaitsScore = m_awaitsScore || line.contains(iteration);
            readLogLine(m_rows.back(), line);
        } else if (line.contains(rowLike) && !readTableRow(line)) {
            report("expected a benchmark, its parameters, mode, count, score, error and unit");
        }
    }

    void readHeading(const QString& key, const QString& value)
    {
        static const QHash<QString, QString> modes = {
            {"Throughput", "thrpt"}, {"Average", "avgt"}, {"Sampling", "sample"}, {"Single", "ss"}};
        static const QRegularExpression parameter(R"((?:^\(|, )(\w+) = (.*?)(?=, \w+ = |\)$))");
        m_awaitsScore = false;
        if (key == u"Benchmark") {
            if (!std::exchange(m_header, {}).isEmpty())
                m_firstUnlisted = m_rows.size();
            m_rows.push_back({.method = value,
                              .mode = modes.value(firstWord(m_headings["Benchmark mode"])),
                              .threads = firstWord(m_headings["Threads"]).toInt(),
                              .primary = {.step = 0.001},
                              .line = m_line});
            if (m_rows.size() == 1)
                describeRun();
        } else if (key == u"Parameters" && !m_rows.empty()) {
            for (const auto& match : parameter.globalMatch(value))
                m_rows.back().parameters.emplace_back(match.captured(1), match.captured(2));
        } else if (key == u"Fork" && !m_rows.empty()) {
            m_rows.back().primary.forks.emplace_back();
        } else if (key == u"Warmup Fork" || key.startsWith(u"Warmup Iteration")) {
            m_inWarmupFork = m_inWarmupFork || key == u"Warmup Fork";
            return;
        } else {
            m_headings[key] = value;
        }
        m_inWarmupFork = false;
    }

    static QString firstWord(const QString& words) { return words.section(' ', 0, 0).remove(','); }

    void describeRun()
    {
        // "JDK 21.0.2, OpenJDK 64-Bit Server VM, 21.0.2+13"; older versions lack the name.
        const QStringList machine = m_headings.value("VM version").split(", ");
        const QString options = m_headings.value("VM options").remove("<none>");
        describeJvm(m_run.info, machine.size() > 2 ? machine[1] : QString(), machine[0].section(' ', 1),
                    options.split(' ', Qt::SkipEmptyParts));
    }

    /// What a benchmark prints can come between "Iteration 1:" and its score.
    void readLogLine(JmhRow& row, const QString& line)
    {
        static const QRegularExpression score(
            R"((?:^|:\s+)(\d+[.,]\d+)\s+(?:\S+\s+\S+\s+)?(ops/\w+|\w+/op)$)");
        const auto match = m_awaitsScore ? score.match(line) : QRegularExpressionMatch();
        if (!match.hasMatch() || row.primary.forks.empty())
            return;
        m_awaitsScore = false;
        if (!m_inWarmupFork) {
            row.primary.forks.back().push_back(printedNumber(match.captured(1)));
            row.primary.unit = match.captured(2).toStdString();
            ++row.iterations;
        }
    }

    /// A value may hold spaces, so the columns decide where words alone cannot. They are aligned at their
    /// ends.
    std::optional<decltype(JmhRow::parameters)> parametersIn(const QRegularExpressionMatch& row,
                                                             const QString& line) const
    {
        static const QRegularExpression column(R"(\((\S+)\))");
        const QStringList words = row.captured("parameters").simplified().split(' ', Qt::SkipEmptyParts);
        const bool byWords = words.size() == m_header.count(" (") + m_header.count("\t(");
        if (!byWords && row.capturedEnd("mode") != m_header.lastIndexOf("Mode") + 4)
            return std::nullopt;
        decltype(JmhRow::parameters) parameters;
        qsizetype start = row.capturedEnd("name");
        qsizetype index = 0;
        for (const auto& name : column.globalMatch(m_header)) {
            const QString value =
                byWords ? words.value(index++) : line.mid(start, name.capturedEnd() - start).trimmed();
            start = name.capturedEnd();
            if (value != u"N/A")
                parameters.emplace_back(name.captured(1), value);
        }
        return parameters;
    }

    bool readTableRow(const QString& line)
    {
        // A console that lacks "±" shows some other sign.
        static const QRegularExpression pattern(
            R"(^(?<name>\S+)(?<parameters>.*?)\s(?<mode>thrpt|avgt|sample|ss)\s+(?:(?<count>\d+)\s+)?)"
            R"((?<score>-?\d+[.,]\d+|NaN|[≈?] \S+)\s+(?:(?:[^\d\s]{1,3}\s+)?(?<error>\d+[.,]\d+|NaN)\s+)?(?<unit>\S+)$)");
        const auto match = pattern.match(line);
        const auto parameters = match.hasMatch() ? parametersIn(match, line) : std::nullopt;
        if (!parameters)
            return false;
        const QString name = match.captured("name");
        const qint64 count = std::max(match.captured("count").toLongLong(), 1LL);
        const JmhScore score{.name = name.section(':', 1),
                             .unit = match.captured("unit").toStdString(),
                             .summary = jmhSummary(count, printedNumber(match.captured("score")),
                                                   printedNumber(match.captured("error")))};
        if (std::isnan(score.summary.mean) && match.captured("score") != u"NaN")
            report("JMH printed only the magnitude of this score; write the results with -rf json");
        const JmhRow listed{.method = name.section(':', 0, 0),
                            .mode = match.captured("mode"),
                            .parameters = *parameters,
                            .line = m_line};
        if (score.name.isEmpty())
            addPrimary(listed, score);
        else if (m_listed < m_rows.size() && isSame(m_rows[m_listed], listed))
            m_rows[m_listed].secondary.push_back(score);
        else
            report("the row of " + listed.method + " does not come before this secondary metric");
        return true;
    }

    static bool isSame(const JmhRow& row, const JmhRow& listed)
    {
        // The table shortens packages to their initials, or leaves them out.
        return row.method.section('.', -2) == listed.method.section('.', -2) && row.mode == listed.mode &&
               row.parameters == listed.parameters;
    }

    void addPrimary(const JmhRow& listed, const JmhScore& score)
    {
        const auto isLogged = [&](const JmhRow& row) {
            return row.primary.summary.n == 0 && isSame(row, listed);
        };
        m_listed = std::find_if(m_rows.begin() + qsizetype(m_firstUnlisted), m_rows.end(), isLogged) -
                   m_rows.begin();
        if (m_listed == m_rows.size())
            m_rows.push_back(listed);
        JmhRow& row = m_rows[m_listed];
        // In mode "sample" the count is that of the calls.
        if (row.iterations == score.summary.n || (row.mode == u"sample" && row.iterations > 0)) {
            row.primary.summary = score.summary;
        } else {
            row.primary = score;
            row.iterations = row.mode == u"sample" ? 0 : score.summary.n;
        }
        while (m_firstUnlisted < m_rows.size() && m_rows[m_firstUnlisted].primary.summary.n > 0)
            ++m_firstUnlisted;
    }

    void report(const QString& message) { m_parsed.problems.push_back(m_source.problem(m_line, message)); }

    const Source& m_source;
    Parsed m_parsed;
    Run m_run;
    std::vector<JmhRow> m_rows;
    QHash<QString, QString> m_headings;
    QString m_header;                ///< Of the table; empty within a benchmark's log.
    std::size_t m_firstUnlisted = 0; ///< The rows before it await no row of a table.
    std::size_t m_listed = 0;        ///< The row that the table named last.
    bool m_awaitsScore = false;
    bool m_inWarmupFork = false;
    int m_line = 0;
};

bool recognises(const Source& source)
{
    return text::contains(source.head(), "Benchmark") && hasEarlyLine(source, [](std::string_view line) {
               if (!text::contains(line, "Benchmark"))
                   return false;
               const QString plain = withoutMargin(line);
               return plain.startsWith("# Benchmark mode: ") || isHeader(plain);
           });
}

} // namespace

Reader jmhConsoleReader()
{
    return {"JMH console output", recognises,
            [](Source& source) -> Result<Parsed> { return ConsoleReader(source).read(); }};
}

} // namespace benchlens::harness
