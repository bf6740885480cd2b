#include "core/readers/tables/rowgroups.h"

#include "core/model/numbers.h"
#include "core/readers/tables/cellnumber.h"

#include <limits>
#include <unordered_map>

namespace benchlens::tables {

RowGroups::RowGroups(const Grid& grid, const std::vector<std::size_t>& labelColumns) : m_grid(grid)
{
    std::unordered_map<std::string, std::size_t> groups;
    for (std::size_t row = 0; row < grid.rows.rowCount(); ++row) {
        std::string key;
        for (const std::size_t column : labelColumns)
            key.append(grid.rows.cell(row, column)).push_back('\0');
        m_groupOfRow.push_back(groups.try_emplace(std::move(key), groups.size()).first->second);
    }
    m_groupCount = groups.size();
}

bool RowGroups::risesLikeClock(std::size_t column) const
{
    struct Climb {
        double first = 0;
        double last = 0;
        double records = 0;
    };
    std::vector<Climb> climbs(m_groupCount);
    // The nth of a series of measurements is the highest so far once in n times.
    double chance = 1;
    bool doubles = false;
    for (std::size_t row = 0; row < m_groupOfRow.size(); ++row) {
        const auto number = parseCellNumber(m_grid.rows.cell(row, column));
        if (!number)
            continue;
        Climb& climb = climbs[m_groupOfRow[row]];
        if (climb.records == 0)
            climb = {.first = number->value, .last = number->value, .records = 1};
        if (number->value < climb.last)
            return false;
        if (number->value > climb.last)
            chance /= ++climb.records;
        climb.last = number->value;
        doubles = doubles || climb.last >= 2 * climb.first;
    }
    return chance < (doubles ? 0.05 : 1e-6);
}

bool RowGroups::countsUp(std::size_t column) const
{
    std::vector<double> last(m_groupCount, missing);
    std::size_t steps = 0;
    for (std::size_t row = 0; row < m_groupOfRow.size(); ++row) {
        const double number = parseNumber(m_grid.rows.cell(row, column)).value_or(missing);
        const double before = std::exchange(last[m_groupOfRow[row]], number);
        steps += number == before + 1 ? 1 : 0;
        if (number != before + 1 && !std::isnan(before) && number != 0 && number != 1)
            return false;
    }
    return steps > 1 && steps * 2 >= m_groupOfRow.size();
}

bool RowGroups::spansFactorOfTwo(std::size_t column) const
{
    std::vector<std::pair<double, double>> ranges(m_groupCount, {std::numeric_limits<double>::max(), 0});
    for (std::size_t row = 0; row < m_groupOfRow.size(); ++row) {
        const auto number = parseCellNumber(m_grid.rows.cell(row, column));
        if (!number || number->value <= 0)
            continue;
        auto& [least, most] = ranges[m_groupOfRow[row]];
        least = std::min(least, number->value);
        most = std::max(most, number->value);
        if (most >= 2 * least)
            return true;
    }
    return false;
}

} // namespace benchlens::tables
