#include "core/judge/lines.h"

#include "core/model/key.h"
#include "core/model/parallel.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

/// Equal for the rows of different comparisons that show the same case.
Key keyOf(const Row& row)
{
    return Key(row.reference.observations.empty() ? *row.item : *row.reference.observations.front().item,
               row.metric);
}

std::vector<Line> alignRows(const std::vector<Comparison>& comparisons, bool chained)
{
    std::vector<Line> lines;
    lines.reserve(comparisons.front().rows.size());
    QHash<std::pair<Key, int>, std::size_t> lineOf;
    for (std::size_t column = 0; column < comparisons.size(); ++column) {
        QHash<Key, int> occurrences;
        for (const Row& row : comparisons[column].rows) {
            std::size_t index = lines.size();
            if (comparisons.size() > 1) {
                const Key identity = keyOf(row);
                const std::pair key(identity, occurrences[identity]++);
                index = *lineOf.insert(key, lineOf.value(key, index));
                if (chained) // The next comparison knows the case as this candidate has it.
                    lineOf.insert({Key(*row.item, row.metric), key.second}, index);
            }
            if (index == lines.size())
                lines.push_back({.item = row.item,
                                 .metric = row.metric,
                                 .rows = std::vector<const Row*>(comparisons.size())});
            Line& line = lines[index];
            line.rows[column] = &row;
            if (!line.reference && row.reference.hasValues() && (!chained || column == 0))
                line.reference = &row.reference;
        }
    }
    return lines;
}

/// The keys whose values are not the same in all the lines.
QSet<QStringView> varyingKeys(const std::vector<Line*>& lines)
{
    QHash<QStringView, std::pair<QStringView, std::size_t>> firstValueAndUses;
    for (const Line* line : lines) {
        for (const Parameter parameter : line->item->parameters) {
            auto& [first, uses] = firstValueAndUses[parameter.key];
            first = uses == 0 ? parameter.value : first;
            uses += first == parameter.value ? 1 : 0;
        }
    }
    QSet<QStringView> keys;
    for (auto entry = firstValueAndUses.cbegin(); entry != firstValueAndUses.cend(); ++entry) {
        if (entry->second < lines.size())
            keys << entry.key();
    }
    return keys;
}

QString valuesOf(const Line& line, const QSet<QStringView>& keys)
{
    QStringList parts;
    for (const Parameter parameter : line.item->parameters) {
        if (keys.contains(parameter.key))
            parts << (parameter.value.isEmpty() || parameter.value.front().isDigit()
                          ? parameter.key.toString() + '='
                          : QString()) +
                         parameter.value.toString();
    }
    return parts.join(", ");
}

/// A name that only spells out its parameters at length, such as a rocFFT token, gives way to those that
/// vary.
void shortenNames(const std::vector<Line*>& suite)
{
    constexpr qsizetype longestReadable = 70;
    const auto isLong = [](const Line* line) {
        return line->label.size() > longestReadable && line->item->family.isEmpty();
    };
    if (std::ranges::none_of(suite, isLong))
        return;
    const QSet<QStringView> keys = varyingKeys(suite);
    for (Line* line : suite) {
        if (const QString values = isLong(line) ? valuesOf(*line, keys) : QString(); !values.isEmpty())
            line->label = values;
    }
}

/// Adds the parameters in which namesakes differ; else their metric, else their number.
void tellApart(const std::vector<Line*>& namesakes)
{
    const QSet<QStringView> keys = varyingKeys(namesakes);
    const bool metricVaries = std::ranges::any_of(
        namesakes, [&](const Line* line) { return line->metric != namesakes.front()->metric; });
    QHash<std::pair<QString, QString>, int> uses;
    for (Line* line : namesakes) {
        const QString values = valuesOf(*line, keys);
        if (!values.isEmpty() || metricVaries)
            line->label += " (" + (values.isEmpty() ? line->metric.name() : values) + ')';
        if (const int use = ++uses[{line->label, line->metric.name()}]; use > 1)
            line->label += " #" + QString::number(use);
    }
}

void labelSuite(const std::vector<Line*>& suite)
{
    shortenNames(suite);
    QHash<QString, std::vector<Line*>> byLabel;
    for (Line* line : suite)
        byLabel[line->label].push_back(line);
    for (const std::vector<Line*>& namesakes : std::as_const(byLabel)) {
        if (namesakes.size() > 1)
            tellApart(namesakes);
    }
}

} // namespace

std::vector<Line> linesOf(const Analysis& analysis)
{
    std::vector<Line> lines = analysis.comparisons.empty()
                                  ? std::vector<Line>()
                                  : alignRows(analysis.comparisons, analysis.settings.chained);
    for (const CaseSeries& series : analysis.alone)
        lines.push_back({.item = series.item, .metric = series.metric, .reference = &series.measured});

    QHash<QString, std::vector<Line*>> bySuite;
    for (Line& line : lines) {
        line.label = line.item->name;
        bySuite[line.item->suite].push_back(&line);
    }
    const QList<std::vector<Line*>> suites = bySuite.values();
    parallelFor(suites.size(), [&](std::size_t index) { labelSuite(suites[qsizetype(index)]); });
    return lines;
}

} // namespace benchlens
