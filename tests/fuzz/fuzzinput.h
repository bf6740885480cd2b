#pragma once

#include "core/graph/readmodel.h"
#include "core/readers/json.h"
#include "core/readers/reader.h"
#include "core/readers/scan.h"
#include "tests/fuzz/parserinput.h"

#include <algorithm>
#include <cmath>

/// An input is a file's path below the fixtures, a line break, and the file's bytes: readers look at both.
namespace benchlens::fuzz {

/// What the model promises about a case; empty when it holds.
inline QString brokenPromise(const Case& item)
{
    for (const Series& series : item.series) {
        if (!std::ranges::all_of(series.samples, [](double sample) { return std::isfinite(sample); }))
            return "a sample is not finite";
        if (series.summary && !series.samples.empty())
            return "a series has both samples and a summary";
        if (series.summary && series.summary->n < 0)
            return "a summary has a negative n";
    }
    return {};
}

inline QString brokenPromise(Run& run)
{
    const auto reader = std::ranges::find(allReaders(), run.info.format, &Reader::name);
    std::vector<Diagnostic> problems;
    if (reader != allReaders().end() && reader->join)
        reader->join(run, problems);
    for (const Case& item : run.cases) {
        if (const QString broken = brokenPromise(item); !broken.isEmpty())
            return run.info.format + ": " + broken;
    }
    return {};
}

/// Gives the input to all that would read such a file. Returns the promise that a reader broke, if any.
inline QString exercise(const QByteArray& input, const QString& fixtures)
{
    const qsizetype pathEnd = input.indexOf('\n');
    const QString relative = QString::fromUtf8(input.left(pathEnd));
    if (pathEnd < 0 || relative.contains("..") || relative.contains(QChar(0)))
        return {};
    const QString path = fixtures + '/' + relative;
    const QByteArray bytes = input.sliced(pathEnd + 1);
    if (const Parser* parser = parserOf(relative))
        return parser->attempt(bytes).broken;

    // A copy of its own, so that the sanitizer sees a read past its end.
    const std::vector<char> exact(bytes.begin(), bytes.end());
    (void)graph::readModelBytes({exact.data(), exact.size()}, path);

    Source source = Source::fromBytes(path, bytes);
    if (bytes.startsWith('{') || bytes.startsWith('['))
        (void)json::parse(source);
    auto parsed = readSource(source);
    if (!parsed)
        return parsed.error().message.isEmpty() ? "an error has no message" : "";
    for (Run& run : parsed->runs) {
        if (QString broken = brokenPromise(run); !broken.isEmpty())
            return broken;
    }
    return {};
}

} // namespace benchlens::fuzz
