#include "ui/page/notesbar.h"

#include "core/model/units.h"
#include "core/report/findingtext.h"
#include "core/report/headline.h"
#include "core/report/table.h"
#include "core/report/wording.h"
#include "core/select/derived.h"
#include "ui/common/theme.h"

#include <QEvent>

#include <cmath>

namespace benchlens {

namespace {

bool anyRow(const Analysis& analysis, const std::function<bool(const Row&)>& predicate)
{
    return std::ranges::any_of(analysis.comparisons, [&](const Comparison& comparison) {
        return std::ranges::any_of(comparison.rows, predicate);
    });
}

QString metricForEachAccelerator(const Analysis& analysis, const std::vector<Metric>& offered)
{
    const auto countsDiffer = [](const Comparison& comparison) {
        return std::ranges::count(comparison.specDifferences, spec::gpuCount, &SpecDifference::key) > 0;
    };
    if (std::ranges::none_of(analysis.comparisons, countsDiffer))
        return {};
    const QString name = nameForEachAccelerator(analysis.lines.front().metric);
    return std::ranges::count(offered, name, &Metric::name) > 0 ? name : QString();
}

} // namespace

NotesBar::NotesBar()
{
    setObjectName("warnings");
    setTextFormat(Qt::RichText);
    setMinimumSize(1, fontMetrics().height());
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    connect(this, &QLabel::linkActivated, this, &NotesBar::follow, Qt::QueuedConnection);
}

void NotesBar::showOutcome(const PageOutcome& outcome)
{
    m_analysis = outcome.analysis.value_or(nullptr);
    m_notes = m_analysis ? notesOn(*m_analysis) : Notes();
    m_fairMetric = m_analysis ? metricForEachAccelerator(*m_analysis, outcome.metrics) : QString();
    m_onFindings.clear();
    for (std::size_t index = 0; index < outcome.explanations.size() && m_onFindings.isEmpty(); ++index)
        m_onFindings = findingsCaution(outcome.explanations[index], m_analysis->comparisons[index]);
    m_remedies = remedies();
    render();
}

void NotesBar::setMemo(const QString& memo)
{
    m_memo = memo;
    render();
}

void NotesBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        render();
    QLabel::changeEvent(event);
}

void NotesBar::resizeEvent(QResizeEvent* event)
{
    QLabel::resizeEvent(event);
    render();
}

void NotesBar::render()
{
    constexpr qsizetype mostLines = 12;
    QStringList lines = worded(m_notes);
    if (!m_onFindings.isEmpty())
        lines.insert(std::ranges::count(m_notes, Severity::Grave, &Note::severity), m_onFindings);
    lines.removeDuplicates();
    for (QString& line : lines)
        line.prepend("⚠ ");
    const QString memo = m_memo.isEmpty() ? m_memo : "✎ " + m_memo;
    const QString shownMemo =
        m_expanded || memo.isEmpty() ? memo : fontMetrics().elidedText(memo, Qt::ElideRight, width() / 3);
    const QStringList all = memo.isEmpty() ? lines : QStringList(memo) + lines;
    setAccessibleDescription(all.join('\n'));
    setToolTip(all.isEmpty() || m_expanded ? QString() : plainToolTip(all.mid(0, mostLines).join('\n')));
    QList<Link> links = m_remedies;
    if (!lines.isEmpty())
        links.prepend({"expand", m_expanded         ? "Show less"
                                 : lines.size() > 1 ? counted(lines.size(), "note")
                                                    : "More"});
    const QString gap = "  ·  ";
    int room = width() - (memo.isEmpty() ? 0 : fontMetrics().horizontalAdvance(shownMemo + gap));
    for (const Link& link : std::as_const(links))
        room -= fontMetrics().horizontalAdvance(link.text + gap);
    if (!m_expanded && !lines.isEmpty()) {
        const QString first = fontMetrics().elidedText(oneLine(lines.front()), Qt::ElideRight, room);
        links = links.mid(QStringList(first) == lines ? 1 : 0);
        lines = {first};
    }
    lines = lines.mid(0, mostLines);
    const auto grave = std::ranges::count(m_notes, Severity::Grave, &Note::severity);
    for (qsizetype index = 0; index < lines.size(); ++index)
        lines[index] = coloredHtml(
            lines[index], palette().color(index < grave ? QPalette::Text : QPalette::PlaceholderText));
    QStringList anchors;
    for (const Link& link : std::as_const(links))
        anchors << QString(R"(<a href="%1">%2</a>)")
                       .arg(link.name, link.text.toHtmlEscaped().replace(' ', "&nbsp;"));
    setWordWrap(m_expanded);
    const QString lead =
        memo.isEmpty() ? memo : shownMemo.toHtmlEscaped() + (m_expanded ? "<br>" : " &nbsp; &nbsp; ");
    setText((lead + lines.join("<br>") + ' ' + anchors.join(" &nbsp;·&nbsp; ")).trimmed());
}

QList<NotesBar::Link> NotesBar::remedies() const
{
    QList<Link> links;
    const auto has = [this](Verdict verdict) {
        return anyRow(*m_analysis, [verdict](const Row& row) { return row.verdict == verdict; });
    };
    const auto isUntestable = [](const Row& row) {
        return row.verdict == Verdict::Inconclusive && std::isnan(row.p);
    };
    const auto noted = [this](NoteKind kind) { return std::ranges::count(m_notes, kind, &Note::kind) > 0; };
    if (noted(NoteKind::RerunsDisagree))
        links << Link{"split", "Split these runs"};
    if (noted(NoteKind::RerunsDisagree) || noted(NoteKind::KeptApart))
        links << Link{"reading", "How this folder was read…"};
    if (!m_fairMetric.isEmpty())
        links << Link{"fair", "Compare for each accelerator"};
    if (noted(NoteKind::Preempted))
        links << Link{"cpu", "Compare CPU time"};
    if (m_analysis && has(Verdict::Inconclusive))
        links << Link{"settle", "Settle the inconclusive cases…"};
    const bool isFiltered = !m_request.settings.where.empty();
    const bool mayNotPair = m_request.reference && !m_request.candidates.empty() && !isFiltered;
    if (m_analysis && m_request.settings.test != Test::None && anyRow(*m_analysis, isUntestable))
        links << Link{"threshold", "Judge by threshold alone"};
    if (!m_request.settings.renames.empty())
        links << Link{"renames", counted(std::ssize(m_request.settings.renames), "rename") + " in use…"};
    else if (m_analysis ? has(Verdict::Added) && has(Verdict::Removed) : mayNotPair)
        links << Link{"renames", "Pair renamed cases…"};
    else if (noted(NoteKind::FieldsIgnored) || m_request.settings.ignored)
        links << Link{"renames", "Change the pairing…"};
    if (!m_analysis && isFiltered)
        links << Link{"unfilter", "Clear the filter"};
    if (!m_analysis && !m_request.suites.isEmpty())
        links << Link{"suites", "Show all suites"};
    if (!m_analysis && !m_request.settings.metric.isEmpty())
        links << Link{"metric", "Use the usual metric"};
    return links;
}

void NotesBar::follow(const QString& link)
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
    } else if (link == u"fair") {
        request.settings.metric = m_fairMetric;
    } else if (link == u"unfilter") {
        request.settings.where.clear();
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
