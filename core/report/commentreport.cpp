#include "core/report/comparisontables.h"

#include "core/model/units.h"
#include "core/report/findingtext.h"
#include "core/report/wording.h"

namespace benchlens {
namespace {

constexpr qsizetype longestComment = 19'000;
constexpr qsizetype longestText = 400;

QString clippedMarkdown(const QString& text, qsizetype longest = longestText)
{
    return markdownEscaped(text.size() > longest ? text.first(longest - 1) + u'…' : text);
}

/// As many of these rows as fit, the most important first.
QString listOf(const Comparison& comparison, const QString& title, std::size_t most,
               const std::function<bool(const Row&)>& belongs)
{
    constexpr qsizetype longestName = 100;
    std::vector<const Row*> rows;
    for (const Row& row : comparison.rows) {
        if (belongs(row))
            rows.push_back(&row);
    }
    if (rows.empty())
        return {};
    std::ranges::stable_sort(rows, [](const Row* a, const Row* b) { return mattersMore(*a, *b); });
    const bool paired = rows.front()->isPaired();
    QString text = QString("**%1 (%2)**\n\n").arg(title).arg(rows.size());
    if (paired)
        text += QString("| Case | %1 | %2 | Speedup | Interval |\n|---|--:|--:|--:|--:|\n")
                    .arg(clippedMarkdown(comparison.reference.label, longestName),
                         clippedMarkdown(comparison.candidate.label, longestName));
    for (const Row* row : std::span(rows).first(std::min(most, rows.size()))) {
        const Case& item = *row->item;
        const QString name =
            clippedMarkdown(item.name.contains(item.suite) ? item.name : item.suite + ' ' + item.name,
                            longestName) +
            (comparison.asksSeveralMetrics ? " (" + clippedMarkdown(row->metric.name(), longestName) + ')'
                                           : QString());
        if (!paired) {
            text += "- " + name + ": " + clippedMarkdown(wordedInLine(row->notes), 2 * longestName) + '\n';
            continue;
        }
        text += "| " + name;
        for (const Fact fact : {Fact::ReferenceCenter, Fact::CandidateCenter, Fact::Speedup, Fact::Interval})
            text += " | " + clippedMarkdown(cellOf(*row, fact).text, longestName);
        text += " |\n";
    }
    return text + (rows.size() > most ? QString("\n… and %1 more.\n\n").arg(rows.size() - most) : "\n");
}

/// In order of importance, so that the last can be left out.
QStringList blocksOf(const Comparison& comparison, const Explanation& explanation)
{
    constexpr std::size_t mostBad = 15;
    constexpr std::size_t mostOthers = 5;
    const auto is = [](Verdict verdict) {
        return [verdict](const Row& row) { return row.verdict == verdict; };
    };
    QString findings;
    for (const QString& sentence : findingSentences(explanation, comparison))
        findings += "- " + clippedMarkdown(sentence) + '\n';
    QStringList blocks = {clippedMarkdown(summarySentence(comparison), 2 * longestText) + "\n\n",
                          findings.isEmpty() ? findings : findings + '\n',
                          listOf(comparison, "Regressed", mostBad, is(Verdict::Regressed)),
                          listOf(comparison, "Failed", mostBad, is(Verdict::Failed)),
                          listOf(comparison, "Not settled, but worse so far", mostOthers,
                                 [](const Row& row) {
                                     return row.verdict == Verdict::Inconclusive &&
                                            row.metric.better() != Better::Unknown &&
                                            row.speedup < 1 / (1 + row.threshold);
                                 }),
                          listOf(comparison, "Missing", mostBad,
                                 [](const Row& row) {
                                     return row.verdict == Verdict::Removed ||
                                            row.verdict == Verdict::Skipped;
                                 }),
                          listOf(comparison, "Improved", mostOthers, is(Verdict::Improved)),
                          listOf(comparison, "Changed", mostOthers, is(Verdict::Changed))};
    for (const QString& caution : cautionsBesideSummary(comparison))
        blocks << "> ⚠ " + clippedMarkdown(caution) + "\n\n";
    return blocks;
}

} // namespace

QString commentReport(const Analysis& analysis, const std::vector<Notes>& reasons)
{
    constexpr qsizetype mostNames = 3;
    QStringList candidates;
    QStringList blocks;
    for (std::size_t index = 0; index < reasons.size(); ++index) {
        const QString name = clippedMarkdown(analysis.comparisons[index].candidate.label);
        candidates << name;
        for (const QString& reason : worded(reasons[index]))
            blocks << "- " + (reasons.size() > 1 ? name + ": " : QString()) + clippedMarkdown(reason) + '\n';
    }
    for (const QString& note : worded(analysis.leftOut))
        blocks << "- " + clippedMarkdown(note) + '\n';
    QString text = QString("### %1: %2 against %3\n\n")
                       .arg(blocks.isEmpty() ? "✅ Pass" : "❌ Fail",
                            candidates.size() > mostNames ? counted(candidates.size(), "candidate")
                                                          : candidates.join(", "),
                            clippedMarkdown(analysis.reference.label));
    if (!blocks.isEmpty())
        blocks << "\n";
    const std::vector<Explanation> explanations = explain(analysis);
    for (std::size_t index = 0; index < explanations.size(); ++index)
        blocks << blocksOf(analysis.comparisons[index], explanations[index]);
    blocks << "<sub>" + clippedMarkdown(settingsSentence(analysis.settings)) + "</sub>\n";
    // Counted in bytes, which no way of counting characters exceeds.
    qsizetype size = text.toUtf8().size();
    for (const QString& block : std::as_const(blocks)) {
        size += block.toUtf8().size();
        if (size > longestComment)
            return text + "\nThe rest does not fit here. `--format markdown` has every row.\n";
        text += block;
    }
    return text;
}

} // namespace benchlens
