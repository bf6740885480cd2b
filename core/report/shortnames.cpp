#include "core/report/shortnames.h"

#include <QRegularExpression>
#include <QSet>

#include <numeric>

namespace benchlens {
namespace {

using Elider = std::function<QString(const QString&)>;

bool areDistinct(QStringList labels)
{
    return labels.removeDuplicates() == 0;
}

/// Distinct labels, from which whole words are taken out.
class Abridgement {
public:
    explicit Abridgement(const QStringList& labels) : m_texts(labels)
    {
        static const QRegularExpression word(R"(([\p{L}\p{N}]+(?:\.\d+)*|^)([^\p{L}\p{N}]*))");
        for (const QString& label : labels) {
            QList<Word>& words = m_words.emplace_back();
            QSet<QString> own;
            for (const QRegularExpressionMatch& match : word.globalMatch(label)) {
                words << Word{match.captured(1), match.captured(2)};
                own << match.captured(1);
            }
            own.remove(QString());
            for (const QString& text : std::as_const(own))
                ++m_uses[text];
        }
    }

    const QStringList& texts() const { return m_texts; }
    QStringList sharedByAll() const
    {
        return m_texts.size() > 1 ? m_uses.keys(m_texts.size()) : QStringList();
    }

    /// Those that say least come first. Words with digits are sizes and types, and stay.
    QStringList sharedBySome() const
    {
        constexpr qsizetype mostTried = 16;
        QStringList words = m_uses.keys();
        words.removeIf([this](const QString& word) {
            return m_uses[word] < 2 || m_dropped.contains(word) ||
                   std::ranges::any_of(word, [](QChar letter) { return letter.isDigit(); });
        });
        std::ranges::sort(
            words, {}, [this](const QString& word) { return std::tuple(-m_uses[word], -word.size(), word); });
        return words.mid(0, mostTried);
    }

    /// Does nothing if labels would then be alike, or empty.
    void drop(const QStringList& words)
    {
        const QSet<QString> dropped = m_dropped + QSet(words.begin(), words.end());
        QStringList texts;
        for (const QList<Word>& label : m_words)
            texts << without(label, dropped);
        if (areDistinct(texts) && !texts.contains("…")) {
            m_texts = texts;
            m_dropped = dropped;
        }
    }

private:
    struct Word {
        QString text;
        QString after; ///< Up to the next.
    };

    static QString without(const QList<Word>& label, const QSet<QString>& dropped)
    {
        QString text;
        for (const Word& word : label) {
            if (!dropped.contains(word.text)) {
                text += word.text + word.after;
                continue;
            }
            while (!text.isEmpty() && !text.back().isLetterOrNumber())
                text.chop(1);
            text += u'…';
        }
        return text;
    }

