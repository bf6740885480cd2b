#include "core/catalogue/schema.h"

#include "core/catalogue/projects.h"

#include <QDir>
#include <QFileInfo>
#include <QUrl>

#include <sqlite3.h>

#include <array>

namespace benchlens::store {

namespace {

constexpr int applicationId = 0x424c4e53; // "BLNS"

struct Migration {
    const char* script = nullptr;
    void (*finish)(Database&) = nullptr; ///< What SQL alone cannot do.
};

/// Each takes a catalogue to the next version. A released one never changes: append another,
/// and add a fixture of the new version to tests/fixtures/catalogue.
constexpr std::array migrations = {Migration{R"(
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    toolkit TEXT NOT NULL,
    target TEXT NOT NULL,
    version TEXT NOT NULL,
    label TEXT NOT NULL,
    format TEXT NOT NULL,
    date INTEGER,                -- milliseconds since 1970
    utc_offset INTEGER NOT NULL, -- seconds
    specs TEXT NOT NULL,         -- JSON: [[key, value, raw key, raw value], ...]
    caveats TEXT NOT NULL,       -- JSON
    revision INTEGER NOT NULL
);
CREATE TABLE corrections (
    run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    toolkit TEXT,
    target TEXT,
    version TEXT,
    label TEXT,
    specs TEXT NOT NULL
);
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    path TEXT NOT NULL,
    is_source INTEGER NOT NULL,
    size INTEGER NOT NULL,
    digest BLOB NOT NULL
);
CREATE INDEX files_by_run ON files (run);
CREATE INDEX files_by_path ON files (path);
CREATE TABLE suites (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    name TEXT NOT NULL,
    case_count INTEGER NOT NULL
);
CREATE INDEX suites_by_run ON suites (run);
CREATE TABLE cases (
    id INTEGER PRIMARY KEY,      -- ascends in the run's order
    suite INTEGER NOT NULL REFERENCES suites ON DELETE CASCADE,
    name TEXT NOT NULL,
    suite_family TEXT NOT NULL,
    family TEXT NOT NULL,
    parameters TEXT NOT NULL,    -- key, U+001F, value, U+001E, ...
    flops REAL,
    bytes REAL,
    message TEXT NOT NULL,
    file INTEGER NOT NULL,       -- files.id
    line INTEGER NOT NULL,
    status INTEGER NOT NULL,     -- 0 measured, 1 failed, 2 skipped
    supplementary INTEGER NOT NULL,
    layers TEXT NOT NULL         -- JSON: [[name, type, seconds, [source, ...]], ...]
);
CREATE INDEX cases_by_suite ON cases (suite);
CREATE TABLE metrics (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    unit TEXT NOT NULL,
    better INTEGER NOT NULL,     -- 0 lower, 1 higher, 2 unknown
    aliases TEXT NOT NULL,       -- JSON
    UNIQUE (name, unit, better, aliases)
);
CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    metric INTEGER NOT NULL,     -- metrics.id
    independent INTEGER NOT NULL,
    samples BLOB NOT NULL,       -- little-endian doubles
    n INTEGER,                   -- NULL unless the harness gave a summary
    mean REAL,
    stddev REAL,
    median REAL,
    min REAL,
    max REAL
);
CREATE INDEX series_by_case ON series (case_id);

CREATE TABLE imports (
    id INTEGER PRIMARY KEY,
    paths TEXT NOT NULL UNIQUE,  -- JSON
    companions TEXT NOT NULL,    -- JSON
    stamp BLOB NOT NULL,
    problems TEXT NOT NULL,      -- JSON: [[file, line, message], ...]
    skipped TEXT NOT NULL
);
CREATE TABLE imported_runs (import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE, run TEXT NOT NULL);
CREATE INDEX imported_runs_by_import ON imported_runs (import);
CREATE INDEX imported_runs_by_run ON imported_runs (run);
CREATE TABLE removals (run TEXT PRIMARY KEY); -- removed by the user, wholly or in part

CREATE TABLE aliases (name TEXT PRIMARY KEY, same_as TEXT NOT NULL);
CREATE TABLE models (
    network TEXT NOT NULL,
    path TEXT NOT NULL,
    attached INTEGER NOT NULL,
    UNIQUE (network, path)
);
CREATE TABLE mappings (signature TEXT PRIMARY KEY, mapping TEXT NOT NULL);
)"},
                                   Migration{R"(
    ALTER TABLE runs ADD project TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
    ALTER TABLE runs ADD folder TEXT NOT NULL DEFAULT '';
    ALTER TABLE runs ADD settings TEXT NOT NULL DEFAULT '';   -- as cases.parameters
    ALTER TABLE runs ADD content TEXT NOT NULL DEFAULT '';    -- JSON; empty until its files are read again
    ALTER TABLE runs ADD laid_out INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE runs ADD overwritten INTEGER NOT NULL DEFAULT 0; -- milliseconds since 1970
    ALTER TABLE runs ADD round TEXT NOT NULL DEFAULT '';
    CREATE INDEX runs_by_key ON runs (key);
    CREATE INDEX runs_by_project ON runs (project, version COLLATE NOCASE);
    CREATE INDEX files_by_digest ON files (digest);           -- files.is_source is 2 for a copy
    UPDATE runs SET caveats = (                               -- JSON: [[kind, [value, ...]], ...]
        SELECT json_group_array(CASE
            WHEN value LIKE 'Energy is the meter%' THEN json_array('energy_assumed', json_array())
            WHEN value LIKE 'The run is incomplete:%' THEN json_array('incomplete_run', json_array())
            ELSE json_array('stored_text', json_array(value)) END)
        FROM json_each(caveats)) WHERE caveats != '';
    CREATE TABLE folders (
        path TEXT PRIMARY KEY,
        project TEXT NOT NULL COLLATE NOCASE,
        layout TEXT NOT NULL,
        recursive INTEGER NOT NULL,
        synthetic INTEGER NOT NULL
    );
    CREATE TABLE former_names (name TEXT PRIMARY KEY COLLATE NOCASE, project TEXT NOT NULL COLLATE NOCASE);
    CREATE TABLE readings (          -- what each file gave when it was last read
        path TEXT PRIMARY KEY,
        stamp BLOB NOT NULL,
        companions TEXT NOT NULL,    -- JSON
        run_keys TEXT NOT NULL,      -- JSON
        is_capture INTEGER NOT NULL,
        problems TEXT NOT NULL,      -- JSON: [[file, line, message, question], ...]
        skipped TEXT NOT NULL
    );
    CREATE INDEX captures ON readings (path) WHERE is_capture;
    CREATE TABLE state (revision INTEGER NOT NULL);
    INSERT INTO state SELECT coalesce(sum(revision % 1000003), 0) FROM runs;
)",
                                             [](Database& database) {
                                                 deriveProjectsFromImports(database);
                                                 database.runScript(
                                                     "DROP TABLE imported_runs; DROP TABLE imports");
                                             }},
                                   Migration{R"(
    ALTER TABLE corrections ADD memo TEXT;
    ALTER TABLE corrections ADD step_memo TEXT;
    -- Undo puts rows back under their ids, so files, suites, cases and series never use one twice.
    ALTER TABLE state ADD last_id INTEGER NOT NULL DEFAULT 0;
    UPDATE state SET last_id = coalesce((SELECT max(id) FROM (
        SELECT max(id) AS id FROM files UNION SELECT max(id) FROM suites UNION
        SELECT max(id) FROM cases UNION SELECT max(id) FROM series)), 0);
    ALTER TABLE models RENAME TO models_without_key;
    CREATE TABLE models (network TEXT NOT NULL, path TEXT NOT NULL, attached INTEGER NOT NULL, PRIMARY KEY (network, path));
    INSERT INTO models SELECT * FROM models_without_key ORDER BY rowid;
    DROP TABLE models_without_key;
)"},
                                   Migration{R"(
    -- A row of cases.layers may go on: base64 samples, calls, class.
    ALTER TABLE cases ADD recording BLOB NOT NULL DEFAULT x''; -- see recordingencoding.cpp
)"}};

