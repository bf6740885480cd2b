#include "core/analysis/analysis.h"

#include "core/analysis/judge.h"
#include "core/analysis/sides.h"
#include "core/model/parallel.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

void styleSides(Selection& reference, std::vector<Selection>& candidates, const SideStyles& styles)
{
    std::vector<Selection*> sides = {&reference};
    for (Selection& candidate : candidates)
        sides.push_back(&candidate);
    labelSides(sides);
    for (int index = 0; std::cmp_less(index, sides.size()); ++index) {
        Selection& side = *sides[index];
        side.color = styles.colorOf ? styles.colorOf(side) : index;
        if (!styles.labels.value(index).isEmpty())
            side.label = styles.labels[index];
    }
}

/// Equal for the rows of different comparisons that show the same case.
std::size_t lineIdentity(const Row& row)
{
    if (!row.reference.observations.empty())
        return qHashMulti(0, row.reference.observations.front().item, row.metric.name());
    return qHashMulti(1, row.item->suite, row.item->name, row.item->parameters.packed(), row.metric.name());
}

std::vector<Line> alignRows(const std::vector<Comparison>& comparisons)
{
    std::vector<Line> lines;
    lines.reserve(comparisons.front().rows.size());
    QHash<std::pair<std::size_t, int>, std::size_t> lineOf;
    for (std::size_t column = 0; column < comparisons.size(); ++column) {
        QHash<std::size_t, int> occurrences;
        for (const Row& row : comparisons[column].rows) {
            std::size_t index = lines.size();
            if (comparisons.size() > 1) {
                const std::size_t identity = lineIdentity(row);
                const std::pair key(identity, occurrences[identity]++);
                index = *lineOf.insert(key, lineOf.value(key, index));
            }
            if (index == lines.size())
                lines.push_back({.item = row.item,
                                 .metric = row.metric,
                                 .rows = std::vector<const Row*>(comparisons.size())});
            Line& line = lines[index];
            line.rows[column] = &row;
            if (!line.reference && row.reference.hasValues())
                line.reference = &row.reference;
        }
    }
    return lines;
}

/// The parameters in which namesakes differ; else their metric, else their number.
void labelNamesakes(const std::vector<Line*>& namesakes)
{
    const Line& first = *namesakes.front();
    QSet<QStringView> varying;
    bool metricVaries = false;
    for (const Line* line : namesakes) {
        metricVaries = metricVaries || line->metric != first.metric;
        for (const Parameter parameter : line->item->parameters) {
            if (first.item->parameters.value(parameter.key) != parameter.value)
                varying << parameter.key;
        }
    }
    QHash<QString, int> uses;
    for (Line* line : namesakes) {
        QStringList parts;
        for (const Parameter parameter : line->item->parameters) {
            if (varying.contains(parameter.key))
                parts << (parameter.number() ? parameter.key.toString() + '=' : QString()) +
                             parameter.value.toString();
        }
        if (parts.isEmpty() && metricVaries)
            parts << line->metric.name();
        if (!parts.isEmpty())
            line->label += " (" + parts.join(", ") + ')';
        if (const int use = ++uses[line->label]; use > 1)
            line->label += " #" + QString::number(use);
    }
}

void labelLines(std::vector<Line>& lines)
{
    std::vector<std::pair<std::size_t, Line*>> byName;
    byName.reserve(lines.size());
    for (Line& line : lines) {
        line.label = line.item->name;
        byName.emplace_back(qHashMulti(0, line.item->suite, line.item->name), &line);
    }
    std::ranges::sort(byName);
    std::vector<Line*> namesakes;
    for (std::size_t index = 0; index < byName.size(); ++index) {
        namesakes.push_back(byName[index].second);
        if (index + 1 < byName.size() && byName[index + 1].first == byName[index].first)
            continue;
        if (namesakes.size() > 1)
            labelNamesakes(namesakes);
        namesakes.clear();
    }
}

Result<void> describeAlone(Analysis& analysis)
{
    auto cases = groupCases(analysis.reference, analysis.settings);
    if (!cases)
        return Failure(cases.error());
    analysis.alone = std::move(*cases);
    constexpr std::size_t grain = 16;
    parallelFor(
        analysis.alone.size(),
        [&](std::size_t index) {
            estimate(analysis.alone[index].measured, analysis.alone[index].metric, analysis.settings);
        },
        grain);
    for (const CaseSeries& series : analysis.alone)
        analysis.lines.push_back(
            {.item = series.item, .metric = series.metric, .reference = &series.measured});
    return {};
}

Result<void> compareAll(Analysis& analysis, const std::vector<Selection>& candidates,
                        const Progress& progress)
{
    std::optional<Diagnostic> firstProblem;
    for (const Selection& candidate : candidates) {
        if (progress.cancelled())
            return failure("cancelled");
        auto comparison = compare(analysis.reference, candidate, analysis.settings, progress);
        if (comparison) {
            analysis.comparisons.push_back(std::move(*comparison));
            continue;
        }
        firstProblem = firstProblem.value_or(comparison.error());
        analysis.notes << candidate.label + " is left out: " + comparison.error().message.section('\n', 0, 0);
    }
    if (analysis.comparisons.empty())
        return Failure(*firstProblem);
    analysis.lines = alignRows(analysis.comparisons);
    return {};
}

} // namespace

const Selection& Analysis::side(int index) const
{
    return index == 0 ? reference : comparisons[index - 1].candidate;
}

const Measured* Analysis::measured(const Line& line, int side) const
{
    if (side == 0)
        return line.reference;
    const Row* row = side < sideCount() ? line.rows[side - 1] : nullptr;
    return row && row->candidate.hasValues() ? &row->candidate : nullptr;
}

Result<AnalysisPtr> analyse(Selection reference, const std::vector<Selection>& candidates,
                            const Settings& settings, const SideStyles& styles, const Progress& progress)
{
    auto expanded = expandCandidates(reference, candidates);
    if (!expanded)
        return Failure(expanded.error());
    styleSides(reference, *expanded, styles);

    auto analysis = std::make_shared<Analysis>();
    analysis->settings = settings;
    analysis->notes = styles.notes;
    analysis->reference = std::move(reference);
    const auto done =
        expanded->empty() ? describeAlone(*analysis) : compareAll(*analysis, *expanded, progress);
    if (!done)
        return Failure(done.error());
    labelLines(analysis->lines);
    return analysis;
}

} // namespace benchlens
