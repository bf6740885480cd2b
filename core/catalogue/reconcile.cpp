#include "core/catalogue/reconcile.h"

#include <QMap>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <tuple>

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

bool sameLayer(const Layer& a, const Layer& b)
{
    return a.name == b.name && a.type == b.type && sameNumber(a.seconds, b.seconds) && a.sources == b.sources;
}

bool sameCase(const Case& a, const Case& b)
{
    const auto exact = [](const Case& c) {
        return std::tie(c.suite, c.name, c.suiteFamily, c.family, c.parameters, c.message, c.file, c.line,
                        c.status, c.supplementary);
    };
    return exact(a) == exact(b) && sameNumber(a.flops, b.flops) && sameNumber(a.bytes, b.bytes) &&
           std::ranges::equal(a.series, b.series, sameSeries) &&
           std::ranges::equal(a.layers, b.layers, sameLayer);
}

bool sameInfo(const RunInfo& a, const RunInfo& b)
{
    const auto exact = [](const RunInfo& r) {
        return std::tie(r.toolkit, r.target, r.version, r.label, r.format, r.date, r.specs, r.sources,
                        r.caveats);
    };
    return exact(a) == exact(b);
}

/// A capture of specs can have gone too, or lie above the path imported this time.
Specs updatedSpecs(Specs earlier, const Specs& fresh)
{
    for (const Spec& spec : fresh)
        earlier.set(spec);
    return earlier;
}

/// Adds to a fresh reading what the catalogue holds from the run's other files, in a scan's order.
void addUnreadFiles(Run& run, const RunInfo& earlier, const std::vector<Case>& earlierCases)
{
    QSet<QString> unread(earlier.sources.begin(), earlier.sources.end());
    for (const QString& path : std::as_const(run.info.sources))
        unread.remove(path);
    for (const Case& item : run.cases)
        unread.remove(item.file);
    if (unread.isEmpty())
        return;

    QStringList sources = run.info.sources + unread.values();
    std::ranges::sort(sources, naturalLess);
    QStringList caveats = earlier.caveats + run.info.caveats;
    caveats.removeDuplicates();
    const Specs specs = updatedSpecs(earlier.specs, run.info.specs);
    if (unread.contains(sources.front()))
        run.info = earlier; // A scan describes a run by its first file.
    run.info.sources = sources;
    run.info.caveats = caveats;
    run.info.specs = specs;

    std::ranges::copy_if(earlierCases, std::back_inserter(run.cases),
                         [&](const Case& item) { return unread.contains(item.file); });
    std::ranges::stable_sort(run.cases, [](const Case& a, const Case& b) {
        return a.file != b.file && naturalLess(a.file, b.file);
    });
}

void saveFingerprints(Database& database, const RunInfo& run, const Fingerprints& fingerprints)
{
    for (const QString& path : run.sources) {
        const Fingerprint fingerprint = fingerprints.value(path);
        database.run(
            "UPDATE files INDEXED BY files_by_path SET size = ?, digest = ? WHERE path = ? AND run = ?",
            fingerprint.size, fingerprint.digest, path, run.id);
    }
}

using RunsByFile = QMultiHash<QString, const RunInfo*>;

/// The run that now holds what `earlier` took from the file, if the file still holds that execution.
const RunInfo* successor(const StoredRun& earlier, const QString& path, const RunsByFile& fresh)
{
    const QList<const RunInfo*> runs = fresh.values(path);
    if (runs.isEmpty() || !earlier.fingerprints.value(path).stillStarts(path))
        return nullptr;
    const auto found = std::ranges::find_if(runs, [&](const RunInfo* run) {
        return !earlier.info.date.isValid() || earlier.info.date == run->date;
    });
    return found == runs.end() ? nullptr : *found;
}

/// Whether the file now holds other undated measurements of the same thing, which the old ones must not join.
bool isOverwritten(const RunInfo& earlier, const QString& path, const RunsByFile& fresh)
{
    const auto origin = [](const RunInfo& run) { return std::tie(run.toolkit, run.target, run.version); };
    return !earlier.date.isValid() && std::ranges::any_of(fresh.values(path), [&](const RunInfo* run) {
        return origin(*run) == origin(earlier);
    });
}

/// Returns whether any of the files had moved to another run.
bool retireFiles(Database& database, const StoredRun& earlier, const QStringList& paths,
                 const RunsByFile& fresh)
{
    QSet<QString> moved;
    const RunInfo* heir = nullptr;
    for (const QString& path : paths) {
        if (const RunInfo* run = successor(earlier, path, fresh)) {
            moved << path;
            heir = run;
        } else if (isOverwritten(earlier.info, path, fresh)) {
            moved << path;
        }
    }
    if (moved.isEmpty())
        return false;
    Run rest{earlier.info, readCases(database, earlier)};
    std::erase_if(rest.cases, [&](const Case& item) { return moved.contains(item.file); });
    rest.info.sources.removeIf([&](const QString& path) { return moved.contains(path); });
    if (rest.cases.empty() || rest.info.sources.isEmpty()) {
        if (heir) {
            database.run("UPDATE OR IGNORE corrections SET run = ? WHERE run = ?", heir->id, earlier.info.id);
            database.run("UPDATE runs SET revision = random() WHERE id = ?", heir->id);
        }
        deleteRun(database, earlier.info.id);
    } else {
        writeRun(database, rest, earlier.fingerprints);
    }
    return true;
}

} // namespace

Change storeRun(Database& database, Run run, const Fingerprints& fingerprints, const Progress& progress)
{
    const auto earlier = findRun(database, run.info.id);
    if (!earlier) {
        writeRun(database, run, fingerprints, progress);
        return Change::Added;
    }
    Fingerprints current = earlier->fingerprints;
    for (const QString& path : std::as_const(run.info.sources))
        current.insert(path, fingerprints.value(path));
    if (current == earlier->fingerprints)
        run.info.specs = updatedSpecs(earlier->info.specs, run.info.specs);

    const std::vector<Case> earlierCases = readCases(database, *earlier, {progress.stop, {}});
    addUnreadFiles(run, earlier->info, earlierCases);
    if (sameInfo(run.info, earlier->info) && std::ranges::equal(run.cases, earlierCases, sameCase)) {
        if (current != earlier->fingerprints)
            saveFingerprints(database, run.info, current);
        return Change::None;
    }
    writeRun(database, run, current, progress);
    return Change::Updated;
}

QStringList retireEarlierReadings(Database& database, const std::vector<RunInfo>& runs,
                                  const QSet<QString>& leftAlone)
{
    RunsByFile fresh;
    QSet<std::pair<QString, QString>> confirmed;
    for (const RunInfo& run : runs) {
        for (const QString& path : run.sources) {
            fresh.insert(path, &run);
            confirmed.insert({run.id, path});
        }
    }
    QMap<QString, QStringList> doubtfulFiles;
    for (const QString& path : fresh.uniqueKeys()) {
        for (Rows row = database.query("SELECT run FROM files WHERE path = ? AND is_source", path);
             row.next();) {
            if (!confirmed.contains({row.text(0), path}) && !leftAlone.contains(row.text(0)))
                doubtfulFiles[row.text(0)] << path;
        }
    }
    QStringList changed;
    for (const auto& [id, paths] : doubtfulFiles.asKeyValueRange()) {
        if (const auto earlier = findRun(database, id);
            earlier && retireFiles(database, *earlier, paths, fresh))
            changed << id;
    }
    return changed;
}

} // namespace benchlens::store
