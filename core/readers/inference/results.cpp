#include "core/readers/inference/results.h"

#include "core/readers/folders.h"
#include "core/readers/text.h"

#include <cmath>
#include <map>
#include <set>

namespace benchlens::inference {

namespace {

std::set<QString> differingSettings(const std::vector<Run*>& runs)
{
    std::set<QString> keys;
    const Parameters& first = runs.front()->info.settings;
    for (const Run* run : runs) {
        for (const Parameters* settings : {&first, &run->info.settings}) {
            for (const Parameter setting : *settings) {
                if (first.value(setting.key) != run->info.settings.value(setting.key))
                    keys.insert(setting.key.toString());
            }
        }
    }
    return keys;
}

void makeParameter(Run& run, const QString& key)
{
    if (run.info.settings.contains(key))
        run.cases.front().parameters.set(key, run.info.settings.value(key).toString());
    run.info.settings.remove(key);
}

} // namespace

Metric itemRate()
{
    static const Metric metric = metrics::throughput("items/s").withAliases({"fps"});
    return metric;
}

Metric tokenRate()
{
    static const Metric metric = metrics::throughput("tokens/s").withAliases({"t/s", "avg_ts", "samples_ts"});
    return metric;
}

Metric latencyPercentile(double percent)
{
    return {"latency_p" + exactNumber(percent), "s", Better::Lower};
}

Case networkCase(const QString& network, const QString& precision, double batch)
{
    Case item{.suite = network, .name = network};
    if (batch >= 1)
        item.parameters.set("batch", batch);
    if (!precision.isEmpty())
        item.parameters.set("precision", precision);
    return item;
}

Run runOf(Case item, const QString& file, const QString& toolkit, const QString& target,
          const QString& version)
{
    Run run;
    run.info.key = file;
    run.info.toolkit = toolkit;
    const FolderFacts folders =
        version.isEmpty() ? factsOfFolders(file, item.suite, target) : FolderFacts{.version = version};
    run.info.target = targetOnHardware(target, folders.hardware);
    run.info.version = folders.version;
    run.info.settings = folders.settings;
    run.info.label = labelOfResult(file);
    item.file = file;
    run.cases.push_back(std::move(item));
    return run;
}

void addSetting(Run& run, const QString& key, const QString& value)
{
    if (!value.isEmpty() && !run.cases.front().parameters.contains(key))
        run.info.settings.set(key, value.toLower());
}

void separateExecutions(std::vector<Run>& runs)
{
    std::map<QStringList, std::vector<Run*>> runsOfCase;
    for (Run& run : runs) {
        // An execution without results may have stopped before it printed its settings.
        if (const Case& item = run.cases.front(); !item.series.empty())
            runsOfCase[{run.info.target, run.info.version, item.suite, item.parameters.packed()}].push_back(
                &run);
    }
    for (const auto& [identity, alike] : runsOfCase) {
        for (const QString& key : differingSettings(alike)) {
            for (Run* run : alike)
                makeParameter(*run, key);
        }
    }
}

qint64 countOf(double number)
{
    return number >= 1 && number < 1e15 ? std::llround(number) : 0;
}

void addValue(Case& item, const Metric& metric, double value)
{
    if (std::isfinite(value) && value >= 0 && !item.find(metric))
        item.series.push_back({.metric = metric, .samples = {value}});
}

void addSummary(Case& item, const Metric& metric, const Summary& summary)
{
    if (std::isfinite(summary.mean) || std::isfinite(summary.median))
        item.series.push_back({.metric = metric, .summary = summary});
}

void addLayers(Case& item, std::vector<Part> layers)
{
    static const Metric layerTime("layer_time", "s", Better::Lower);
    if (layers.empty())
        return;
    double total = 0;
    for (const Part& layer : layers)
        total += layer.seconds;
    item.supplementary = item.series.empty();
    addValue(item, layerTime, total);
    item.parts = std::move(layers);
}

void markFailed(Case& item, const QString& reason)
{
    item.status = Status::Failed;
    item.message = reason;
    item.series.clear();
    item.parts.clear();
}

Diagnostic notUnderstood(const Source& source, int line, const QString& text)
{
    constexpr qsizetype longestQuote = 120;
    return source.problem(line, "this result was not understood: " + text.simplified().left(longestQuote));
}

std::vector<LogSection> logSections(std::string_view log, std::string_view marker)
{
    std::vector<LogSection> sections;
    for (const auto [line, number] : text::Lines(log)) {
        if (!text::contains(line, marker))
            continue;
        const std::string_view rest = log.substr(static_cast<std::size_t>(line.data() - log.data()));
        if (!sections.empty())
            sections.back().text.remove_suffix(rest.size());
        sections.push_back({rest, number});
    }
    return sections;
}

QString sectionKey(const QString& file, std::size_t index)
{
    return index == 0 ? file : file + '#' + QString::number(index + 1);
}

} // namespace benchlens::inference
