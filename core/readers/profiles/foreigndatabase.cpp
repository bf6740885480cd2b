#include "core/readers/profiles/foreigndatabase.h"

#include "core/model/limits.h"
#include "core/readers/text.h"

#include <QUrl>

#include <sqlite3.h>

namespace benchlens::profiles {

std::optional<qint64> ForeignDatabase::Record::integer(std::size_t column) const
{
    const int place = m_places[column];
    if (place < 0 || sqlite3_column_type(m_statement, place) != SQLITE_INTEGER)
        return std::nullopt;
    return sqlite3_column_int64(m_statement, place);
}

std::string_view ForeignDatabase::Record::text(std::size_t column) const
{
    const int place = m_places[column];
    const unsigned char* bytes = place < 0 ? nullptr : sqlite3_column_text(m_statement, place);
    return bytes ? reinterpret_cast<const char*>(bytes) : "";
}

ForeignDatabase::ForeignDatabase(const Source& source) : m_source(source), m_handle(nullptr, sqlite3_close_v2)
{
    // A file that is compressed, or only in memory, has no path that SQLite could open.
    const bool byPath = source.isOnDisk() && !source.isWhole();
    const QByteArray name =
        byPath ? QUrl::fromLocalFile(source.path()).toEncoded() + "?immutable=1" : QByteArray(":memory:");
    sqlite3* handle = nullptr;
    int code = sqlite3_open_v2(name.constData(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    m_handle.reset(handle);
    if (code == SQLITE_OK && !byPath) {
        // These two bytes ask for a write-ahead log, which memory cannot have.
        m_image = QByteArrayView(source.text()).toByteArray().replace(18, 2, "\1\1");
        code = sqlite3_deserialize(handle, "main", reinterpret_cast<unsigned char*>(m_image.data()),
                                   m_image.size(), m_image.size(), SQLITE_DESERIALIZE_READONLY);
    }
    if (code != SQLITE_OK) {
        fail(sqlite3_errstr(code));
        return;
    }
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER})
        sqlite3_db_config(handle, feature, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, limits::lineBytes);
    query("PRAGMA cell_size_check = ON", {}, {});
    query("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0", {"name"},
          [&](const Record& row) { m_tables << text::toQString(row.text(0)); });
}

void ForeignDatabase::visit(const QString& table, const QStringList& columns,
                            const std::function<void(const Record&)>& visit)
{
    if (m_tables.contains(table))
        query("SELECT * FROM \"" + QString(table).replace('"', "\"\"") + '"', columns, visit);
}

void ForeignDatabase::query(const QString& sql, const QStringList& columns,
                            const std::function<void(const Record&)>& visit)
{
    if (m_error)
        return;
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(m_handle.get(), sql.toUtf8().constData(), -1, &statement, nullptr) != SQLITE_OK)
        return fail(sqlite3_errmsg(m_handle.get()));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    QStringList present;
    for (int place = 0; place < sqlite3_column_count(statement); ++place)
        present << sqlite3_column_name(statement, place);
    std::vector<int> places;
    for (const QString& column : columns) {
        places.push_back(static_cast<int>(present.indexOf(QString(column).remove('?'))));
        if (places.back() < 0 && !column.endsWith('?'))
            return fail("a table lacks the column " + column);
    }
    const Record record(statement, places);
    // Every row takes bytes, unless pages refer to each other in a damaged file.
    qint64 rowsLeft = std::max<qint64>(m_source.size(), m_image.size());
    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW && !m_source.progress().cancelled() &&
           --rowsLeft > 0)
        visit(record);
    if (code != SQLITE_DONE)
        fail(m_source.progress().cancelled() ? "cancelled"
                                             : sqlite3_errstr(code == SQLITE_ROW ? SQLITE_CORRUPT : code));
}

void ForeignDatabase::fail(const QString& cause)
{
    m_error = m_source.problem(0, "the database cannot be read: " + cause);
}

} // namespace benchlens::profiles
