#include "core/catalogue/importer.h"

#include "core/catalogue/projects.h"
#include "core/catalogue/reconcile.h"
#include "core/catalogue/schema.h"
#include "core/model/files.h"

namespace benchlens::store {
namespace {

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

/// A folder that is given a name of its own leaves the project around it.
std::vector<ProjectFolder> withOpenedFolders(std::vector<ProjectFolder> folders, const QStringList& paths)
{
    for (const QString& path : paths) {
        if (const QString folder = absolutePath(path);
            QFileInfo(path).isDir() && std::ranges::count(folders, folder, &ProjectFolder::path) == 0)
            folders.push_back({.path = folder});
    }
    return folders;
}

/// One for each project folder, since the files of one run are often named one by one.
Result<std::vector<ProjectListing>> listAll(const ImportRequest& request, std::vector<ProjectFolder> folders)
{
    if (!request.project.isEmpty())
        folders = withOpenedFolders(folders, request.paths);
    QStringList paths = request.paths;
    std::ranges::transform(paths, paths.begin(), [](const QString& path) {
        return QFileInfo::exists(path) ? absolutePath(path) : path;
    });
    std::ranges::stable_sort(
        paths, {}, [](const QString& path) { return std::pair(!QFileInfo(path).isDir(), path.count('/')); });

    std::vector<ProjectListing> all;
    QHash<QString, std::size_t> places;
    for (const QString& path : std::as_const(paths)) {
        auto parts = listProjects(path, request.options, folders, request.progress);
        if (!parts)
            return Failure(parts.error());
        for (ProjectListing& part : *parts) {
            if (const auto place = places.constFind(part.folder.path); place != places.cend()) {
                all[*place].listing.files << part.listing.files;
                continue;
            }
            places.insert(part.folder.path, all.size());
            std::erase_if(folders,
                          [&](const ProjectFolder& known) { return known.path == part.folder.path; });
            folders.push_back(part.folder);
            all.push_back(std::move(part));
        }
    }
    for (ProjectListing& part : all) {
        part.listing.files.removeDuplicates();
        std::ranges::sort(part.listing.files, naturalLess);
        leaveOutCatalogue(part.listing.files, request.cataloguePath);
    }
    return all;
}

/// Reports the work as the part of `whole` from `start` to `start + share`.
Progress partOf(const Progress& whole, double start, double share)
{
    return {whole.stop, [&whole, start, share](double fraction, const QString& stage) {
                whole.report(start + fraction * share, stage);
            }};
}

/// A layout that no result fits is a mistake, which must not cost the runs that were read without it.
bool fitsNothing(const Reading& reading)
{
    return reading.scan.runs.empty() && !reading.scan.unfit.isEmpty() &&
           std::ranges::all_of(reading.unchanged,
                               [](const FileRecord& record) { return record.runKeys.isEmpty(); });
}

class Importer {
public:
    Importer(Database& database, const ImportRequest& request)
        : m_database(database), m_request(request), m_known(readFolders(database))
    {
    }

    Result<ImportReport> run()
    {
        constexpr double readingShare = 0.5;
        const Progress& progress = m_request.progress;
        auto listings = listAll(m_request, m_known);
        if (!listings)
            return Failure(listings.error());
        const double share = readingShare / static_cast<double>(std::max<std::size_t>(listings->size(), 1));
        std::vector<Reading> readings;
        for (ProjectListing& listed : *listings) {
            if (listed.isNamed)
                listed.listing.project = listed.folder.project =
                    currentName(m_database, listed.folder.project);
            readings.push_back(read(std::move(listed),
                                    partOf(progress, share * static_cast<double>(readings.size()), share)));
        }
        if (progress.cancelled() || !saveAll(readings, partOf(progress, readingShare, 1 - readingShare)))
            return failure("the import was cancelled");

        const Transaction snapshot(m_database, Transaction::Mode::Read);
        for (const Reading& reading : readings)
            report(reading);
        const auto count = [&](Change change) {
            return static_cast<int>(std::ranges::count(m_changes, change));
        };
        m_report.added = count(Change::Added);
        m_report.updated = count(Change::Updated);
        m_report.unchanged = count(Change::None);
        return m_report;
    }

private:
    const ProjectFolder* knownAs(const ProjectFolder& folder) const
    {
        const auto found = std::ranges::find(m_known, folder.path, &ProjectFolder::path);
        return found == m_known.end() ? nullptr : &*found;
    }

