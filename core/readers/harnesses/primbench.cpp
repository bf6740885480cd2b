#include "core/readers/consoletext.h"
#include "core/readers/delimited.h"
#include "core/readers/folders.h"
#include "core/readers/harnesses/cellnumbers.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace benchlens::harness {

namespace {

/// One row of either file. CSV has only the name, the rates and the noise.
struct Specialization {
    QString name;
    double bytesPerSecond = missing;
    double itemsPerSecond = missing;
    bool isNoisy = false;
    double noise = missing; ///< The deviation of the last batches, as a fraction of their mean.
    double seconds = missing;
    double bytes = missing;
    qint64 batches = 0;
    int line = 0;
};

/// "type: f32, config: { block: 256, items: 4 }" has two.
ParameterList parametersIn(const std::string& name)
{
    ParameterList parameters;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= name.size(); ++at) {
        const std::string_view character = std::string_view(name).substr(at, 1);
        if (character.empty() || (character == "," && depth == 0)) {
            const std::string_view part = text::trimmed(std::string_view(name).substr(start, at - start));
            if (const auto pair = text::keyValue(part, ": "))
                parameters.add(text::toQString(pair->first), text::toQString(pair->second));
            else if (!part.empty())
                parameters.add("variant", text::toQString(part));
            start = at + 1;
        } else {
            depth += int(text::contains("{[(<", character)) - int(text::contains("}])>", character));
        }
    }
    return parameters;
}

/// `window` is how many batches the noise is taken over; 0 if unknown.
void addCase(Parsed& parsed, const Source& source, const Specialization& row, const QString& suite,
             double size = missing, qint64 window = 0)
{
    ParameterList parameters = parametersIn(row.name.toStdString());
    if (std::isfinite(size))
        parameters.add("size", exactNumber(size));
    Case item{.suite = suite,
              .name = row.name.isEmpty() ? suite : row.name,
              .parameters = parameters.parameters(),
              .bytes = row.bytes > 0 && std::isfinite(row.bytes) ? row.bytes : 0,
              .message = row.isNoisy ? "its timing did not settle" : "",
              .line = row.line};
    const qint64 n = std::min(window, row.batches);
    const auto add = [&](const Metric& metric, double value) {
        if (!(value > 0) || !std::isfinite(value))
            return;
        if (n > 1 && row.noise >= 0 && std::isfinite(value * row.noise))
            item.series.push_back({.metric = metric, .summary = Summary{n, value, value * row.noise}});
        else
            item.series.push_back({metric, {value}});
    };
    add(metrics::time(), row.seconds);
    add(metrics::bandwidth().withAliases(metrics::bandwidth().aliases() + QStringList("bytes_per_second")),
        row.bytesPerSecond);
    add(metrics::throughput("items/s").withAliases({"items_per_second"}), row.itemsPerSecond);
    if (item.series.empty())
        parsed.problems.push_back(source.problem(row.line, item.name + " has no time or rate above zero"));
    else
        parsed.runs.front().cases.push_back(std::move(item));
}

RunInfo describeRun(const Source& source, const json::Value& context)
{
    const json::Value& general = context["general"];
    RunInfo info = runOfFile(source, "primbench", general["date"].toString());
    addSpec(info.specs, general["gpu"]["name"], spec::gpu);
    addSpec(info.specs, general["gpu"]["arch"], spec::architecture);
    addSpec(info.specs, general["backend"]["runtime_version"], spec::runtime);
    addSpec(info.specs, general["backend"]["driver_version"], spec::driver);
    addSpec(info.specs, general["library_build_type"], spec::buildType);
    addSpec(info.specs, general["host_name"], spec::host);
    addSpec(info.specs, general["branch_name"]);
    info.target = info.specs.value(spec::gpu);
    if (const QString commit = general["commit_hash"].toString(); !commit.isEmpty())
        info.version = shortCommit(commit);
    if (context["settings"]["hot"].isTrue())
        info.settings.set(QString("hot"), QString("true"));
    for (const json::Value& setting : context["custom_settings"]) {
        if (canBeSetting(text::toQString(setting.key), setting.toString()))
            info.settings.set(text::toQString(setting.key), setting.toString());
    }
    return info;
}

bool isJson(const Source& source)
{
    return looksLikeJson(source, '{', {"context", "results_version", "specializations"});
}

