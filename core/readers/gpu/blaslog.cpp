#include "core/readers/consoletext.h"
#include "core/readers/gpu/blasbanner.h"
#include "core/readers/gpu/blasheader.h"
#include "core/readers/gpu/blasrow.h"
#include "core/readers/gpu/gpulibraryreaders.h"
#include "core/readers/gpu/repeatedcases.h"
#include "core/readers/text.h"

#include <QMap>
#include <QRegularExpression>

#include <cmath>

namespace benchlens {

namespace {

bool isArgumentError(std::string_view line)
{
    return line.starts_with("** On entry to ");
}

bool looksLikeRow(const std::vector<std::string_view>& cells)
{
    const auto numbers =
        std::ranges::count_if(cells, [](auto cell) { return parseNumber(cell).has_value(); });
    return numbers >= 4 && 2 * numbers >= std::ssize(cells);
}

bool recognises(const Source& source)
{
    return hasEarlyLine(source, [](std::string_view line) {
        return BlasBanner::isFirstLine(line) || isArgumentError(line) || BlasHeader::parse(line);
    });
}

/// What a name such as "gemm_ex-hpa_half_precision" says; nothing for a name of another kind.
struct TableName {
    QString function;
    QString type;
    QString computeType;

    explicit TableName(const QString& stem)
    {
        static const QRegularExpression pattern(R"(^(\w+)-(hpa_)?(\w+)_precision(_complex)?$)");
        static const QMap<QString, QString> types = {
            {"half", "f16"}, {"single", "f32"}, {"double", "f64"}, {"int8", "i8"}};
        const auto match = pattern.match(stem);
        if (!match.hasMatch())
            return;
        function = match.captured(1);
        type = types.value(match.captured(3), match.captured(3)) + (match.hasCaptured(4) ? "_c" : "_r");
        computeType = match.hasCaptured(2) ? "f32_r" : "";
    }
};

class LogReader {
public:
    explicit LogReader(Source& source) : m_source(source), m_stem(fileStem(source)), m_tableName(m_stem) {}

    Parsed read()
    {
        for (const auto [line, number] : text::Lines(text::view(m_text))) {
            if (m_source.progress().cancelled())
                break;
            readLine(text::trimmed(line), number);
        }
        expectNoRow();
        keepBestSolution();
        finishRun();
        if (m_parsed.runs.empty() && m_parsed.problems.empty())
            m_parsed.skipped = "a BLAS log with no results" + (m_error.isEmpty() ? "" : ": " + m_error);
        return std::move(m_parsed);
    }

private:
    void readLine(std::string_view line, int number)
    {
        if (auto header = BlasHeader::parse(line)) {
            expectNoRow();
            m_header = std::move(*header);
            m_headerAwaitingRow = number;
            m_inRows = true;
        } else if (BlasBanner::holds(line)) {
            keepBestSolution();
            m_banner.read(line);
            m_bannerChanged = true;
        } else if (line.starts_with("Winner:")) {
            m_best.reset();
        } else if (isArgumentError(line)) {
            m_error = text::toQString(line.substr(3, 200)).simplified();
        } else if (!m_header.names.isEmpty() && !line.empty() && line.front() != '#') {
            readRow(line, number);
        } else if (m_header.names.isEmpty() && looksLikeRow(splitLogCells(line, ','))) {
            report(number, "no header with a column \"us\" comes before this row");
        }
    }

    /// A line that does not fit the header is chatter, unless rows are expected or it looks like one.
    void readRow(std::string_view line, int number)
    {
        auto cells = splitLogCells(line, m_header.separator);
        if (m_header.condensed && cells.size() == 1)
            cells = splitLogCells(line, ' ');
        const qsizetype count = std::ssize(cells);
        const qsizetype expected = m_header.names.size();
        const bool isRow =
            (m_inRows && count > (m_header.condensed ? 0 : expected / 2)) || looksLikeRow(cells);
        if (count != expected && !isRow) {
            m_inRows = m_inRows && (count == 0 || m_headerAwaitingRow > 0);
            return;
        }
        m_headerAwaitingRow = 0;
        if (count != expected)
            return report(number, QString("the row has %1 values for %2 columns").arg(count).arg(expected));
        const auto microseconds = positiveNumber(cells[m_header.names.indexOf("us")], m_header.separator);
        if (!microseconds && isRow)
            return report(number, "the column \"us\" does not hold a plain number above zero");
        if (!microseconds)
            return;
        QStringList values;
        for (const std::string_view cell : cells)
            values << text::toQString(cell);
        BlasRow row(m_header, values);
        if (const QString column = row.firstBadSize(); !column.isEmpty())
            return report(number, QString("the column %1 holds \"%2\", not a plain whole number")
                                      .arg(column, row.value(column).left(40)));
        row.assume("a_type", m_tableName.type);
        // Early hipBLASLt has one type for all matrices.
        row.assume("a_type", row.value("d_type"));
        row.assume("compute_type", m_tableName.computeType);
        offerSolution(measuredCase(row, *microseconds / 1e6, number));
    }

