#include "core/readers/records/sources.h"
#include "core/readers/tables/tableunit.h"
#include "core/readers/text.h"

#include <unordered_set>

namespace benchlens::tables {
namespace {

/// The columns of a table such as "metric,value,unit" or "Metric,avg,p99".
struct Section {
    std::vector<std::pair<std::size_t, std::string>> values; ///< With the statistic that each one holds.
    std::optional<std::size_t> name;
    std::optional<std::size_t> unit;
    std::size_t width = 0;
};

std::optional<Section> sectionAt(const CellStore& rows, std::size_t row)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression names("^(metrics?|key|parameter|field|property|stat(istic)?|measure)$",
                                          anyCase);
    static const QRegularExpression statistic(R"(^(avg|mean|median|min|max|std|sum|p\d+(\.\d+)?)$)", anyCase);
    Section section{.width = rows.extent(row)};
    for (std::size_t column = 0; column < section.width; ++column) {
        const QString header = text::toQString(rows.cell(row, column)).toLower();
        if (!section.name && header.contains(names))
            section.name = column;
        else if (header == u"unit" || header == u"units")
            section.unit = column;
        else if (header == u"value" || header.contains(statistic))
            section.values.emplace_back(column,
                                        header == u"value" ? std::string() : ' ' + header.toStdString());
        else
            return std::nullopt;
    }
    return section.values.empty() || !section.name ? std::nullopt : std::optional(section);
}

void addFields(const CellStore& rows, std::size_t row, const Section& section, Record& record)
{
    const std::string_view unit = section.unit ? rows.cell(row, *section.unit) : std::string_view();
    const std::string name(rows.cell(row, *section.name));
    const std::string ending = !unit.empty() && isUnit(unit) ? " (" + std::string(unit) + ')' : std::string();
    for (const auto& [column, statistic] : section.values)
        record.emplace_back(std::string(name).append(statistic).append(ending), rows.cell(row, column));
}

} // namespace

std::optional<Result<Sheet>> asFields(const Source& source, const Sheet& sheet, ProblemList& problems)
{
    const CellStore& rows = sheet.rows;
    std::size_t row = 0;
    while (row < rows.rowCount() && rows.extent(row) < 2)
        ++row;
    std::optional<Section> section = row < rows.rowCount() ? sectionAt(rows, row) : std::nullopt;
    if (!section)
        return std::nullopt;

    RecordList records;
    Record record;
    std::unordered_set<std::string_view> seen;
    int line = rows.line(row);
    for (++row; row < rows.rowCount(); ++row) {
        if (const auto next = sectionAt(rows, row)) {
            section = next;
        } else if (rows.extent(row) > section->width) {
            problems.add(
                source.problem(rows.line(row), "the row has more cells than the header, and is not read"));
        } else if (!rows.cell(row, 0).starts_with('#')) {
            // A name that comes again starts the next repetition.
            if (!seen.insert(rows.cell(row, *section->name)).second) {
                records.add(std::exchange(record, {}), std::exchange(line, rows.line(row)));
                seen = {rows.cell(row, *section->name)};
            }
            addFields(rows, row, *section, record);
        }
    }
    records.add(record, line);
    return records.sheet(source, Sheet::Shape::Fields).map([&](Sheet fields) {
        fields.separator = sheet.separator;
        fields.name = sheet.name;
        return fields;
    });
}

} // namespace benchlens::tables
