#include "core/readers/consoletext.h"
#include "core/readers/gpu/fftproblem.h"
#include "core/readers/gpu/gpulibraryreaders.h"
#include "core/readers/gpu/repeatedcases.h"
#include "core/readers/gpu/rocmfolders.h"
#include "core/readers/text.h"

namespace benchlens {

namespace {

constexpr std::size_t mostLibraries = 16;

/// What follows the label. mpirun and CI systems put their own text before it.
std::optional<std::string_view> after(std::string_view line, std::string_view label)
{
    const auto parts = text::keyValue(line, label);
    return parts ? std::optional(parts->second) : std::nullopt;
}

std::optional<std::string_view> tokenIn(std::string_view line)
{
    const auto token = after(line, "Token:");
    return token && (line.starts_with("Token:") || FftProblem::looksLikeToken(*token)) ? token : std::nullopt;
}

/// The MPI programs print the slowest rank's times.
std::optional<std::string_view> timesIn(std::string_view line)
{
    const auto times = after(line, "Execution gpu time:");
    return times ? times : after(line, "Max rank time:");
}

bool recognises(const Source& source)
{
    // Searching the whole head is quicker than searching each of its lines.
    const auto mentions = [&](std::string_view label) { return text::contains(source.head(), label); };
    return (mentions("Token:") || mentions("Execution gpu")) &&
           hasEarlyLine(source, [](std::string_view line) {
               const std::string_view token = tokenIn(line).value_or("");
               return line.starts_with("Execution gpu time:") || FftProblem::looksLikeToken(token);
           });
}

/// Empty unless the text is times followed by "ms".
std::vector<double> secondsIn(std::string_view times)
{
    if (!times.ends_with("ms"))
        return {};
    std::vector<double> seconds;
    for (const std::string_view word : text::words(times.substr(0, times.size() - 2))) {
        const auto milliseconds = positiveNumber(word);
        if (!milliseconds)
            return {};
        seconds.push_back(*milliseconds / 1e3);
    }
    return seconds;
}

/// dyna-rocfft-bench follows a token with one line of times for each library, and each library is a run.
class ConsoleReader {
public:
    explicit ConsoleReader(Source& source) : m_source(source) {}

    Parsed read()
    {
        for (const auto [untrimmed, number] : text::Lines(text::view(m_text))) {
            const std::string_view line = text::trimmed(untrimmed);
            if (const auto token = tokenIn(line))
                startProblem(*token, number);
            else if (const auto times = timesIn(line))
                addTimes(*times, number);
            else if (m_problem && line.starts_with("SKIPPED"))
                m_skipped = text::toQString(line);
        }
        finishProblem();

        const RunInfo info = rocmRunInfo(m_source, {"rocfft"}, RunScope::File);
        for (RepeatedCases& library : m_libraries) {
            Run& run = m_parsed.runs.emplace_back(Run{info, library.take()});
            if (m_libraries.size() > 1) {
                const QString name = "lib" + QString::number(m_parsed.runs.size() - 1);
                run.info.key += '#' + name;
                run.info.version += '-' + name;
            }
        }
        return std::move(m_parsed);
    }

private:
    void report(int line, const QString& message)
    {
        m_parsed.problems.push_back(m_source.problem(line, message));
    }

    void startProblem(std::string_view token, int line)
    {
        finishProblem();
        FftProblem problem;
        if (!problem.setToken(token))
            return report(line, "the token has no lengths or no batch");
        m_problem = Case{.suite = "rocfft-bench", .name = text::toQString(token), .line = line};
        problem.describe(*m_problem);
    }

    void addTimes(std::string_view times, int line)
    {
        if (!m_problem)
            return report(line, "no \"Token:\" line says which problem these times are for");
        const std::size_t library = m_timeLines++;
        if (library >= mostLibraries)
            return report(line, "more than 16 lines of times follow one token");
        std::vector<double> seconds = secondsIn(times);
        if (seconds.empty())
            return report(line, "expected times above zero, then \"ms\"");
        Case item = *m_problem;
        item.series.push_back({metrics::time(), std::move(seconds)});
        m_libraries.resize(std::max(m_libraries.size(), library + 1));
        m_libraries[library].add(std::move(item));
    }

    void finishProblem()
    {
        if (m_problem && m_timeLines == 0) {
            m_problem->status = m_skipped.isEmpty() ? Status::Failed : Status::Skipped;
            m_problem->message = m_skipped.isEmpty() ? "no time was recorded" : m_skipped;
            m_libraries.front().add(*m_problem);
        }
        m_problem.reset();
        m_skipped.clear();
        m_timeLines = 0;
    }

    Source& m_source;
    const QByteArray m_text = plainText(m_source.text());
    Parsed m_parsed;
    std::vector<RepeatedCases> m_libraries{1};
    std::optional<Case> m_problem;
    QString m_skipped;
    std::size_t m_timeLines = 0;
};

} // namespace

Reader rocfftConsoleReader()
{
    return {"rocFFT console output", recognises,
            [](Source& source) -> Result<Parsed> { return ConsoleReader(source).read(); }};
}

} // namespace benchlens
