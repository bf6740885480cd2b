#include "core/catalogue/reconcile.h"

#include <QDir>

#include <set>

namespace benchlens::store {
namespace {

/// A capture of specs can have gone too, or lie above the path imported this time.
Specs updatedSpecs(Specs earlier, const Specs& fresh)
{
    for (const Spec& spec : fresh)
        earlier.set(spec);
    return earlier;
}

void dropFiles(Run& run, const QStringList& paths)
{
    const QSet<QString> dropped(paths.begin(), paths.end());
    std::erase_if(run.cases, [&](const Case& item) { return dropped.contains(item.file); });
    run.info.sources.removeIf([&](const QString& path) { return dropped.contains(path); });
}

/// Adds to a fresh reading what the catalogue holds from the run's other files, in a scan's order.
void addUnreadFiles(Run& run, const StoredRun& earlier, const std::vector<Case>& earlierCases,
                    const Reading& reading)
{
    QSet<QByteArray> digests;
    QSet<QString> unread(earlier.info.sources.begin(), earlier.info.sources.end());
    for (const QString& path : run.info.sources + run.info.copies) {
        unread.remove(path);
        digests << reading.fingerprints.value(path).digest;
    }
    for (const Case& item : run.cases)
        unread.remove(item.file);
    unread.removeIf([&](const QString& path) {
        const bool wasRenamed = digests.contains(earlier.fingerprints.value(path).digest) &&
                                !earlier.fingerprints.value(path).stillStarts(path);
        return wasRenamed || reading.scan.unfit.contains(path) ||
               reading.listed.listing.ignored.contains(path) ||
               (reading.fingerprints.value(path) == earlier.fingerprints.value(path) &&
                reading.read.contains(path));
    });
    if (unread.isEmpty())
        return;

    const RunInfo fresh = run.info;
    QStringList sources = fresh.sources + unread.values();
    std::ranges::sort(sources, naturalLess);
    if (unread.contains(sources.front())) { // A scan describes a run by its first file.
        run.info = earlier.info;
        std::tie(run.info.id, run.info.key, run.info.project, run.info.copies, run.info.overwritten) =
            std::tie(fresh.id, fresh.key, fresh.project, fresh.copies, fresh.overwritten);
    }
    run.info.sources = sources;
    run.info.caveats = earlier.info.caveats;
    unite(run.info.caveats, fresh.caveats);
    run.info.specs = updatedSpecs(earlier.info.specs, fresh.specs);
    std::ranges::copy_if(earlierCases, std::back_inserter(run.cases),
                         [&](const Case& item) { return unread.contains(item.file); });
    std::ranges::stable_sort(run.cases, [](const Case& a, const Case& b) {
        return a.file != b.file && naturalLess(a.file, b.file);
    });
}

/// Those of the files that were read, and the earlier ones of the others.
Fingerprints currentFingerprints(const StoredRun& earlier, const RunInfo& fresh, const Reading& reading)
{
    Fingerprints current = earlier.fingerprints;
    for (const QString& path : fresh.sources + fresh.copies)
        current.insert(path, reading.fingerprints.value(path));
    return current;
}

bool isCorrected(Database& database, const QString& id)
{
    return database.integer("SELECT 1 FROM corrections WHERE run = ?", id).has_value();
}

void inheritCorrections(Database& database, const QString& from, const QString& to)
{
    database.run("INSERT OR IGNORE INTO corrections SELECT ?, toolkit, target, version, label, specs, memo, "
                 "step_memo FROM "
                 "corrections WHERE run = ?",
                 to, from);
    database.run("UPDATE runs SET revision = random() WHERE id = ?", to);
}

/// What the user said about the machine holds for its next run too. A version or a label names one execution.
void inheritMachine(Database& database, const RunInfo& from, const RunInfo& to)
{
    const auto machine = [](const RunInfo& run) {
        return std::tuple(run.toolkit, run.target, run.specs.value(spec::gpu), run.specs.value(spec::cpu));
    };
    if (machine(from) == machine(to))
        database.run("INSERT OR IGNORE INTO corrections SELECT ?, toolkit, target, NULL, NULL, specs, NULL, "
                     "NULL FROM corrections "
                     "WHERE run = ? AND (toolkit NOT NULL OR target NOT NULL OR specs NOT IN ('', '[]'))",
                     to.id, from.id);
}

void markOverwritten(Database& database, RunInfo run)
{
    run.overwritten = std::max(
        QDateTime::currentMSecsSinceEpoch(),
        database.integer("SELECT max(overwritten) + 1 FROM runs WHERE key = ?", run.key).value_or(0));
    writeInfo(database, run);
}

QString unusedId(Database& database, const QString& key)
{
    QString id = runIdForKey(key);
    while (database.integer("SELECT 1 FROM runs WHERE id = ?", id))
        id = runIdForKey(key + '#' + id);
    return id;
}

} // namespace

Reconciler::Reconciler(Database& database, const Reading& reading) : m_database(database), m_reading(reading)
{
    QSet<QString> taken;
    for (const Run& run : reading.scan.runs) {
        const QString& path = run.info.sources.front();
        if (database.integer("SELECT 1 FROM files WHERE path = ? AND digest = ? AND is_source = 1", path,
                             reading.fingerprints.value(path).digest))
            continue;
        if (auto twin = findTwin(database, run.info, reading.fingerprints, taken)) {
            taken << twin->stored.info.id;
            m_twins.insert(run.info.key, *twin);
        }
    }
}

QString Reconciler::projectOfTwins() const
{
    if (m_twins.isEmpty())
        return {};
    const QString project = m_twins.cbegin()->stored.info.project;
    if (!std::ranges::all_of(m_twins, [&](const Twin& twin) { return twin.stored.info.project == project; }))
        return {};
    const bool isWholeProject =
        m_database.integer("SELECT count(*) FROM runs WHERE project = ? AND NOT overwritten", project) <=
        m_twins.size();
    const bool addsNothing = std::cmp_equal(m_twins.size(), m_reading.scan.runs.size());
    const bool hasMoved = std::ranges::all_of(m_twins, &Twin::hasMoved);
    return (hasMoved ? isWholeProject : addsNothing) ? project : QString();
}

Reconciler::Stored Reconciler::store(Run run, const Progress& progress)
{
    const QStringList files = run.info.sources + run.info.copies;
    const auto twin = m_twins.constFind(run.info.key);
    Stored stored;
    if (twin != m_twins.cend() && twin->hasMoved && !m_confirmed.contains(twin->stored.info.id)) {
        stored =
            update(twin->stored, readCases(m_database, twin->stored, {progress.stop, {}}), run, progress);
        m_newcomers << stored.id;
    } else if (auto continued = continueStored(run, progress)) {
        stored = std::move(*continued);
    } else if (twin != m_twins.cend() && twin->stored.info.project == run.info.project &&
               run.info.sources.size() <= twin->stored.info.sources.size()) {
        stored.id = twin->stored.info.id;
        addCopies(m_database, stored.id, files, m_reading.fingerprints);
    } else {
        stored = add(run, progress);
        if (twin != m_twins.cend())
            inheritCorrections(m_database, twin->stored.info.id, stored.id);
    }
    m_confirmed << stored.id;
    run.info.id = stored.id;
    for (const QString& path : files)
        m_runsByFile.insert(path, run.info);
    return stored;
}

void Reconciler::leaveAlone(const RunInfo& run)
{
    for (const QString& id : textsOf(m_database.query("SELECT id FROM runs WHERE key = ?", run.key)))
        m_confirmed << id;
}

/// The same execution can lie under another key: a file that is cut off can lose its date, and a fuller copy
/// can take its place.
std::optional<Reconciler::Stored> Reconciler::continueStored(Run& run, const Progress& progress)
{
    QStringList ids = textsOf(m_database.query(
        "SELECT id FROM runs WHERE key = ? ORDER BY overwritten != 0, overwritten DESC", run.info.key));
    if (ids.isEmpty() && m_reading.read.value(run.info.sources.front()).runKeys.size() == 1) {
        for (const QString& path : run.info.sources + run.info.copies)
            ids << textsOf(m_database.query("SELECT run FROM files JOIN runs ON run = runs.id WHERE path = ? "
                                            "AND is_source = 1 AND NOT overwritten AND key != ?",
                                            path, run.info.key));
        ids.removeDuplicates();
    }
    for (const StoredRun& earlier : findRuns(m_database, ids)) {
        const bool sameKey = earlier.info.key == run.info.key;
        const auto isCopy = [&](const QString& path) {
            return run.info.copies.contains(path) &&
                   earlier.fingerprints.value(path) == m_reading.fingerprints.value(path);
        };
        const std::vector<Case> cases = readCases(m_database, earlier, {progress.stop, {}});
        const auto fates = fatesOfFiles(earlier, cases, run, m_reading.fingerprints);
        const QStringList replaced = fates.keys(FileFate::Replaced);
        const QStringList cutOff = fates.keys(FileFate::CutOff);
        if (m_confirmed.contains(earlier.info.id) ||
            (!replaced.isEmpty() && !isKeptByPredecessor(earlier, replaced)))
            continue;
        if (cutOff.size() == run.info.sources.size())
            return Stored{earlier.info.id, Change::None, cutOff};
        if (!sameKey && !std::ranges::all_of(earlier.info.sources, isCopy))
            continue;
        dropFiles(run, cutOff);
        Stored stored = update(earlier, cases, run, progress);
        stored.cutOffFiles = cutOff;
        if (earlier.info.overwritten != 0)
            m_newcomers << stored.id;
        return stored;
    }
    return std::nullopt;
}

/// While a run of many files is written anew one file after another, one predecessor keeps all the old ones.
bool Reconciler::isKeptByPredecessor(const StoredRun& run, const QStringList& paths)
{
    return run.info.overwritten == 0 &&
           !m_database.integer(
               "SELECT 1 FROM corrections WHERE run = ? AND (version NOT NULL OR label NOT NULL)",
               run.info.id) &&
           std::ranges::all_of(paths, [&](const QString& path) {
               return m_database
                   .integer("SELECT 1 FROM files JOIN runs ON run = runs.id WHERE path = ? AND digest = ? "
                            "AND key = ? AND overwritten",
                            path, run.fingerprints.value(path).digest, run.info.key)
                   .has_value();
           });
}

Reconciler::Stored Reconciler::update(const StoredRun& earlier, const std::vector<Case>& earlierCases,
                                      Run& run, const Progress& progress)
{
    run.info.id = earlier.info.id;
    const Fingerprints current = currentFingerprints(earlier, run.info, m_reading);
    if (current == earlier.fingerprints)
        run.info.specs = updatedSpecs(earlier.info.specs, run.info.specs);
    for (const QString& copy : earlier.info.copies) {
        if (!m_reading.read.contains(copy) && earlier.fingerprints.value(copy).stillStarts(copy))
            run.info.copies << copy;
    }
    addUnreadFiles(run, earlier, earlierCases, m_reading);

    const bool same = sameDescription(run.info, earlier.info) && sameMeasurements(run.cases, earlierCases);
    const auto details = [](const RunInfo& info) {
        return std::tuple(info.folder, info.settings, info.laidOut, info.content.cases > 0);
    };
    if (!same || current != earlier.fingerprints)
        writeRun(m_database, run, current, progress);
    else if (details(run.info) != details(earlier.info))
        writeInfo(m_database, run.info);
    return {run.info.id, same ? Change::None : Change::Updated};
}

Reconciler::Stored Reconciler::add(Run& run, const Progress& progress)
{
    run.info.id = unusedId(m_database, run.info.key);
    m_newcomers << run.info.id;
    writeRun(m_database, run, m_reading.fingerprints, progress);
    return {run.info.id, Change::Added};
}

QStringList Reconciler::retireEarlierReadings()
{
    QMap<QString, QStringList> doubtfulFiles;
    for (const QString& path :
         m_runsByFile.uniqueKeys() + m_reading.scan.unfit + m_reading.listed.listing.ignored) {
        for (const QString& id :
             textsOf(m_database.query("SELECT run FROM files JOIN runs ON run = runs.id WHERE path = ? AND "
                                      "is_source = 1 AND NOT overwritten",
                                      path))) {
            if (!m_confirmed.contains(id))
                doubtfulFiles[id] << path;
        }
        m_database.run(
            "DELETE FROM files INDEXED BY files_by_path WHERE path = ? AND is_source = 2 AND digest != ?",
            path, m_reading.fingerprints.value(path).digest);
    }
    QStringList changed;
    for (const StoredRun& earlier : findRuns(m_database, doubtfulFiles.keys())) {
        if (retire(earlier, doubtfulFiles.value(earlier.info.id)))
            changed << earlier.info.id;
    }
    retireClearedRuns();
    return changed;
}

/// Emptying a folder and measuring into it again is overwriting too, whatever the new files are called.
void Reconciler::retireClearedRuns()
{
    std::set<std::array<QString, 5>> refilled;
    for (const RunInfo& run : std::as_const(m_runsByFile)) {
        if (m_newcomers.contains(run.id))
            refilled.insert({run.project, run.version, run.toolkit, run.target, run.folder});
    }
    const auto wasCleared = [](const QString& file) {
        return !QFileInfo::exists(file) && QFileInfo(file).dir().exists();
    };
    for (const auto& [project, version, toolkit, target, folder] : refilled) {
        QStringList ids =
            textsOf(m_database.query("SELECT id FROM runs WHERE project = ? AND version = ? COLLATE NOCASE "
                                     "AND toolkit = ? AND target = ? AND folder = ? AND NOT overwritten",
                                     project, version, toolkit, target, folder));
        ids.removeIf([this](const QString& id) { return m_confirmed.contains(id); });
        for (const StoredRun& earlier : findRuns(m_database, ids)) {
            if (std::ranges::all_of(earlier.info.sources + earlier.info.copies, wasCleared))
                markOverwritten(m_database, earlier.info);
        }
    }
}

/// A file that was half written, or read under another mapping or layout, can have been stored under another
/// key. It is taken from its old run. A run whose file holds a later execution is marked as overwritten.
bool Reconciler::retire(const StoredRun& earlier, const QStringList& paths)
{
    QStringList taken;
    QString heir;
    QList<RunInfo> successors;
    for (const QString& path : paths) {
        const QList<RunInfo> runs = m_runsByFile.values(path);
        if (!earlier.fingerprints.value(path).stillStarts(path)) {
            std::ranges::copy_if(runs, std::back_inserter(successors),
                                 [this](const RunInfo& run) { return m_newcomers.contains(run.id); });
        } else if (!runs.isEmpty() || !isCorrected(m_database, earlier.info.id)) {
            taken << path;
            const auto sameDate = std::ranges::find(runs, earlier.info.date, &RunInfo::date);
            heir = sameDate == runs.end() ? runs.value(0).id : sameDate->id;
        }
    }
    if (!successors.isEmpty()) {
        for (const RunInfo& successor : std::as_const(successors))
            inheritMachine(m_database, earlier.info, successor);
        markOverwritten(m_database, earlier.info);
        return false;
    }
    if (taken.isEmpty())
        return false;

    Run rest{earlier.info, readCases(m_database, earlier)};
    dropFiles(rest, taken);
    if (!rest.cases.empty() && !rest.info.sources.isEmpty()) {
        writeRun(m_database, rest, earlier.fingerprints);
        return true;
    }
    if (!heir.isEmpty())
        inheritCorrections(m_database, earlier.info.id, heir);
    deleteRun(m_database, earlier.info.id);
    return true;
}

} // namespace benchlens::store
