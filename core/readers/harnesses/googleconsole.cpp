#include "core/readers/consoletext.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/googlecontext.h"
#include "core/readers/harnesses/googlerows.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::harness {

namespace {

constexpr std::size_t longestLine = 8192;

QRegularExpressionMatch matchHeader(const QString& line)
{
    static const QRegularExpression pattern(R"(\bBenchmark\s+Time\s+CPU\s+Iterations\b(.*))");
    return pattern.match(line);
}

/// A locale can give it a decimal comma, but the library sets off no thousands.
std::optional<double> printedNumber(const QString& word)
{
    const std::string digits = word.toStdString();
    const auto number = tables::parseCellNumber(digits);
    if (!number)
        return parseNumber(digits);
    const bool isPlain = number->suffix.empty() && !(number->doubtful && number->mark == DecimalMark::Comma);
    return isPlain ? std::optional(number->value) : std::nullopt;
}

/// "1.5k", "2Gi/s", "30us" or "0.5%". `base` is what a prefix without "i" counts in.
std::optional<double> counterValue(const QString& word, double base)
{
    static const QRegularExpression pattern(
        R"(^(-?nan|-?inf|[-+\d.,]+(?:e[-+]\d+)?)(?:([kKMGTPEZY])(i?)|([munpfazy]))?(?:B?/s|s|%)?$)");
    const auto match = pattern.match(word);
    const auto number = printedNumber(match.captured(1));
    if (!number)
        return std::nullopt;
    base = match.capturedLength(3) > 0 ? 1024 : base;
    if (match.hasCaptured(2))
        return *number * std::pow(base, QString("KMGTPEZY").indexOf(match.captured(2).toUpper()) + 1);
    if (match.hasCaptured(4))
        return *number / std::pow(base, QString("munpfazy").indexOf(match.captured(4)) + 1);
    return number;
}

/// Bytes count in powers of 1024, which older versions print without the "i".
bool addCounter(GoogleRow& row, const QString& name, const QString& word, bool isBinary = false)
{
    const bool isBytes = name == u"bytes_per_second";
    // Without its unit, a rate may have lost its prefix too.
    const bool isCut =
        (isBytes || name == u"items_per_second") && !word.endsWith("/s") && !word.endsWith('%');
    const auto value = isCut ? std::nullopt : counterValue(word, isBytes || isBinary ? 1024 : 1000);
    if (value)
        row.counters.emplace_back(name.toStdString(), *value);
    return value.has_value();
}

/// Reads what follows the iterations: the columns of a tabular header, or "name=value"; the two rates as
/// versions before 1.5 print them; and the label. False if a counter was not understood.
bool readCounters(GoogleRow& row, const QString& rest, const QStringList& columns)
{
    static const QRegularExpression isValue(R"(^-?\d)");
    QStringList words = rest.simplified().replace(" items/s", "items/s").split(' ', Qt::SkipEmptyParts);
    for (const QString& column : columns) {
        if (words.isEmpty() || !addCounter(row, column, words.takeFirst())) {
            row.counters.clear();
            return false;
        }
    }
    bool understood = true;
    QStringList unused; // A counter's name may hold spaces.
    for (const QString& word : words) {
        const qsizetype equals = word.lastIndexOf('=');
        const QString name = (unused + QStringList(word.left(equals))).join(' ');
        if (equals > 0 && addCounter(row, name, word.sliced(equals + 1)))
            unused.clear();
        else if (word.contains(isValue) && word.endsWith("B/s"))
            understood &= addCounter(row, "bytes_per_second", word);
        else if (word.contains(isValue) && word.endsWith("items/s"))
            understood &= addCounter(row, "items_per_second", word.chopped(7) + "/s", true);
        else if (equals > 0 && name.endsWith("_per_second"))
            understood = false;
        else
            unused << word;
    }
    row.message = unused.join(' ').toStdString();
    return understood;
}

/// Each execution in the file is a run.
class ConsoleReader {
public:
    explicit ConsoleReader(Source& source) : m_source(source) {}

