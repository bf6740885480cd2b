#include "core/analysis/selection.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>
#include <map>

namespace benchlens {

namespace {

const QStringList originKeys = {"toolkit", "target", "version"};

QStringList sorted(const QSet<QString>& values)
{
    QStringList list = values.values();
    std::ranges::sort(list, naturalLess);
    return list;
}

std::vector<Pick> picked(const Query& query, const std::vector<RunPtr>& runs)
{
    std::vector<Pick> picks;
    for (const RunPtr& run : runs) {
        if (!query.matches(run->info))
            continue;
        Pick pick{run, {}};
        for (const Case& item : run->cases) {
            if (query.matches(item))
                pick.cases.push_back(&item);
        }
        if (!pick.cases.empty())
            picks.push_back(std::move(pick));
    }
    return picks;
}

QString whatThereIs(const Selection& selection, const QString& key)
{
    if (isRunKey(key))
        return key + " can be " + listed(selection.runValues(key));
    if (key == u"suite")
        return "suite can be " + listed(selection.suites());
    QSet<QString> values;
    QSet<QString> keys = {"toolkit", "target", "version", "suite", "case", "run", "date", "label"};
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            if (key == u"case")
                values << item->name;
            for (const Parameter parameter : item->parameters) {
                keys << parameter.key.toString();
                if (parameter.key.compare(key, Qt::CaseInsensitive) == 0)
                    values << parameter.value.toString();
            }
        }
    }
    if (values.isEmpty())
        return QString("there is no key '%1'; the keys are %2").arg(key, sorted(keys).join(", "));
    return key + " can be " + listed(values.values());
}

/// Applies the filters one by one, to name the first that leaves nothing.
QString whyNothingMatches(const Query& query, const std::vector<RunPtr>& runs)
{
    Query partial;
    Selection before{.picks = picked(partial, runs)};
    for (const Filter& filter : query.filters) {
        partial.filters.push_back(filter);
        auto picks = picked(partial, runs);
        if (picks.empty() && !before.isEmpty()) {
            return QString("nothing matches %1=%2 in %3: %4")
                .arg(filter.key, filter.values.join('|'), query.toString(), whatThereIs(before, filter.key));
        }
        before.picks = std::move(picks);
    }
    return "there are no results in " + query.toString();
}

QString joinedValues(const QStringList& values)
{
    constexpr qsizetype most = 3;
    return values.size() <= most ? values.join(" + ") : values.front() + " … " + values.back();
}

/// The words that could tell a side from the others, the most telling first.
using Trait = std::function<QString(const Selection&)>;

std::vector<Trait> traitsOf(const std::vector<Selection*>& sides)
{
    const auto runTrait = [](const QString& key) -> Trait {
        return [key](const Selection& side) { return joinedValues(side.runValues(key)); };
    };
    std::vector<Trait> traits;
    std::ranges::transform(originKeys, std::back_inserter(traits), runTrait);
    QStringList caseKeys;
    for (const Selection* side : sides) {
        for (const Filter& filter : side->query.filters) {
            if (!isRunKey(filter.key) && !caseKeys.contains(filter.key))
                caseKeys << filter.key;
        }
    }
    for (const QString& key : caseKeys) {
        traits.emplace_back([key](const Selection& side) {
            const QString values = joinedValues(side.query.values(key));
            return parseNumber(values) ? key + '=' + values : values;
        });
    }
    return traits;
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

QStringList Selection::runValues(const QString& key) const
{
    QSet<QString> values;
    for (const Pick& pick : picks)
        values << runValue(pick.run->info, key);
    return sorted(values);
}

QStringList Selection::suites() const
{
    QSet<QString> names;
    for (const Pick& pick : picks) {
        for (const Case* item : pick.cases)
            names << item->suite;
    }
    return sorted(names);
}

Specs Selection::specs() const
{
    constexpr qsizetype most = 4;
    Specs specs;
    QHash<QString, QSet<QString>> values;
    for (const Pick& pick : picks) {
        specs.add(pick.run->info.specs);
        for (const Spec& fact : pick.run->info.specs)
            values[fact.key] << fact.value;
    }
    for (auto entry = values.cbegin(); entry != values.cend(); ++entry) {
        if (entry->size() > 1)
            specs.set({entry.key(),
                       sorted(*entry).mid(0, most).join(" | ") + (entry->size() > most ? " | …" : "")});
    }
    return specs;
}

QString listed(QStringList values)
{
    constexpr qsizetype most = 30;
    std::ranges::sort(values, naturalLess);
    for (QString& value : values) {
        if (value.isEmpty())
            value = "(none)";
    }
    const QString rest = values.size() > most ? QString(" and %1 more").arg(values.size() - most) : QString();
    return values.mid(0, most).join(", ") + rest;
}

Result<Selection> select(const Query& query, const std::vector<RunPtr>& runs)
{
    Selection selection{.query = query, .picks = picked(query, runs)};
    if (selection.isEmpty())
        return failure(whyNothingMatches(query, runs));
    return selection;
}

std::vector<Selection> splitByOrigin(const Selection& selection)
{
    if (selection.query.pooled)
        return {selection};
    const auto less = [](const QStringList& a, const QStringList& b) {
        return std::ranges::lexicographical_compare(a, b, naturalLess);
    };
    std::map<QStringList, Selection, decltype(less)> groups;
    for (const Pick& pick : selection.picks) {
        const RunInfo& run = pick.run->info;
        groups[{run.toolkit.toLower(), run.target.toLower(), run.version.toLower()}].picks.push_back(pick);
    }
    QStringList varyingKeys;
    std::ranges::copy_if(originKeys, std::back_inserter(varyingKeys),
                         [&](const QString& key) { return selection.runValues(key).size() > 1; });
    std::vector<Selection> parts;
    for (auto& [origin, part] : groups) {
        part.query = selection.query;
        for (const QString& key : varyingKeys)
            part.query = part.query.with(key, {runValue(part.picks.front().run->info, key)});
        parts.push_back(std::move(part));
    }
    return parts;
}

void labelSides(const std::vector<Selection*>& sides)
{
    for (Selection* side : sides)
        side->label.clear();
    if (sides.size() == 1) {
        const Selection& side = *sides.front();
        const QString version = joinedValues(side.runValues("version"));
        sides.front()->label = version.isEmpty() ? joinedValues(side.runValues("target")) : version;
        return;
    }
    for (const Trait& trait : traitsOf(sides))
        appendIfTelling(sides, trait);
    shortenLongLabels(sides);
    const Trait lastResorts[] = {[](const Selection& side) { return QFileInfo(side.query.path).fileName(); },
                                 [](const Selection& side) { return joinedValues(side.runValues("label")); },
                                 [](const Selection& side) { return joinedValues(side.runValues("date")); },
                                 [](const Selection& side) { return side.query.toString(); }};
    for (const Trait& trait : lastResorts) {
        if (!allDistinct(sides))
            appendIfTelling(sides, trait);
    }
}

} // namespace benchlens
