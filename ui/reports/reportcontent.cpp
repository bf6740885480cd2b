#include "ui/reports/reportcontent.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/findingtext.h"
#include "core/report/grouptables.h"
#include "core/report/overviewtables.h"
#include "core/report/plots/lineplots.h"
#include "core/report/wording.h"

namespace benchlens {

namespace {

using enum report::Text::Style;

class Author {
public:
    Author(const Analysis& analysis, const ReportOptions& options, bool onPaper)
        : m_analysis(analysis), m_options(options), m_onPaper(onPaper),
          m_sections(options.sections.value_or(usualSections(onPaper)))
    {
    }

    std::vector<report::Block> write(const Progress& progress)
    {
        addFirstPage();
        if (wants("improvements"))
            addChanges("Largest improvements", {Verdict::Improved});
        addTable(groupsTable(m_analysis, groupLines(m_analysis)));
        const ReportCharts charts = drawReportCharts(m_analysis, m_options.charts,
                                                     {m_onPaper, wants("charts"), wants("suites")}, progress);
        addCharts("Charts", charts.overviews);
        if (wants("specs"))
            addTable(specsTable(m_analysis));
        for (const Comparison& comparison :
             wants("cases") ? std::span(m_analysis.comparisons) : std::span<const Comparison>())
            addTable(withoutNotesOnPaper(significanceTable(comparison)));
        for (const Table& table : m_options.moreTables)
            addTable(table);
        addCharts("Each suite", charts.details);
        if (charts.suitesLeftOut > 0)
            add(Muted, counted(charts.suitesLeftOut, "more suite") + " not drawn.");
        if (wants("settings")) {
            add(Heading, "Settings");
            add(Plain, settingsSentence(m_analysis.settings));
            add(Code, m_analysis.comparisons.empty() ? statsCommandLine(m_analysis)
                                                     : commandLine("compare", m_analysis));
        }
        return std::move(m_blocks);
    }

private:
    bool wants(const QString& section) const { return m_sections.contains(section); }
    void add(report::Text::Style style, const QString& text)
    {
        m_blocks.emplace_back(report::Text{style, text});
    }

    void addFirstPage()
    {
        add(Title, m_options.title.isEmpty() ? sidesTitle(m_analysis) : m_options.title);
        add(Muted, scopeSentence(m_analysis));
        if (!m_options.memo.isEmpty())
            add(Plain, "✎ " + m_options.memo);
        m_blocks.emplace_back(sidesTable(m_analysis));
        const std::vector<Explanation> explanations = explain(m_analysis);
        for (std::size_t index = 0; index < explanations.size(); ++index) {
            const Comparison& comparison = m_analysis.comparisons[index];
            const Headline headline = headlineOf(comparison);
            const QString change =
                headline.isSure || headline.change.isEmpty() ? headline.change : "appears " + headline.change;
            m_blocks.emplace_back(report::Answer{
                comparison.candidate.label + (change.isEmpty() ? QString() : ": " + change), headline,
                summarySentence(comparison), findingSentences(explanations[index], comparison)});
        }
        const bool areRivals = std::ranges::all_of(m_analysis.comparisons, &Comparison::isBetweenRivals);
        if (!addChanges(areRivals ? "Largest losses" : "Regressions",
                        {Verdict::Failed, Verdict::Regressed}) &&
            !m_analysis.comparisons.empty())
            add(Plain, areRivals ? "No case is surely worse." : "No case has a confirmed regression.");
        if (const Notes notes = notesOn(m_analysis); !notes.isEmpty()) {
            add(Heading, "How far to trust it");
            for (const QString& warning : worded(notes))
                add(Warning, warning);
        }
    }

    bool addChanges(const QString& title, const QList<Verdict>& verdicts)
    {
        constexpr std::size_t mostRows = 12;
        Table table = changesTable(m_analysis, verdicts);
        const std::size_t all = table.rowCount;
        table.title = all > mostRows ? QString("%1: %2 of %3").arg(title).arg(mostRows).arg(all) : title;
        table.rowCount = std::min(all, mostRows);
        addTable(table);
        return all > 0;
    }

    /// They would make each row three lines high.
    Table withoutNotesOnPaper(Table table) const
    {
        if (m_onPaper)
            table.columns.pop_back();
        return table;
    }

    void addTable(Table table)
    {
        const std::size_t rows = table.rowCount;
        if (rows == 0)
            return;
        table.rowCount = std::min<std::size_t>(rows, m_onPaper ? 2000 : 20'000);
        add(Heading, table.title);
        if (table.rowCount < rows)
            add(Muted, QString("The first %1 of %2 rows. The CSV format has them all.")
                           .arg(table.rowCount)
                           .arg(rows));
        m_blocks.emplace_back(std::move(table));
    }

    void addCharts(const QString& title, const report::Charts& charts)
    {
        if (charts.empty())
            return;
        add(Heading, title);
        m_blocks.emplace_back(charts);
    }

    const Analysis& m_analysis;
    const ReportOptions& m_options;
    bool m_onPaper;
    QStringList m_sections;
    std::vector<report::Block> m_blocks;
};

} // namespace

std::vector<report::Block> reportContent(const Analysis& analysis, const ReportOptions& options, bool onPaper,
                                         const Progress& progress)
{
    return Author(analysis, options, onPaper).write(progress);
}

} // namespace benchlens
