#include "core/readers/gpu/fftsuite.h"
#include "core/readers/gpu/gpulibraryreaders.h"
#include "core/readers/gpu/recenttokens.h"
#include "core/readers/gpu/rocmfolders.h"
#include "core/readers/text.h"

#include <QHash>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// The fields of a row, one at a time and without allocating.
class Fields {
public:
    explicit Fields(std::string_view row) : m_rest(row) {}

    /// Empty after the last.
    std::string_view next()
    {
        const auto isBlank = [](char c) { return c == '\t' || c == ' '; };
        const auto start = std::ranges::find_if_not(m_rest, isBlank);
        const auto end = std::find_if(start, m_rest.end(), isBlank);
        const std::string_view field(start, end);
        m_rest = {end, m_rest.end()};
        return field;
    }
    std::size_t bytesLeft() const { return m_rest.size(); }

private:
    std::string_view m_rest;
};

/// Reads "dimension, lengths, batch".
std::optional<double> takeLengthsAndBatch(Fields& fields, std::vector<double>& lengths)
{
    const double dimension = parseWholeNumber(fields.next()).value_or(0);
    if (dimension < 1 || dimension > 3)
        return std::nullopt;
    lengths.resize(static_cast<std::size_t>(dimension));
    for (double& length : lengths)
        length = parseWholeNumber(fields.next()).value_or(0);
    const auto batch = parseWholeNumber(fields.next());
    return batch > 0 && std::ranges::count(lengths, 0) == 0 ? batch : std::nullopt;
}

bool endsWithCountedSamples(Fields fields)
{
    const auto declared = parseWholeNumber(fields.next());
    double count = 0;
    while (parseNumber(fields.next()))
        ++count;
    return count > 0 && declared == count;
}

bool isDimensionRow(std::string_view row)
{
    Fields fields(row);
    std::vector<double> lengths;
    return takeLengthsAndBatch(fields, lengths) && endsWithCountedSamples(fields);
}

bool isLengthRow(std::string_view row)
{
    Fields fields(row);
    return parseWholeNumber(fields.next()) && endsWithCountedSamples(fields);
}

bool recognises(const Source& source)
{
    const std::string_view head = source.head();
    const bool isDat = source.path().endsWith(".dat", Qt::CaseInsensitive);
    const std::string_view start = text::trimmed(head.substr(0, 256));
    if (!isDat && !start.starts_with('#') && !FftProblem::looksLikeToken(start))
        return false;
    const auto suite = FftSuite::describe(fileStem(source), head);
    if (text::contains(suite.firstRow, "median_sample"))
        return false;
    if (FftProblem::looksLikeToken(Fields(suite.firstRow).next()))
        return true;
    if (isDimensionRow(suite.firstRow))
        return isDat || suite.hasTitle || suite.hasColumnLine;
    if (suite.hasColumnLine)
        return text::contains(head, "nbatch");
    if (suite.hasTitle)
        return isDat && (!suite.kind.precision.empty() || text::contains(head, "_len_"));
    return suite.fromOldScript && isLengthRow(suite.firstRow);
}

class RowReader {
public:
    explicit RowReader(const FftSuite& suite)
        : m_suite(suite),
          m_lengthOnly(!suite.hasColumnLine && !suite.hasTitle && !isDimensionRow(suite.firstRow))
    {
    }

    /// Returns what is wrong with the row, or nothing.
    QString read(std::string_view row, Case& item)
    {
        Fields fields(row);
        const bool hasToken = row.front() == 'c' || row.front() == 'r';
        if (hasToken && !describeToken(fields.next(), item))
            return "the row does not start with a rocFFT token that has lengths and a batch";
        if (!hasToken && !takeSize(fields, item))
            return "the row starts with neither a rocFFT token nor a dimension, lengths and a batch";
        const bool inMilliseconds = hasToken || (m_suite.hasTitle && !m_suite.hasColumnLine);
        return takeSamples(fields, inMilliseconds ? 1e3 : 1, item);
    }

private:
    bool describeToken(std::string_view token, Case& item)
    {
        if (recenttokens::recall(token, item))
            return true;
        if (!FftProblem::looksLikeToken(token) || !m_problem.setToken(token))
            return false;
        item.name = QLatin1StringView(token.data(), token.size());
        m_problem.describe(item);
        recenttokens::remember(token, item);
        return true;
    }