    Case measuredCase(const BlasRow& row, double seconds, int number)
    {
        startRunIfNew();
        Case item{.suite = row.value("function"), .line = number};
        m_namesProblems = m_namesProblems &&
                          (!item.suite.isEmpty() || m_header.toolkit == u"hipblaslt" || m_header.condensed) &&
                          !row.value("a_type").isEmpty();
        if (item.suite.isEmpty()) {
            item.suite = m_header.toolkit == u"hipblaslt" ? "gemm" : m_stem;
            item.suiteFamily = m_tableName.function;
        }
        row.describe(item);
        row.addSettings(m_settings);
        if (row.value("atol") == u"failed" || row.value("rtol") == u"failed")
            item.message = "its result failed the check against the CPU";
        else if (row.value("status") == u"noisy")
            item.message = "its timing did not settle";

        item.series.push_back({metrics::time(), {seconds}});
        if (const auto rate = rateIn(row, "gflops")) {
            item.series.push_back({metrics::flops(), {*rate * 1e9}});
            item.flops = std::round(*rate * 1e9 * seconds);
        }
        if (const auto rate = rateIn(row, "gb/s")) {
            item.series.push_back({metrics::bandwidth(), {bytesPerSecond(*rate)}});
            item.bytes = std::round(item.series.back().samples[0] * seconds);
        } else {
            item.bytes = row.idealBytes();
        }
        return item;
    }

    std::optional<double> rateIn(const BlasRow& row, const QString& column) const
    {
        return positiveNumber(text::view(row.value(column).toUtf8()), m_header.separator);
    }

    double bytesPerSecond(double printed)
    {
        constexpr double petabyte = 1e6;
        if (m_header.toolkit == u"hipblaslt")
            return printed * 0x1p30;
        if (printed < petabyte)
            return printed * 1e9;
        unite(m_caveats, {{NoteKind::MislabelledRate}});
        return printed;
    }

    /// Of the solutions tried for one problem the winner counts; in a log cut off before it, the fastest.
    void offerSolution(Case item)
    {
        const bool sameProblem = m_best && m_header.solution > m_lastSolution && m_lastSolution >= 0 &&
                                 m_best->parameters == item.parameters;
        m_lastSolution = m_header.solution;
        if (!sameProblem)
            keepBestSolution();
        if (!m_best || item.series[0].samples[0] < m_best->series[0].samples[0])
            m_best = std::move(item);
    }

    void keepBestSolution()
    {
        if (m_best && m_cases.add(std::move(*m_best)) && !m_namesProblems) {
            unite(m_caveats, {{NoteKind::UnnamedRows, {m_stem}}});
        }
        m_best.reset();
    }

    /// Logs may be concatenated; another library, version or device starts another run.
    void startRunIfNew()
    {
        if (!std::exchange(m_bannerChanged, false) && m_origin.toolkit == m_header.toolkit)
            return;
        RocmOrigin origin = m_banner.origin(m_header.toolkit);
        if (origin.toolkit != m_origin.toolkit || origin.version != m_origin.version ||
            origin.specs.value(spec::gpu) != m_origin.specs.value(spec::gpu) ||
            origin.specs.value(spec::architecture) != m_origin.specs.value(spec::architecture)) {
            keepBestSolution();
            finishRun();
        }
        m_origin = std::move(origin);
    }

    void finishRun()
    {
        std::vector<Case> cases = std::exchange(m_cases, {}).take();
        if (cases.empty())
            return;
        // Scripts write a file for each function; any other name is that of a whole session.
        const bool isOneOfMany = isInMultiplotFolder(m_source) || !m_tableName.function.isEmpty() ||
                                 (m_namesProblems && cases.front().suite == m_stem);
        RunInfo info = rocmRunInfo(m_source, m_origin, isOneOfMany ? RunScope::Folder : RunScope::File);
        if (!m_parsed.runs.empty())
            info.key += '#' + QString::number(m_parsed.runs.size());
        info.settings = std::exchange(m_settings, {});
        info.caveats << std::exchange(m_caveats, {});
        m_parsed.runs.push_back({std::move(info), std::move(cases)});
    }

    void expectNoRow()
    {
        if (const int line = std::exchange(m_headerAwaitingRow, 0); line > 0)
            report(line, "no row of values follows this header");
    }

    void report(int line, const QString& message)
    {
        m_parsed.problems.push_back(m_source.problem(line, message));
    }

    Source& m_source;
    const QByteArray m_text = plainText(m_source.text());
    const QString m_stem;
    const TableName m_tableName;
    Parsed m_parsed;
    QString m_error;

    BlasHeader m_header;
    int m_headerAwaitingRow = 0;
    bool m_inRows = false;
    std::optional<Case> m_best;
    int m_lastSolution = -1;

    BlasBanner m_banner;
    bool m_bannerChanged = false;
    RocmOrigin m_origin;
    RepeatedCases m_cases;
    Parameters m_settings;
    Notes m_caveats;
    bool m_namesProblems = true; ///< Whether every row so far has said which function and type it is for.
};

} // namespace

Reader blasLogReader()
{
    return {"BLAS log", recognises,
            [](Source& source) -> Result<Parsed> { return LogReader(source).read(); }};
}

} // namespace benchlens
