#include "core/report/comparisontables.h"

#include "core/judge/specdifferences.h"
#include "core/model/units.h"
#include "core/readers/tables/description.h"
#include "core/report/wording.h"
#include "core/select/sidelabels.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

QString shellLine(QStringList words)
{
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(' ');
}

bool hasNamesakes(const Comparison& comparison)
{
    QHash<std::pair<QString, QString>, const Case*> seen;
    return std::ranges::any_of(comparison.rows, [&](const Row& row) {
        const Case* namesake = std::exchange(seen[{row.item->suite, row.item->name}], row.item);
        return namesake && namesake->parameters != row.item->parameters;
    });
}

std::vector<Fact> factsShown(const Comparison& comparison)
{
    const auto anyRow = [&](auto predicate) { return std::ranges::any_of(comparison.rows, predicate); };
    std::vector<Fact> facts;
    if (anyRow([](const Row& row) { return !row.item->name.contains(row.item->suite); }))
        facts.push_back(Fact::Suite);
    facts.push_back(Fact::Case);
    if (hasNamesakes(comparison))
        facts.push_back(Fact::Parameters);
    if (anyRow([](const Row& row) { return row.metric != metrics::time(); }))
        facts.push_back(Fact::Metric);
    facts.insert(facts.end(), {Fact::ReferenceCenter, Fact::CandidateCenter, Fact::Speedup, Fact::Interval,
                               Fact::AdjustedP, Fact::Counts, Fact::Verdict, Fact::Note});
    return facts;
}

/// "centre: median", "threshold: 2%".
QString phraseOf(const Setting& setting, const QString& value)
{
    const auto choice = std::ranges::find(setting.choices, value, &Choice::name);
    if (choice == setting.choices.end())
        return setting.title.toLower() + ": " + value + (setting.range ? setting.range->suffix : QString());
    const bool namesPeople = setting.names.front() == u"test" || setting.names.front() == u"correction";
    return setting.title.toLower() + ": " + (namesPeople ? choice->title : choice->title.toLower());
}

} // namespace

QString settingsSentence(const Settings& settings)
{
    QStringList parts;
    for (const Setting& setting : allSettings()) {
        for (const QString& value :
             setting.needsTest&& settings.test == Test::None ? QStringList() : setting.values(settings)) {
            if (!value.isEmpty())
                parts << phraseOf(setting, value);
        }
    }
    const QString sentence = parts.join("; ") + '.';
    return sentence.front().toUpper() + sentence.sliced(1);
}

Importance importance(const Row& row)
{
    return {row.verdict, row.speedup > 0 ? -std::max(row.speedup, 1 / row.speedup) : 0};
}

Importance importance(const Line& line)
{
    Importance most(Verdict::Skipped, 0);
    for (const Row* row : line.rows)
        most = row ? std::min(most, importance(*row)) : most;
    return most;
}

bool mattersMore(const Row& a, const Row& b)
{
    return importance(a) < importance(b);
}

Table significanceTable(const Comparison& comparison)
{
    auto order = std::make_shared<std::vector<const Row*>>();
    for (const Row& row : comparison.rows)
        order->push_back(&row);
    std::ranges::stable_sort(*order, [](const Row* a, const Row* b) { return mattersMore(*a, *b); });

    const std::vector<Fact> facts = factsShown(comparison);
    Table table{.title = comparison.candidate.label + " against " + comparison.reference.label,
                .rowCount = order->size()};
    for (const Fact fact : facts) {
        Column& column = table.columns.emplace_back(columnOf(fact).column);
        if (fact == Fact::ReferenceCenter || fact == Fact::CandidateCenter)
            column.title =
                (fact == Fact::ReferenceCenter ? comparison.reference : comparison.candidate).label;
    }
    table.cell = [order, facts](std::size_t row, std::size_t column) {
        return cellOf(*(*order)[row], facts[column]);
    };
    return table;
}

Table specsTable(const Analysis& analysis)
{
    std::vector<Column> columns = {{"spec", "Spec"}};
    std::vector<Specs> sides;
    for (int side = 0; side < analysis.sideCount(); ++side) {
        columns.push_back({analysis.side(side).label, analysis.side(side).label});
        sides.push_back(analysis.side(side).specs());
    }
    columns.push_back({"recorded_as", "Recorded as", false, "What the source files call this fact."});
    std::vector<std::vector<Cell>> rows;
    for (const SpecLine& line : alignSpecs(sides)) {
        rows.push_back({{(line.differs ? "≠ " : "") + spec::term(line.key).title, missing,
                         line.differs ? Tone::Differs : Tone::Plain}});
        for (const QString& value : line.values)
            rows.back().push_back({value});
        rows.back().push_back({line.rawKeys.join(", ")});
    }
    for (const Field& field : {fields::toolkit, fields::target, fields::version, fields::date}) {
        std::vector<Cell> row = {{field.title()}};
        for (int side = 0; side < analysis.sideCount(); ++side)
            row.push_back({spanOf(analysis.side(side), field)});
        if (std::ranges::any_of(row.begin() + 1, row.end(),
                                [](const Cell& cell) { return !cell.text.isEmpty(); }))
            rows.push_back(row);
    }
    return Table::fromRows("Machine specs", columns, rows);
}

QString commandLine(const QString& subcommand, const Analysis& analysis, const QStringList& more)
{
    QStringList words = {"benchlens", subcommand};
    for (int side = 0; side < analysis.sideCount(); ++side)
        words << analysis.side(side).query.toString();
    words << toArguments(analysis.settings) << more;
    return shellLine(words);
}

QString statsCommandLine(const Analysis& analysis, const QStringList& more)
{
    Settings settings = analysis.settings;
    settings.detectWarmup = false;
    const QStringList options = toArguments(settings, Setting::Scope::Series);
    return shellLine(QStringList{"benchlens", "stats", analysis.reference.query.toString()} + options + more);
}

QString spanOf(const Selection& side, const Field& field)
{
    QStringList values = side.runValues(field);
    values.removeAll(QString());
    if (values.isEmpty())
        return {};
    if (field == fields::version)
        values = versionsInOrder(side);
    if (field == fields::date)
        std::ranges::for_each(values, [](QString& date) { date = date.section('T', 0, 0); });
    return values.front() == values.back() ? values.front() : values.front() + " … " + values.back();
}

} // namespace benchlens
