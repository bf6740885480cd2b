#include "core/catalogue/catalogue.h"

#include "core/catalogue/bundle.h"
#include "core/catalogue/corrections.h"
#include "core/catalogue/encoding.h"
#include "core/catalogue/importer.h"
#include "core/catalogue/projects.h"
#include "core/catalogue/runtables.h"
#include "core/catalogue/schema.h"
#include "core/model/field.h"
#include "core/model/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QSet>
#include <QStandardPaths>

namespace benchlens {

using store::Aliases;
using store::Database;
using store::Rows;
using store::Transaction;

struct Catalogue::Connection {
    QString path;
    std::unique_ptr<Database> database;
    std::stop_token stop;
    bool isBundle = false;

    /// The one place where the store's exceptions become failures.
    template <typename T, typename Work>
    Result<T> attempt(Work work) const
    {
        try {
            if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
                work();
                return {};
            } else {
                return work();
            }
        } catch (const store::DatabaseError& error) {
            return failure(path, 0, isBundle ? store::reasonForBundle(error) : error.message);
        }
    }

    template <typename T, typename Work>
    Result<T> read(Work work) const
    {
        return attempt<T>([&] {
            const Transaction snapshot(*database, Transaction::Mode::Read);
            return work(*database);
        });
    }

    template <typename Work>
    Result<void> write(Work work) const
    {
        return attempt<void>([&] {
            Transaction transaction(*database, Transaction::Mode::Write);
            work(*database);
            store::markChanged(*database);
            transaction.commit();
        });
    }
};

namespace {

qint64 readRevision(Database& database)
{
    return database.integer("SELECT revision FROM state").value_or(0);
}

store::StoredRun requireRun(Database& database, const QString& id)
{
    auto run = store::findRun(database, id);
    if (!run)
        throw store::DatabaseError{"it holds no run " + id + "; it may have been removed"};
    return std::move(*run);
}

std::vector<SuiteEntry> suiteEntries(const store::StoredRun& run, const Aliases& aliases)
{
    std::vector<SuiteEntry> entries;
    QHash<QString, std::size_t> places;
    for (const store::StoredSuite& suite : run.suites) {
        const QString name = store::resolved(suite.name, aliases);
        const std::size_t place = places.value(name, entries.size());
        if (place == entries.size()) {
            places.insert(name, place);
            entries.push_back({name, 0});
        }
        entries[place].caseCount += suite.caseCount;
    }
    return entries;
}

qint64 removeCases(Database& database, const store::StoredRun& stored,
                   const std::function<bool(const Case&)>& which)
{
    qint64 removed = 0;
    Run rest{stored.info, {}};
    if (which) {
        const Aliases aliases = store::readAliases(database);
        rest.cases = store::readCases(database, stored);
        removed = static_cast<qint64>(std::erase_if(
            rest.cases, [&](const Case& item) { return which(store::aliased(item, aliases)); }));
    } else {
        for (const store::StoredSuite& suite : stored.suites)
            removed += suite.caseCount;
    }
    if (removed == 0)
        return 0;
    if (rest.cases.empty())
        store::deleteRun(database, stored.info.id);
    else
        store::writeRun(database, rest, stored.fingerprints);
    if (stored.info.overwritten == 0)
        database.run("INSERT OR IGNORE INTO removals VALUES (?)", runIdForKey(stored.info.key));
    return removed;
}

} // namespace

bool Snapshot::isSynthetic(const QString& project) const
{
    return std::ranges::any_of(
        folders, [&](const ProjectFolder& folder) { return folder.synthetic && folder.project == project; });
}

Catalogue::Catalogue(std::shared_ptr<Connection> connection) : m_connection(std::move(connection)) {}

QString Catalogue::defaultPath()
{
    QString chosen = qEnvironmentVariable("BENCHLENS_CATALOGUE");
    if (!chosen.isEmpty())
        return chosen;
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           "/benchlens/catalogue.sqlite";
}

Result<Catalogue> Catalogue::open(const QString& path, Access access, const std::stop_token& stop)
{
    auto connection = std::make_shared<Connection>(Connection{path, nullptr, stop});
    return connection->attempt<Catalogue>([&] {
        connection->database =
            access == Access::Write ? store::openForWriting(path) : store::openForReading(path);
        if (access == Access::Scratch)
            connection->database = store::openScratch(connection->database.get());
        connection->database->setStopToken(stop);
        return Catalogue(connection);
    });
}

bool Catalogue::isBundle(const QString& path)
{
    return store::isBundle(path);
}

