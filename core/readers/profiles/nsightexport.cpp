#include "core/readers/profiles/databases.h"
#include "core/readers/text.h"

namespace benchlens::profiles {

namespace {

using Record = ForeignDatabase::Record;

/// Correlation ids repeat between processes, whose number lies above the 24 bits of a thread's.
qint64 correlationOf(std::optional<qint64> id, std::optional<qint64> globalId)
{
    constexpr qint64 idBits = 0xffffffff;
    constexpr qint64 processBits = 0xffffff;
    return id ? (*id & idBits) << 24 | (globalId.value_or(0) >> 24 & processBits) : -1;
}

/// PyTorch appends ", op_id = 7", and loops their count: neither names another thing.
std::string_view withoutCounters(std::string_view range)
{
    range = range.substr(0, range.find(", "));
    const std::size_t last = range.find_last_not_of("0123456789");
    const bool isCounted = last != std::string_view::npos && last + 1 < range.size() &&
                           text::contains(" #:_", range.substr(last, 1));
    return isCounted ? range.substr(0, last) : range;
}

void readWork(ForeignDatabase& database, DatabaseEvents& events, const TextsById& strings)
{
    const QStringList common = {"start",          "end",        "deviceId",    "streamId",
                                "correlationId?", "globalPid?", "graphNodeId?"};
    const auto add = [&](const Record& row, qint32 name, bool isCopy) {
        if (Work* work = events.addWork(row, name, isCopy)) {
            work->correlation = correlationOf(row.integer(4), row.integer(5));
            work->isFromGraph = row.integer(6).value_or(0) != 0;
        }
    };
    NameTable& names = events.log.names;
    database.visit("CUPTI_ACTIVITY_KIND_KERNEL", common + QStringList("demangledName"),
                   [&](const Record& row) { add(row, strings[row.integer(7)], false); });
    database.visit("CUPTI_ACTIVITY_KIND_MEMCPY", common + QStringList("copyKind?"), [&](const Record& row) {
        const qint64 kind = row.integer(7).value_or(0);
        add(row, names.numberOf(kind == 1 ? "Memcpy HtoD" : kind == 2 ? "Memcpy DtoH" : "Memcpy"), true);
    });
    database.visit("CUPTI_ACTIVITY_KIND_MEMSET", common,
                   [&](const Record& row) { add(row, names.numberOf("Memset"), true); });
}

void readHost(ForeignDatabase& database, EventLog& log, const TextsById& strings)
{
    database.visit(
        "CUPTI_ACTIVITY_KIND_RUNTIME", {"start", "correlationId", "globalTid"}, [&](const Record& row) {
            const qint64 correlation = correlationOf(row.integer(1), row.integer(2));
            if (const auto span = spanLasting(row.integer(0), 0))
                log.launches.push_back({correlation, span->start, log.names.numberOf(row.text(2))});
        });
    database.visit("NVTX_EVENTS", {"start", "end", "eventType", "globalTid", "text?", "textId?"},
                   [&](const Record& row) {
                       constexpr qint64 pushedRange = 59;
                       const auto span = spanBetween(row.integer(0), row.integer(1));
                       if (!span || row.integer(2) != pushedRange)
                           return;
                       const std::string name = row.text(4).empty()
                                                    ? log.names.text(strings[row.integer(5)]).toStdString()
                                                    : std::string(row.text(4));
                       log.operators.push_back({*span, log.names.numberOf(withoutCounters(name)), 0,
                                                log.names.numberOf(row.text(3))});
                   });
}

} // namespace

DatabaseEvents readNsightExport(ForeignDatabase& database)
{
    DatabaseEvents events;
    EventLog& log = events.log;
    const TextsById strings(database, "StringIds", "value", log.names);
    readWork(database, events, strings);
    readHost(database, log, strings);
    database.visit("TARGET_INFO_GPU", {"id?", "name?"}, [&](const Record& row) {
        if (!log.work.empty() && log.names.numberOf(row.text(0)) == log.work.front().device)
            events.gpu = text::toQString(row.text(1));
    });
    qint64 wholeGraphs = 0;
    database.visit("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", {}, [&](const Record&) { ++wholeGraphs; });
    if (wholeGraphs > 0)
        events.caveats << Note{NoteKind::GraphsNotTraced, {wholeGraphs}};
    return events;
}

} // namespace benchlens::profiles
