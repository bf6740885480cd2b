#include "core/report/comparisontables.h"

#include "core/judge/specdifferences.h"
#include "core/model/units.h"
#include "core/readers/tables/mapping.h"
#include "core/report/wording.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

bool isSpeed(const Metric& metric)
{
    return metric.better() != Better::Unknown && (metric.unit() == u"s" || metric.unit().endsWith(u"/s"));
}

/// "1.25× slower".
QString changeInWords(const Comparison& comparison, double speedup)
{
    const auto allPairs = [&](auto predicate) {
        return std::ranges::all_of(comparison.rows,
                                   [&](const Row& row) { return !row.isPaired() || predicate(row.metric); });
    };
    const auto hasNoDirection = [](const Metric& metric) { return metric.better() == Better::Unknown; };
    const bool above = speedup > 1;
    QString word = above ? "better" : "worse";
    if (allPairs(hasNoDirection))
        word = above ? "higher" : "lower";
    else if (allPairs([&](const Metric& metric) { return isSpeed(metric) || hasNoDirection(metric); }))
        word = above ? "faster" : "slower";
    return formatSpeedup(std::max(speedup, 1 / speedup)) + ' ' + word;
}

bool isLevel(double speedup)
{
    return formatSpeedup(std::max(speedup, 1 / speedup)) == formatSpeedup(1);
}

QString intervalInWords(const Comparison& comparison)
{
    if (!(comparison.geomeanLow > 0) || !std::isfinite(comparison.geomeanHigh))
        return {};
    QString low = changeInWords(comparison, comparison.geomeanLow);
    QString high = changeInWords(comparison, comparison.geomeanHigh);
    if (comparison.geomeanHigh <= 1)
        std::swap(low, high);
    if (isLevel(comparison.geomeanLow) || isLevel(comparison.geomeanHigh))
        return isLevel(comparison.geomeanLow) == isLevel(comparison.geomeanHigh)
                   ? QString()
                   : "Interval: level to " +
                         changeInWords(comparison, isLevel(comparison.geomeanLow) ? comparison.geomeanHigh
                                                                                  : comparison.geomeanLow) +
                         '.';
    return "Interval: " + (low.section(' ', 1) == high.section(' ', 1) ? low.section(' ', 0, 0) : low) +
           " to " + high + '.';
}

QString leanings(const Comparison& comparison)
{
    QStringList parts;
    for (const Verdict verdict : {Verdict::Regressed, Verdict::Improved, Verdict::Changed}) {
        if (const auto count = std::ranges::count(comparison.rows, verdict, &Row::likely); count > 0)
            parts << QString::number(count) + " probably " + verdictName(verdict);
    }
    return parts.isEmpty() ? QString() : " (" + parts.join(", ") + ')';
}

QString shellLine(QStringList words)
{
    std::ranges::transform(words, words.begin(), shellQuoted);
    return words.join(' ');
}

/// The side's one value of a field, or its first and last.
QString spanOf(const Selection& side, const Field& field)
{
    QStringList values = side.runValues(field);
    values.removeAll(QString());
    if (values.isEmpty())
        return {};
    if (field == fields::date)
        std::ranges::for_each(values, [](QString& date) { date = date.section('T', 0, 0); });
    return values.front() == values.back() ? values.front() : values.front() + " … " + values.back();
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

Headline headlineOf(const Comparison& comparison)
{
    const double speedup = comparison.geomeanSpeedup;
    const QString& candidate = comparison.candidate.label;
    const QString& reference = comparison.reference.label;
    Headline headline{.finding = candidate + " against " + reference,
                      .scope = "over " + counted(comparison.geomeanCases > 0 ? comparison.geomeanCases
                                                                             : comparison.pairCount(),
                                                 "case"),
                      .interval = intervalInWords(comparison)};
    if (std::isfinite(speedup) && speedup > 0) {
        const bool isLevelForSure = comparison.count(Verdict::Unchanged) >= comparison.geomeanCases ||
                                    (comparison.geomeanLow > 1 / (1 + comparison.rows.front().threshold) &&
                                     comparison.geomeanHigh < 1 + comparison.rows.front().threshold);
        headline.isSure = comparison.geomeanIsSure || (isLevel(speedup) && isLevelForSure);
        headline.finding =
            candidate + (headline.isSure ? " is " : " appears ") +
            (isLevel(speedup) ? "level with " : changeInWords(comparison, speedup) + " than ") + reference;
    }
    for (const Verdict verdict :
         {Verdict::Improved, Verdict::Regressed, Verdict::Changed, Verdict::Unchanged, Verdict::Inconclusive,
          Verdict::Failed, Verdict::Skipped, Verdict::Added, Verdict::Removed}) {
        if (const int count = comparison.count(verdict); count > 0)
            headline.counts.emplace_back(
                verdict, QString::number(count) + ' ' + verdictName(verdict) +
                             (verdict == Verdict::Inconclusive ? leanings(comparison) : QString()));
    }
    for (const Note& note : comparison.cautions) {
        if (note.kind == NoteKind::OtherMetricRegressed)
            headline.beside << "But " + worded(note);
    }
    return headline;
}

QString summarySentence(const Comparison& comparison)
{
    const Headline headline = headlineOf(comparison);
    QStringList counts;
    for (const auto& [verdict, count] : headline.counts)
        counts << count;
    QStringList sentences =
        QStringList{QString("%1 %2: %3.").arg(headline.finding, headline.scope, counts.join(", ")),
                    headline.interval} +
        headline.beside;
    sentences.removeAll(QString());
    return sentences.join(' ');
}

QStringList cautionsBesideSummary(const Comparison& comparison)
{
    Notes notes = comparison.cautions;
    notes.removeIf([](const Note& note) { return note.kind == NoteKind::OtherMetricRegressed; });
    return worded(notes);
}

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

} // namespace benchlens
