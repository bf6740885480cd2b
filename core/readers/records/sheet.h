#pragma once

#include "core/readers/records/cellstore.h"

#include <unordered_map>

/// Each syntax is one source of sheets. None of them knows what a field means.
namespace benchlens::tables {

/// A file's problems. Past the first few they are only counted, as a bad column has one in every row.
class ProblemList {
public:
    void add(Diagnostic problem);
    bool isEmpty() const { return m_problems.empty(); }
    std::vector<Diagnostic> list() const;

private:
    std::vector<Diagnostic> m_problems;
    qint64 m_unlisted = 0;
};

/// Cells as a file has them.
struct Sheet {
    enum class Shape {
        Loose,   ///< Titles and comments may lie around the header.
        Headed,  ///< The first row is the header.
        Records, ///< Likewise, and every other row is a record.
        Fields   ///< Likewise, and the file listed each record as names and values.
    };

    Shape shape = Shape::Loose;
    CellStore rows;
    char separator = ',';
    QString name;       ///< What tells it from the file's other sheets.
    QStringList titles; ///< The text above it.
};

using Sheets = std::vector<Sheet>;
using Record = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t mostColumns = 100'000;
/// Work goes by rows times columns, which must stay in proportion to the cells that the file holds.
Result<void> checkProportions(const Source& source, std::size_t width, std::size_t rows, std::size_t cells);

/// Gives each name in any of the records a column. Where a record repeats a name, the first value holds.
class RecordList {
public:
    void add(const Record& record, int line);
    bool isEmpty() const { return m_values.rowCount() == 0; }
    Result<Sheet> sheet(const Source& source, Sheet::Shape shape) const;

private:
    std::vector<std::string> m_names;
    std::unordered_map<std::string, std::size_t> m_columnOfName;
    CellStore m_values;
    std::vector<std::size_t> m_columnOfValue;
};

} // namespace benchlens::tables