Result<Parsed> readJson(Source& source)
{
    std::vector<Specialization> rows;
    const auto visited = json::visitRows(source, "specializations", [&](const json::Value& row, int line) {
        const json::Value& calls = row["calls"];
        rows.push_back(
            {.name = row["name"].toString(),
             .bytesPerSecond = row["bytes_per_second"].toNumber(),
             .itemsPerSecond = row["items_per_second"].toNumber(),
             .isNoisy = row["noise_timeout"].isTrue(),
             .noise = row["noise_percent"].toNumber() / 100,
             .seconds = calls["ms_per_batch"].toNumber() / 1e3 / calls["kernel_calls_per_batch"].toNumber(),
             .bytes = row["items"].toNumber() * row["bytes_per_item"].toNumber(),
             .batches = toCount(calls["batches"].toNumber()),
             .line = line});
    });
    if (!visited)
        return Failure(visited.error());
    const json::Value& context = visited->rest.root()["context"];
    const json::Value& settings = context["settings"];
    if (settings["dry"].isTrue())
        return Parsed{.skipped = "a dry run of primbench, which measures nothing"};

    Parsed parsed{.runs = {{describeRun(source, context)}}};
    const QString algorithm = context["general"]["algorithm"].toString();
    for (const Specialization& row : rows) {
        addCase(parsed, source, row, algorithm.isEmpty() ? "primbench" : algorithm,
                settings["size"].toNumber(), toCount(settings["batch_window_size"].toNumber()));
    }
    addOutcome(parsed, *visited);
    return parsed;
}

std::optional<text::Line> findHeader(const Source& source)
{
    constexpr int mostTitleLines = 10;
    for (const text::Line line : text::Lines(source.head().substr(0, 4096))) {
        const auto cells = splitLogCells(line.text, separatorOfHeader(line.text));
        const auto has = [&](std::string_view name) {
            return std::ranges::any_of(cells,
                                       [&](auto cell) { return text::equalsIgnoringCase(cell, name); });
        };
        if (has("noise_timeout") && has("name") && has("bytes_per_second") && has("items_per_second"))
            return line;
        if (line.number > mostTitleLines)
            break;
    }
    return std::nullopt;
}

Result<Specialization> csvRow(const DelimitedRow& row, const QStringList& header, const CellNumbers& numbers)
{
    if (std::ssize(row.cells) != header.size())
        return failure(
            QString("the row has %1 cells for %2 columns").arg(row.cells.size()).arg(header.size()));
    const auto cell = [&](const char* column) -> std::string_view {
        const qsizetype index = header.indexOf(column);
        return index < 0 ? std::string_view() : row.cells[index];
    };
    Specialization result{
        .name = text::toQString(cell("name")), .isNoisy = cell("noise_timeout") == "1", .line = row.line};
    for (const auto& [column, rate] : {std::pair("bytes_per_second", &result.bytesPerSecond),
                                       std::pair("items_per_second", &result.itemsPerSecond)}) {
        const auto number = numbers.read(cell(column));
        if (const QString doubt = numbers.ambiguityOf(cell(column)); !number)
            return failure(doubt.isEmpty() ? QString(column) + " is not a number" : doubt);
        *rate = *number;
    }
    return result;
}

/// One execution writes JSON and, if asked, CSV. Where both lie side by side they are one run.
void joinWithJson(Run& run, Source& source)
{
    const QFileInfo file(source.path());
    auto json = source.openCompanion(file.path() + '/' + file.completeBaseName() + ".json");
    const auto parsed = json && isJson(*json) ? readJson(*json) : Parsed();
    const auto isSame = [](const Case& ours, const Case& theirs) {
        const Series* rate = theirs.find(ours.series.front().metric);
        return ours.name == theirs.name && rate &&
               std::abs(rate->firstValue() / ours.series.front().samples.front() - 1) < 1e-5;
    };
    if (parsed && !parsed->runs.empty() && std::ranges::equal(run.cases, parsed->runs.front().cases, isSame))
        run.info = parsed->runs.front().info;
}

void preferJson(Run& run, std::vector<Diagnostic>& /*problems*/)
{
    const auto isFromJson = [](const Case& item) { return item.file.endsWith(u".json"); };
    if (std::ranges::any_of(run.cases, isFromJson))
        std::erase_if(run.cases, std::not_fn(isFromJson));
}

Result<Parsed> readCsv(Source& source)
{
    const QFileInfo file(source.path());
    const auto header = findHeader(source);
    if (!header)
        return source.fail(0, "has no header of primbench's");
    const char separator = separatorOfHeader(header->text);
    const CellNumbers numbers(source, separator, header->number);
    Parsed parsed{.runs = {{runOfFile(source, "primbench")}}};
    QStringList columns;
    const auto visited = visitDelimited(source, separator, [&](const DelimitedRow& cells) {
        if (cells.line == header->number) {
            for (const std::string& cell : cells.cells)
                columns << QString::fromStdString(cell).toLower();
        } else if (cells.line > header->number && !cells.cells.front().starts_with('#')) {
            if (const auto row = csvRow(cells, columns, numbers))
                addCase(parsed, source, *row, file.completeBaseName());
            else
                parsed.problems.push_back(source.problem(cells.line, row.error().message));
        }
        return true;
    });
    if (!visited)
        parsed.problems.push_back(visited.error());
    joinWithJson(parsed.runs.front(), source);
    explainIfEmpty(parsed);
    return parsed;
}

} // namespace

Reader primbenchJsonReader()
{
    return {"primbench JSON", isJson, readJson, Reader::Needs::Text};
}

Reader primbenchCsvReader()
{
    return {"primbench CSV", [](const Source& source) { return findHeader(source).has_value(); }, readCsv,
            Reader::Needs::Lines, preferJson};
}

} // namespace benchlens::harness
