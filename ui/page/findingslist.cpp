#include "ui/page/findingslist.h"

#include "core/judge/narrowing.h"
#include "core/report/breakdownreport.h"
#include "core/report/findingtext.h"
#include "core/report/resultcolumns.h"
#include "core/report/shortnames.h"
#include "core/report/wording.h"
#include "ui/common/theme.h"

namespace benchlens {

namespace {

QString whyNone(const Analysis& analysis)
{
    if (std::ranges::any_of(analysis.settings.where, isOnVerdicts))
        return "Patterns are not looked for among cases that were picked by their verdict.";
    return analysis.settings.where.empty()
               ? "No group of four cases or more stands out by its names or parameters."
               : "No further group stands out among these cases.";
}

} // namespace

FindingsList::FindingsList()
{
    setObjectName("findings");
    setAccessibleName("Findings");
    setToolTip("Click a finding to show only its cases.");
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(120);
    document()->setDocumentMargin(3);
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { emit filtersPicked(Filters(m_links.at(link.path().toUInt()))); });
}

void FindingsList::showFindings(const Analysis& analysis, const std::vector<Explanation>& explanations)
{
    const QColor muted = palette().color(QPalette::PlaceholderText);
    std::vector<std::pair<Verdict, QString>> lines;
    QStringList remarks;
    const QStringList brief = briefLabels(analysis);
    m_links.clear();
    for (std::size_t index = 0; index < explanations.size(); ++index) {
        const Comparison& comparison = analysis.comparisons[index];
        const QString side =
            explanations.size() > 1 ? brief[static_cast<qsizetype>(index) + 1] + ": " : QString();
        if (const QString cause = causeSentence(explanations[index].cause); !cause.isEmpty())
            lines.emplace_back(Verdict::Regressed, (side + cause).toHtmlEscaped());
        // It says that the headline is not the answer, so it cannot wait among the notes.
        if (const auto idle = std::ranges::find(comparison.cautions, NoteKind::BelowSaturation, &Note::kind);
            idle != comparison.cautions.end())
            lines.emplace_back(Verdict::Regressed, (side + worded(*idle)).toHtmlEscaped());
        for (Finding finding : explanations[index].findings) {
            finding.firstSeenIn = briefLabel(analysis, brief, finding.firstSeenIn);
            const FindingText text = textOf(finding, comparison);
            const QColor color = verdictColor(text.tone, palette());
            lines.emplace_back(
                text.tone,
                QString(R"(%1&nbsp;%2<a href="%3" style="text-decoration:none">%4</a>: <b>%5</b> %6)")
                    .arg(coloredHtml(finding.hasMoved() ? verdictSymbol(text.tone) : "•", color),
                         side.toHtmlEscaped(), QString::number(m_links.size()), text.subject.toHtmlEscaped(),
                         coloredHtml(text.change, color), coloredHtml(text.scope, muted)));
            m_links.push_back(finding.where);
            if (comparison.asksSeveralMetrics)
                m_links.back().push_back({fields::metric, {finding.metric.name()}});
        }
        const std::vector<Finding>& findings = explanations[index].findings;
        const bool namesTheRest = findings.size() == 1 && !findings.front().hasMoved();
        if (const QString rest = unexplainedSentence(explanations[index], comparison);
            !rest.isEmpty() && !namesTheRest)
            remarks << side + rest;
    }
    std::ranges::stable_sort(lines, {}, &std::pair<Verdict, QString>::first);

    QStringList html;
    for (const auto& [tone, line] : lines)
        html << line;
    for (const QString& remark : lines.empty() ? QStringList(whyNone(analysis)) : remarks)
        html << coloredHtml(remark, muted);
    setHtml(html.join("<br>"));
}

} // namespace benchlens
