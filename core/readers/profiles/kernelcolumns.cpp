#include "core/readers/profiles/kernelcolumns.h"

#include "core/readers/profiles/profilerun.h"

#include <QRegularExpression>

namespace benchlens::profiles {

namespace {

/// The first that fits holds.
const std::vector<KernelTable>& kernelTables()
{
    static const std::vector<KernelTable> all = {
        {.tool = tools::nsightSystems,
         .marks = "time totaltime instances",
         .name = "name",
         .calls = "instances",
         .time = "totaltime"},
        {.tool = tools::nsightSystems,
         .marks = "start duration grdx strm",
         .name = "name",
         .time = "duration",
         .start = "start",
         .device = "device",
         .gpu = "device",
         .stream = "strm",
         .grid = "grdx"},
        {.tool = tools::nsightSystems,
         .marks = "time totaltime numcalls|count|instances|operations",
         .name = "name|operation|range",
         .refusal = "an Nsight Systems summary without kernels. Export them with: nsys stats -r "
                    "cuda_gpu_kern_sum -f csv"},
        {.tool = tools::nsightCompute,
         .marks = "processid id metricname metricunit metricvalue",
         .name = "kernelname",
         .time = "metricvalue",
         .id = "id",
         .metric = "metricname"},
        {.tool = tools::nsightCompute,
         .marks = "processid invocations metricname metricunit average",
         .name = "kernelname",
         .calls = "invocations",
         .time = "average",
         .metric = "metricname",
         .timeIsMean = true},
        {.tool = tools::nsightCompute,
         .marks = "processid id gputimedurationsum",
         .name = "kernelname",
         .time = "gputimedurationsum",
         .gpu = "deviceattributedisplayname"},
        {.tool = tools::nsightCompute,
         .marks = "processid processname",
         .name = "kernelname",
         .refusal = "an Nsight Compute table without times. Record with: ncu --csv --metrics "
                    "gpu__time_duration.sum"},
        {.tool = tools::rocprof,
         .marks = "calls totaldurationns averagens",
         .name = "name",
         .calls = "calls",
         .time = "totaldurationns"},
        {.tool = tools::rocprof,
         .marks = "beginns|starttimestamp endns|endtimestamp",
         .name = "kernelname",
         .start = "beginns|starttimestamp",
         .end = "endns|endtimestamp",
         .launched = "dispatchns",
         .id = "dispatchid",
         .device = "gpuid|agentid",
         .stream = "queueid"},
        {.tool = tools::rocprof,
         .marks = "gpuid|agentid queueid",
         .name = "kernelname",
         .refusal = "rocprof counters without times. Record with --timestamp on, or --kernel-trace"},
    };
    return all;
}

qsizetype placeOf(const QString& alternatives, const QStringList& names)
{
    for (const QString& name : alternatives.split('|', Qt::SkipEmptyParts)) {
        if (const qsizetype place = names.indexOf(name); place >= 0)
            return place;
    }
    return -1;
}

} // namespace

std::optional<KernelColumns> KernelColumns::of(std::span<const std::string> header)
{
    static const QRegularExpression noise(R"(\(.*\)|[^a-z0-9])");
    KernelColumns columns;
    QStringList names;
    for (const std::string& cell : header) {
        const QString title = QString::fromStdString(cell).toLower();
        names << QString(title).remove(noise);
        columns.m_units << title.section('(', 1).section(')', 0, 0);
    }
    const auto table = std::ranges::find_if(kernelTables(), [&](const KernelTable& one) {
        return std::ranges::all_of(QString(one.marks).split(' ') << one.name,
                                   [&](const QString& mark) { return placeOf(mark, names) >= 0; });
    });
    if (table == kernelTables().end())
        return std::nullopt;
    columns.m_table = &*table;
    for (const char* column :
         {table->name, table->calls, table->time, table->start, table->end, table->launched, table->id,
          table->device, table->gpu, table->stream, table->grid, table->metric, metricUnit}) {
        if (const qsizetype place = placeOf(column, names); place >= 0) {
            columns.m_places[column] = place;
            columns.m_last = std::max<std::size_t>(columns.m_last, place);
        }
    }
    return columns;
}

std::string_view KernelColumns::cell(const DelimitedRow& row, const char* column) const
{
    const auto place = m_places.find(column);
    return place == m_places.end() || place->second >= row.cells.size() ? std::string_view()
                                                                        : row.cells[place->second];
}

QString KernelColumns::unit(const char* column) const
{
    return has(column) ? m_units[static_cast<qsizetype>(m_places.at(column))] : QString();
}

std::optional<int> decimalsOfUnit(const QString& unit)
{
    static const QRegularExpression known("^(?:([nuµμm]?)s(?:ec(?:onds?)?)?)?$");
    const QRegularExpressionMatch match = known.match(unit.toLower());
    if (!match.hasMatch())
        return std::nullopt;
    const QString prefix = match.captured(1);
    if (unit.isEmpty() || prefix == u"n")
        return 0;
    return prefix.isEmpty() ? 9 : prefix == u"m" ? 6 : 3;
}

} // namespace benchlens::profiles
