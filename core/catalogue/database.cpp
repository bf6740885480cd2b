#include "core/catalogue/database.h"

#include "core/model/numbers.h"

#include <sqlite3.h>

#include <cstring>

namespace benchlens::store {

namespace {

using Allocation = std::unique_ptr<void, void (*)(void*)>;

constexpr int lockPollMilliseconds = 5;
constexpr int lockWaitMilliseconds = 120'000;

DatabaseError lastError(sqlite3* handle)
{
    const QString detail = QString::fromUtf8(sqlite3_errmsg(handle));
    switch (sqlite3_errcode(handle)) {
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR: return DatabaseError::damaged(detail);
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return {"the disk is full or failing (" + detail +
                "). The catalogue is as it was: free some space and try again"};
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        return {"another program is writing to the catalogue. Try again when it has finished"};
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN:
        return {"the catalogue cannot be used (" + detail +
                "). Check the permissions of the file and its folder, or choose another with --catalogue"};
    case SQLITE_TOOBIG: return {"a series is longer than the catalogue's limit of 125 million samples"};
    default: return {detail};
    }
}

void check(sqlite3* handle, int code)
{
    if (code != SQLITE_OK)
        throw lastError(handle);
}

void check(sqlite3_stmt* statement, int code)
{
    check(sqlite3_db_handle(statement), code);
}

void release(sqlite3_stmt* statement)
{
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
}

} // namespace

DatabaseError DatabaseError::damaged(const QString& detail)
{
    return {"the catalogue is damaged, or is not a catalogue (" + detail +
                "). It was left as it is: restore a backup, or move it aside and import your folders again",
            detail};
}

Rows::Rows(sqlite3_stmt* statement) : m_statement(statement, release) {}

bool Rows::next()
{
    const int code = sqlite3_step(m_statement.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        throw lastError(sqlite3_db_handle(m_statement.get()));
    return code == SQLITE_ROW;
}

bool Rows::isNull(int column) const
{
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL;
}

qint64 Rows::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

double Rows::real(int column) const
{
    return isNull(column) ? missing : sqlite3_column_double(m_statement.get(), column);
}

QString Rows::text(int column) const
{
    const QByteArrayView bytes = blob(column);
    return bytes.isEmpty() ? QString() : QString::fromUtf8(bytes);
}

QByteArrayView Rows::blob(int column) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), column));
    return {bytes, sqlite3_column_bytes(m_statement.get(), column)};
}

void Rows::bindInteger(int index, qint64 value)
{
    check(m_statement.get(), sqlite3_bind_int64(m_statement.get(), index, value));
}

void Rows::bind(int index, double value)
{
    check(m_statement.get(), sqlite3_bind_double(m_statement.get(), index, value));
}

