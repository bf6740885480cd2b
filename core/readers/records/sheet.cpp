#include "core/readers/records/sheet.h"

#include "core/model/units.h"

namespace benchlens::tables {

void ProblemList::add(Diagnostic problem)
{
    constexpr std::size_t mostListed = 20;
    if (std::ranges::find(m_problems, problem) != m_problems.end())
        return;
    if (m_problems.size() < mostListed)
        m_problems.push_back(std::move(problem));
    else
        ++m_unlisted;
}

std::vector<Diagnostic> ProblemList::list() const
{
    std::vector<Diagnostic> all = m_problems;
    if (m_unlisted > 0)
        all.push_back({all.front().file, 0, counted(m_unlisted, "more problem") + " not listed"});
    return all;
}

Result<void> checkProportions(const Source& source, std::size_t width, std::size_t rows, std::size_t cells)
{
    if (width > mostColumns)
        return source.fail(0, "wider than the limit of 100,000 columns");
    if (width * rows > 64 * cells + 1'000'000)
        return source.fail(0, "not a table: most rows are far shorter than the header");
    return {};
}

void RecordList::add(const Record& record, int line)
{
    std::vector<std::string> values;
    for (const auto& [name, value] : record) {
        const auto [known, isNew] = m_columnOfName.try_emplace(name, m_names.size());
        if (isNew)
            m_names.push_back(name);
        m_columnOfValue.push_back(known->second);
        values.push_back(value);
    }
    if (!values.empty())
        m_values.append({values, line});
}

Result<Sheet> RecordList::sheet(const Source& source, Sheet::Shape shape) const
{
    return checkProportions(source, m_names.size(), m_values.rowCount(), m_values.cellCount()).map([&] {
        Sheet sheet{shape};
        sheet.rows.append({m_names, isEmpty() ? 1 : m_values.line(0)});
        std::vector<std::string> cells(m_names.size());
        std::size_t first = 0;
        for (std::size_t row = 0; row < m_values.rowCount(); first += m_values.width(row++)) {
            std::ranges::fill(cells, std::string());
            for (std::size_t value = m_values.width(row); value-- > 0;)
                cells[m_columnOfValue[first + value]] = m_values.cell(row, value);
            sheet.rows.append({cells, m_values.line(row)});
        }
        return sheet;
    });
}

} // namespace benchlens::tables
