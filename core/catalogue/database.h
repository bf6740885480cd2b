#pragma once

#include <QByteArray>
#include <QHash>
#include <QString>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

struct sqlite3;
struct sqlite3_stmt;

/// What Catalogue is made of. Failures travel as DatabaseError, which Catalogue turns into a Result.
namespace benchlens::store {

struct DatabaseError {
    QString message; ///< The cause, and what the user can do.

    QString damage; ///< The detail, where the cause is damage.

    static DatabaseError damaged(const QString& detail);
};

/// An integer argument that may be NULL.
struct NullUnless {
    bool present = false;
    qint64 value = 0;
};

/// One use of a prepared statement. It is reset when this goes away.
class Rows {
public:
    explicit Rows(sqlite3_stmt* statement);

    /// Moves to the next row; false after the last.
    bool next();

    bool isNull(int column) const;
    qint64 integer(int column) const;
    /// NULL is NaN, as SQLite stores NaN as NULL.
    double real(int column) const;
    QString text(int column) const;
    /// Valid until `next`.
    QByteArrayView blob(int column) const;

    void bind(int index, std::integral auto value) { bindInteger(index, value); }
    void bind(int index, double value);
    void bind(int index, const QString& value);
    void bind(int index, const QByteArray& value);
    void bind(int index, NullUnless number)
    {
        if (number.present)
            bindInteger(index, number.value);
    }
    void bind(int index, const std::optional<QString>& value)
    {
        if (value)
            bind(index, *value);
    }

private:
    void bindInteger(int index, qint64 value);

    std::unique_ptr<sqlite3_stmt, void (*)(sqlite3_stmt*)> m_statement;
};

/// A connection, which keeps the statements it has prepared.
class Database {
public:
    /// `flags` are those of sqlite3_open_v2.
    Database(const QString& name, int flags);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// `sql` is a string literal, as statements are kept by its address. Values only ever go in `arguments`.
    template <typename... Arguments>
    Rows query(const char* sql, const Arguments&... arguments)
    {
        Rows rows(prepared(sql));
        [[maybe_unused]] int index = 0;
        (rows.bind(++index, arguments), ...);
        return rows;
    }

    template <typename... Arguments>
    void run(const char* sql, const Arguments&... arguments)
    {
        query(sql, arguments...).next();
    }

    /// Returns the new row's id.
    template <typename... Arguments>
    qint64 insert(const char* sql, const Arguments&... arguments)
    {
        run(sql, arguments...);
        return lastRowId();
    }

    /// The first column of the first row.
    template <typename... Arguments>
    std::optional<qint64> integer(const char* sql, const Arguments&... arguments)
    {
        Rows rows = query(sql, arguments...);
        return rows.next() ? std::optional(rows.integer(0)) : std::nullopt;
    }

    void runScript(const QByteArray& sql);
    /// Lets readers go on while another connection writes. The setting stays with the file.
    void useWriteAheadLog();
    void copyFrom(Database& source);
    /// The bytes of its file.
    QByteArray image() const;
    void loadImage(QByteArrayView image);
    /// Does the work, and returns what it changed in tables that have a primary key.
    QByteArray record(const std::function<void()>& work);
    /// False, with nothing changed, if rows of measurements have come or gone in the meantime.
    bool replay(const QByteArray& changes, bool backwards);
    /// Waiting for another connection's write ends early when this is requested.
    void setStopToken(std::stop_token stop) { m_stop = std::move(stop); }

private:
    friend class Transaction;

    sqlite3_stmt* prepared(const char* sql);
    qint64 lastRowId() const;
    bool waitForLock(int attempts) const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
    QHash<const void*, sqlite3_stmt*> m_statements;
    std::stop_token m_stop;
};

/// Rolled back unless it is committed. One that only reads sees a single state throughout.
class Transaction {
public:
    enum class Mode { Read, Write };

    Transaction(Database& database, Mode mode);
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit();

private:
    Database& m_database;
};

} // namespace benchlens::store
