#include "core/report/comparisontables.h"

#include "core/model/units.h"
#include "core/report/findingtext.h"
#include "core/report/grouptables.h"
#include "core/report/parttables.h"
#include "core/report/wording.h"

namespace benchlens {

namespace {

Table rowsOf(const Table& table, std::size_t first, std::size_t count)
{
    return {table.title, table.columns, count,
            [table, first](std::size_t row, std::size_t column) { return table.cell(first + row, column); }};
}

Table differencesTable(const Comparison& comparison)
{
    std::vector<std::vector<Cell>> rows;
    rows.reserve(comparison.specDifferences.size());
    for (const SpecDifference& difference : comparison.specDifferences)
        rows.push_back({{spec::term(difference.key).title}, {difference.reference}, {difference.candidate}});
    return Table::fromRows({},
                           {{"spec", "Spec that differs"},
                            {"reference", comparison.reference.label},
                            {"candidate", comparison.candidate.label}},
                           rows);
}

/// The methods used, since `auto` chooses for each case.
QString methodsSentence(const Comparison& comparison)
{
    QStringList methods;
    for (const Row& row : comparison.rows) {
        if (!row.method.isEmpty() && !methods.contains(row.method))
            methods << row.method;
    }
    return methods.isEmpty() ? QString() : "Method: " + methods.join("; ") + '.';
}

QString markdownList(const QStringList& sentences)
{
    QString text;
    for (const QString& sentence : sentences)
        text += "- " + markdownEscaped(sentence) + '\n';
    return text.isEmpty() ? text : text + '\n';
}

QString findingsText(const Analysis& analysis)
{
    const std::vector<Explanation> explanations = explain(analysis);
    QString text;
    for (std::size_t index = 0; index < explanations.size(); ++index) {
        const Comparison& comparison = analysis.comparisons[index];
        const QStringList sentences = findingSentences(explanations[index], comparison);
        if (sentences.isEmpty())
            continue;
        text +=
            oneLine("Findings for " + comparison.candidate.label + " against " + comparison.reference.label) +
            ":\n";
        for (const QString& sentence : sentences)
            text += "  " + oneLine(sentence) + '\n';
        text += '\n';
    }
    return text;
}

QString markdownSection(const Comparison& comparison, const Explanation& explanation)
{
    const QString stress = headlineOf(comparison).isSure ? "**" : "";
    QString text = stress + markdownEscaped(summarySentence(comparison)) + stress + "\n\n";
    text += markdownList(findingSentences(explanation, comparison));
    for (const QString& warning : cautionsBesideSummary(comparison))
        text += "> ⚠ " + markdownEscaped(warning) + "\n\n";
    if (!comparison.specDifferences.empty())
        text += toMarkdown(differencesTable(comparison)) + '\n';

    const Table table = significanceTable(comparison);
    const auto changes = static_cast<std::size_t>(std::ranges::count_if(
        comparison.rows, [](const Row& row) { return row.verdict < Verdict::Inconclusive; }));
    if (changes > 0)
        text += toMarkdown(rowsOf(table, 0, changes)) + '\n';
    const auto paired = static_cast<std::size_t>(
        std::ranges::count_if(comparison.rows, [](const Row& row) { return row.verdict < Verdict::Added; }));
    const auto fold = [&](std::size_t first, std::size_t end, const QString& what) {
        if (end > first)
            text += "<details><summary>" + counted(static_cast<qint64>(end - first), "case") + what +
                    "</summary>\n\n" + toMarkdown(rowsOf(table, first, end - first)) + "\n</details>\n\n";
    };
    fold(paired, table.rowCount, " measured on one side only");
    fold(changes, paired, " with no confirmed change");
    return text + markdownEscaped(methodsSentence(comparison)) + "\n\n";
}

} // namespace

std::vector<Table> allPartTables(const Analysis& analysis)
{
    std::vector<Table> tables;
    for (const Comparison& comparison : analysis.comparisons)
        std::ranges::move(partTables(comparison), std::back_inserter(tables));
    return tables;
}

QString textReport(const Analysis& analysis, const std::vector<Table>& moreTables)
{
    const bool isGrouped = !analysis.settings.groupBy.empty();
    QString text = findingsText(analysis);
    if (isGrouped)
        text += toText(groupsTable(analysis, groupLines(analysis))) + '\n';
    for (const Comparison& comparison : analysis.comparisons) {
        if (!isGrouped)
            text += toText(significanceTable(comparison)) + '\n';
        if (!comparison.specDifferences.empty())
            text += toText(differencesTable(comparison)) + '\n';
        text += oneLine(summarySentence(comparison)) + '\n';
        if (std::isfinite(comparison.mean().speedup))
            text += "Geometric mean speedup: " + formatNumber(comparison.mean().speedup, 7) + ". ";
        text += methodsSentence(comparison) + '\n';
        for (const QString& warning : cautionsBesideSummary(comparison))
            text += "Warning: " + oneLine(warning) + '\n';
        text += '\n';
    }
    for (const Table& table : moreTables)
        text += oneLine(table.title) + '\n' + toText(table) + '\n';
    for (const QString& note : worded(analysis.leftOut + analysis.cautions))
        text += "Note: " + oneLine(note) + '\n';
    return text + oneLine(settingsSentence(analysis.settings)) + '\n';
}

QString markdownReport(const Analysis& analysis, const std::vector<Table>& moreTables)
{
    QString text;
    const std::vector<Explanation> explanations = explain(analysis);
    for (std::size_t index = 0; index < explanations.size(); ++index)
        text += markdownSection(analysis.comparisons[index], explanations[index]);
    if (!analysis.settings.groupBy.empty())
        text += "**Groups**\n\n" + toMarkdown(groupsTable(analysis, groupLines(analysis))) + '\n';
    for (const Table& table : moreTables)
        text += "**" + markdownEscaped(table.title) + "**\n\n" + toMarkdown(table) + '\n';
    for (const QString& note : worded(analysis.leftOut + analysis.cautions))
        text += markdownEscaped(note) + "\n\n";
    return text + markdownEscaped(settingsSentence(analysis.settings)) + '\n';
}

} // namespace benchlens
