#include "ui/page/resultcard.h"

#include "core/judge/narrowing.h"
#include "core/report/findingtext.h"
#include "core/report/resultcolumns.h"
#include "core/report/shortnames.h"
#include "ui/common/controls.h"
#include "ui/common/theme.h"
#include "ui/page/verdictbar.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace benchlens {

namespace {

constexpr double smallType = 0.88;

void restyle(QWidget* widget, double scale, const QColor& color = {}, bool bold = false)
{
    QFont font = widget->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(bold);
    widget->setFont(font);
    if (!color.isValid())
        return;
    QPalette colors = widget->palette();
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        colors.setColor(role, color);
    widget->setPalette(colors);
}

QLabel* smallLabel(const QString& text)
{
    QLabel* label = mutedLabel(text);
    restyle(label, smallType);
    return label;
}

QLabel* dotOf(const Selection& side, const QPalette& colors)
{
    QLabel* dot = plainLabel("●");
    restyle(dot, 1, sideColor(side.color, colors));
    return dot;
}

QStringList shortNames(const QStringList& names, const QFontMetrics& font)
{
    constexpr int widest = 150;
    return shortenedApart(
        names, [&](const QString& name) { return font.elidedText(oneLine(name), Qt::ElideMiddle, widest); });
}

} // namespace

ResultCard::ResultCard(const AnalysisPtr& analysis, const QPalette& colors)
    : m_analysis(analysis), m_colors(colors)
{
    constexpr std::size_t mostRows = 60;
    std::vector<Entry> entries;
    for (const Comparison& comparison : analysis->comparisons) {
        for (std::size_t section = 0; section < comparison.sections.size() && entries.size() < mostRows;
             ++section)
            entries.push_back({&comparison, headlineOf(comparison, section),
                               comparison.rows[comparison.sections[section].first].metric});
    }
    if (entries.size() == 1)
        layOutOne(entries.front());
    else
        layOutRows(entries);
}

void ResultCard::layOutOne(const Entry& entry)
{
    const Headline& headline = entry.headline;
    const QStringList names =
        shortNames({entry.comparison->candidate.label, entry.comparison->reference.label}, fontMetrics());
    auto* title = new QHBoxLayout;
    title->addWidget(dotOf(entry.comparison->candidate, m_colors));
    title->addWidget(plainLabel(names.front()));
    title->addWidget(mutedLabel("against " + names.back() + ", " + headline.scope), 1);
    auto* change = new QHBoxLayout;
    change->addWidget(changeLabel(entry, 1.6));
    change->addSpacing(4);
    change->addWidget(smallLabel(headline.interval), 1);
    auto* counts = new QHBoxLayout;
    for (const Headline::Count& count : headline.counts)
        counts->addWidget(countButton(entry, count,
                                      verdictSymbol(count.verdict) + ' ' + QString::number(count.cases) +
                                          ' ' + verdictWord(count.verdict, *entry.comparison, entry.metric)));
    counts->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 3, 10, 1);
    layout->setSpacing(1);
    layout->addLayout(title);
    layout->addLayout(change);
    layout->addWidget(new VerdictBar(headline.counts));
    layout->addLayout(counts);
    title->setSpacing(4);
    change->setSpacing(4);
    setMinimumWidth(std::max(340, layout->sizeHint().width()));
}

void ResultCard::layOutRows(const std::vector<Entry>& entries)
{
    enum Place { Dot, Name, Change, Bar, Counts };
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 3, 6, 2);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(0);
    QStringList names = {m_analysis->reference.label};
    QList<Verdict> verdicts;
    for (const Entry& entry : entries) {
        names << entry.comparison->candidate.label;
        for (const Headline::Count& count : entry.headline.counts) {
            if (!verdicts.contains(count.verdict))
                verdicts << count.verdict;
        }
    }
    std::ranges::sort(verdicts);
    names = shortNames(names, fontMetrics());
    const bool hasOneCandidate = m_analysis->comparisons.size() == 1;
    const QString against = m_analysis->settings.chained && !hasOneCandidate ? "Each against the one before"
                            : hasOneCandidate ? names[1] + " against " + names[0]
                                              : "Against " + names[0];
    grid->addWidget(smallLabel(against), 0, Dot, 1, Counts);
    for (int column = 0; column < verdicts.size(); ++column) {
        QStringList words;
        for (const Entry& entry : entries)
            words << verdictWord(verdicts[column], *entry.comparison, entry.metric);
        words.removeDuplicates();
        const QString heading = words.size() == 1                       ? words.front()
                                : verdicts[column] == Verdict::Improved ? "better"
                                                                        : "worse";
        grid->addWidget(smallLabel(heading), 0, Counts + column, Qt::AlignRight);
    }

    int row = 0;
    for (const Entry& entry : entries) {
        QStringList name = {names[++row]};
        if (!entry.headline.metric.isEmpty())
            name = name.mid(hasOneCandidate ? 1 : 0) << metricTitle(entry.metric);
        grid->addWidget(dotOf(entry.comparison->candidate, m_colors), row, Dot);
        grid->addWidget(plainLabel(name.join(", ")), row, Name);
        grid->addWidget(changeLabel(entry, 1), row, Change);
        grid->addWidget(new VerdictBar(entry.headline.counts), row, Bar);
        for (const Headline::Count& count : entry.headline.counts)
            grid->addWidget(
                countButton(entry, count, QString::number(count.cases) + ' ' + verdictSymbol(count.verdict)),
                row, Counts + static_cast<int>(verdicts.indexOf(count.verdict)), Qt::AlignRight);
    }
    grid->setRowStretch(row + 1, 1);
}

QWidget* ResultCard::changeLabel(const Entry& entry, double scale) const
{
    const Headline& headline = entry.headline;
    QLabel* label = plainLabel(headline.change.isEmpty() ? "no overall ratio"
                               : headline.isSure         ? headline.change
                                                         : "appears " + headline.change);
    if (headline.change == u"level" && std::ranges::any_of(headline.counts, [](const Headline::Count& count) {
            return count.verdict < Verdict::Inconclusive;
        }))
        label->setText(label->text() + " on average");
    label->setObjectName("change");
    label->setToolTip(
        plainToolTip((headline.finding + ' ' + headline.scope + '\n' + headline.interval).trimmed()));
    restyle(label, scale,
            headline.tone < Verdict::Inconclusive ? verdictColor(headline.tone, m_colors) : QColor(),
            headline.isSure);
    return label;
}

QWidget* ResultCard::countButton(const Entry& entry, const Headline::Count& count, const QString& text)
{
    QToolButton* button =
        flatButton("count_" + verdictName(count.verdict), text, count.text + ". Click to show only these.");
    button->setCursor(Qt::PointingHandCursor);
    button->setFixedHeight(fontMetrics().height() + 3);
    restyle(button, 1, verdictColor(count.verdict, m_colors));
    Filters filters = {verdictFilter(
        count.verdict, m_analysis->comparisons.size() > 1 ? entry.comparison->candidate.label : QString())};
    if (!entry.headline.metric.isEmpty())
        filters.push_back({fields::metric, {entry.metric.name()}});
    connect(button, &QToolButton::clicked, this, [this, filters] { emit filtersPicked(filters); });
    return button;
}

} // namespace benchlens
