#include "core/explain/groups.h"

#include "core/judge/judge.h"
#include "core/judge/verdict.h"
#include "core/model/derivedfields.h"
#include "core/select/dimensions.h"
#include "core/stats/probability.h"

#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

QStringList valuesOf(const Line& line, const Field& field)
{
    if (field == fields::metric)
        return {line.metric.name()};
    QStringList values = valuesIn(*line.item, field);
    for (const Row* row : field.isOfRun() ? std::span(line.rows) : std::span<const Row* const>()) {
        if (row && !row->candidate.observations.empty())
            values << field.valueIn(row->candidate.observations.front().run->info);
    }
    values.removeDuplicates();
    return values.isEmpty() ? QStringList(QString()) : values;
}

std::vector<GroupLine> sortedIntoGroups(const Analysis& analysis, const Fields& fields,
                                        const std::vector<int>& lines)
{
    const bool byMetric = std::ranges::any_of(analysis.comparisons, &Comparison::asksSeveralMetrics);
    std::vector<GroupLine> all;
    QHash<QStringList, std::size_t> places;
    QStringList metrics;
    for (const int index : lines) {
        const Line& line = analysis.lines[index];
        const QString metric = byMetric ? line.metric.name() : QString();
        if (!metrics.contains(metric))
            metrics << metric;
        const QStringList seconds = fields.size() > 1 ? valuesOf(line, fields[1]) : QStringList(QString());
        for (const QString& first : valuesOf(line, fields[0])) {
            for (const QString& second : seconds) {
                const QStringList key = {first, second, metric};
                const std::size_t place = *places.insert(key, places.value(key, all.size()));
                if (place == all.size())
                    all.push_back({key.first(std::ssize(fields)), metric});
                all[place].lines.push_back(index);
            }
        }
    }
    if (contains(fields, fields::word) && all.size() > 1)
        std::erase_if(all, [&](const GroupLine& group) { return group.lines.size() == lines.size(); });
    std::ranges::sort(all, [&](const GroupLine& a, const GroupLine& b) {
        if (a.key == b.key)
            return metrics.indexOf(a.metric) < metrics.indexOf(b.metric);
        return std::ranges::lexicographical_compare(a.key, b.key, valueComesBefore);
    });
    return all;
}

Group groupOf(const Analysis& analysis, std::size_t column, const Fields& fields, const GroupLine& group)
{
    const Comparison& comparison = analysis.comparisons[column];
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (fields[index].isOfRun() &&
            !comparison.candidate.runValues(fields[index]).contains(group.key[static_cast<qsizetype>(index)]))
            return {};
    }
    std::vector<const Row*> rows;
    int largest = -1;
    double most = -1;
    for (const int line : group.lines) {
        const Row* row = analysis.lines[line].rows[column];
        if (!row || !(row->speedup > 0))
            continue;
        rows.push_back(row);
        if (const double change = std::abs(std::log(row->speedup)); change > most) {
            most = change;
            largest = line;
        }
    }
    if (rows.empty())
        return {};
    const auto place = static_cast<std::size_t>(rows.front() - comparison.rows.data());
    const Section& section = *std::ranges::find_if(
        comparison.sections, [place](const Section& one) { return place < one.first + one.count; });
    Group made{.tally = tallyOf(rows),
               .mean = meanOf(rows, section.independent, comparison.applied),
               .line = largest};
    made.tally.speedup = made.mean.speedup;
    // Where its cases agree, it has their verdict.
    if (std::ranges::count(rows, rows.front()->verdict, &Row::verdict) == std::ssize(rows) &&
        rows.front()->verdict != Verdict::Changed)
        made.verdict = rows.front()->verdict;
    made.likely = rows.size() == 1 ? rows.front()->likely : made.likely;
    return made;
}

/// `p` and `signP` are corrected: those of its mean, and of the signs of its cases.
void decide(Group& group, Better better, double p, double signP, const Settings& settings)
{
    const double limit = 1 + settings.threshold / 100;
    const Mean& mean = group.mean;
    const bool isLarge = std::max(mean.speedup, 1 / mean.speedup) >= limit;
    // A shift of a whole run moves every case alike, so their agreement alone proves nothing.
    constexpr double largestDrift = 1.25;
    const bool isBeyondDrift = std::isnan(mean.p) ? std::max(mean.speedup, 1 / mean.speedup) > largestDrift
                                                  : mean.p < settings.alpha;
    const Verdict direction =
        directionOf(1, mean.speedup, better == Better::Unknown ? better : Better::Higher);
    if (group.verdict != Verdict::Inconclusive || group.tally.cases < 2)
        return;
    if (isLarge && (settings.test == Test::None || p < settings.alpha))
        group.verdict = direction;
    else if (settings.test == Test::None || (mean.low >= 1 / limit && mean.high <= limit))
        group.verdict = Verdict::Unchanged;
    else if (isLarge && isBeyondDrift && signP < settings.alpha &&
             (group.tally.better > group.tally.worse) == (mean.speedup > 1))
        group.likely = direction;
}

} // namespace

