#include "core/catalogue/importer.h"

#include "core/catalogue/encoding.h"
#include "core/catalogue/reconcile.h"
#include "core/catalogue/schema.h"

#include <QDir>
#include <QSet>

#include <algorithm>

namespace benchlens::store {

namespace {

/// The paths that share a root. They are read together, since the files of one run are often named one by
/// one.
struct Batch {
    QStringList paths;
    Listing listing;
};

/// A batch that had to be read.
struct Reading {
    QString paths;
    QByteArray stamp; ///< Empty when it cannot be relied on.
    Scan scan;
    Fingerprints fingerprints;
};

/// A scan must not open the catalogue: closing any descriptor of a file drops the process's POSIX locks on
/// it.
void leaveOutCatalogue(QStringList& files, const QString& cataloguePath)
{
    const QString real = QFileInfo(cataloguePath).canonicalFilePath();
    const QString name = QFileInfo(real).fileName();
    const QStringList own = {real, real + "-wal", real + "-shm"};
    files.removeIf([&](const QString& path) {
        return path.contains(name) && own.contains(QFileInfo(path).canonicalFilePath());
    });
}

Result<std::vector<Batch>> listBatches(const ImportRequest& request)
{
    std::vector<Batch> batches;
    QHash<QString, std::size_t> batchOfRoot;
    for (const QString& path : request.paths) {
        auto listing = listFiles(path, request.progress);
        if (!listing)
            return Failure(listing.error());
        if (!batchOfRoot.contains(listing->root)) {
            batchOfRoot.insert(listing->root, batches.size());
            batches.push_back({.listing = {.root = listing->root}});
        }
        Batch& batch = batches[batchOfRoot.value(listing->root)];
        batch.paths << QDir::cleanPath(QFileInfo(path).absoluteFilePath());
        batch.listing.files << listing->files;
        if (batch.listing.skipped.empty())
            batch.listing.skipped = std::move(listing->skipped);
    }
    for (Batch& batch : batches) {
        batch.listing.files.removeDuplicates();
        std::ranges::sort(batch.listing.files, naturalLess);
        leaveOutCatalogue(batch.listing.files, request.cataloguePath);
    }
    return batches;
}

/// Reports the work as the part of `whole` from `start` to `start + share`.
Progress partOf(const Progress& whole, double start, double share)
{
    return {whole.stop, [&whole, start, share](double fraction, const QString& stage) {
                whole.report(start + fraction * share, stage);
            }};
}

class Importer {
public:
    Importer(Database& database, const ImportRequest& request) : m_database(database), m_request(request) {}

    Result<ImportReport> run(const std::vector<Batch>& batches)
    {
        constexpr double readingShare = 0.5;
        const Progress& progress = m_request.progress;
        const double share = readingShare / static_cast<double>(std::max<std::size_t>(batches.size(), 1));
        std::vector<Reading> readings;
        double start = 0;
        for (const Batch& batch : batches) {
            const Stamp stamp(batch.listing, m_request.options);
            if (!recall(encode(batch.paths), stamp))
                readings.push_back(read(batch, stamp, partOf(progress, start, share)));
            start += share;
        }
        if (progress.cancelled() || !saveAll(readings, partOf(progress, readingShare, 1 - readingShare)))
            return failure("the import was cancelled");

        const auto count = [&](Change change) {
            return static_cast<int>(std::ranges::count(m_changes, change));
        };
        m_report.added = count(Change::Added);
        m_report.updated = count(Change::Updated);
        m_report.unchanged = count(Change::None);
        return m_report;
    }

private:
    /// Repeats the last report on these paths if none of their files has changed since.
    bool recall(const QString& paths, const Stamp& stamp)
    {
        const Transaction snapshot(m_database, Transaction::Mode::Read);
        Rows last = m_database.query(
            "SELECT id, companions, stamp, problems, skipped FROM imports WHERE paths = ?", paths);
        if (!last.next() || last.blob(2) != stamp.with(decodeTexts(last.blob(1))))
            return false;
        QStringList runIds;
        Rows run = m_database.query("SELECT run FROM imported_runs WHERE import = ? ORDER BY rowid",
                                    last.integer(0));
        while (run.next())
            runIds << run.text(0);
        if (m_request.explicitly &&
            std::ranges::any_of(runIds, [&](const QString& id) { return wasRemoved(id); }))
            return false;
        for (const QString& id : std::as_const(runIds))
            noteUnchanged(id);
        noteFindings(decodeDiagnostics(last.blob(3)), decodeDiagnostics(last.blob(4)));
        return true;
    }