    QList<QList<Word>> m_words;
    QHash<QString, qsizetype> m_uses;
    QSet<QString> m_dropped;
    QStringList m_texts;
};

/// At its end: a number without its middle reads as another number.
QString cutToFit(QString text, const Elider& elide)
{
    static const QRegularExpression outerGaps("^…|…$");
    if (elide(text) != text)
        text.remove(outerGaps);
    const qsizetype room = elide(text).size();
    for (qsizetype kept = room; kept > 0 && elide(text) != text; --kept)
        text = text.first(std::min(kept, text.size() - 1)).remove(outerGaps) + u'…';
    return text;
}

/// From a little before the first letter in which they differ.
QStringList withoutSharedStart(QStringList labels)
{
    constexpr qsizetype context = 2;
    qsizetype shared = labels.front().size();
    for (const QString& label : std::as_const(labels))
        shared = std::min<qsizetype>(shared, std::ranges::mismatch(label, std::as_const(labels.front())).in1 -
                                                 label.begin());
    for (QString& label : labels)
        label = shared > context ? u'…' + label.sliced(shared - context) : label;
    return labels;
}

/// For the labels that `brief` makes alike: their ends, or with `byNumber` their places.
void tellApart(QStringList& brief, const QStringList& labels, bool byNumber, const Elider& elide)
{
    QHash<QString, QList<qsizetype>> namesakes;
    for (qsizetype index = 0; index < brief.size(); ++index)
        namesakes[brief[index]] << index;
    for (const QList<qsizetype>& indices : std::as_const(namesakes)) {
        if (indices.size() < 2)
            continue;
        QStringList own;
        for (const qsizetype index : indices)
            own << (byNumber ? QString::number(index + 1) + ": " + brief[index] : labels[index]);
        own = byNumber ? own : withoutSharedStart(own);
        for (qsizetype place = 0; place < indices.size(); ++place)
            brief[indices[place]] = cutToFit(own[place], elide);
    }
}

/// The labels are distinct.
QStringList shortened(const QStringList& labels, const Elider& elide)
{
    const auto fits = [&](const QString& text) { return elide(text) == text; };
    Abridgement abridged(labels);
    QStringList brief = labels;
    QList<qsizetype> tooLong(labels.size());
    std::iota(tooLong.begin(), tooLong.end(), 0);
    // Each keeps as many words as it has room for.
    const auto settle = [&] {
        tooLong.removeIf([&](qsizetype index) {
            brief[index] = abridged.texts()[index];
            return fits(brief[index]);
        });
    };
    settle();
    abridged.drop(abridged.sharedByAll());
    settle();
    for (const QString& word : abridged.sharedBySome()) {
        if (tooLong.isEmpty())
            break;
        abridged.drop({word});
        settle();
    }
    for (const qsizetype index : std::as_const(tooLong))
        brief[index] = cutToFit(brief[index], elide);
    tellApart(brief, abridged.texts(), false, elide);
    tellApart(brief, labels, true, elide);
    return brief;
}

QStringList distinct(QStringList labels)
{
    labels.removeDuplicates();
    labels.removeAll(QString());
    return labels;
}

/// Each label replaced with the one that stands at its place among the distinct ones.
QStringList replaced(QStringList labels, const QStringList& different, const QStringList& brief)
{
    QHash<QString, QString> briefOf;
    for (qsizetype index = 0; index < different.size(); ++index)
        briefOf.insert(different[index], brief[index]);
    std::ranges::transform(labels, labels.begin(),
                           [&](const QString& label) { return briefOf.value(label); });
    return labels;
}

} // namespace

QString metricTitle(const Metric& metric)
{
    static const QHash<QString, QString> titles = {{"flops", "performance"},
                                                   {"flops_of_peak", "share of peak performance"},
                                                   {"bandwidth_of_peak", "share of peak bandwidth"},
                                                   {"first", "first call"},
                                                   {"cpu_time", "CPU time"}};
    return titles.value(metric.name(), QString(metric.name()).replace('_', ' ').replace(".p", " p"));
}

QString readableLabel(const Line& line)
{
    const QStringView length = line.item->parameters.value(u"length");
    const QStringView batch = length.isEmpty() ? length : line.item->parameters.value(u"batch");
    const QString raw = length.toString().append('b').append(batch);
    if (batch.isEmpty() || line.item->name != raw || !line.label.startsWith(raw))
        return line.label;
    return length.toString() + (batch == u"1" ? QString() : ", batch " + batch.toString()) +
           line.label.sliced(raw.size());
}

QStringList withoutSharedWords(const QStringList& labels)
{
    Abridgement abridged(distinct(labels));
    abridged.drop(abridged.sharedByAll());
    return replaced(labels, distinct(labels), abridged.texts());
}

QStringList shortenedApart(const QStringList& labels, const Elider& elide)
{
    if (std::ranges::all_of(labels, [&](const QString& label) { return elide(label) == label; }))
        return labels;
    return replaced(labels, distinct(labels), shortened(distinct(labels), elide));
}

QStringList briefLabels(const Analysis& analysis)
{
    constexpr qsizetype longest = 14;
    QStringList labels;
    for (const Selection* side : analysis.sides())
        labels << side->label;
    return shortenedApart(labels, [](const QString& label) { return label.left(longest); });
}

QString briefLabel(const Analysis& analysis, const QStringList& brief, const QString& label)
{
    const std::vector<const Selection*> sides = analysis.sides();
    return brief.value(std::ranges::find(sides, label, &Selection::label) - sides.begin(), label);
}

} // namespace benchlens
