#include "core/select/namewords.h"

#include "core/model/field.h"
#include "core/model/files.h"
#include "core/readers/folders.h"

#include <QRegularExpression>

#include <bit>
#include <set>

namespace benchlens {
namespace {

/// In lower case, without dates, and with a number joined to the word before it: "batch32".
QStringList wordsOf(QString name)
{
    static const QRegularExpression date(
        R"((?<!\d)(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_t ]?(?:\d{4}|\d{6}|\d\d?[-_:.h]\d\d?(?:[-_:.m]\d\d?)?)z?)?(?!\d))");
    static const QRegularExpression word(R"(\p{L}+[-_ .=]?\(?\d+(?![\p{L}\d])|[\p{L}\d]+)");
    static const QRegularExpression gaps(R"([^\p{L}\d])");
    name = name.toLower().replace(date, "/");
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(name))
        words << match.captured().remove(gaps);
    return words;
}

bool isPrecision(const QString& word)
{
    static const QRegularExpression precision(
        R"(^(half|float|double|(fp|bf|tf|f|float|bfloat)(8|16|32|64)|u?int(4|8|16))$)");
    return precision.match(word).hasMatch();
}

/// Words that only say which rerun this is.
bool countsReruns(const QString& stem)
{
    static const QRegularExpression counter(
        R"(^((re)?runs?|r|rep(eat|etition|lica)?|trial|(re)?try|redo|attempt|iter(ation)?|round|pass|seed|take|sample|copy|again|job|build|day|night|week)"
        R"(|first|second|third|fourth|fifth|\d+(st|nd|rd|th)|iii?|iv|last|final|one|two|three|four|five|morning|afternoon|evening|[ap]m)"
        R"(|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$)");
    return counter.match(stem).hasMatch();
}

/// Words whose number is a value, even if it happens to be 1, 2 or 3.
bool namesSetting(const QString& stem)
{
    static const QRegularExpression setting(
        R"(^(n?(thread|stream|worker|core|proc|gpu|node)s?|batch|bs|[ntpd]p|opt|level|size|[jlo])$)");
    return setting.match(stem).hasMatch();
}

struct Numbered {
    QString stem;
    std::optional<qint64> number;
};

Numbered split(const QString& word)
{
    const auto digits =
        std::find_if_not(word.rbegin(), word.rend(), [](QChar c) { return c.isDigit(); }) - word.rbegin();
    return {word.chopped(digits), digits > 0 ? std::optional(word.last(digits).toLongLong()) : std::nullopt};
}

/// Tells "out1, out2, out3" from "batch8, batch32".
class Counters {
public:
    void see(const QString& word)
    {
        if (const auto [stem, number] = split(word); number)
            m_numbers[stem].insert(*number);
    }

    /// The word, less what only counts.
    QString without(const QString& word) const
    {
        if (isPrecision(word))
            return word;
        const auto [stem, number] = split(word);
        if (countsReruns(stem))
            return {};
        const QString kept = number && !namesSetting(stem) && counts(stem) ? stem : word;
        return kept.size() > 1 || (number && !kept.isEmpty() && kept == word) ? kept : QString();
    }

private:
    bool counts(const QString& stem) const
    {
        const std::set<qint64> numbers = m_numbers.value(stem);
        // After a word that any file of results could have, single digits count, unless they double.
        const auto isPower = [](qint64 number) { return std::has_single_bit(static_cast<quint64>(number)); };
        if (distinctivePart(stem, {}).isEmpty() && *numbers.rbegin() < 10 &&
            (numbers.size() == 1 || !std::ranges::all_of(numbers, isPower)))
            return true;
        // One of many can be missing.
        const qint64 gaps = *numbers.rbegin() - *numbers.begin() + 1 - std::ssize(numbers);
        return gaps <= std::ssize(numbers) / 4 && (*numbers.begin() <= 1 || numbers.size() > 2);
    }

    QHash<QString, std::set<qint64>> m_numbers;
};

struct Named {
    const RunInfo* run;
    QStringList words;
};

std::map<QStringList, std::vector<Named>> bySide(std::span<const RunInfo* const> runs)
{
    std::map<QStringList, std::vector<Named>> sides;
    std::map<QString, QRegularExpression> asWords;
    Counters counters;
    for (const RunInfo* run : runs) {
        if (run->laidOut || run->sources.isEmpty())
            continue;
        const QFileInfo file(run->sources.front());
        const QString folder = run->sources.size() == 1 ? file.path() : commonPath(run->sources);
        const QString root = QDir::cleanPath(folder.left(folder.size() - run->folder.size()));
        QString name = run->folder + '/' + (run->sources.size() == 1 ? file.completeBaseName() : QString());
        for (const QString& known : originOf(*run)) {
            if (known.isEmpty() || !name.contains(known, Qt::CaseInsensitive))
                continue;
            const auto word = asWords.try_emplace(
                known, "(?<![[:alnum:]])" + QRegularExpression::escape(known) + "(?![[:alnum:]])",
                QRegularExpression::CaseInsensitiveOption);
            name.replace(word.first->second, "/");
        }
        const Named& named = sides[originOf(*run) << root].emplace_back(Named{run, wordsOf(name)});
        std::ranges::for_each(named.words, [&](const QString& word) { counters.see(word); });
    }
    for (auto& [side, all] : sides) {
        for (Named& named : all) {
            std::ranges::transform(named.words, named.words.begin(),
                                   [&](const QString& word) { return counters.without(word); });
            named.words.removeAll(QString());
            named.words.removeDuplicates();
        }
    }
    return sides;
}

} // namespace

QString withoutWordsOf(const QString& variant, const QString& known)
{
    QStringList words = variant.split('_');
    words.removeIf([others = wordsOf(known)](const QString& word) { return others.contains(word); });
    return words.join('_');
}

QHash<QString, NameWords> tellingWords(std::span<const RunInfo* const> runs)
{
    const auto sides = bySide(runs);
    QHash<QString, int> sidesToldApart;
    for (const auto& [side, all] : sides) {
        QHash<QString, std::size_t> uses;
        for (const Named& named : all)
            std::ranges::for_each(named.words, [&](const QString& word) { ++uses[word]; });
        for (const auto [word, count] : uses.asKeyValueRange())
            sidesToldApart[word] += count < all.size() ? 1 : 0;
    }
    QHash<QString, NameWords> found;
    const auto add = [](QString& words, const QString& word) {
        words += words.isEmpty() ? word : '_' + word;
    };
    for (const auto& [side, all] : sides) {
        for (const Named& named : all) {
            for (const QString& word : named.words) {
                if (isPrecision(word))
                    add(found[named.run->id].precision, word);
                else if (sidesToldApart.value(word) > 1)
                    add(found[named.run->id].variant, word);
            }
        }
    }
    return found;
}

} // namespace benchlens
