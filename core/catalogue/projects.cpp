#include "core/catalogue/projects.h"

#include "core/catalogue/encoding.h"
#include "core/catalogue/runtables.h"
#include "core/model/files.h"

namespace benchlens::store {
namespace {

std::optional<QString> spellingOf(Database& database, const QString& name)
{
    Rows row = database.query("SELECT project FROM folders WHERE project = ?1 UNION ALL SELECT project FROM "
                              "runs WHERE project = ?1 "
                              "UNION ALL SELECT project FROM former_names WHERE name = ?1",
                              name);
    return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

struct PlacedRun {
    QString id;
    QString project;
    QString file;
};

std::vector<PlacedRun> runsWithFirstFile(Database& database)
{
    std::vector<PlacedRun> runs;
    for (Rows row = database.query("SELECT runs.id, project, path, min(files.id) FROM runs JOIN files ON run "
                                   "= runs.id WHERE is_source = 1 GROUP BY runs.id ORDER BY path");
         row.next();)
        runs.push_back({row.text(0), row.text(1), row.text(2)});
    return runs;
}

ProjectFolder outermostImport(Database& database, const PlacedRun& run)
{
    ProjectFolder folder{.path = QFileInfo(run.file).path(), .recursive = false};
    for (Rows row = database.query(
             "SELECT paths FROM imports JOIN imported_runs ON import = id WHERE run = ?", run.id);
         row.next();) {
        for (const QString& path : decodeTexts(row.blob(0))) {
            if (isWithin(folder.path, path))
                folder = {.path = path};
        }
    }
    return folder;
}

} // namespace

std::vector<ProjectFolder> readFolders(Database& database)
{
    std::vector<ProjectFolder> folders;
    for (Rows row =
             database.query("SELECT path, project, layout, recursive, synthetic FROM folders ORDER BY path");
         row.next();)
        folders.push_back({row.text(0), row.text(1), row.text(2), row.integer(3) != 0, row.integer(4) != 0});
    return folders;
}

void saveFolder(Database& database, const ProjectFolder& folder)
{
    database.run("REPLACE INTO folders VALUES (?, ?, ?, ?, ?)", folder.path, folder.project, folder.layout,
                 folder.recursive, folder.synthetic);
}

QMap<QString, QString> readFormerNames(Database& database)
{
    QMap<QString, QString> names;
    for (Rows row = database.query("SELECT name, project FROM former_names"); row.next();)
        names.insert(row.text(0), row.text(1));
    return names;
}

QString currentName(Database& database, const QString& name)
{
    return spellingOf(database, name).value_or(name);
}

QString newProjectName(Database& database, const QString& folder)
{
    QString name = projectNameFor(folder);
    for (int levels = 2; spellingOf(database, name); ++levels)
        name = levels <= folder.count('/') ? folder.section('/', -levels)
                                           : QString("%1 (%2)").arg(projectNameFor(folder)).arg(levels);
    return name;
}

void renameProject(Database& database, const QString& from, const QString& to)
{
    database.run("DELETE FROM former_names WHERE name = ?", to);
    const bool respells = from.compare(to, Qt::CaseInsensitive) == 0;
    const QString name = respells ? to : currentName(database, to);
    database.run("UPDATE runs SET project = ?, revision = random() WHERE project = ?", name, from);
    database.run("UPDATE folders SET project = ? WHERE project = ?", name, from);
    database.run("UPDATE former_names SET project = ? WHERE project = ?", name, from);
    if (!respells)
        database.run("REPLACE INTO former_names VALUES (?, ?)", from, name);
}

void claimRuns(Database& database, const ProjectFolder& folder)
{
    saveFolder(database, folder);
    const std::vector<ProjectFolder> folders = readFolders(database);
    QSet<QString> left;
    for (const PlacedRun& run : runsWithFirstFile(database)) {
        if (const ProjectFolder* home = homeOf(run.file, folders);
            home && *home == folder && run.project != folder.project) {
            database.run("UPDATE runs SET project = ?, revision = random() WHERE id = ?", folder.project,
                         run.id);
            left << run.project;
        }
    }
    for (const QString& project : std::as_const(left)) {
        if (!database.integer("SELECT 1 FROM runs WHERE project = ?", project))
            renameProject(database, project, folder.project);
    }
}

void followFolders(Database& database, const std::vector<ProjectFolder>& earlier)
{
    const std::vector<ProjectFolder> folders = readFolders(database);
    for (const PlacedRun& run : folders == earlier ? std::vector<PlacedRun>() : runsWithFirstFile(database)) {
        const ProjectFolder* was = homeOf(run.file, earlier);
        const ProjectFolder* now = homeOf(run.file, folders);
        if (was && now && was->project == run.project && now->project != run.project)
            database.run("UPDATE runs SET project = ?, revision = random() WHERE id = ?", now->project,
                         run.id);
    }
}

void forgetEmptyProjects(Database& database)
{
    // A folder's layout can give its runs to other projects.
    database.run(
        "DELETE FROM folders WHERE project NOT IN (SELECT project FROM runs) AND NOT EXISTS "
        "(SELECT 1 FROM runs WHERE laid_out AND key > folders.path || '/' AND key < folders.path || '0')");
    database.run("DELETE FROM former_names WHERE project NOT IN (SELECT project FROM runs)");
}

void deriveProjectsFromImports(Database& database)
{
    const std::vector<PlacedRun> runs = runsWithFirstFile(database);
    std::vector<ProjectFolder> imported;
    std::ranges::transform(runs, std::back_inserter(imported),
                           [&](const PlacedRun& run) { return outermostImport(database, run); });
    std::ranges::stable_sort(imported, {}, [](const ProjectFolder& folder) {
        return std::pair(!folder.recursive, folder.path.size());
    });

    std::vector<ProjectFolder> folders;
    for (ProjectFolder& folder : imported) {
        if (homeOf(folder.path + "/file", folders))
            continue;
        folder.synthetic = folder.path.endsWith("/benchlens-examples");
        folder.project = folder.synthetic ? "Synthetic examples" : newProjectName(database, folder.path);
        saveFolder(database, folder);
        folders.push_back(folder);
    }
    for (const PlacedRun& run : runs) {
        const QStringList files =
            textsOf(database.query("SELECT path FROM files WHERE run = ? AND is_source", run.id));
        if (const ProjectFolder* home = homeOf(run.file, folders))
            database.run("UPDATE runs SET project = ?, folder = ? WHERE id = ?", home->project,
                         Listing{home->path}.folderOf(files), run.id);
    }
}

} // namespace benchlens::store
