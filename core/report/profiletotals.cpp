#include "core/report/profiletotals.h"

#include "core/model/kernelnames.h"
#include "core/model/units.h"
#include "core/report/comparisondata.h"

#include <QHash>
#include <QJsonObject>

namespace benchlens {

namespace {

void forEachRecording(const Selection& selection,
                      const std::function<void(const RunInfo&, const Case&)>& visit)
{
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            if (item->recording)
                visit(pick.run->info, *item);
        }
    }
}

/// A kernel that serves operators of several classes goes by the one that it spent most time for.
std::function<QString(const QString&)> classesIn(const Case& item)
{
    QHash<QString, const Part*> largest;
    for (const Part& part : item.parts) {
        if (const Part*& known = largest[part.name]; !known || known->seconds < part.seconds)
            known = &part;
    }
    return [largest](const QString& name) {
        const Part* part = largest.value(name);
        return part ? part->category : kernels::classOf(name);
    };
}

Table tableOfKernels(const RunInfo& run, const Case& item)
{
    constexpr std::size_t listed = 15;
    const std::span<const KernelTotal> all = item.recording->kernels;
    const KernelTotal whole = sumOf(all);
    const auto classOf = classesIn(item);
    std::vector<std::vector<Cell>> rows;
    const auto add = [&](const QString& name, const QString& kind, const KernelTotal& total) {
        const double seconds = total.nanoseconds / 1e9;
        const double share = total.nanoseconds / whole.nanoseconds;
        rows.push_back(
            {{name},
             {kind},
             {std::isnan(total.calls) ? QString() : QString::number(total.calls, 'f', 0), total.calls},
             {formatValue(seconds, "s"), seconds},
             {formatValue(seconds / total.calls, "s"), seconds / total.calls},
             {QString::number(100 * share, 'f', 1) + '%', share}});
    };
    const std::size_t shown = std::min(listed, all.size());
    for (const KernelTotal& kernel : all.first(shown))
        add(kernels::shortName(kernel.name), classOf(kernel.name), kernel);
    if (shown < all.size())
        add(QString::number(all.size() - shown) + " more", {}, sumOf(all.subspan(shown)));
    add("Total", {}, whole);
    const QString noun = item.recording->onGpu ? "Kernel" : "Operator";
    return Table::fromRows((noun + "s in all of " + run.label + ' ' + item.parameters.toString()).trimmed(),
                           {{"name", noun},
                            {"class", "Class"},
                            {"calls", "Calls", true},
                            {"time", "Time", true},
                            {"each", "Each call", true},
                            {"share", "Share", true}},
                           std::move(rows));
}

} // namespace

std::vector<Table> profileTables(const Selection& selection)
{
    std::vector<Table> tables;
    forEachRecording(selection, [&](const RunInfo& run, const Case& item) {
        tables.push_back(tableOfKernels(run, item));
    });
    return tables;
}

QJsonArray profilesJson(const Selection& selection)
{
    QJsonArray profiles;
    forEachRecording(selection, [&](const RunInfo& run, const Case& item) {
        const Recording& recording = *item.recording;
        const auto classOf = classesIn(item);
        QJsonArray kernels;
        for (const KernelTotal& kernel : recording.kernels)
            kernels << QJsonObject{{"name", kernel.name},
                                   {"class", classOf(kernel.name)},
                                   {"calls", kernel.calls},
                                   {"time", kernel.nanoseconds / 1e9}};
        QJsonArray steps;
        for (const TimeSpan& step : recording.steps)
            steps << static_cast<double>(step.length()) / 1e9;
        const KernelTotal whole = sumOf(recording.kernels);
        profiles << QJsonObject{{"run", run.id},
                                {"parameters", parametersJson(item.parameters)},
                                {"kernel_launches", whole.calls},
                                {"kernel_time", whole.nanoseconds / 1e9},
                                {"busy", recording.busy},
                                {"span", recording.span},
                                {"steps", steps.size()},
                                {"step_times", steps},
                                {"kernels", kernels}};
    });
    return profiles;
}

} // namespace benchlens
