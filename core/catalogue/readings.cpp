#include "core/catalogue/readings.h"

#include "core/catalogue/encoding.h"
#include "core/model/content.h"
#include "core/model/files.h"

namespace benchlens::store {
namespace {

std::optional<FileRecord> findRecord(Database& database, const QString& path)
{
    Rows row = database.query(
        "SELECT stamp, companions, run_keys, is_capture, problems, skipped FROM readings WHERE path = ?",
        path);
    if (!row.next())
        return std::nullopt;
    return FileRecord{row.blob(0).toByteArray(),      decodeTexts(row.blob(1)),
                      decodeTexts(row.blob(2)),       row.integer(3) != 0,
                      decodeDiagnostics(row.blob(4)), decodeDiagnostics(row.blob(5))};
}

QString folderOf(const QString& file)
{
    return file.section('/', 0, -2);
}

class ChangeReader {
public:
    ChangeReader(Database& database, ProjectListing listed, const ReadOptions& options)
        : m_database(database), m_options(options), m_reading{std::move(listed)},
          m_stamper(m_reading.listed.listing, options)
    {
    }

    Reading read(bool explicitly, const Progress& progress)
    {
        findChanged(explicitly);
        // What a file affects shows only once it is read, so the set can grow.
        for (qsizetype done = 0; done < m_wanted.size() && !progress.cancelled();) {
            done = m_wanted.size();
            Listing some = listing();
            some.skipped.clear();
            some.files = m_wanted.values();
            std::ranges::sort(some.files, naturalLess);
            m_reading.scan = scanFiles(some, m_options, progress);
            addAffected();
        }
        record();
        return std::move(m_reading);
    }

private:
    const Listing& listing() const { return m_reading.listed.listing; }

    void findChanged(bool explicitly)
    {
        const Transaction snapshot(m_database, Transaction::Mode::Read);
        const auto isRemoved = [this](const QString& key) { return wasRemoved(m_database, key); };
        for (const QString& path : listing().files) {
            const auto last = findRecord(m_database, path);
            if (last && !last->stamp.isEmpty() && last->stamp == m_stamper.stamp(path, last->companions) &&
                !(explicitly && std::ranges::any_of(last->runKeys, isRemoved)))
                m_reading.unchanged.insert(path, *last);
            else
                want(path);
        }
        m_changed = m_wanted;
        if (m_changed.isEmpty())
            return;
        m_ignored = {listing().ignored.begin(), listing().ignored.end()};
        for (const QString& capture : textsOf(m_database.query("SELECT path FROM readings WHERE is_capture")))
            m_captures.insert(folderOf(capture), capture);
        for (const QString& path : std::as_const(m_changed))
            wantCapturesAbove(path);
    }

    void want(const QString& path)
    {
        if (m_wanted.contains(path) || m_ignored.contains(path) || !m_reading.listed.folder.holds(path) ||
            !QFileInfo(path).isFile())
            return;
        m_stamper.size(path); // Noted before the file is read, so that a change meanwhile is seen next time.
        m_wanted << path;
        wantCapturesAbove(path);
    }

    void wantCapturesAbove(const QString& path)
    {
        for (QString folder = folderOf(path); !m_captures.isEmpty() && folder.size() >= listing().root.size();
             folder = folderOf(folder)) {
            for (const QString& capture : m_captures.values(folder))
                want(capture);
        }
    }

    void wantFilesOf(const RunInfo& run)
    {
        for (const QString& path : run.sources + run.copies)
            want(path);
    }

    void addAffected()
    {
        const Transaction snapshot(m_database, Transaction::Mode::Read);
        for (const SpecCapture& capture : m_reading.scan.captures) {
            for (const QString& path :
                 m_changed.contains(capture.file) ? m_reading.unchanged.keys() : QStringList()) {
                if (isWithin(path, folderOf(capture.file)))
                    want(path);
            }
        }
        for (const Run& run : m_reading.scan.runs) {
            const QStringList ids =
                textsOf(m_database.query("SELECT id FROM runs WHERE key = ? AND NOT overwritten UNION SELECT "
                                         "run FROM files WHERE path = ? AND is_source = 2",
                                         run.info.key, run.info.sources.front()));
            for (const StoredRun& earlier : findRuns(m_database, ids))
                wantFilesOf(earlier.info);
            for (const StoredRun& other : runsOfVersion(run.info.version)) {
                if (!m_wanted.contains(other.info.sources.value(0)) && mayRepeat(run.info, other.info))
                    wantFilesOf(other.info);
            }
        }
    }

    /// Those whose files are not being read.
    const std::vector<StoredRun>& runsOfVersion(const QString& version)
    {
        const auto [known, isNew] = m_byVersion.try_emplace(version);
        if (isNew) {
            known->second = findRuns(
                m_database, textsOf(m_database.query("SELECT id FROM runs WHERE project = ? AND version = ? "
                                                     "COLLATE NOCASE AND NOT overwritten",
                                                     listing().project, version)));
            std::erase_if(known->second, [this](const StoredRun& run) {
                return m_wanted.contains(run.info.sources.value(0));
            });
        }
        return known->second;
    }

    void record()
    {
        const Scan& scan = m_reading.scan;
        QHash<QString, FileRecord>& records = m_reading.read;
        QHash<QString, QString> readerOf;
        for (const QString& path : std::as_const(m_wanted)) {
            const QStringList companions = scan.companions.value(path);
            records.insert(path, {m_stamper.stamp(path, companions), companions});
            m_reading.unchanged.remove(path);
            for (const QString& companion : companions)
                readerOf.insert(companion, path);
        }
        const auto recordOf = [&](const QString& file) -> FileRecord& {
            return records[m_wanted.contains(file) ? file : readerOf.value(file, *m_wanted.cbegin())];
        };
        for (const Diagnostic& problem : scan.problems)
            recordOf(problem.file).problems.push_back(problem);
        for (const Diagnostic& skipped : scan.skipped)
            recordOf(skipped.file).skipped.push_back(skipped);
        for (const SpecCapture& capture : scan.captures)
            recordOf(capture.file).isCapture = true;
        for (const Run& run : scan.runs) {
            for (const QString& path : run.info.sources + run.info.copies) {
                recordOf(path).runKeys << run.info.key;
                if (!m_reading.fingerprints.contains(path))
                    m_reading.fingerprints.insert(path, Fingerprint::of(path, m_stamper.size(path)));
            }
        }
    }

    Database& m_database;
    const ReadOptions& m_options;
    Reading m_reading;
    Stamper m_stamper;
    QSet<QString> m_changed;
    QSet<QString> m_wanted;
    QSet<QString> m_ignored;
    QMultiHash<QString, QString> m_captures; ///< By folder.
    std::map<QString, std::vector<StoredRun>> m_byVersion;
};

} // namespace

Reading readChanges(Database& database, ProjectListing listed, const ReadOptions& options, bool explicitly,
                    const Progress& progress)
{
    return ChangeReader(database, std::move(listed), options).read(explicitly, progress);
}

void saveRecords(Database& database, const Reading& reading)
{
    for (const auto [path, record] : reading.read.asKeyValueRange()) {
        database.run("REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?, ?)", path, record.stamp,
                     encode(record.companions), encode(record.runKeys), record.isCapture,
                     encode(record.problems), encode(record.skipped));
    }
    for (const QString& path : reading.listed.listing.ignored)
        database.run("DELETE FROM readings WHERE path = ?", path);
}

bool wasRemoved(Database& database, const QString& runKey)
{
    return database.integer("SELECT 1 FROM removals WHERE run = ?", runIdForKey(runKey)).has_value();
}

} // namespace benchlens::store
