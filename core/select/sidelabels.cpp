#include "core/select/sidelabels.h"

#include "core/select/versionorder.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

QString joinedValues(QStringList values)
{
    constexpr qsizetype most = 3;
    values.removeAll(QString());
    return values.size() <= most ? values.join(" + ") : values.front() + " … " + values.back();
}

QString joinedValuesOf(const Selection& side, const Field& field)
{
    return joinedValues(field == fields::version ? versionsInOrder(side) : side.runValues(field));
}

/// The words that could tell a side from the others, the most telling first.
using Trait = std::function<QString(const Selection&)>;

std::vector<Trait> traitsOf(const std::vector<Selection*>& sides)
{
    const auto runTrait = [](const Field& field) -> Trait {
        return [field](const Selection& side) { return joinedValuesOf(side, field); };
    };
    std::vector<Trait> traits;
    std::ranges::transform(fields::origin, std::back_inserter(traits), runTrait);
    Fields ofCases;
    for (const Selection* side : sides) {
        for (const Filter& filter : side->query.filters) {
            if (!filter.field.isOfRun())
                unite(ofCases, {filter.field});
        }
    }
    for (const Field& field : ofCases) {
        traits.emplace_back([field](const Selection& side) {
            const QString values = joinedValues(side.query.values(field));
            Filters others = side.query.filters;
            std::erase_if(others, [&](const Filter& filter) { return filter.field != field; });
            if (values.isEmpty() && side.query.values(field).isEmpty())
                return toString(others);
            return parseNumber(values) ? field.name() + '=' + values : values;
        });
    }
    return traits;
}

QString onlySuite(const Selection& side)
{
    const QStringList suites = side.suites();
    return suites.size() == 1 ? suites.front() : QString();
}

/// Such as "fp16", where all of the side's cases agree on it.
QString onlyConfiguration(const Selection& side)
{
    QStringList words;
    for (const Field& field : fields::configuration()) {
        const QString first = field.valueIn(*side.picks.front().cases.front());
        const auto agrees = [&](const Case* item) { return field.valueIn(*item) == first; };
        if (!first.isEmpty() && std::ranges::all_of(side.picks, [&](const Pick& pick) {
                return std::ranges::all_of(pick.cases, agrees);
            }))
            words << first;
    }
    return words.join(' ');
}

bool allDistinct(const std::vector<Selection*>& sides)
{
    QSet<QString> labels;
    for (const Selection* side : sides)
        labels << side->label;
    return std::cmp_equal(labels.size(), sides.size()) && !labels.contains(QString());
}

void appendIfTelling(const std::vector<Selection*>& sides, const Trait& trait)
{
    QStringList words;
    for (const Selection* side : sides)
        words << trait(*side);
    if (words.count(words.front()) == words.size())
        return;
    for (qsizetype index = 0; index < words.size(); ++index) {
        QString& label = sides[index]->label;
        if (!(' ' + label + ' ').contains(' ' + words[index] + ' '))
            label = (label + ' ' + words[index]).trimmed();
    }
}

/// Labels head columns, so long ones give way to the shortest single trait that tells all sides apart.
void shortenLongLabels(const std::vector<Selection*>& sides)
{
    constexpr qsizetype comfortable = 24;
    const auto longest = [](const QStringList& words) {
        return std::ranges::max(words, {}, &QString::size).size();
    };
    QStringList best;
    std::ranges::transform(sides, std::back_inserter(best), &Selection::label);
    if (longest(best) <= comfortable)
        return;
    for (const Trait& trait : traitsOf(sides)) {
        QStringList words;
        for (const Selection* side : sides)
            words << trait(*side);
        if (QStringList(words).removeDuplicates() == 0 && !words.contains(QString()) &&
            longest(words) < longest(best))
            best = words;
    }
    for (qsizetype index = 0; index < best.size(); ++index)
        sides[index]->label = best[index];
}

} // namespace

void labelSides(const std::vector<Selection*>& sides)
{
    for (Selection* side : sides)
        side->label.clear();
    if (sides.size() == 1) {
        const Selection& side = *sides.front();
        const QString version = joinedValuesOf(side, fields::version);
        sides.front()->label = version.isEmpty() ? joinedValues(side.runValues(fields::target)) : version;
        return;
    }
    for (const Trait& trait : traitsOf(sides))
        appendIfTelling(sides, trait);
    shortenLongLabels(sides);
    const Trait lastResorts[] = {
        onlySuite,
        onlyConfiguration,
        [](const Selection& side) { return QFileInfo(side.query.path).fileName(); },
        [](const Selection& side) { return joinedValues(side.query.values(fields::folder)); },
        [](const Selection& side) {
            return side.query.path.isEmpty() ? joinedValues(side.runValues(fields::project)) : QString();
        },
        [](const Selection& side) { return joinedValues(side.runValues(fields::label)); },
        [](const Selection& side) { return joinedValues(side.runValues(fields::date)); },
        [](const Selection& side) { return side.query.toString(); }};
    for (const Trait& trait : lastResorts) {
        if (!allDistinct(sides))
            appendIfTelling(sides, trait);
    }
}

QStringList versionsInOrder(const Selection& side)
{
    QStringList versions = side.runValues(fields::version);
    versions.removeAll(QString());
    std::vector<const RunInfo*> runs(side.picks.size());
    std::ranges::transform(side.picks, runs.begin(), [](const Pick& pick) { return &pick.run->info; });
    const QHash<QString, int> order = versionOrder(runs);
    std::ranges::stable_sort(versions, {},
                             [&](const QString& version) { return order.value(version.toLower()); });
    return versions;
}

} // namespace benchlens