Result<Catalogue> Catalogue::openBundle(const QString& path)
{
    auto connection = std::make_shared<Connection>(Connection{path, nullptr, {}, true});
    return connection->attempt<Catalogue>([&] {
        connection->database = store::openBundle(path);
        return Catalogue(connection);
    });
}

Result<QByteArray> Catalogue::bundle(const QStringList& runIds, const QByteArray& tabs,
                                     const Progress& progress) const
{
    return m_connection->read<QByteArray>(
        [&](Database& database) { return store::packBundle(database, runIds, tabs, progress); });
}

Result<void> Catalogue::join(const QString& path, const QString& project, ImportReport& report,
                             const Progress& progress)
{
    const auto parcel = openBundle(path).and_then([&](const Catalogue& bundle) {
        return bundle.m_connection->read<store::Parcel>(
            [&](Database& database) { return store::unpack(database, absolutePath(path)); });
    });
    if (!parcel)
        return Failure(parcel.error());
    return m_connection->write(
        [&](Database& database) { store::join(database, *parcel, project, report, progress); });
}

Result<QByteArray> Catalogue::record(const std::function<Result<void>(Catalogue&)>& work)
{
    Result<void> done;
    const auto changes = m_connection->attempt<QByteArray>(
        [&] { return m_connection->database->record([&] { done = work(*this); }); });
    return done ? changes : Failure(done.error());
}

Result<void> Catalogue::replay(const QByteArray& changes, bool backwards)
{
    // The changes hold what the foreign keys did too.
    const auto set = [this](const char* pragma) {
        return m_connection->attempt<void>([&] { m_connection->database->runScript(pragma); });
    };
    const auto done = set("PRAGMA foreign_keys = OFF").and_then([&] {
        return m_connection->write([&](Database& database) {
            const std::vector<ProjectFolder> earlier = store::readFolders(database);
            if (!database.replay(changes, backwards))
                throw store::DatabaseError{
                    "that cannot be done any longer, since its runs were imported again or removed"};
            store::followFolders(database, earlier);
        });
    });
    const auto reset = set("PRAGMA foreign_keys = ON");
    return done ? reset : done;
}

Result<ImportReport> Catalogue::import(const QStringList& paths, const ReadOptions& options,
                                       const Progress& progress, const QString& project)
{
    return import({paths, options, progress, m_connection->path, project.trimmed(), true});
}

Result<ImportReport> Catalogue::refresh(const QStringList& paths, const ReadOptions& options,
                                        const Progress& progress)
{
    return import({paths, options, progress, m_connection->path, {}, false});
}

Result<ImportReport> Catalogue::import(const store::ImportRequest& request)
{
    const auto remembered = readOptions();
    if (!remembered)
        return Failure(remembered.error());
    store::ImportRequest whole = request;
    whole.options = request.options.over(*remembered);
    whole.paths.removeIf(isBundle);

    Database& database = *m_connection->database;
    database.setStopToken(request.progress.stop);
    auto report = m_connection->attempt<ImportReport>([&] { return store::importPaths(database, whole); });
    database.setStopToken(m_connection->stop);
    for (const QString& path : request.paths) {
        if (!report || !request.explicitly || whole.paths.contains(path))
            continue;
        if (const auto joined = join(path, request.project, *report, request.progress); !joined)
            return Failure(joined.error());
    }
    return report;
}

Result<qint64> Catalogue::revision() const
{
    return m_connection->read<qint64>(readRevision);
}

Result<Snapshot> Catalogue::snapshot(const Snapshot& earlier) const
{
    QHash<QString, const RunEntry*> known;
    for (const RunEntry& entry : earlier.runs)
        known.insert(entry.info.id, &entry);
    return m_connection->read<Snapshot>([&](Database& database) {
        const Aliases aliases = store::readAliases(database);
        Snapshot snapshot{
            readRevision(database), {}, store::readFolders(database), store::readFormerNames(database)};
        for (Rows row = database.query("SELECT id, revision FROM runs"); row.next();) {
            if (const RunEntry* entry = known.value(row.text(0));
                entry && entry->revision == row.integer(1)) {
                snapshot.runs.push_back(*entry);
                continue;
            }
            const store::StoredRun run = requireRun(database, row.text(0));
            snapshot.runs.push_back(
                {store::corrected(database, run.info), suiteEntries(run, aliases), run.revision});
        }
        std::ranges::stable_sort(snapshot.runs, naturalLess,
                                 [](const RunEntry& entry) { return QStringView(entry.info.key); });
        return snapshot;
    });
}

