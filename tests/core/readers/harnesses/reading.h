#pragma once

#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

namespace benchlens::test {

/// What a scan finds; its failure is its only problem.
inline Scan scanned(const QString& path)
{
    auto scan = scanPath(path);
    return scan ? std::move(*scan) : Scan{.problems = {scan.error()}};
}

/// Reads text as if it were a file. Apostrophes stand for double quotes.
inline Parsed parsedFrom(QByteArray text, const QString& path = "/results/v1/out.json")
{
    Source source = Source::fromBytes(path, text.replace('\'', '"'));
    auto parsed = readSource(source);
    return parsed ? std::move(*parsed) : Parsed{.problems = {parsed.error()}};
}

/// Throws, which fails the test, when there is none.
inline const Case& caseNamed(const Run& run, QAnyStringView name)
{
    return run.cases.at(std::ranges::find(run.cases, name.toString(), &Case::name) - run.cases.begin());
}

inline const Series& seriesNamed(const Case& item, const QString& metric)
{
    const auto found =
        std::ranges::find_if(item.series, [&](const Series& each) { return each.metric.answersTo(metric); });
    return item.series.at(found - item.series.begin());
}

/// The samples to six digits, for comparing with a literal.
inline QString samplesOf(const Case& item, const QString& metric = "time")
{
    QStringList numbers;
    for (const double sample : seriesNamed(item, metric).samples)
        numbers << QString::number(sample);
    return numbers.join(' ');
}

inline QString textOf(const std::vector<Diagnostic>& problems)
{
    QStringList lines;
    for (const Diagnostic& problem : problems)
        lines << QString("%1: %2").arg(problem.line).arg(problem.message);
    return lines.join('\n');
}

} // namespace benchlens::test