    /// A folder shows only once it is read that it has moved here. Then it is read again, by its layout.
    Reading read(ProjectListing listed, const Progress& progress)
    {
        Reading reading =
            readChanges(m_database, std::move(listed), m_request.options, m_request.explicitly, progress);
        if (m_request.options.layout || !reading.listed.listing.layout.isEmpty() ||
            knownAs(reading.listed.folder))
            return reading;
        std::optional<QString> project;
        for (const ProjectFolder& old : m_known) {
            const auto layout = PathLayout::parse(old.layout);
            if (old.layout.isEmpty() || !layout || QFileInfo::exists(old.path))
                continue;
            project = project ? project : Reconciler(m_database, reading).projectOfTwins();
            if (old.project == *project) {
                reading.listed.folder.layout = old.layout;
                reading.listed.listing.layout = *layout;
                return readChanges(m_database, reading.listed, m_request.options, m_request.explicitly,
                                   progress);
            }
        }
        return reading;
    }

    bool changesAnything(const Reading& reading) const
    {
        const ProjectFolder* known = knownAs(reading.listed.folder);
        const auto isStored = [this](const QString& path) {
            return m_database.integer("SELECT 1 FROM readings WHERE path = ?", path).has_value();
        };
        return !reading.read.isEmpty() || !m_request.project.isEmpty() ||
               (known && *known != reading.listed.folder) ||
               std::ranges::any_of(reading.listed.listing.ignored, isStored);
    }

    /// False when cancelled.
    bool saveAll(std::vector<Reading>& readings, const Progress& progress)
    {
        if (std::ranges::none_of(readings,
                                 [this](const Reading& reading) { return changesAnything(reading); }))
            return true;
        if (m_request.explicitly)
            checkIntegrity(m_database);
        for (const Reading& reading : readings) {
            for (const Run& run : reading.scan.runs)
                m_caseCount += static_cast<double>(run.cases.size());
        }
        Transaction transaction(m_database, Transaction::Mode::Write);
        m_known = readFolders(m_database);
        for (Reading& reading : readings)
            save(reading, progress);
        if (progress.cancelled())
            return false;
        forgetEmptyProjects(m_database);
        markChanged(m_database);
        transaction.commit();
        return true;
    }

    /// A project whose folder has moved takes the new folder's name, unless the user has named it.
    QString followMove(const QString& project, const ProjectFolder& folder)
    {
        bool isNamedAfterOld = false;
        for (const ProjectFolder& old : m_known) {
            if (old.project == project && !QFileInfo::exists(old.path)) {
                isNamedAfterOld =
                    isNamedAfterOld || (old.path.endsWith('/' + project) &&
                                        projectNameFor(old.path) != projectNameFor(folder.path));
                m_database.run("DELETE FROM folders WHERE path = ?", old.path);
            }
        }
        if (!isNamedAfterOld)
            return project;
        m_database.run("DELETE FROM former_names WHERE name = ? AND project = ?", projectNameFor(folder.path),
                       project);
        QString name = newProjectName(m_database, folder.path);
        renameProject(m_database, project, name);
        return name;
    }

    QString projectOf(const ProjectListing& listed, const Reconciler& reconciler)
    {
        if (!m_request.project.isEmpty()) {
            m_database.run("DELETE FROM former_names WHERE name = ?", m_request.project);
            return currentName(m_database, m_request.project);
        }
        if (listed.isNamed)
            return listed.folder.project;
        if (const ProjectFolder* home = homeOf(listed.folder.path + "/file", m_known);
            home && (home->path == listed.folder.path || m_request.options.layout))
            return home->project;
        const QString ofTwins = reconciler.projectOfTwins();
        return ofTwins.isEmpty() ? newProjectName(m_database, listed.folder.path)
                                 : followMove(ofTwins, listed.folder);
    }

