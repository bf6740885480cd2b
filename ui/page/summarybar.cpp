#include "ui/page/summarybar.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/wording.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>

#include <cmath>

namespace benchlens {

namespace {

constexpr qsizetype mostSentences = 3;
constexpr qsizetype mostLines = 12;

QString link(const QString& name, const QString& text)
{
    return QString(R"(<a href="%1">%2</a>)").arg(name, text.toHtmlEscaped().replace(' ', "&nbsp;"));
}

QString colored(const QString& html, const QColor& color)
{
    return QString(R"(<span style="color:%1">%2</span>)").arg(color.name(), html);
}

/// The summary sentence with its finding in bold if that is sure, and its counts in their verdicts' colours.
QString styledSentence(const Comparison& comparison, const QPalette& palette)
{
    const Headline headline = headlineOf(comparison);
    QStringList counts;
    for (const auto& [verdict, count] : headline.counts)
        counts << (verdict < Verdict::Inconclusive
                       ? colored(verdictSymbol(verdict) + "&nbsp;" + count, verdictColor(verdict, palette))
                       : count);
    const QString finding = headline.finding.toHtmlEscaped();
    return (headline.isSure ? "<b>" + finding + "</b>" : finding) + ' ' + headline.scope + ": " +
           counts.join(", ") + ". " +
           colored("<small>" + headline.interval + "</small>", palette.color(QPalette::PlaceholderText));
}

bool anyRow(const Analysis& analysis, const std::function<bool(const Row&)>& predicate)
{
    return std::ranges::any_of(analysis.comparisons, [&](const Comparison& comparison) {
        return std::ranges::any_of(comparison.rows, predicate);
    });
}

QLabel* richLabel(const QString& name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextBrowserInteraction);
    return label;
}

} // namespace

SummaryBar::SummaryBar(QWidget* parent)
    : QWidget(parent), m_headline(richLabel("summary")), m_details(richLabel("warnings"))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (QLabel* label : {m_headline, m_details}) {
        layout->addWidget(label);
        connect(label, &QLabel::linkActivated, this, &SummaryBar::follow, Qt::QueuedConnection);
    }
}

void SummaryBar::showAnalysis(const AnalysisPtr& analysis)
{
    m_analysis = analysis;
    render();
}

void SummaryBar::showMessage(const QString& message)
{
    m_message = message.left(1).toUpper() + message.mid(1);
    showAnalysis(nullptr);
}

void SummaryBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        render();
    QWidget::changeEvent(event);
}

void SummaryBar::render()
{
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * (m_analysis && m_analysis->comparisons.size() > 1 ? 1 : 1.2));
    m_headline->setFont(large);
    m_headline->setText(headline());
    m_details->setText(details());
    m_details->setVisible(!m_details->text().isEmpty());
}

QString SummaryBar::headline() const
{
    if (!m_analysis)
        return m_message.section('\n', 0, 0).toHtmlEscaped();
    const auto& comparisons = m_analysis->comparisons;
    if (comparisons.empty()) {
        return QString("<b>%1</b>: %2 in %3.")
            .arg(m_analysis->reference.label.toHtmlEscaped(), counted(std::ssize(m_analysis->lines), "case"),
                 counted(std::ssize(m_analysis->reference.picks), "run"));
    }
    QStringList sentences;
    const qsizetype shown =
        std::min<qsizetype>(std::ssize(comparisons), m_expanded ? mostLines : mostSentences);
    for (qsizetype index = 0; index < shown; ++index) {
        const QString mark = colored("●&nbsp;", sideColor(comparisons[index].candidate.color, palette()));
        sentences << (comparisons.size() > 1 ? mark : QString()) +
                         styledSentence(comparisons[index], palette());
    }
    if (!m_expanded && shown < std::ssize(comparisons))
        sentences.back() += ' ' + link("expand", QString("%1 more").arg(std::ssize(comparisons) - shown));
    return sentences.join("<br>");
}

