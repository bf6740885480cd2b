#include "core/readers/consoletext.h"
#include "core/readers/gpu/gpulibraryreaders.h"
#include "core/readers/gpu/repeatedcases.h"
#include "core/readers/gpu/rocmfolders.h"
#include "core/readers/gpu/rocrand.h"
#include "core/readers/specs/facts.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// The program's "G", in both of its rates.
constexpr double gibi = 0x1p30;
/// The program prints none longer, and a heading is copied into every result below it.
constexpr std::size_t longestLine = 512;

bool startsIgnoringCase(std::string_view line, std::string_view start)
{
    return text::equalsIgnoringCase(line.substr(0, start.size()), start);
}

bool isTextResult(std::string_view line)
{
    return line.starts_with("Throughput =");
}

bool isCsvHeader(std::string_view line)
{
    if (line.size() > longestLine || !(text::contains(line, "AvgTime") || text::contains(line, "AVGTIME") ||
                                       text::contains(line, "avgtime")))
        return false;
    const auto names = splitLogCells(line, separatorOfHeader(line));
    return std::ranges::any_of(names, [](auto name) { return startsIgnoringCase(name, "Engine"); }) &&
           std::ranges::any_of(names, [](auto name) { return startsIgnoringCase(name, "Distribution"); });
}

bool recognises(const Source& source)
{
    return hasEarlyLine(source, [](std::string_view line) {
        return (isTextResult(line) && text::contains(line, "GSample/s")) || isCsvHeader(line) ||
               (line.starts_with("rocRAND: ") && text::contains(line, " Runtime: "));
    });
}

/// One result's values by the names that the program gives them.
class Values {
public:
    explicit Values(char separator) : m_separator(separator) {}

    void add(std::string_view name, std::string_view value) { m_values.emplace_back(name, value); }

    std::string_view operator[](std::string_view nameStart) const
    {
        for (const auto& [name, value] : m_values) {
            if (startsIgnoringCase(name, nameStart))
                return value;
        }
        return {};
    }
    std::optional<double> number(std::string_view nameStart) const
    {
        return positiveNumber((*this)[nameStart], m_separator);
    }

private:
    char m_separator;
    std::vector<std::pair<std::string_view, std::string_view>> m_values;
};

class LogReader {
public:
    explicit LogReader(Source& source) : m_source(source) {}

    Parsed read()
    {
        for (const auto [line, number] : text::Lines(text::view(m_text)))
            readLine(line, number);
        finishRun();
        if (m_parsed.runs.empty() && m_parsed.problems.empty())
            m_parsed.skipped = "a rocRAND benchmark's log with no results";
        return std::move(m_parsed);
    }

private:
    void readLine(std::string_view indented, int number)
    {
        const std::string_view line = text::trimmed(indented);
        const bool isLong = line.size() > longestLine;
        if ((isLong || !isTextResult(line)) && text::contains(line, "GSample/s") && text::contains(line, "="))
            return report(number, "expected \"Throughput =\" and the other results on a line of their own");
        if (isLong)
            return;
        if (text::contains(line, " Runtime: ")) {
            readBanner(text::toQString(line));
        } else if (isCsvHeader(line)) {
            m_separator = separatorOfHeader(line);
            m_columns = splitLogCells(line, m_separator);
        } else if (isTextResult(line)) {
            readTextResult(line, number);
        } else if (line.starts_with("lambda ")) {
            m_lambda = text::trimmed(line.substr(line.find(' ')));
        } else if (line.ends_with(':') && !text::contains(line, " ")) {
            const bool isEngine = line.data() == indented.data();
            m_distribution = m_lambda = {};
            (isEngine ? m_engine : m_distribution) = line.substr(0, line.size() - 1);
        } else if (!m_columns.empty()) {
            readCsvRow(indented, number);
        }
    }

