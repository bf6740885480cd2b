#include "core/readers/profiles/databases.h"

namespace benchlens::profiles {

namespace {

using Record = ForeignDatabase::Record;

/// The tables of one process.
void readProcess(ForeignDatabase& database, const QString& suffix, DatabaseEvents& events)
{
    EventLog& log = events.log;
    const auto table = [&](const char* name) { return QString(name + suffix); };
    // A dispatch and the call that made it have events of one stack.
    QHash<qint64, qint64> stacks;
    database.visit(table("rocpd_event"), {"id", "stack_id?"}, [&](const Record& row) {
        if (const qint64 stack = row.integer(1).value_or(0); stack > 0)
            stacks.insert(row.integer(0).value_or(-1), stack);
    });
    const bool isAlone = database.tables().filter("rocpd_kernel_dispatch").size() == 1;
    const auto stackOf = [&](std::optional<qint64> event) {
        return event && isAlone ? stacks.value(*event, -1) : -1;
    };

    const TextsById symbols(database, table("rocpd_info_kernel_symbol"), "display_name", log.names);
    const TextsById products(database, table("rocpd_info_agent"), "product_name", log.names);
    QSet<qint64> gpus;
    database.visit(table("rocpd_kernel_dispatch"),
                   {"start", "end", "agent_id", "stream_id", "kernel_id", "event_id?"},
                   [&](const Record& row) {
                       if (events.gpu.isEmpty())
                           events.gpu = log.names.text(products[row.integer(2)]);
                       gpus << row.integer(2).value_or(-1);
                       if (Work* work = events.addWork(row, symbols[row.integer(4)], false))
                           work->correlation = stackOf(row.integer(5));
                   });
    database.visit(table("rocpd_memory_copy"),
                   {"start", "end", "dst_agent_id", "stream_id", "src_agent_id", "event_id?"},
                   [&](const Record& row) {
                       const bool arrives = gpus.contains(row.integer(2).value_or(-1));
                       if (Work* work = events.addWork(row, log.names.numberOf("Memcpy"), true)) {
                           work->device = arrives ? work->device : log.names.numberOf(row.text(4));
                           work->correlation = stackOf(row.integer(5));
                       }
                   });
    database.visit(table("rocpd_region"), {"start", "event_id?"}, [&](const Record& row) {
        if (const auto span = spanLasting(row.integer(0), 0))
            log.launches.push_back({stackOf(row.integer(1)), span->start});
    });
}

} // namespace

DatabaseEvents readRocpd(ForeignDatabase& database)
{
    const QString dispatches = "rocpd_kernel_dispatch";
    DatabaseEvents events;
    for (const QString& table : database.tables()) {
        if (table.startsWith(dispatches))
            readProcess(database, table.sliced(dispatches.size()), events);
    }
    return events;
}

DatabaseEvents readRpd(ForeignDatabase& database)
{
    DatabaseEvents events;
    EventLog& log = events.log;
    const TextsById strings(database, "rocpd_string", "string", log.names);
    QHash<qint64, qint64> callOfOperation;
    database.visit("rocpd_api_ops", {"op_id", "api_id"}, [&](const Record& row) {
        callOfOperation.insert(row.integer(0).value_or(-1), row.integer(1).value_or(-1));
    });
    database.visit("rocpd_op", {"start", "end", "gpuId", "queueId", "description_id", "opType_id", "id"},
                   [&](const Record& row) {
                       const qint32 type = strings[row.integer(5)];
                       const QString kind = log.names.text(type);
                       const bool isCopy = kind.startsWith("Copy") || kind.startsWith("Fill");
                       if (!isCopy && !kind.startsWith("Kernel"))
                           return;
                       if (Work* work = events.addWork(row, isCopy ? type : strings[row.integer(4)], isCopy))
                           work->correlation = callOfOperation.value(row.integer(6).value_or(-1), -1);
                   });
    database.visit("rocpd_api", {"start", "id"}, [&](const Record& row) {
        if (const auto span = spanLasting(row.integer(0), 0))
            log.launches.push_back({row.integer(1).value_or(-1), span->start});
    });
    return events;
}

} // namespace benchlens::profiles