bool valueComesBefore(const QString& a, const QString& b)
{
    const double first = magnitudeOf(a);
    const double second = magnitudeOf(b);
    if (a.isEmpty() != b.isEmpty() || std::isnan(first) != std::isnan(second))
        return b.isEmpty() || (!a.isEmpty() && std::isnan(second));
    return first < second || (!(second < first) && naturalLess(a, b));
}

Tally tallyOf(std::span<const Row* const> rows)
{
    Tally tally;
    double logs = 0;
    for (const Row* row : rows) {
        if (!(row->speedup > 0))
            continue;
        ++tally.cases;
        logs += std::log(row->speedup);
        tally.better += row->speedup > 1 ? 1 : 0;
        tally.worse += row->speedup < 1 ? 1 : 0;
        tally.improved += row->verdict == Verdict::Improved ? 1 : 0;
        tally.regressed += row->verdict == Verdict::Regressed ? 1 : 0;
    }
    tally.speedup = tally.cases > 0 ? std::exp(logs / tally.cases) : missing;
    return tally;
}

std::vector<GroupLine> groupLines(const Analysis& analysis, const Fields& fields,
                                  const std::vector<int>& lines)
{
    std::vector<GroupLine> all =
        fields.empty() ? std::vector<GroupLine>() : sortedIntoGroups(analysis, fields, lines);
    for (std::size_t column = 0; column < analysis.comparisons.size(); ++column) {
        std::vector<double> p;
        std::vector<double> signP;
        for (GroupLine& line : all) {
            const Group& group = line.groups.emplace_back(groupOf(analysis, column, fields, line));
            const double moved = group.tally.better + group.tally.worse;
            p.push_back(group.mean.p);
            signP.push_back(
                moved > 0 ? stats::normalTwoSided((group.tally.better - group.tally.worse) / std::sqrt(moved))
                          : missing);
        }
        const Settings& settings = analysis.comparisons[column].applied;
        p = corrected(p, settings.correction);
        signP = corrected(signP, settings.correction);
        for (std::size_t index = 0; index < all.size(); ++index)
            decide(all[index].groups.back(), analysis.lines[all[index].lines.front()].metric.better(),
                   p[index], signP[index], settings);
    }
    std::erase_if(all, [](const GroupLine& line) {
        return std::ranges::all_of(line.groups, [](const Group& group) { return group.tally.cases == 0; });
    });
    return all;
}

std::vector<GroupLine> groupLines(const Analysis& analysis)
{
    std::vector<int> lines(analysis.lines.size());
    std::iota(lines.begin(), lines.end(), 0);
    return groupLines(analysis, analysis.settings.groupBy, lines);
}

bool isSeriesOfVersions(const Analysis& analysis)
{
    QStringList versions;
    for (const Selection* side : analysis.sides())
        versions << side->runValues(fields::version).join(' ');
    return analysis.comparisons.size() > 1 && versions.removeDuplicates() == 0 &&
           std::ranges::none_of(analysis.comparisons, &Comparison::isBetweenRivals);
}

QString firstSeenIn(const Analysis& analysis, const std::vector<Sighting>& sightings)
{
    for (const Verdict wanted : {Verdict::Regressed, Verdict::Failed, Verdict::Improved, Verdict::Changed}) {
        auto first = std::ranges::find(sightings, wanted, &Sighting::verdict);
        if (first == sightings.end())
            continue;
        const double move = std::log(first->speedup);
        while (first != sightings.begin() && !analysis.settings.chained &&
               std::log(first[-1].speedup) / move > 0.5)
            --first;
        return analysis.comparisons[first - sightings.begin()].candidate.label;
    }
    return {};
}

std::vector<FieldChoice> fieldChoices(const Analysis& analysis)
{
    constexpr qsizetype mostWithoutBands = 8;
    const std::vector<Dimension>& dimensions = analysis.dimensions();
    std::vector<FieldChoice> choices;
    for (const Dimension& dimension : dimensions) {
        FieldChoice choice{dimension.field, dimension.values};
        choice.values.removeAll(QString());
        choice.isNumeric = std::ranges::none_of(
            choice.values, [](const QString& value) { return std::isnan(elementsOf(value)); });
        if (choice.values.size() > 1)
            choices.push_back(choice);
        if (choice.isNumeric && choice.values.size() > mostWithoutBands)
            choices.push_back({fields::bandOf(dimension.field)});
    }
    FieldChoice words{fields::word};
    for (const Dimension& word : indexWords(dimensions))
        words.values << word.values.front();
    words.values.sort();
    if (!words.values.isEmpty())
        choices.push_back(words);
    return choices;
}

} // namespace benchlens