    Reading read(const Batch& batch, const Stamp& stamp, const Progress& progress) const
    {
        Reading reading{.paths = encode(batch.paths),
                        .scan = scanFiles(batch.listing, m_request.options, progress)};
        if (stamp.isSettled(reading.scan.companions))
            reading.stamp = stamp.with(reading.scan.companions);
        for (const Run& run : reading.scan.runs) {
            for (const QString& path : run.info.sources) {
                if (!reading.fingerprints.contains(path))
                    reading.fingerprints.insert(path, Fingerprint::of(path, stamp.size(path)));
            }
        }
        return reading;
    }

    /// False when cancelled.
    bool saveAll(std::vector<Reading>& readings, const Progress& progress)
    {
        if (readings.empty())
            return true;
        if (m_request.explicitly)
            checkIntegrity(m_database);
        for (const Reading& reading : readings) {
            for (const Run& run : reading.scan.runs)
                m_caseCount += static_cast<double>(run.cases.size());
        }
        Transaction transaction(m_database, Transaction::Mode::Write);
        for (Reading& reading : readings)
            save(reading, progress);
        if (progress.cancelled())
            return false;
        transaction.commit();
        return true;
    }

    void save(Reading& reading, const Progress& progress)
    {
        QStringList runIds;
        std::vector<RunInfo> stored;
        QSet<QString> leftAlone;
        for (Run& run : reading.scan.runs) {
            if (progress.cancelled())
                return;
            const QString id = run.info.id;
            runIds << id;
            if (!m_request.explicitly && wasRemoved(id)) {
                noteUnchanged(id);
                leftAlone << id;
                continue;
            }
            m_database.run("DELETE FROM removals WHERE run = ?", id);
            stored.push_back(run.info);
            const double share = static_cast<double>(run.cases.size()) / m_caseCount;
            note(id, storeRun(m_database, std::move(run), reading.fingerprints,
                              partOf(progress, m_saved, share)));
            m_saved += share;
        }
        for (const QString& id : retireEarlierReadings(m_database, stored, leftAlone)) {
            forgetImportsOf(id);
            m_changes[id] = std::max(m_changes.value(id), Change::Updated);
        }
        for (const ModelFile& model : reading.scan.models)
            m_database.run("INSERT OR IGNORE INTO models VALUES (?, ?, FALSE)", model.network, model.path);
        noteFindings(reading.scan.problems, reading.scan.skipped);
        remember(reading, runIds);
    }

    void remember(const Reading& reading, const QStringList& runIds)
    {
        m_database.run("DELETE FROM imports WHERE paths = ?", reading.paths);
        const qint64 import = m_database.insert("INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?)",
                                                reading.paths, encode(reading.scan.companions), reading.stamp,
                                                encode(reading.scan.problems), encode(reading.scan.skipped));
        for (const QString& id : runIds)
            m_database.run("INSERT INTO imported_runs VALUES (?, ?)", import, id);
    }

    /// Once a run has changed, what other paths last gave for it no longer describes the catalogue.
    void forgetImportsOf(const QString& id)
    {
        m_database.run("DELETE FROM imports WHERE id IN (SELECT import FROM imported_runs WHERE run = ?)",
                       id);
    }

    bool wasRemoved(const QString& id)
    {
        return m_database.integer("SELECT 1 FROM removals WHERE run = ?", id).has_value();
    }

    void noteUnchanged(const QString& id)
    {
        if (m_database.integer("SELECT 1 FROM runs WHERE id = ?", id))
            note(id, Change::None);
    }

    void note(const QString& id, Change change)
    {
        if (change != Change::None)
            forgetImportsOf(id);
        if (!m_changes.contains(id))
            m_report.runIds << id;
        m_changes[id] = std::max(m_changes.value(id), change);
    }

    void noteFindings(const std::vector<Diagnostic>& problems, const std::vector<Diagnostic>& skipped)
    {
        std::ranges::copy(problems, std::back_inserter(m_report.problems));
        std::ranges::copy(skipped, std::back_inserter(m_report.skipped));
    }

    Database& m_database;
    const ImportRequest& m_request;
    ImportReport m_report;
    QHash<QString, Change> m_changes;
    double m_caseCount = 0;
    double m_saved = 0; ///< The share of those cases that is saved.
};

} // namespace

Result<ImportReport> importPaths(Database& database, const ImportRequest& request)
{
    return listBatches(request).and_then(
        [&](const std::vector<Batch>& batches) { return Importer(database, request).run(batches); });
}

} // namespace benchlens::store