    void saveProjectFolder(ProjectFolder& folder)
    {
        const ProjectFolder* known = knownAs(folder);
        // A layout holds for all below the folder, so the folders in it are no longer read by themselves.
        if (m_request.options.layout && folder.recursive)
            m_database.run("DELETE FROM folders WHERE path > ?1 || '/' AND path < ?1 || '0'", folder.path);
        if ((known ? known->project != folder.project : !m_request.project.isEmpty()) ||
            m_request.options.layout)
            claimRuns(m_database, folder);
        else
            saveFolder(m_database, folder);
    }

    void save(Reading& reading, const Progress& progress)
    {
        if (fitsNothing(reading))
            return;
        Reconciler reconciler(m_database, reading);
        ProjectFolder& folder = reading.listed.folder;
        folder.project = projectOf(reading.listed, reconciler);
        saveProjectFolder(folder);

        for (Run& run : reading.scan.runs) {
            if (progress.cancelled())
                return;
            if (!m_request.explicitly && wasRemoved(m_database, run.info.key)) {
                reconciler.leaveAlone(run.info);
                continue;
            }
            m_database.run("DELETE FROM removals WHERE run = ?", runIdForKey(run.info.key));
            run.info.project = run.info.project == reading.listed.listing.project
                                   ? folder.project
                                   : currentName(m_database, run.info.project);
            const double share = static_cast<double>(run.cases.size()) / m_caseCount;
            const Reconciler::Stored stored =
                reconciler.store(std::move(run), partOf(progress, m_saved, share));
            note(stored.id, stored.change);
            m_saved += share;
            for (const QString& path : stored.cutOffFiles)
                reading.read[path].problems.push_back(
                    {path, 0,
                     "holds less than when it was imported. The catalogue keeps the complete run " +
                         stored.id + "; remove that to take the file as it is"});
        }
        for (const QString& id : reconciler.retireEarlierReadings())
            m_changes[id] = std::max(m_changes.value(id), Change::Updated);
        saveModels(reading.scan.models);
        saveRecords(m_database, reading);
    }

    void saveModels(const std::vector<ModelFile>& models)
    {
        for (const ModelFile& model : models) {
            for (const QString& path : textsOf(m_database.query(
                     "SELECT path FROM models WHERE network = ? AND NOT attached", model.network))) {
                if (!QFileInfo::exists(path))
                    m_database.run("DELETE FROM models WHERE path = ? AND NOT attached", path);
            }
            m_database.run("INSERT OR IGNORE INTO models VALUES (?, ?, FALSE)", model.network, model.path);
        }
    }

    void note(const QString& id, Change change)
    {
        if (!m_changes.contains(id))
            m_report.runIds << id;
        m_changes[id] = std::max(m_changes.value(id), change);
    }

    /// Files that were not read again are reported as they were last time.
    void report(const Reading& reading)
    {
        QHash<QString, FileRecord> records = reading.unchanged;
        records.insert(reading.read);
        QSet<QString> companions;
        for (const FileRecord& record : std::as_const(records))
            companions.unite({record.companions.begin(), record.companions.end()});

        std::ranges::copy(reading.listed.listing.skipped, std::back_inserter(m_report.skipped));
        for (const QString& path : reading.listed.listing.files) {
            const FileRecord record = records.value(path);
            std::ranges::copy(record.problems, std::back_inserter(m_report.problems));
            if (!companions.contains(path))
                std::ranges::copy(record.skipped, std::back_inserter(m_report.skipped));
            if (record.runKeys.isEmpty())
                continue;
            for (const QString& id :
                 textsOf(m_database.query("SELECT run FROM files JOIN runs ON run = runs.id WHERE path = ? "
                                          "AND is_source AND NOT overwritten ORDER BY files.id",
                                          path)))
                note(id, Change::None);
        }
    }

    Database& m_database;
    const ImportRequest& m_request;
    std::vector<ProjectFolder> m_known;
    ImportReport m_report;
    QHash<QString, Change> m_changes;
    double m_caseCount = 0;
    double m_saved = 0; ///< The share of those cases that is saved.
};

} // namespace

Result<ImportReport> importPaths(Database& database, const ImportRequest& request)
{
    return Importer(database, request).run();
}

} // namespace benchlens::store
