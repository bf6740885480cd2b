#pragma once

#include "core/readers/source.h"

#include <functional>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace benchlens::profiles {

/// Somebody else's SQLite file. Nothing is written, locked or made beside it, and only its plain tables are
/// read, one at a time: its views and triggers never run.
class ForeignDatabase {
public:
    /// The columns that were asked for, in that order.
    class Record {
    public:
        Record(sqlite3_stmt* statement, std::vector<int> places)
            : m_statement(statement), m_places(std::move(places))
        {
        }

        std::optional<qint64> integer(std::size_t column) const;
        /// Empty for NULL.
        std::string_view text(std::size_t column) const;

    private:
        sqlite3_stmt* m_statement;
        std::vector<int> m_places;
    };

    explicit ForeignDatabase(const Source& source);

    const QStringList& tables() const { return m_tables; }
    /// Does nothing if there is no such table, or after an error. A column may be absent if its name ends in
    /// `?`.
    void visit(const QString& table, const QStringList& columns,
               const std::function<void(const Record&)>& visit);
    /// The first thing that went wrong.
    const std::optional<Diagnostic>& error() const { return m_error; }

private:
    void query(const QString& sql, const QStringList& columns,
               const std::function<void(const Record&)>& visit);
    void fail(const QString& cause);

    const Source& m_source;
    QByteArray m_image;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
    QStringList m_tables;
    std::optional<Diagnostic> m_error;
};

} // namespace benchlens::profiles