constexpr qint64 currentVersion = migrations.size();

DatabaseError foreignFile()
{
    return {"not a BenchLens catalogue. It was left as it is: choose another file with --catalogue"};
}

/// 0 for an empty file.
qint64 checkedVersion(Database& database)
{
    Rows row = database.query("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                              "FROM pragma_application_id, pragma_user_version");
    row.next();
    const qint64 version = row.integer(1);
    if (row.integer(0) == 0 && version == 0 && row.integer(2) == 0)
        return 0;
    if (row.integer(0) != applicationId || version < 1)
        throw foreignFile();
    if (version > currentVersion) {
        throw DatabaseError{
            QString("the catalogue was written by a newer BenchLens (its version is %1; this one reads up to "
                    "%2). "
                    "It was left as it is: upgrade BenchLens, or choose another file with --catalogue")
                .arg(version)
                .arg(currentVersion)};
    }
    return version;
}

void migrate(Database& database)
{
    Transaction transaction(database, Transaction::Mode::Write);
    // Asked again under the lock, since another program may have just done it.
    for (qint64 version = checkedVersion(database); version < currentVersion; ++version) {
        database.runScript(migrations[version].script);
        if (migrations[version].finish)
            migrations[version].finish(database);
    }
    database.runScript("PRAGMA application_id = " + QByteArray::number(applicationId) +
                       "; PRAGMA user_version = " + QByteArray::number(currentVersion));
    transaction.commit();
}

QFileInfo checkedFile(const QString& path)
{
    const QFileInfo file(path);
    // SQLite takes a file of one byte for an empty one.
    if (path.isEmpty() || (file.exists() && (!file.isFile() || file.size() == 1)))
        throw foreignFile();
    return file.exists() ? QFileInfo(file.canonicalFilePath()) : QFileInfo(file.absoluteFilePath());
}

bool isWritable(const QFileInfo& file)
{
    return QFileInfo(file.path()).isWritable() && (!file.exists() || file.isWritable());
}

std::unique_ptr<Database> connectForReading(const QFileInfo& file)
{
    // Even a reader makes the log's two files. Beside a read-only catalogue it cannot, or leaves them
    // read-only.
    if (!isWritable(file) && !QFileInfo::exists(file.filePath() + "-wal")) {
        const QString uri =
            QUrl::fromLocalFile(file.filePath()).toString(QUrl::FullyEncoded) + "?immutable=1";
        return std::make_unique<Database>(uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    }
    // Write access lets SQLite tidy up after a killed import.
    return std::make_unique<Database>(file.filePath(), SQLITE_OPEN_READWRITE);
}

} // namespace

std::unique_ptr<Database> openForWriting(const QString& path)
{
    const QFileInfo file = checkedFile(path);
    if (!QDir().mkpath(file.path()) || !isWritable(file)) {
        throw DatabaseError{"the catalogue or its folder is read-only. Make both writable, "
                            "or choose another file with --catalogue"};
    }
    auto database = std::make_unique<Database>(file.filePath(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (checkedVersion(*database) < currentVersion) {
        database->useWriteAheadLog();
        migrate(*database);
    }
    database->runScript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 0");
    return database;
}

std::unique_ptr<Database> openForReading(const QString& path)
{
    const QFileInfo file = checkedFile(path);
    auto database = file.exists() ? connectForReading(file) : nullptr;
    const qint64 version = database ? checkedVersion(*database) : 0;
    if (version < currentVersion) {
        auto copy = std::make_unique<Database>(":memory:", SQLITE_OPEN_READWRITE);
        if (version > 0)
            copy->copyFrom(*database);
        migrate(*copy);
        database = std::move(copy);
    }
    database->runScript("PRAGMA query_only = ON");
    return database;
}

std::unique_ptr<Database> openScratch(Database* source)
{
    auto database = std::make_unique<Database>("", SQLITE_OPEN_READWRITE);
    if (source)
        database->copyFrom(*source);
    else
        database->runScript("PRAGMA page_size = 1024"); // Most of a small bundle's pages are empty.
    migrate(*database);
    database->runScript("PRAGMA foreign_keys = ON");
    return database;
}

std::unique_ptr<Database> openImage(QByteArrayView image)
{
    auto database = std::make_unique<Database>(":memory:", SQLITE_OPEN_READWRITE);
    database->loadImage(image);
    if (database->integer(
            "SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index') OR sql LIKE '%virtual%'"))
        throw DatabaseError::damaged("it holds more than tables");
    checkIntegrity(*database);
    migrate(*database);
    database->runScript("PRAGMA query_only = ON");
    return database;
}

void markChanged(Database& database)
{
    database.run("UPDATE state SET revision = random()");
}

void checkIntegrity(Database& database)
{
    Rows verdict = database.query("PRAGMA quick_check(1)");
    if (verdict.next() && verdict.text(0) != u"ok")
        throw DatabaseError::damaged(verdict.text(0).section('\n', -1));
}

} // namespace benchlens::store
