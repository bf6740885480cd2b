#include "core/readers/tables/tablereaders.h"
#include "core/readers/text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <array>

namespace benchlens::tables {

namespace {

/// Columns that together mark an export. Others may come and go, since the window's can be hidden.
constexpr const char* exportedColumns[] = {
    "reference candidate suite case parameters",     // compare, with or without layers
    "case metric stddev stddev_population",          // stats
    "case parameters metric unit center low high",   // history, and plots of cases
    "run toolkit target version label suites cases", // runs
    "run run_id suite case metric unit kind",        // plots of samples
    "side point within_limits on_frontier",          // frontier
    "run suite geomean_speedup",                     // the plot of suites
    "run case center fitted per_element",            // the plot of scaling
    "case speedup verdict interval",                 // the window: significance
    "case speedup p_adjusted",
    "case center_interval",
    "name reference candidate difference speedup note", // layers
    "name reference candidate difference speedup verdict",
    "spent_on reference candidate difference",
    "name reference share",
    "name candidate share",
    "spec recorded_as",              // specs
    "kind file line message",        // problems
    "seconds share type nodes node", // models
    "reference_seconds candidate_seconds difference_seconds",
    "profile seconds type layer",
};

bool isExportedTable(std::string_view head)
{
    constexpr std::size_t longestHeader = 8 << 10;
    static const QRegularExpression separator("[,;\t]");
    head = head.substr(0, longestHeader);
    QSet<QString> columns;
    // With several candidates a column is "label: key". A spreadsheet may have saved the file again.
    for (const QString& cell : text::toQString(head.substr(0, head.find_first_of("\r\n"))).split(separator))
        columns << cell.section(": ", -1).remove('"');
    // A model's operators. With a further column, such as a time, the table is someone else's.
    columns.remove("nested");
    if (columns == QSet<QString>{"type", "count", "flops"})
        return true;
    return std::ranges::any_of(exportedColumns, [&](const char* marks) {
        return std::ranges::all_of(text::words(marks), [&](std::string_view mark) {
            return columns.contains(text::toQString(mark));
        });
    });
}

bool hasMember(std::string_view json, const std::string& name)
{
    return text::contains(json, '"' + name + "\":");
}

/// Members are written in name order, so a long comparison's "format_version" lies beyond the head.
bool isExportedJson(std::string_view head)
{
    if (hasMember(head.substr(0, 64), "comparisons"))
        return hasMember(head, "selection") && hasMember(head, "geomean_speedup");
    const auto has = [&](const char* name) { return hasMember(head, name); };
    return has("format_version") &&
           std::ranges::any_of(std::array{"runs", "sides", "not_run", "op_count"}, has);
}

QString whySkipped(const Source& source)
{
    const std::string_view head = text::trimmed(source.head());
    const bool isJson = head.starts_with('{');
    if (isJson && text::contains(head, "\"benchlens-workspace\""))
        return "a BenchLens workspace, not measurements";
    return (isJson ? isExportedJson(head) : isExportedTable(head)) ? "exported by BenchLens, not measurements"
                                                                   : "";
}

} // namespace

Reader ownExportReader()
{
    return {.name = "BenchLens export",
            .recognises = [](const Source& source) { return !whySkipped(source).isEmpty(); },
            .read = [](Source& source) -> Result<Parsed> { return Parsed{.skipped = whySkipped(source)}; },
            .needs = Reader::Needs::Head};
}

} // namespace benchlens::tables