Result<bool> Catalogue::hasParameter(const QString& key) const
{
    // Some readers already store such a name with the prefix that Field gives it.
    return m_connection->read<bool>([&](Database& database) {
        return database
            .integer("SELECT 1 FROM cases WHERE instr(lower(char(30) || parameters), char(30) || lower(?1) "
                     "|| char(31)) OR instr(parameters, ?2 || char(31))",
                     key, Field::parameter(key).name())
            .has_value();
    });
}

Result<Run> Catalogue::load(const QString& runId, const QStringList& suites, const Progress& progress) const
{
    return m_connection->read<Run>([&](Database& database) {
        const Aliases aliases = store::readAliases(database);
        const QSet<QString> wanted(suites.begin(), suites.end());
        store::StoredRun stored = requireRun(database, runId);
        std::erase_if(stored.suites, [&](const store::StoredSuite& suite) {
            return !wanted.isEmpty() && !wanted.contains(store::resolved(suite.name, aliases));
        });
        Run run{store::corrected(database, stored.info), store::readCases(database, stored, progress)};
        if (!aliases.isEmpty()) {
            for (Case& item : run.cases)
                item = store::aliased(std::move(item), aliases);
        }
        return run;
    });
}

Result<void> Catalogue::edit(const QStringList& runIds, const RunEdit& edit)
{
    return m_connection->write([&](Database& database) {
        for (const QString& id : runIds) {
            requireRun(database, id);
            store::correct(database, id, edit);
        }
    });
}

Result<qint64> Catalogue::remove(const QStringList& runIds, const std::function<bool(const Case&)>& which)
{
    qint64 removed = 0;
    const auto done = m_connection->write([&](Database& database) {
        store::checkIntegrity(database);
        for (const QString& id : QSet<QString>(runIds.begin(), runIds.end()))
            removed += removeCases(database, requireRun(database, id), which);
        store::forgetEmptyProjects(database);
    });
    return done.map([&] { return removed; });
}

Result<void> Catalogue::renameProject(const QString& from, const QString& to)
{
    if (to.trimmed().isEmpty())
        return failure("a project's name cannot be empty");
    return m_connection->write([&](Database& database) {
        if (!database.integer("SELECT 1 FROM runs WHERE project = ?", from))
            throw store::DatabaseError{"it holds no project '" + from + '\''};
        store::renameProject(database, from, to.trimmed());
    });
}

Result<void> Catalogue::aliasSuite(const QString& name, const QString& sameAs)
{
    return m_connection->write([&](Database& database) {
        database.run("DELETE FROM aliases WHERE name = ?", name);
        if (!sameAs.isEmpty()) {
            if (store::aliasChain(sameAs, store::readAliases(database)).contains(name))
                throw store::DatabaseError{QString("'%1' is the same as '%2' already").arg(sameAs, name)};
            database.run("INSERT INTO aliases VALUES (?, ?)", name, sameAs);
        }
        database.run("UPDATE runs SET revision = random()");
    });
}

Result<QMap<QString, QString>> Catalogue::suiteAliases() const
{
    return m_connection->read<Aliases>(store::readAliases);
}

Result<std::vector<ModelFile>> Catalogue::models() const
{
    return m_connection->read<std::vector<ModelFile>>([](Database& database) {
        const Aliases aliases = store::readAliases(database);
        std::vector<ModelFile> models;
        QSet<QString> chosen;
        Rows row = database.query("SELECT network, path, attached FROM models ORDER BY attached DESC, rowid");
        while (row.next()) {
            const QString network = store::resolved(row.text(0), aliases);
            if (!chosen.contains(network))
                models.push_back({network, row.text(1)});
            if (row.integer(2) != 0)
                chosen << network;
        }
        return models;
    });
}

Result<void> Catalogue::attachModel(const ModelFile& model)
{
    return m_connection->write([&](Database& database) {
        database.run("DELETE FROM models WHERE network = ? AND attached", model.network);
        database.run("REPLACE INTO models VALUES (?, ?, TRUE)", model.network, absolutePath(model.path));
    });
}

Result<ReadOptions> Catalogue::readOptions() const
{
    return m_connection->read<ReadOptions>([](Database& database) {
        ReadOptions options;
        for (Rows row = database.query("SELECT signature, mapping FROM mappings"); row.next();)
            options.tableMappings.insert(row.text(0),
                                         QJsonDocument::fromJson(row.blob(1).toByteArray()).object());
        return options;
    });
}

Result<void> Catalogue::rememberMapping(const QString& headerSignature, const QJsonObject& mapping)
{
    return m_connection->write([&](Database& database) {
        database.run("REPLACE INTO mappings VALUES (?, ?)", headerSignature,
                     QString::fromUtf8(QJsonDocument(mapping).toJson(QJsonDocument::Compact)));
    });
}

} // namespace benchlens
