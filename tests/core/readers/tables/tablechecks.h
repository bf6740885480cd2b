#pragma once

#include "core/readers/scan.h"
#include "core/readers/tables/description.h"

#include <QStringList>

namespace benchlens::test {

/// "time[s]=0.001,0.002", or "time[s]~n 5 mean 0.001 sd 0.0001" for a summary.
inline QString describeSeries(const Series& series)
{
    const auto number = [](double value) { return QString::number(value, 'g', 9); };
    const QString metric = series.metric.name() + '[' + series.metric.unit() + ']';
    if (const auto& summary = series.summary)
        return metric + QString("~n %1 mean %2 sd %3")
                            .arg(summary->n)
                            .arg(number(summary->mean), number(summary->stddev));
    QStringList samples;
    for (const double sample : series.samples)
        samples << number(sample);
    return metric + '=' + samples.join(',');
}

/// "suite/family{parameters} series series", with the cases joined by " | ".
inline QString describeCases(const Run& run)
{
    QStringList cases;
    for (const Case& item : run.cases) {
        QString text = item.suite + (item.family.isEmpty() ? QString() : '/' + item.family);
        if (!item.parameters.isEmpty())
            text += '{' + item.parameters.toString() + '}';
        for (const Series& series : item.series)
            text += ' ' + describeSeries(series);
        if (item.status != Status::Measured)
            text += (item.status == Status::Failed ? " failed: " : " skipped: ") + item.message;
        cases << text;
    }
    return cases.join(" | ");
}

inline QString describeProblems(const std::vector<Diagnostic>& problems)
{
    QStringList lines;
    for (const Diagnostic& problem : problems)
        lines << problem.toString();
    return lines.join('\n');
}

struct Reading {
    QString cases;    ///< Of each run, joined by " || ".
    QString messages; ///< Problems, or the reason for skipping.
    std::vector<Run> runs;
};

inline Reading readBytes(const QString& name, const QByteArray& content, const QStringList& columns = {},
                         const QString& decimal = {}, const QString& pattern = {})
{
    const QJsonObject mapping = parseMappingArguments(columns, decimal, pattern).value();
    Source source = Source::fromBytes("/data/" + name, content,
                                      {mapping.isEmpty() ? mapping : QJsonObject{{"*", mapping}}});
    const auto parsed = readSource(source);
    if (!parsed)
        return {.messages = parsed.error().toString()};
    QStringList runs;
    for (const Run& run : parsed->runs)
        runs << describeCases(run);
    return {runs.join(" || "), describeProblems(parsed->problems) + parsed->skipped, parsed->runs};
}

} // namespace benchlens::test
