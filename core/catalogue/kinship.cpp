#include "core/catalogue/kinship.h"

#include "core/catalogue/encoding.h"
#include "core/model/content.h"
#include "core/model/field.h"

namespace benchlens::store {
namespace {

bool sameNumber(double a, double b)
{
    return a == b || (std::isnan(a) && std::isnan(b));
}

bool sameSeries(const Series& a, const Series& b)
{
    const auto exact = [](const Series& s) {
        return std::tie(s.metric, s.metric.aliases(), s.samples, s.independent);
    };
    if (exact(a) != exact(b) || a.metric.better() != b.metric.better() || !a.summary != !b.summary)
        return false;
    const auto numbers = {&Summary::mean, &Summary::stddev, &Summary::median, &Summary::min, &Summary::max};
    return !a.summary || (a.summary->n == b.summary->n && std::ranges::all_of(numbers, [&](auto number) {
                              return sameNumber(*a.summary.*number, *b.summary.*number);
                          }));
}

bool samePart(const Part& a, const Part& b)
{
    return a.name == b.name && a.type == b.type && sameNumber(a.seconds, b.seconds) &&
           a.sources == b.sources && a.samples == b.samples && sameNumber(a.calls, b.calls) &&
           a.category == b.category;
}

bool sameCase(const Case& a, const Case& b)
{
    const auto exact = [](const Case& c) {
        return std::tie(c.suite, c.name, c.suiteFamily, c.family, c.parameters, c.message, c.file, c.line,
                        c.status, c.supplementary);
    };
    return exact(a) == exact(b) && sameNumber(a.flops, b.flops) && sameNumber(a.bytes, b.bytes) &&
           std::ranges::equal(a.series, b.series, sameSeries) &&
           std::ranges::equal(a.parts, b.parts, samePart) &&
           store::encode(a.recording) == store::encode(b.recording);
}

using Values = std::vector<std::span<const double>>;

/// The primary values of each case, by file.
QHash<QString, Values> valuesByFile(const std::vector<Case>& cases)
{
    QHash<QString, Values> values;
    for (const Case& item : cases) {
        if (item.series.empty())
            continue;
        const Series& series = item.series.front();
        if (!series.summary)
            values[item.file].emplace_back(series.samples);
        else
            values[item.file].emplace_back(
                std::isnan(series.summary->mean) ? &series.summary->median : &series.summary->mean, 1);
    }
    return values;
}

/// Whether `whole` goes on where `start` ends. Any case may lack its last samples, since rows can come in any
/// order, and the cut may have gone through one number.
bool begins(const Values& start, const Values& whole)
{
    if (start.size() > whole.size())
        return false;
    std::size_t agreed = 0;
    std::size_t differed = 0;
    for (std::size_t index = 0; index < start.size(); ++index) {
        const auto ours = start[index];
        const auto theirs = whole[index];
        const auto same =
            static_cast<std::size_t>(std::ranges::mismatch(ours, theirs, sameNumber).in1 - ours.begin());
        if (ours.size() > theirs.size() || same + 1 < ours.size())
            return false;
        agreed += same;
        differed += ours.size() - same;
    }
    return differed == 0 || (differed == 1 && agreed > 1);
}

bool areEqual(const Values& a, const Values& b)
{
    return std::ranges::equal(
        a, b, [](auto ours, auto theirs) { return std::ranges::equal(ours, theirs, sameNumber); });
}

FileFate fateOf(const QString& path, const Fingerprint& before, const Fingerprint& now, const Values& stored,
                const Values& fresh)
{
    if (before == now || areEqual(stored, fresh) || before.stillStarts(path) ||
        (now.size > before.size && begins(stored, fresh)))
        return FileFate::Same;
    return now.size < before.size && begins(fresh, stored) ? FileFate::CutOff : FileFate::Replaced;
}

/// What tells a run from the others of its file or folder.
QStringView keyBeyondPath(const RunInfo& run)
{
    return QStringView(run.key).sliced(std::ranges::mismatch(run.key, run.sources.front()).in1 -
                                       run.key.begin());
}

qsizetype sharedEnding(const QString& a, const QString& b)
{
    return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

QSet<QByteArray> digestsOf(const QStringList& paths, const Fingerprints& fingerprints)
{
    QSet<QByteArray> digests;
    for (const QString& path : paths)
        digests << fingerprints.value(path).digest;
    return digests;
}

bool holdsSameBytes(const StoredRun& stored, const RunInfo& fresh, const Fingerprints& fingerprints)
{
    if (stored.info.sources.isEmpty())
        return false;
    const QSet<QByteArray> theirs = digestsOf(stored.info.sources, stored.fingerprints);
    const QSet<QByteArray> ours = digestsOf(fresh.sources, fingerprints);
    const Content& content = stored.info.content;
    if (ours == theirs && content.cases == fresh.content.cases && content.values != fresh.content.values)
        return false;
    if (ours.contains(theirs) || theirs.contains(ours))
        return keyBeyondPath(stored.info) == keyBeyondPath(fresh);
    // The original has gone, and the fresh run is a copy of it in another format.
    return digestsOf(stored.info.copies, stored.fingerprints).contains(ours) &&
           content.cases == fresh.content.cases && stored.info.version == fresh.version;
}

bool liesUnderSameName(const RunInfo& a, const RunInfo& b)
{
    return a.folder == b.folder && a.sources.front().section('/', -1) == b.sources.front().section('/', -1);
}

} // namespace

QHash<QString, FileFate> fatesOfFiles(const StoredRun& stored, const std::vector<Case>& storedCases,
                                      const Run& fresh, const Fingerprints& fingerprints)
{
    const auto before = valuesByFile(storedCases);
    const auto now = valuesByFile(fresh.cases);
    QHash<QString, FileFate> fates;
    for (const QString& path : fresh.info.sources) {
        if (stored.fingerprints.contains(path))
            fates.insert(path, fateOf(path, stored.fingerprints.value(path), fingerprints.value(path),
                                      before.value(path), now.value(path)));
    }
    return fates;
}

std::optional<Twin> findTwin(Database& database, const RunInfo& fresh, const Fingerprints& fingerprints,
                             const QSet<QString>& taken)
{
    QStringList ids;
    for (const QString& path : fresh.sources) {
        const Fingerprint print = fingerprints.value(path);
        ids << textsOf(database.query("SELECT run FROM files WHERE digest = ? AND size = ? AND is_source AND "
                                      "(path != ? OR is_source = 2)",
                                      print.digest, print.size, path));
    }
    ids.removeDuplicates();
    ids.removeIf([&](const QString& id) { return taken.contains(id); });

    std::optional<Twin> best;
    const auto rank = [&](const Twin& twin) {
        return std::pair(twin.hasMoved, sharedEnding(twin.stored.info.key, fresh.key));
    };
    for (StoredRun& stored : findRuns(database, ids)) {
        if (!holdsSameBytes(stored, fresh, fingerprints))
            continue;
        const bool stays = std::ranges::any_of(stored.info.sources, [&](const QString& path) {
            return stored.fingerprints.value(path).stillStarts(path);
        });
        const bool named = liesUnderSameName(stored.info, fresh);
        const bool sameOrigin = originOf(stored.info) == originOf(fresh);
        // The same bytes under another version or target are another run.
        if (stays ? !(sameOrigin && (named || isDistinctive(fresh.content)))
                  : !(named || sameOrigin || isDistinctive(fresh.content)))
            continue;
        if (Twin twin{std::move(stored), !stays}; !best || rank(twin) > rank(*best))
            best = std::move(twin);
    }
    return best;
}

bool sameMeasurements(const std::vector<Case>& a, const std::vector<Case>& b)
{
    return std::ranges::equal(a, b, sameCase);
}

bool sameDescription(const RunInfo& a, const RunInfo& b)
{
    const auto exact = [](const RunInfo& r) {
        return std::tie(r.key, r.project, r.toolkit, r.target, r.version, r.label, r.format, r.date, r.specs,
                        r.sources, r.copies, r.caveats, r.overwritten);
    };
    return exact(a) == exact(b);
}

} // namespace benchlens::store