void Rows::bind(int index, const QString& value)
{
    const QByteArray bytes = value.toUtf8();
    check(m_statement.get(), sqlite3_bind_text64(m_statement.get(), index, bytes.constData(), bytes.size(),
                                                 SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, const QByteArray& value)
{
    check(m_statement.get(),
          sqlite3_bind_blob64(m_statement.get(), index, value.constData(), value.size(), SQLITE_TRANSIENT));
}

Database::Database(const QString& name, int flags) : m_handle(nullptr, sqlite3_close_v2)
{
    sqlite3* handle = nullptr;
    const int code =
        sqlite3_open_v2(name.toUtf8().constData(), &handle, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    m_handle.reset(handle);
    check(handle, code);
    const auto wait = [](void* self, int attempts) -> int {
        return static_cast<Database*>(self)->waitForLock(attempts);
    };
    sqlite3_busy_handler(handle, wait, this);
}

Database::~Database()
{
    for (sqlite3_stmt* statement : std::as_const(m_statements))
        sqlite3_finalize(statement);
}

void Database::runScript(const QByteArray& sql)
{
    check(m_handle.get(), sqlite3_exec(m_handle.get(), sql.constData(), nullptr, nullptr, nullptr));
}

void Database::useWriteAheadLog()
{
    // When two connections switch at once, SQLite fails one without asking its busy handler.
    constexpr int mostAttempts = 200;
    int code = SQLITE_OK;
    for (int attempts = 0; attempts < mostAttempts; ++attempts) {
        code = sqlite3_exec(m_handle.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
        if (code != SQLITE_BUSY || !waitForLock(attempts))
            break;
    }
    check(m_handle.get(), code);
}

void Database::copyFrom(Database& source)
{
    sqlite3_backup* backup = sqlite3_backup_init(m_handle.get(), "main", source.m_handle.get(), "main");
    if (!backup)
        throw lastError(m_handle.get());
    sqlite3_backup_step(backup, -1);
    check(m_handle.get(), sqlite3_backup_finish(backup));
}

QByteArray Database::image() const
{
    sqlite3_int64 size = 0;
    const Allocation bytes(sqlite3_serialize(m_handle.get(), "main", &size, 0), sqlite3_free);
    if (!bytes)
        throw DatabaseError{"there is not enough memory"};
    return {static_cast<const char*>(bytes.get()), size};
}

void Database::loadImage(QByteArrayView image)
{
    auto* bytes = static_cast<unsigned char*>(sqlite3_malloc64(image.size() + 1));
    if (!bytes)
        throw DatabaseError{"there is not enough memory"};
    std::memcpy(bytes, image.data(), image.size());
    check(m_handle.get(),
          sqlite3_deserialize(m_handle.get(), "main", bytes, image.size(), image.size(),
                              SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
    runScript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");
}

QByteArray Database::record(const std::function<void()>& work)
{
    sqlite3_session* opened = nullptr;
    check(m_handle.get(), sqlite3session_create(m_handle.get(), "main", &opened));
    const std::unique_ptr<sqlite3_session, void (*)(sqlite3_session*)> session(opened, sqlite3session_delete);
    check(m_handle.get(), sqlite3session_attach(opened, nullptr));
    work();
    int size = 0;
    void* bytes = nullptr;
    // Changes of over 2 GB are made all the same, and cannot be undone.
    sqlite3session_changeset(opened, &size, &bytes);
    const Allocation owner(bytes, sqlite3_free);
    return {static_cast<const char*>(bytes), bytes ? size : 0};
}

bool Database::replay(const QByteArray& changes, bool backwards)
{
    const auto resolve = [](void* diverged, int conflict, sqlite3_changeset_iter* change) {
        const char* table = nullptr;
        int columns = 0;
        int operation = 0;
        sqlite3changeset_op(change, &table, &columns, &operation, nullptr);
        *static_cast<bool*>(diverged) = true;
        if (conflict == SQLITE_CHANGESET_DATA)
            return SQLITE_CHANGESET_REPLACE;
        if (QByteArrayList{"runs", "files", "suites", "cases", "series"}.contains(table))
            return SQLITE_CHANGESET_ABORT;
        return conflict == SQLITE_CHANGESET_CONFLICT ? SQLITE_CHANGESET_REPLACE : SQLITE_CHANGESET_OMIT;
    };
    QByteArray bytes = changes;
    bool diverged = false;
    const int code = sqlite3changeset_apply_v2(m_handle.get(), static_cast<int>(bytes.size()), bytes.data(),
                                               nullptr, resolve, &diverged, nullptr, nullptr,
                                               backwards ? SQLITE_CHANGESETAPPLY_INVERT : 0);
    if (code != SQLITE_ABORT)
        check(m_handle.get(), code);
    // An old revision would stand for other content than it did then.
    if (diverged && code == SQLITE_OK)
        run("UPDATE runs SET revision = random()");
    return code == SQLITE_OK;
}

sqlite3_stmt* Database::prepared(const char* sql)
{
    sqlite3_stmt*& statement = m_statements[sql];
    if (!statement)
        check(m_handle.get(), sqlite3_prepare_v2(m_handle.get(), sql, -1, &statement, nullptr));
    return statement;
}

qint64 Database::lastRowId() const
{
    return sqlite3_last_insert_rowid(m_handle.get());
}

bool Database::waitForLock(int attempts) const
{
    if (m_stop.stop_requested() || attempts * lockPollMilliseconds > lockWaitMilliseconds)
        return false;
    sqlite3_sleep(lockPollMilliseconds);
    return true;
}

Transaction::Transaction(Database& database, Mode mode) : m_database(database)
{
    database.run(mode == Mode::Write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction()
{
    sqlite3* handle = m_database.m_handle.get();
    if (!sqlite3_get_autocommit(handle))
        sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit()
{
    m_database.run("COMMIT");
}

} // namespace benchlens::store