    bool takeSize(Fields& fields, Case& item)
    {
        std::optional<double> batch;
        if (!m_lengthOnly) {
            batch = takeLengthsAndBatch(fields, m_lengths);
        } else if (const auto first = parseWholeNumber(fields.next()); first > 0) {
            batch = m_suite.batch;
            m_lengths = m_suite.lengthRatios;
            for (double& length : m_lengths)
                length *= *first;
        }
        if (!batch)
            return false;
        m_problem.setSize(m_suite.kind, m_lengths, *batch);
        item.name = m_problem.sizeLabel();
        m_problem.describe(item);
        return true;
    }

    QString takeSamples(Fields fields, double perSecond, Case& item) const
    {
        const auto declared = parseWholeNumber(fields.next());
        if (!declared)
            return "the number of samples is missing";
        const auto count = static_cast<std::size_t>(*declared);
        std::vector<double> samples;
        samples.reserve(std::min(count, fields.bytesLeft()));
        for (std::string_view field = fields.next(); !field.empty(); field = fields.next()) {
            const double value = parseNumber(field).value_or(missing);
            if (!std::isfinite(value) || value <= 0)
                return QString("\"%1\" is not a time above zero").arg(text::toQString(field.substr(0, 40)));
            samples.push_back(value / perSecond);
        }
        if (samples.size() != count)
            return QString("the row announces %1 samples but has %2").arg(count).arg(samples.size());
        if (samples.empty()) {
            item.status = Status::Failed;
            item.message = "no time was recorded";
        } else {
            item.series.push_back({m_time, std::move(samples)});
        }
        return {};
    }

    const FftSuite& m_suite;
    const bool m_lengthOnly;
    const Metric m_time = metrics::time();
    FftProblem m_problem;
    std::vector<double> m_lengths;
};

/// Running again into a folder appends to its files. Like rocfft-perf, keep the last row of each problem.
void keepLastRows(Run& run)
{
    QHash<QStringView, int> lastLine;
    lastLine.reserve(std::ssize(run.cases));
    for (const Case& item : run.cases)
        lastLine.insert(item.name, item.line);
    if (lastLine.size() == std::ssize(run.cases))
        return;
    std::vector<Case> kept;
    for (const Case& item : run.cases) {
        if (lastLine.value(item.name) == item.line)
            kept.push_back(item);
    }
    run.info.caveats << Note{NoteKind::MeasuredTwice, {kept.front().suite}};
    run.cases = std::move(kept);
}

Result<Parsed> read(Source& source)
{
    const std::string_view content = source.text();
    const auto suite = FftSuite::describe(fileStem(source), content);
    if (suite.firstRow.empty())
        return Parsed{.skipped = "a rocFFT timing file with no row that starts with a token or a size"};
    if (!suite.hasTitle && !suite.hasColumnLine && !suite.fromOldScript && isDimensionRow(suite.firstRow)) {
        return source.fail(1,
                           "rocFFT rows of unknown unit: start the file with \"# dimension\" for seconds, or "
                           "\"# title: NAME\" for milliseconds");
    }

    Parsed parsed;
    Run& run = parsed.runs.emplace_back(Run{rocmRunInfo(source, {"rocfft"}, RunScope::Folder), {}});
    run.cases.reserve(content.size() / std::max<std::size_t>(suite.firstRow.size(), 64) + 1);
    RowReader rows(suite);
    for (const auto [line, number] : text::Lines(content)) {
        const std::string_view row = text::trimmed(line);
        if (row.empty() || row.front() == '#')
            continue;
        if (source.progress().cancelled())
            break;
        if (const QString error = rows.read(row, run.cases.emplace_back(suite.newCase(number)));
            !error.isEmpty()) {
            parsed.problems.push_back(source.problem(number, error));
            run.cases.pop_back();
        }
    }
    keepLastRows(run);
    return parsed;
}

} // namespace

Reader rocfftTimingsReader()
{
    return {"rocFFT timings", recognises, read};
}

} // namespace benchlens
