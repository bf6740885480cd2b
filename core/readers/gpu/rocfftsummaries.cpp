#include "core/readers/consoletext.h"
#include "core/readers/gpu/fftsuite.h"
#include "core/readers/gpu/gpulibraryreaders.h"
#include "core/readers/gpu/rocmfolders.h"
#include "core/readers/text.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

/// The centre's column; "median_sample" also when rocfft-perf was asked for means.
std::optional<std::size_t> centerColumn(std::string_view header)
{
    const auto names = splitLogCells(header, separatorOfHeader(header));
    if (names.empty() || (names[0] != "token" && names[0] != "length"))
        return std::nullopt;
    const auto found = std::ranges::find(names, "median_sample");
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

bool recognises(const Source& source)
{
    const std::string_view start = source.head().substr(0, 4096);
    return text::contains(start, "median_sample") && centerColumn(FftSuite::describe({}, start).firstRow);
}

Result<Parsed> read(Source& source)
{
    const auto suite = FftSuite::describe(fileStem(source), source.text());
    const auto column = centerColumn(suite.firstRow);
    if (!column)
        return source.fail(0, "the header has no column median_sample");
    const char separator = separatorOfHeader(suite.firstRow);

    Parsed parsed;
    Run run{rocmRunInfo(source, {"rocfft"}, RunScope::Folder), {}};
    FftProblem problem;
    for (const auto [line, number] : text::Lines(source.text())) {
        const auto cells = splitLogCells(line, separator);
        if (cells.empty() || cells[0].starts_with('#') || text::trimmed(line) == suite.firstRow)
            continue;
        const bool hasToken = FftProblem::looksLikeToken(cells[0]);
        const auto milliseconds =
            *column < cells.size() ? positiveNumber(cells[*column], separator) : std::nullopt;
        if (hasToken ? !problem.setToken(cells[0]) : !problem.setSizeLabel(suite.kind, cells[0])) {
            parsed.problems.push_back(
                source.problem(number, "the row starts with neither a rocFFT token nor a size"));
        } else if (!milliseconds) {
            parsed.problems.push_back(source.problem(number, "median_sample is not a time above zero"));
        } else {
            Case& item = run.cases.emplace_back(suite.newCase(number));
            item.name = hasToken ? text::toQString(cells[0]) : problem.sizeLabel();
            item.series.push_back({metrics::time(), {}, Summary{.median = *milliseconds / 1e3}});
            problem.describe(item);
        }
    }
    if (run.cases.empty() && parsed.problems.empty())
        parsed.skipped = "a rocFFT summary with no rows";
    parsed.runs.push_back(std::move(run));
    return parsed;
}

/// A summary usually lies beside the samples that it was made from, and then adds nothing.
void preferSamples(Run& run, std::vector<Diagnostic>& /*problems*/)
{
    const auto isSummary = [](const Case& item) { return !item.series.empty() && item.series[0].summary; };
    QSet<QString> sampled;
    for (const Case& item : run.cases) {
        if (!isSummary(item))
            sampled.insert(item.suite);
    }
    std::erase_if(run.cases,
                  [&](const Case& item) { return isSummary(item) && sampled.contains(item.suite); });
}

/// Empty for any other file.
QString describeByproduct(const Source& source)
{
    const QString& path = source.path();
    if (path.endsWith(".sdat") && text::contains(source.head(), "speedup"))
        return "speedups that rocfft-perf worked out; compare the two run folders instead";
    if (path.endsWith(".ptsdat") && text::contains(source.head(), "median_sample"))
        return "rocfft-perf's copy of the .dat file with the same name";
    if (path.endsWith(".effdat") && text::contains(source.head(), "_len_"))
        return "rocfft-perf's figures for single kernels, not the times of transforms";
    if (path.endsWith("rocfft_solution_map.dat"))
        return "rocFFT tuning data, not timings";
    if (path.endsWith("/rocfft-perf.log"))
        return "rocfft-perf's log; its timings are in the .dat files";
    if (path.endsWith("/histogram.dat") && !text::contains(text::trimmed(source.head()), "\n"))
        return "the one row of a report's histogram, not timings";
    return {};
}

} // namespace

Reader rocfftSummariesReader()
{
    return {"rocFFT summaries", recognises, read, Reader::Needs::Lines, preferSamples};
}

Reader rocfftByproductsReader()
{
    return {"rocFFT by-products", [](const Source& source) { return !describeByproduct(source).isEmpty(); },
            [](Source& source) -> Result<Parsed> { return Parsed{.skipped = describeByproduct(source)}; },
            Reader::Needs::Head};
}

} // namespace benchlens
