#include "core/select/versionorder.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

QRegularExpression anyWord(const char* words)
{
    return QRegularExpression(QString("(?<![a-z])(%1)(?![a-z])").arg(words),
                              QRegularExpression::CaseInsensitiveOption);
}

/// -1 for a name that comes first, and 1 for one that comes last.
int wordRank(const QString& name)
{
    static const auto trunk = anyWord("main|master|trunk|^stable$");
    static const auto later = anyWord("after|new|candidate|cand|patched|optimi[sz]ed|^post|^latest$");
    if (later.match(name).hasMatch())
        return 1;
    return namesBaseline(name) ? -2 : trunk.match(name).hasMatch() ? -1 : 0;
}

struct Release {
    QString number;
    int stage = 0; ///< Below 0 before the release itself.
    QString rest;
};

Release releaseOf(const QString& name)
{
    static const QRegularExpression early(
        R"(^(.*\d)[-._~]?(?:(dev|nightly|snapshot)|(alpha|a)|(beta|b)|(pre|preview)|(rc))((?:[-._]?\d+)*)$)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr int restGroup = 7;
    const auto match = early.match(name);
    for (int group = 2; match.hasMatch() && group < restGroup; ++group) {
        if (match.hasCaptured(group))
            return {match.captured(1), group - restGroup, match.captured(restGroup)};
    }
    return {name};
}

struct Span {
    QString version;
    QDateTime first;
    QDateTime last;
};

} // namespace

bool nameComesBefore(const QString& a, const QString& b)
{
    if (const int ours = wordRank(a), theirs = wordRank(b); ours != theirs)
        return ours < theirs;
    const Release ours = releaseOf(a);
    const Release theirs = releaseOf(b);
    if (ours.number != theirs.number)
        return naturalLess(ours.number, theirs.number);
    return ours.stage != theirs.stage ? ours.stage < theirs.stage : naturalLess(ours.rest, theirs.rest);
}

bool namesBaseline(const QString& name)
{
    static const auto earlier =
        anyWord("before|old|ref|reference|baseline|base|orig|original|previous|control|^pre");
    return earlier.match(name).hasMatch();
}

bool nameHasOrder(const QString& name)
{
    static const QRegularExpression numbered(R"(\d)");
    static const QRegularExpression hash(R"(^(?=.*[a-f])[0-9a-f]{7,}\b)");
    return (numbered.match(name).hasMatch() && !hash.match(name).hasMatch()) || wordRank(name) != 0;
}

QHash<QString, int> versionOrder(std::span<const RunInfo* const> runs)
{
    std::map<QString, Span> byName;
    for (const RunInfo* run : runs) {
        const QString name = run->version.toLower();
        Span& span = byName.try_emplace(name, Span{name, run->date, run->date}).first->second;
        span.first = std::min(span.first, run->date);
        span.last = std::max(span.last, run->date);
    }
    std::vector<Span> spans;
    std::ranges::transform(byName, std::back_inserter(spans), &std::pair<const QString, Span>::second);
    std::ranges::stable_sort(spans, nameComesBefore, &Span::version);

    if (std::ranges::all_of(runs, [](const RunInfo* run) { return run->date.isValid(); })) {
        std::vector<Span> byTime = spans;
        std::ranges::stable_sort(byTime, std::less(), &Span::first);
        const bool inTurns = std::ranges::adjacent_find(byTime, [](const Span& a, const Span& b) {
                                 return a.last > b.first;
                             }) != byTime.end();
        const auto unordered = std::ranges::count_if(spans, std::not_fn(nameHasOrder), &Span::version);
        if (!inTurns || unordered > 1)
            spans = byTime;
    }
    QHash<QString, int> places;
    for (const Span& span : spans)
        places.insert(span.version, static_cast<int>(places.size()));
    return places;
}

} // namespace benchlens
