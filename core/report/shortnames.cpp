#include "core/report/shortnames.h"

#include <QRegularExpression>
#include <QSet>

namespace benchlens {
namespace {

/// Each word with what follows it up to the next.
QList<QRegularExpressionMatch> wordsIn(const QString& label)
{
    static const QRegularExpression word(R"(([\p{L}\p{N}]+(?:\.\d+)*|^)([^\p{L}\p{N}]*))");
    QList<QRegularExpressionMatch> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(label))
        words << match;
    return words;
}

QStringList distinct(QStringList labels)
{
    labels.removeDuplicates();
    return labels;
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

/// "openvino CPU" and "openvino GPU" lose their first word beside "coral TPU" too.
QStringList withoutSharedFirstWords(const QStringList& labels)
{
    QHash<QString, int> uses;
    for (const QString& label : labels)
        ++uses[label.section(' ', 0, 0)];
    QStringList brief = labels;
    for (QString& label : brief) {
        if (label.size() > 1 && label.front().isLetter() && label.contains(' ') &&
            uses[label.section(' ', 0, 0)] > 1)
            label = u'…' + label.section(' ', 1);
    }
    return distinct(brief).size() == labels.size() ? brief : labels;
}

/// The labels are distinct.
QStringList shortened(const QStringList& labels, const std::function<QString(const QString&)>& elide,
                      int depth)
{
    constexpr int deepest = 5;
    QStringList brief = depth < 2 ? withoutSharedWords(labels) : withoutSharedStart(labels);
    if (depth == 0 && brief == labels)
        brief = withoutSharedFirstWords(labels);
    QHash<QString, QList<qsizetype>> namesakes;
    for (qsizetype index = 0; index < brief.size(); ++index) {
        brief[index] = elide(labels[index]) == labels[index] ? labels[index] : elide(brief[index]);
        namesakes[brief[index]] << index;
    }
    for (const QList<qsizetype>& indices : std::as_const(namesakes)) {
        if (indices.size() < 2 || depth == deepest)
            continue;
        QStringList own;
        for (const qsizetype index : indices)
            own << labels[index];
        own = shortened(own, elide, depth + 1);
        for (qsizetype place = 0; place < indices.size(); ++place)
            brief[indices[place]] = own[place];
    }
    return brief;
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
    const QStringList different = distinct(labels);
    QHash<QString, qsizetype> uses;
    for (const QString& label : different) {
        QSet<QString> own;
        for (const QRegularExpressionMatch& word : wordsIn(label))
            own << word.captured(1);
        for (const QString& word : std::as_const(own))
            ++uses[word];
    }
    QStringList brief;
    for (const QString& label : labels) {
        QString& text = brief.emplace_back();
        for (const QRegularExpressionMatch& word : wordsIn(label)) {
            // Numbers that all share are parts of shapes, which mean nothing without them.
            if (word.capturedLength(1) == 0 || uses[word.captured(1)] < different.size() ||
                parseNumber(word.captured(1)))
                text += word.captured();
            else if (!text.endsWith(u'…'))
                text += u'…';
        }
        static const QRegularExpression besideGap(R"([_ ,/-]+…)");
        text.replace(besideGap, "…");
    }
    return different.size() > 1 && distinct(brief).size() == different.size() && !brief.contains("…")
               ? brief
               : labels;
}

QStringList shortenedApart(const QStringList& labels, const std::function<QString(const QString&)>& elide)
{
    if (std::ranges::all_of(labels, [&](const QString& label) { return elide(label) == label; }))
        return labels;
    QStringList different = distinct(labels);
    different.removeAll(QString());
    const QStringList brief = shortened(different, elide, 0);
    QHash<QString, int> uses;
    for (const QString& label : brief)
        ++uses[label];
    // Where no part of them tells them apart in the room there is, a number does.
    QHash<QString, QString> briefOf;
    for (qsizetype index = 0; index < different.size(); ++index)
        briefOf.insert(different[index], uses[brief[index]] == 1
                                             ? brief[index]
                                             : elide(QString::number(index + 1) + ": " + brief[index]));
    QStringList all;
    for (const QString& label : labels)
        all << briefOf.value(label);
    return all;
}

} // namespace benchlens
