#include "core/readers/consoletext.h"
#include "core/readers/folders.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/goevents.h"
#include "core/readers/harnesses/gonames.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace benchlens::harness {

namespace {

using Words = std::span<const std::string_view>;
using Configuration = std::map<std::string_view, std::string_view>;

constexpr std::string_view prefix = "Benchmark";

bool isDigits(std::string_view text)
{
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isLowerCase(char character)
{
    return character >= 'a' && character <= 'z';
}

bool isName(std::string_view word)
{
    return word.starts_with(prefix) && (word == prefix || !isLowerCase(word[prefix.size()]));
}

/// "<iterations> <value> <unit> [<value> <unit> ...]".
bool isResult(Words words)
{
    if (words.size() < 3 || words.size() % 2 == 0 || !isDigits(words.front()))
        return false;
    for (std::size_t index = 1; index < words.size(); index += 2) {
        if (!parseNumber(words[index]) || parseNumber(words[index + 1]))
            return false;
    }
    return true;
}

bool holdsTime(Words words)
{
    return std::ranges::adjacent_find(words, [](std::string_view value, std::string_view unit) {
               return unit == "ns/op" && text::leadingNumber(value);
           }) != words.end();
}

struct Benchmark {
    std::string_view package;
    std::string_view name;
    int line = 0;
    Status status = Status::Measured;
    std::map<std::string_view, std::vector<double>> samplesOfUnit;
    std::string_view stem; ///< The name less its processor count, once all names are known.
    std::string_view processors;
};

/// The results under one configuration.
struct Section {
    Configuration configuration;
    std::vector<Benchmark> benchmarks;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> indexOfName;

    /// Whether "--- FAIL: BenchmarkA" only repeats that BenchmarkA/b failed.
    bool isParent(const Benchmark& benchmark) const
    {
        const std::string start = std::string(benchmark.stem) + '/';
        const auto next = indexOfName.lower_bound({benchmark.package, start});
        return benchmark.samplesOfUnit.empty() && next != indexOfName.end() &&
               next->first.first == benchmark.package && next->first.second.starts_with(start);
    }
};

Case caseOf(const Benchmark& benchmark, bool processorsVary)
{
    const auto parts = text::split(benchmark.stem, '/');
    // As benchstat does, leave out the prefix unless it is the function's whole name.
    const std::size_t start = parts.front() == prefix ? 0 : prefix.size();
    Case item{.suite = text::toQString(parts.front().substr(start)),
              .name = text::toQString((processorsVary ? benchmark.name : benchmark.stem).substr(start)),
              .line = benchmark.line,
              .status = benchmark.status};
    if (!benchmark.package.empty())
        item.suite.prepend(text::toQString(benchmark.package) + '.');
    ParameterList parameters;
    for (const std::string_view part : std::span(parts).subspan(1))
        parameters.addNamePart(part, '=');
    if (processorsVary)
        parameters.add("threads", text::toQString(benchmark.processors));
    item.parameters = parameters.parameters();
    return item;
}

class FileReader {
public:
    FileReader(const Source& source, GoOutput output)
        : m_source(source), m_output(std::move(output)),
          m_text(plainText(text::view(m_output.text))), m_parsed{.problems = m_output.problems}
    {
    }

    Parsed read()
    {
        for (const auto [line, number] : text::Lines(text::view(m_text))) {
            if (m_source.progress().cancelled())
                break;
            m_line = number <= std::ssize(m_output.fileLines) ? m_output.fileLines[number - 1] : number;
            readLine(line);
        }
        for (Section& section : m_sections) {
            splitNames(section);
            m_parsed.runs.push_back(toRun(section));
        }
        // Go prints a benchmark's name before it runs it.
        const std::string_view last = text::view(m_text).substr(text::view(m_text).find_last_of("\r\n") + 1);
        if (last.starts_with(prefix) && !text::contains(last, "/op"))
            markCutOff(m_parsed);
        explainIfEmpty(m_parsed);
        return std::move(m_parsed);
    }

private:
    void readLine(std::string_view line)
    {
        const auto words = text::words(line);
        if (words.empty())
            return;
        const Words rest = Words(words).subspan(1);
        if (isName(words.front()))
            readNamedLine(words.front(), rest);
        else if (words.front() == "---")
            readOutcome(rest);
        else if (words.front() == "Unit" && !rest.empty())
            readUnit(rest);
        else if (!m_awaiting.empty() && isResult(words) && words[2] == "ns/op")
            addResult(m_awaiting, words);
        else if (holdsTime(words))
            report(m_line, "expected a benchmark's name at the start of this result");
        else if (isLowerCase(line.front()) && words.front().ends_with(':'))
            configure(words.front().substr(0, words.front().size() - 1),
                      text::trimmed(line.substr(words.front().size())));
    }

    void readNamedLine(std::string_view name, Words rest)
    {
        // What the benchmark prints can come between its name and its result.
        m_awaiting = name;
        if (isResult(rest)) {
            addResult(name, rest);
        } else if (!rest.empty() && rest.front() == "---") {
            readOutcome(rest.subspan(1));
        } else if (rest.size() > 1 && isDigits(rest.front())) {
            report(m_line, "expected pairs of a number and a unit after the iteration count");
        } else if (holdsTime(rest)) {
            report(m_line, "expected a plain iteration count after the name");
        }
    }

    void report(int line, const QString& message)
    {
        m_parsed.problems.push_back(m_source.problem(line, message));
    }

    void readOutcome(Words words)
    {
        if (words.size() > 1 && isName(words[1]) && (words[0] == "FAIL:" || words[0] == "SKIP:"))
            benchmarkNamed(words[1]).status = words[0] == "FAIL:" ? Status::Failed : Status::Skipped;
    }

    void readUnit(Words words)
    {
        for (const std::string_view word : words) {
            if (word == "better=higher" || word == "better=lower")
                m_directions[words.front()] = word == "better=higher" ? Better::Higher : Better::Lower;
        }
    }

    void configure(std::string_view key, std::string_view value)
    {
        constexpr std::size_t mostKeys = 64;
        if (key == "pkg")
            m_package = value;
        else if (m_configuration.size() < mostKeys || m_configuration.contains(key))
            m_configuration[key] = value;
    }

    void addResult(std::string_view name, Words words)
    {
        Benchmark& benchmark = benchmarkNamed(name);
        for (std::size_t index = 1; index < words.size(); index += 2) {
            if (const double value = parseNumber(words[index]).value_or(missing); std::isfinite(value))
                benchmark.samplesOfUnit[words[index + 1]].push_back(value);
        }
        m_awaiting = {};
    }

    /// A new value for a key that the current results were measured under starts another run.
    Benchmark& benchmarkNamed(std::string_view name)
    {
        if (m_sections.empty() || !std::ranges::includes(m_configuration, m_sections.back().configuration))
            m_sections.push_back({m_configuration});
        Section& section = m_sections.back();
        const auto [place, isNew] =
            section.indexOfName.try_emplace({m_package, name}, section.benchmarks.size());
        if (isNew)
            section.benchmarks.push_back({m_package, name, m_line});
        return section.benchmarks[place->second];
    }

    Series seriesOf(std::string_view unit, std::vector<double> samples) const
    {
        const QString name = text::toQString(unit);
        const auto scaled = [&](const Metric& metric, double factor) {
            std::ranges::for_each(samples, [&](double& sample) { sample *= factor; });
            std::erase_if(samples, [](double sample) { return !std::isfinite(sample); });
            return Series{metric.withAliases(metric.aliases() + QStringList(name)), std::move(samples)};
        };
        if (unit == "ns/op" || unit == "sec/op")
            return scaled(metrics::time(), unit == "ns/op" ? 1e-9 : 1);
        if (unit == "MB/s" || unit == "B/s")
            return scaled(metrics::bandwidth(), unit == "MB/s" ? 1e6 : 1);
        const auto stated = m_directions.find(unit);
        const Better better = stated == m_directions.end() ? Better::Unknown : stated->second;
        return {{name, unit == "B/op" ? "B" : "", better}, std::move(samples)};
    }

    RunInfo describeRun(const Configuration& configuration) const
    {
        static const std::map<std::string_view, QString> terms = {{"cpu", spec::cpu}, {"goos", spec::os}};
        RunInfo info = runOfFile(m_source, "go");
        if (!m_parsed.runs.empty())
            info.key += '#' + QString::number(m_parsed.runs.size());
        for (const auto& [key, value] : configuration) {
            const auto term = terms.find(key);
            const QString rawKey = text::toQString(key);
            info.specs.add({term == terms.end() ? rawKey : term->second, text::toQString(value), rawKey,
                            text::toQString(value)});
            if (key != "cpu" && canBeSetting(rawKey, text::toQString(value)))
                info.settings.set(rawKey, text::toQString(value));
        }
        info.target = plainCpuName(info.specs.value(spec::cpu));
        if (const QString commit = info.specs.value("commit"); !commit.isEmpty())
            info.version = shortCommit(commit);
        return info;
    }

    void splitNames(Section& section)
    {
        // The name in a line that reports a failure may lack the count.
        std::map<std::string_view, std::set<std::string_view>> measured;
        for (const Benchmark& benchmark : section.benchmarks) {
            if (!benchmark.samplesOfUnit.empty())
                measured[benchmark.package].insert(benchmark.name);
        }
        std::map<std::string_view, GoNames> ofPackage;
        for (Benchmark& benchmark : section.benchmarks) {
            const auto [names, isNew] =
                ofPackage.try_emplace(benchmark.package, std::exchange(measured[benchmark.package], {}));
            std::tie(benchmark.stem, benchmark.processors) = names->second.split(benchmark.name);
            if (isNew && names->second.isDoubtful())
                report(benchmark.line,
                       "the numbers that end these names are read as processor counts, which is wrong "
                       "if they ran on one processor; add 1 to -cpu, or name them as in size=64");
        }
    }

    Run toRun(Section& section) const
    {
        std::set<std::string_view> processors;
        for (const Benchmark& benchmark : section.benchmarks) {
            if (!benchmark.samplesOfUnit.empty())
                processors.insert(benchmark.processors);
        }
        Run run{describeRun(section.configuration)};
        if (processors.size() == 1) {
            run.info.specs.add({spec::cpuCount, text::toQString(*processors.begin())});
            run.info.settings.set("threads", text::toQString(*processors.begin()));
        }
        for (Benchmark& benchmark : section.benchmarks) {
            Case item = caseOf(benchmark, processors.size() > 1);
            if (item.status == Status::Measured) {
                for (auto& [unit, samples] : benchmark.samplesOfUnit)
                    item.series.push_back(seriesOf(unit, std::move(samples)));
                std::erase_if(item.series, [](const Series& series) { return series.samples.empty(); });
                makePrimary(item, metrics::time());
            }
            if (item.status == Status::Measured ? !item.series.empty() : !section.isParent(benchmark))
                run.cases.push_back(std::move(item));
        }
        return run;
    }

    const Source& m_source;
    const GoOutput m_output;
    const QByteArray m_text;
    Parsed m_parsed;
    std::vector<Section> m_sections;
    Configuration m_configuration;
    std::map<std::string_view, Better> m_directions = {{"B/op", Better::Lower}, {"allocs/op", Better::Lower}};
    std::string_view m_package;
    std::string_view m_awaiting; ///< The last name that has had no result.
    int m_line = 0;
};

bool recognises(const Source& source)
{
    if (!text::contains(source.head(), prefix))
        return false;
    return hasEarlyLine(source, [](std::string_view line) {
        if (!line.starts_with(prefix))
            return line.starts_with("goarch: ") || line.starts_with("--- FAIL: Benchmark");
        const auto words = text::words(line);
        return isName(words.front()) && isResult(Words(words).subspan(1)) && text::contains(words[3], "/");
    });
}

} // namespace

Reader goReader()
{
    return {"Go benchmarks", recognises, [](Source& source) -> Result<Parsed> {
                const std::string_view content = source.text();
                return FileReader(source, {QByteArray::fromRawData(content.data(), content.size())}).read();
            }};
}

Reader goEventsReader()
{
    return {"Go benchmarks as JSON events", holdsGoEvents, [](Source& source) -> Result<Parsed> {
                return FileReader(source, outputOfGoEvents(source)).read();
            }};
}

} // namespace benchlens::harness
