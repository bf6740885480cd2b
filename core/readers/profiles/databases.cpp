#include "core/readers/profiles/databases.h"

#include "core/readers/profiles/profilecases.h"
#include "core/readers/profiles/profilerun.h"

namespace benchlens::profiles {

namespace {

struct Schema {
    const char* table; ///< The start of a name that only it has.
    QString tool;
    DatabaseEvents (*read)(ForeignDatabase&);
};

Result<Parsed> readDatabase(Source& source)
{
    static const Schema schemas[] = {{"StringIds", tools::nsightSystems, readNsightExport},
                                     {"rocpd_kernel_dispatch", tools::rocprof, readRocpd},
                                     {"rocpd_op", tools::rocprof, readRpd}};
    if (const auto loaded = source.path().endsWith(".gz") ? source.load() : Result<void>(); !loaded)
        return Failure(loaded.error());
    ForeignDatabase database(source);
    const auto* schema = std::ranges::find_if(schemas, [&](const Schema& one) {
        return std::ranges::any_of(database.tables(),
                                   [&](const QString& name) { return name.startsWith(one.table); });
    });
    DatabaseEvents events = schema == std::end(schemas) ? DatabaseEvents() : schema->read(database);
    if (const auto& error = database.error())
        return Failure(*error);
    if (schema == std::end(schemas))
        return Parsed{.skipped = "an SQLite database that is no profile"};
    Parsed parsed;
    if (events.hasBadTimes)
        parsed.problems.push_back(source.problem(0, "rows without a valid start and end were left out"));
    // Named ranges alone are no profile of a CPU.
    Run run = events.log.work.empty() ? Run() : runOfEvents(std::move(events.log), schema->tool);
    run.info.caveats << events.caveats;
    addProfile(parsed, std::move(run), source, events.gpu);
    return parsed;
}

} // namespace

Work* DatabaseEvents::addWork(const ForeignDatabase::Record& row, qint32 name, bool isCopy)
{
    const auto span = spanBetween(row.integer(0), row.integer(1));
    hasBadTimes = hasBadTimes || !span;
    if (!span)
        return nullptr;
    log.work.push_back({*span, name == 0 ? log.names.numberOf("(unnamed)") : name,
                        log.names.numberOf(row.text(2)), log.names.numberOf(row.text(3))});
    log.work.back().isCopy = isCopy;
    return &log.work.back();
}

TextsById::TextsById(ForeignDatabase& database, const QString& table, const QString& column, NameTable& names)
{
    database.visit(table, {"id", column}, [&](const ForeignDatabase::Record& row) {
        m_numbers.insert(row.integer(0).value_or(-1), names.numberOf(row.text(1)));
    });
}

Reader profileDatabaseReader()
{
    return {"Profile database",
            [](const Source& source) { return source.head().starts_with("SQLite format 3"); }, readDatabase,
            Reader::Needs::Head, keepFullestExport};
}

} // namespace benchlens::profiles
