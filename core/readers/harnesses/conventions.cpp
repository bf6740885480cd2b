#include "core/readers/harnesses/conventions.h"

#include "core/readers/folders.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace benchlens::harness {

namespace {

QDateTime parseDate(const QString& text)
{
    QDateTime date = QDateTime::fromString(text, Qt::ISODateWithMs);
    if (!date.isValid())
        date = QDateTime::fromString(text.simplified(), Qt::TextDate);
    if (date.timeSpec() == Qt::LocalTime)
        date.setTimeSpec(Qt::UTC);
    return date;
}

bool isFiniteNumber(QStringView text)
{
    return Parameter{{}, text}.number().has_value();
}

} // namespace

bool looksLikeJson(const Source& source, char bracket, std::initializer_list<std::string_view> keys)
{
    const std::string_view head = text::trimmed(source.head());
    // Redirected output can start with the program's own messages.
    const bool opens = head.starts_with(bracket) ||
                       (bracket == '{' && (text::contains(head, "\n{\n") || text::contains(head, "\n{\r\n")));
    return opens && std::ranges::all_of(keys, [&](std::string_view key) {
               return text::contains(head, '"' + std::string(key) + '"');
           });
}

std::optional<double> secondsIn(std::string_view unit)
{
    static constexpr std::array<std::pair<std::string_view, double>, 8> units = {{{"ns", 1e-9},
                                                                                  {"us", 1e-6},
                                                                                  {"ms", 1e-3},
                                                                                  {"s", 1},
                                                                                  {"sec", 1},
                                                                                  {"min", 60},
                                                                                  {"hr", 3600},
                                                                                  {"day", 86400}}};
    for (const auto& [name, seconds] : units) {
        if (name == unit)
            return seconds;
    }
    return std::nullopt;
}

qint64 toCount(double number)
{
    return number >= 0 && number < 1e15 ? static_cast<qint64>(number) : 0;
}

std::vector<double> finiteNumbers(const json::Value& array)
{
    std::vector<double> numbers;
    numbers.reserve(array.children.size());
    for (const json::Value& element : array) {
        if (const double number = element.toNumber(); std::isfinite(number))
            numbers.push_back(number);
    }
    return numbers;
}

std::optional<Summary> summaryOf(const json::Value& object, qint64 n)
{
    const auto field = [&](std::string_view key) {
        const double number = object[key].toNumber();
        return std::isfinite(number) ? number : missing;
    };
    if (std::isnan(field("mean")))
        return std::nullopt;
    // pytest-benchmark writes a deviation of 0 for one round.
    return Summary{
        n, field("mean"), n == 1 ? missing : field("stddev"), field("median"), field("min"), field("max")};
}

void makePrimary(Case& item, const Metric& metric)
{
    if (const auto found = std::ranges::find(item.series, metric, &Series::metric);
        found != item.series.end())
        std::rotate(item.series.begin(), found, found + 1);
}

void addMean(Case& item, const Metric& metric, double mean, qint64 n)
{
    if (std::isfinite(mean))
        item.series.push_back({.metric = metric, .summary = Summary{.n = n, .mean = mean}});
}

void ParameterList::add(QString key, const QString& value)
{
    static const QStringList reserved = {"toolkit", "target", "version", "suite", "network",
                                         "case",    "run",    "date",    "label"};
    if (reserved.contains(key, Qt::CaseInsensitive))
        key.prepend("param_");
    while (++m_uses[key] > 1)
        key += QString::number(m_uses[key]);
    (isFiniteNumber(value) ? m_numbers : m_words).append(key, value);
}

void ParameterList::add(const json::Value& member)
{
    const bool isReal =
        member.type == json::Type::Number && member.text.find_first_of(".eE") != std::string_view::npos;
    add(text::toQString(member.key), isReal ? exactNumber(member.numeric) : member.toString());
}

void ParameterList::addNamePart(std::string_view part, char separator)
{
    const std::size_t at = part.find(separator);
    if (at != 0 && at != std::string_view::npos && at + 1 < part.size() && part[at + 1] != separator) {
        add(text::toQString(part.substr(0, at)), text::toQString(part.substr(at + 1)));
        return;
    }
    const QString value = text::toQString(part);
    add(isFiniteNumber(value) ? QStringLiteral("arg") : QStringLiteral("variant"), value);
}

Parameters ParameterList::parameters() const
{
    return Parameters::fromPacked(m_numbers.packed() + m_words.packed());
}

RunInfo runOfFile(const Source& source, const QString& toolkit, const QString& date)
{
    return {.key = date.isEmpty() ? source.path() : source.path() + '#' + date,
            .toolkit = toolkit,
            .version = versionFromFolder(source.path()),
            .date = parseDate(date)};
}

std::string_view unfinishedLine(const Source& source)
{
    return source.text().substr(source.text().find_last_of("\r\n") + 1);
}

void markCutOff(Parsed& parsed)
{
    for (Run& run : parsed.runs)
        run.info.caveats << Note{NoteKind::IncompleteRun};
}

void explainIfEmpty(Parsed& parsed)
{
    if (parsed.problems.empty() &&
        std::ranges::all_of(parsed.runs, [](const Run& run) { return run.cases.empty(); }))
        parsed.skipped = "holds no benchmarks";
}

void addOutcome(Parsed& parsed, const json::Visited& visited)
{
    parsed.problems.insert(parsed.problems.end(), visited.problems.begin(), visited.problems.end());
    std::ranges::sort(parsed.problems, {},
                      [](const Diagnostic& each) { return std::tie(each.line, each.message); });
    for (Run& run : parsed.runs) {
        if (visited.cutOff)
            run.info.caveats << Note{NoteKind::IncompleteRun};
    }
    explainIfEmpty(parsed);
}

void addSpec(Specs& specs, const json::Value& member, const QString& key)
{
    const QString rawKey = text::toQString(member.key);
    specs.add({key.isEmpty() ? rawKey : key, member.toString().trimmed(), rawKey, member.toString()});
}

QString shortCommit(const QString& text)
{
    static const QRegularExpression hash("^[0-9a-f]{32,64}$");
    return hash.match(text).hasMatch() ? text.first(8) : text;
}

QString plainCpuName(QString name)
{
    static const QRegularExpression noise(R"(\((R|TM|tm)\)| CPU\b|@.*| \d+-Cores?\b| Processor\b)");
    return name.remove(noise).simplified();
}

} // namespace benchlens::harness
