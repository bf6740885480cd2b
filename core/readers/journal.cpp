#include "core/readers/journal.h"

#include "core/readers/text.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

#include <array>
#include <map>

namespace benchlens {
namespace {

constexpr int journalVersion = 1;
const QString versionKey = QStringLiteral("benchlens_rounds");
const QStringList directions = {"lower", "higher", "unknown"};
const QStringList statuses = {"measured", "failed", "skipped"};
const std::pair<const char*, double Summary::*> summaryNumbers[] = {{"mean", &Summary::mean},
                                                                    {"stddev", &Summary::stddev},
                                                                    {"median", &Summary::median},
                                                                    {"min", &Summary::min},
                                                                    {"max", &Summary::max}};

QByteArray lineOf(const QJsonObject& json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
}

QJsonObject withoutEmpty(QJsonObject json)
{
    // Compared as values: from Qt 6.8 on, any value that is no array equals a bare `QJsonArray()`.
    static const std::array<QJsonValue, 5> empties = {"", 0, false, QJsonArray(), QJsonObject()};
    for (const QString& key : json.keys()) {
        if (std::ranges::count(empties, json.value(key)) > 0)
            json.remove(key);
    }
    return json;
}

QJsonObject toJson(const Specs& specs)
{
    QJsonObject json;
    for (const Spec& fact : specs)
        json.insert(fact.key, fact.value);
    return json;
}

Specs specsFrom(const QJsonObject& json)
{
    Specs specs;
    for (auto fact = json.begin(); fact != json.end(); ++fact)
        specs.add({fact.key(), fact->toString()});
    return specs;
}

QJsonObject toJson(const Series& series)
{
    QJsonArray samples;
    std::ranges::copy(series.samples, std::back_inserter(samples));
    QJsonObject json = withoutEmpty({{"metric", series.metric.name()},
                                     {"unit", series.metric.unit()},
                                     {"better", directions[static_cast<int>(series.metric.better())]},
                                     {"aliases", QJsonArray::fromStringList(series.metric.aliases())},
                                     {"samples", samples}});
    if (series.summary) {
        json.insert("n", series.summary->n);
        for (const auto& [key, number] : summaryNumbers)
            json.insert(key, *series.summary.*number);
    }
    return json;
}

std::optional<Series> seriesFrom(const QJsonObject& json)
{
    const qsizetype direction = directions.indexOf(json["better"].toString());
    Series series{{json["metric"].toString(), json["unit"].toString(),
                   direction < 0 ? Better::Unknown : static_cast<Better>(direction),
                   json["aliases"].toVariant().toStringList()}};
    for (const QJsonValue sample : json["samples"].toArray()) {
        if (!sample.isDouble())
            return std::nullopt;
        series.samples.push_back(sample.toDouble());
    }
    if (!series.samples.empty())
        return series;
    series.summary = Summary{.n = json["n"].toInteger()};
    for (const auto& [key, number] : summaryNumbers)
        *series.summary.*number = json[key].toDouble(missing);
    return json.contains("n") ? std::optional(series) : std::nullopt;
}

QJsonObject toJson(const Case& item)
{
    QJsonArray parameters;
    for (const Parameter parameter : item.parameters)
        parameters << QJsonArray{parameter.key.toString(), parameter.value.toString()};
    QJsonArray series;
    for (const Series& one : item.series)
        series << toJson(one);
    return withoutEmpty({{"suite", item.suite},
                         {"name", item.name},
                         {"suite_family", item.suiteFamily},
                         {"family", item.family},
                         {"parameters", parameters},
                         {"series", series},
                         {"flops", item.flops},
                         {"bytes", item.bytes},
                         {"message", item.message},
                         {"status", statuses[static_cast<int>(item.status)]},
                         {"supplementary", item.supplementary}});
}

std::optional<Case> caseFrom(const QJsonObject& json, int line)
{
    const qsizetype status = statuses.indexOf(json["status"].toString());
    if (status < 0)
        return std::nullopt;
    Case item{.suite = json["suite"].toString(),
              .name = json["name"].toString(),
              .suiteFamily = json["suite_family"].toString(),
              .family = json["family"].toString(),
              .flops = json["flops"].toDouble(),
              .bytes = json["bytes"].toDouble(),
              .message = json["message"].toString(),
              .line = line,
              .status = static_cast<Status>(status),
              .supplementary = json["supplementary"].toBool()};
    for (const QJsonValue parameter : json["parameters"].toArray())
        item.parameters.set(parameter[0].toString(), parameter[1].toString());
    for (const QJsonValue one : json["series"].toArray()) {
        const auto series = seriesFrom(one.toObject());
        if (!series)
            return std::nullopt;
        item.series.push_back(*series);
    }
    return item.series.empty() == (item.status == Status::Measured) ? std::nullopt : std::optional(item);
}

std::optional<JournalEntry> entryFrom(const QJsonObject& json, int line)
{
    JournalEntry entry{json["round"].toInt(), json["first"].toBool(), json["seconds"].toDouble(),
                       json["units"].toVariant().toStringList()};
    entry.run.info = {.toolkit = json["toolkit"].toString(),
                      .target = json["target"].toString(),
                      .date = QDateTime::fromString(json["date"].toString(), Qt::ISODateWithMs),
                      .specs = specsFrom(json["specs"].toObject())};
    for (const QJsonValue one : json["cases"].toArray()) {
        auto item = caseFrom(one.toObject(), line);
        if (!item)
            return std::nullopt;
        entry.run.cases.push_back(std::move(*item));
    }
    return entry.round > 0 ? std::optional(entry) : std::nullopt;
}

JournalStart startFrom(const QJsonObject& json)
{
    return {json["id"].toString(),
            json["label"].toString(),
            json["harness"].toString(),
            json["command"].toString(),
            json["directory"].toString(),
            json["programs"].toString(),
            json["units"].toVariant().toStringList(),
            specsFrom(json["machine"].toObject()),
            json["threshold"].toDouble(missing)};
}

Result<Journal> parse(const Source& source)
{
    constexpr std::size_t mostProblems = 100;
    Journal journal;
    for (const auto [line, number] : text::Lines(source.text())) {
        const QJsonObject json = QJsonDocument::fromJson(QByteArrayView(line).toByteArray()).object();
        const bool isBeingWritten =
            json.isEmpty() && line.data() + line.size() == source.text().data() + source.text().size();
        if (json[versionKey].toInt() > journalVersion)
            return source.fail(number, "was written by a newer BenchLens; update BenchLens to read it");
        if (json.contains(versionKey))
            journal.start = startFrom(json);
        else if (auto entry = entryFrom(json, number))
            journal.entries.push_back(std::move(*entry));
        else if (!isBeingWritten && !text::trimmed(line).empty() && journal.problems.size() < mostProblems)
            journal.problems.push_back(source.problem(number, "this line is damaged, and was left out"));
    }
    if (journal.start.id.isEmpty())
        return source.fail(1, "the line that starts the measurement is damaged");
    return journal;
}

/// What was never reached must not pass for a case that was fine.
void addUnmeasured(Run& run, const Journal& journal)
{
    QSet<QString> measured;
    for (const JournalEntry& entry : journal.entries)
        measured.unite({entry.units.begin(), entry.units.end()});
    for (const QString& unit : journal.start.units) {
        if (!measured.contains(unit)) {
            run.cases.push_back({.suite = unit,
                                 .name = unit,
                                 .message = "the measuring ended first",
                                 .status = Status::Skipped});
            unite(run.info.caveats, {{NoteKind::IncompleteRun}});
        }
    }
}

Result<Parsed> read(Source& source)
{
    auto journal = parse(source);
    if (!journal)
        return Failure(journal.error());
    const JournalStart& start = journal->start;
    RunInfo common{.version = start.label, .specs = start.machine, .laidOut = true};
    for (const JournalEntry& entry : journal->entries) {
        common.toolkit = common.toolkit.isEmpty() ? entry.run.info.toolkit : common.toolkit;
        common.target = common.target.isEmpty() ? entry.run.info.target : common.target;
        common.specs.add(entry.run.info.specs);
    }
    common.toolkit = common.toolkit.isEmpty() ? start.harness : common.toolkit;
    common.specs.add({"command", start.command});
    common.specs.add({measuredIn, start.directory});
    if (start.threshold >= 0)
        common.specs.add({measuredThreshold, exactNumber(start.threshold)});

    std::map<int, Run> rounds;
    for (JournalEntry& entry : journal->entries) {
        const auto [round, isNew] = rounds.try_emplace(entry.round, Run{common});
        RunInfo& info = round->second.info;
        if (isNew) {
            info.round = start.id + ':' + QString::number(entry.round);
            info.key = source.path() + '#' + info.round;
            info.label = "round " + QString::number(entry.round);
            info.date = entry.run.info.date;
        }
        std::ranges::move(entry.run.cases, std::back_inserter(round->second.cases));
    }
    Parsed parsed{.problems = journal->problems};
    for (auto& [number, run] : rounds)
        parsed.runs.push_back(std::move(run));
    if (parsed.runs.empty())
        parsed.skipped = "nothing has been measured yet";
    else
        addUnmeasured(parsed.runs.front(), *journal);
    return parsed;
}

} // namespace

QByteArray journalLine(const JournalStart& start)
{
    return lineOf({{versionKey, journalVersion},
                   {"id", start.id},
                   {"label", start.label},
                   {"harness", start.harness},
                   {"command", start.command},
                   {"directory", start.directory},
                   {"programs", start.programs},
                   {"units", QJsonArray::fromStringList(start.units)},
                   {"machine", toJson(start.machine)},
                   {"threshold", start.threshold}});
}

QByteArray journalLine(const JournalEntry& entry)
{
    QJsonArray cases;
    for (const Case& item : entry.run.cases)
        cases << toJson(item);
    const RunInfo& info = entry.run.info;
    QJsonObject json = withoutEmpty({{"round", entry.round},
                                     {"seconds", entry.seconds},
                                     {"units", QJsonArray::fromStringList(entry.units)},
                                     {"date", info.date.toString(Qt::ISODateWithMs)},
                                     {"toolkit", info.toolkit},
                                     {"target", info.target},
                                     {"specs", toJson(info.specs)},
                                     {"cases", cases}});
    json.insert("first", entry.wentFirst);
    return lineOf(json);
}

Result<Journal> readJournal(const QString& path)
{
    auto source = Source::open(path, QFileInfo(path).path());
    return source.and_then(&Source::load).and_then([&] { return parse(*source); });
}

Reader journalReader()
{
    return {"BenchLens rounds",
            [](const Source& source) {
                return text::trimmed(source.head()).starts_with(R"({"benchlens_rounds":)");
            },
            read};
}

} // namespace benchlens