    /// Logs may be concatenated; another version or device starts another run.
    void readBanner(const QString& line)
    {
        static const QRegularExpression pattern(
            R"(^"?(\w+RAND): (\S+) Runtime: (\S+)(?: Device: ([^,;"]*))?)");
        const auto match = pattern.match(line);
        if (!match.hasMatch())
            return;
        RocmOrigin origin{match.captured(1).toLower(), match.captured(2), {}};
        const QString device = match.captured(4).trimmed();
        origin.specs.add({spec::gpu, device, "Device", device});
        origin.specs.add({spec::deviceId, pciIdIn(device), "Device", device});
        origin.specs.add({spec::libraryVersion, origin.version, match.captured(1), origin.version});
        origin.specs.add({"Runtime build", match.captured(3), "Runtime", match.captured(3)});
        if (origin.specs != m_origin.specs)
            finishRun();
        m_origin = origin;
    }

    void readTextResult(std::string_view line, int number)
    {
        Values values(m_separator);
        values.add("Engine", m_engine);
        values.add("Distribution", m_distribution);
        values.add("Lambda", m_lambda);
        for (const std::string_view part : text::split(line, ',')) {
            if (const auto pair = text::keyValue(part, "="))
                values.add(pair->first, pair->second.substr(0, pair->second.find(' ')));
        }
        addResult(values, number);
    }

    void readCsvRow(std::string_view line, int number)
    {
        const auto cells = splitLogCells(line, m_separator);
        const bool isUnitsRow = std::ranges::count(cells, "GB/s") > 0;
        if (cells.size() < 3 || isUnitsRow)
            return;
        Values values(m_separator);
        for (std::size_t index = 0; index < std::min(cells.size(), m_columns.size()); ++index)
            values.add(m_columns[index], cells[index]);
        addResult(values, number);
    }

    void addResult(const Values& values, int number)
    {
        const auto bytesRate = values.number("Throughput");
        const auto itemsRate = values.number("Samples");
        const auto size = values.number("Size");
        if (values["Engine"].empty() || values["Distribution"].empty())
            return report(number, "the result has no engine or no distribution");
        const bool hasTime = values.number("AvgTime") || text::leadingNumber(values["AvgTime"]) == 0;
        if (!bytesRate || !itemsRate || !hasTime || !size || *size != std::trunc(*size))
            return report(number, "the result needs plain numbers for Throughput, Samples, AvgTime and Size");

        // Three decimals of a millisecond leave a short time with fewer digits than the rate has.
        const double printed = values.number("AvgTime").value_or(0) / 1e3;
        const double seconds = printed >= 1e-4 ? printed : *size / (*itemsRate * gibi);

        const QString distribution = text::toQString(values["Distribution"]).toLower();
        const auto lambda = values.number("Lambda");
        if (!lambda && !values["Lambda"].empty())
            return report(number, "lambda is not a number above zero");
        Case item{.name = lambda ? distribution + "(lambda=" + exactNumber(*lambda) + ')' : distribution,
                  .bytes = *size * std::round(*bytesRate / *itemsRate),
                  .line = number};
        describeRocrandCase(item, text::toQString(values["Engine"]).toLower(), distribution,
                            lambda.value_or(missing), *size);
        item.series = {{metrics::time(), {seconds}},
                       {m_throughput, {*bytesRate * gibi}},
                       {m_itemsRate, {*itemsRate * gibi}}};
        m_cases.add(std::move(item));
    }

    void report(int line, const QString& message)
    {
        m_parsed.problems.push_back(m_source.problem(line, message));
    }

    void finishRun()
    {
        std::vector<Case> cases = std::exchange(m_cases, {}).take();
        if (cases.empty())
            return;
        RunInfo info = rocmRunInfo(m_source, m_origin, RunScope::File);
        if (!m_parsed.runs.empty())
            info.key += '#' + QString::number(m_parsed.runs.size());
        m_parsed.runs.push_back({std::move(info), std::move(cases)});
    }

    Source& m_source;
    const QByteArray m_text = plainText(m_source.text());
    const Metric m_throughput = metrics::throughput("B/s");
    const Metric m_itemsRate{"items_per_second", "items/s", Better::Higher};
    Parsed m_parsed;
    RocmOrigin m_origin{"rocrand"};
    RepeatedCases m_cases;
    std::string_view m_engine;
    std::string_view m_distribution;
    std::string_view m_lambda;
    std::vector<std::string_view> m_columns;
    char m_separator = ',';
};

} // namespace

Reader rocrandLogReader()
{
    return {"rocRAND log", recognises,
            [](Source& source) -> Result<Parsed> { return LogReader(source).read(); }};
}

} // namespace benchlens