Notes SummaryBar::notes() const
{
    if (!m_analysis)
        return {};
    Notes all = m_analysis->leftOut + m_analysis->cautions;
    for (const Comparison& comparison : m_analysis->comparisons)
        unite(all, comparison.cautions);
    std::ranges::stable_partition(all, [](const Note& note) { return note.severity() == Severity::Grave; });
    return all;
}

QString SummaryBar::details() const
{
    const Notes all = notes();
    QStringList lines = m_analysis ? worded(all) : m_message.split('\n').mid(1);
    lines.removeDuplicates();
    QStringList links = remedies();
    const bool folded = m_analysis && !m_expanded;
    if (folded && lines.size() > 1)
        links.prepend(link("expand", counted(lines.size() - 1, "more note")));
    else if (m_analysis && m_expanded)
        links.prepend(link("expand", "Show less"));
    lines = lines.mid(0, folded ? 1 : mostLines);
    const auto grave = std::ranges::count(all, Severity::Grave, &Note::severity);
    for (qsizetype index = 0; index < lines.size(); ++index)
        lines[index] = colored((m_analysis ? "⚠ " : "") + lines[index].toHtmlEscaped(),
                               palette().color(index < grave ? QPalette::Text : QPalette::PlaceholderText));
    return (lines.join("<br>") + ' ' + links.join(" &nbsp;·&nbsp; ")).trimmed();
}

QStringList SummaryBar::remedies() const
{
    QStringList links;
    const auto has = [this](Verdict verdict) {
        return anyRow(*m_analysis, [verdict](const Row& row) { return row.verdict == verdict; });
    };
    const auto isUntestable = [](const Row& row) {
        return row.verdict == Verdict::Inconclusive && std::isnan(row.p);
    };
    const auto noted = [all = notes()](NoteKind kind) {
        return std::ranges::count(all, kind, &Note::kind) > 0;
    };
    if (noted(NoteKind::RerunsDisagree))
        links << link("split", "Split these runs");
    if (noted(NoteKind::RerunsDisagree) || noted(NoteKind::KeptApart))
        links << link("reading", "How this folder was read…");
    if (noted(NoteKind::Preempted))
        links << link("cpu", "Compare CPU time");
    if (m_analysis && has(Verdict::Inconclusive))
        links << link("settle", "Settle the inconclusive cases…");
    const bool isComparison = m_request.reference && !m_request.candidates.empty();
    if (m_analysis && m_request.settings.test != Test::None && anyRow(*m_analysis, isUntestable))
        links << link("threshold", "Judge by threshold alone");
    if (!m_request.settings.renames.empty())
        links << link("renames", counted(std::ssize(m_request.settings.renames), "rename") + " in use…");
    else if (m_analysis ? has(Verdict::Added) && has(Verdict::Removed) : isComparison)
        links << link("renames", "Pair renamed cases…");
    else if (noted(NoteKind::FieldsIgnored) || m_request.settings.ignored)
        links << link("renames", "Change the pairing…");
    if (!m_analysis && !m_request.suites.isEmpty())
        links << link("suites", "Show all suites");
    if (!m_analysis && !m_request.settings.metric.isEmpty())
        links << link("metric", "Use the primary metric");
    return links;
}

void SummaryBar::follow(const QString& link)
{
    Request request = m_request;
    if (link == u"expand") {
        m_expanded = !m_expanded;
        render();
    } else if (link == u"renames") {
        emit renamesRequested();
    } else if (link == u"reading") {
        emit readingRequested();
    } else if (link == u"settle") {
        emit settlingRequested();
    } else if (link == u"cpu") {
        request.settings.metric = "cpu_time";
    } else if (link == u"split") {
        request = m_analysis ? withDisagreeingRunsSplit(request, *m_analysis).value_or(request) : request;
    } else if (link == u"threshold") {
        request.settings.test = Test::None;
    } else if (link == u"suites") {
        request.suites.clear();
    } else {
        request.settings.metric.clear();
    }
    if (request != m_request)
        emit requestEdited(request);
}

} // namespace benchlens