    Parsed read()
    {
        visitPlainLines(m_source, [&](std::string_view line, int number) {
            m_line = number;
            if (line.size() <= longestLine)
                readLine(text::toQString(line));
            else if (text::contains(line, "s "))
                report("the line is too long to be read as a benchmark's row");
        });
        finishRun();
        if (!unfinishedLine(m_source).empty() && !m_parsed.problems.empty() &&
            m_parsed.problems.back().line == m_line)
            markCutOff(m_parsed);
        explainIfEmpty(m_parsed);
        return std::move(m_parsed);
    }

private:
    void readLine(const QString& whole)
    {
        static const QRegularExpression curveFit(R"(_(BigO|RMS)\s)");
        static const QRegularExpression rowLike(
            R"(^BM_\S*(\s+-?\d|$)|\S(\s\s|\t)\s*[\d.,]+ ?[nuµm]?s\b|\d ?[nuµm]?s\s+\S+ ?[nuµm]?s\s+\d)");
        if (const auto header = matchHeader(whole); header.hasMatch())
            return readHeader(header, whole);
        const QString line = whole.mid(m_marginWidth).trimmed();
        if (line.contains(curveFit))
            return;
        if (const auto row = rowIn(line)) {
            m_benchmarks->add(*row);
            m_preamble = {};
        } else if (!m_header.isEmpty() && line.contains(rowLike)) {
            report("expected a name, two times with their units, and the iterations");
        } else {
            m_preamble.addLine(line);
        }
    }

    /// An execution prints its header once, or again where the counters' columns change.
    void readHeader(const QRegularExpressionMatch& match, const QString& line)
    {
        const QString header = match.captured().simplified();
        const bool hasPreamble = !m_preamble.value("num_cpus").isEmpty();
        if (!m_header.isEmpty() && (hasPreamble || m_columns.isEmpty() || header == m_header))
            finishRun();
        if (hasPreamble)
            m_context = m_preamble;
        m_preamble = {};
        m_header = header;
        m_columns = match.captured(1).simplified().split(' ', Qt::SkipEmptyParts);
        m_columns.removeAll("UserCounters...");
        m_marginWidth = line.first(match.capturedStart()).trimmed().isEmpty() ? 0 : match.capturedStart();
    }

    std::optional<GoogleRow> rowIn(const QString& line)
    {
        static const QRegularExpression measured(
            R"(^(.*?\S)\s+(\S+) (ns|us|ms|s|%)\s+(\S+) \3\s+(\d+)(\s.*)?$)");
        static const QRegularExpression notRun(R"(^(.*?\S)\s+(ERROR OCCURRED|SKIPPED): '(.*?)'?$)");
        if (const auto match = notRun.match(line); match.hasMatch()) {
            return GoogleRow{.name = match.captured(1).toStdString(),
                             .message = match.captured(3).toStdString(),
                             .status = match.captured(2) == u"SKIPPED" ? Status::Skipped : Status::Failed,
                             .line = m_line};
        }
        const auto match = measured.match(line);
        if (!match.hasMatch())
            return std::nullopt;
        GoogleRow row{.name = match.captured(1).toStdString(),
                      .timeUnit = match.captured(3).remove('%').toStdString(),
                      .iterations = toCount(match.captured(5).toDouble()),
                      .realTime = printedNumber(match.captured(2)),
                      .cpuTime = printedNumber(match.captured(4)),
                      .line = m_line};
        if (!row.realTime || !row.cpuTime)
            return std::nullopt;
        if (!readCounters(row, match.captured(6), m_columns))
            report("the counters of this row were not understood; its times are read");
        return row;
    }

    void finishRun()
    {
        Run run = std::exchange(m_context, {}).toRun(m_source, m_benchmarks->takeCases());
        m_benchmarks.emplace(m_source, m_parsed.problems);
        if (!m_parsed.runs.empty())
            run.info.key += '#' + QString::number(m_parsed.runs.size());
        if (!run.cases.empty())
            m_parsed.runs.push_back(std::move(run));
    }

    void report(const QString& message) { m_parsed.problems.push_back(m_source.problem(m_line, message)); }

    Source& m_source;
    Parsed m_parsed;
    std::optional<GoogleBenchmarks> m_benchmarks{std::in_place, m_source, m_parsed.problems};
    GoogleContext m_context;
    GoogleContext m_preamble; ///< The lines since the last row, which count if they describe a machine.
    QString m_header;
    QStringList m_columns;
    qsizetype m_marginWidth = 0; ///< Of what CI systems put before each line.
    int m_line = 0;
};

bool recognises(const Source& source)
{
    return text::contains(source.head(), "Iterations") && hasEarlyLine(source, [](std::string_view line) {
               return line.size() <= longestLine && text::contains(line, "Iterations") &&
                      matchHeader(text::toQString(line)).hasMatch();
           });
}

} // namespace

Reader googleConsoleReader()
{
    return {"Google Benchmark console output", recognises,
            [](Source& source) -> Result<Parsed> { return ConsoleReader(source).read(); }};
}

} // namespace benchlens::harness
