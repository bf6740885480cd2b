#include "core/readers/consoletext.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/openvino.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::inference {

namespace {

constexpr std::string_view firstStep = "[Step 1/11]";
/// No line that holds a fact is longer, and patterns are slow on very long ones.
constexpr std::size_t longestFact = 4096;

/// A line of the log, and the key under which a report has the same fact.
struct Pattern {
    const char* key;
    QRegularExpression line;
};

const std::vector<Pattern>& patterns()
{
    using Line = QRegularExpression;
    static const std::vector<Pattern> all = {
        {"build", Line(R"(^[Bb]uild ?\.+ ?(\S+))")},
        {"version", Line(R"(^[Bb]uild ?\.+ ?(20\d\d\.\d+(?:\.\d+)?))")},
        {"-m", Line(R"(benchmark_app\b.* -m (\S+))")},
        {"topology", Line(R"(^\{? ?NETWORK_NAME ?[:,] ?([^ }]+))")},
        {"performance_hint", Line(R"(^\{? ?PERFORMANCE_HINT ?[:,] ?([\w.]+))")},
        {"batch size", Line(R"(^(?:Model|Network) batch size: (\d+))")},
        {"api", Line(R"(^\[Step 10/11\].*Start inference (a?sync))")},
        {"nireq", Line(R"(^\[Step 10/11\].* (\d+) inference requests)")},
        {"num_streams", Line(R"(^\[Step 10/11\].* using (\d+) streams)")},
        {"execution devices", Line(R"(^Execution Devices: ?\[ ?(.+?) ?\])")},
        {"error", Line(R"(^\[ ERROR \] (.+))")}};
    return all;
}

/// A row that -pc prints: in microseconds unless it names a unit. False when it has no time.
bool addCounter(openvino::Execution& execution, const QString& line)
{
    static const QRegularExpression row(R"(^(.+?) *(?:Status\.)?(?:EXECUTED|NOT_RUN|OPTIMIZED_OUT) *)"
                                        R"(layerType: (\S+).*realTime(?: \((\S+)\))?: (\S+))");
    const QRegularExpressionMatch match = row.match(line);
    const double time =
        millisecondsIn(match.captured(4) + ' ' + (match.capturedLength(3) > 0 ? match.captured(3) : "us"));
    if (std::isnan(time))
        return false;
    if (execution.requests.empty())
        execution.requests.emplace_back();
    execution.requests.back().push_back(
        openvino::counterLayer(match.captured(1), match.captured(2), time * millisecond));
    return true;
}

/// False for a result that makes no sense. The tool chooses a time's unit by its size.
bool addResult(Facts& facts, const QString& line, bool amongLatencies)
{
    static const QRegularExpression labelled(R"(^([\w ]+?)(?::| took) (\S+) ?(\S*))");
    static const QHash<QString, QString> keys = {{"read model", "read_model_time"},
                                                 {"read network", "read_model_time"},
                                                 {"compile model", "load_model_time"},
                                                 {"load network", "load_model_time"},
                                                 {"import model", "load_model_time"},
                                                 {"import network", "load_model_time"},
                                                 {"first inference", "first_inference_time"},
                                                 {"latency", "latency_median"},
                                                 {"median", "latency_median"},
                                                 {"average", "latency_avg"},
                                                 {"avg", "latency_avg"},
                                                 {"min", "latency_min"},
                                                 {"max", "latency_max"},
                                                 {"count", "iterations_num"},
                                                 {"throughput", "throughput"}};
    const QRegularExpressionMatch match = labelled.match(line);
    const QString label = match.captured(1).toLower();
    const QString key = label.endsWith(" percentile") ? label : keys.value(label);
    const QString unit = match.captured(3);
    double value = millisecondsIn(match.captured(2) + ' ' + unit);
    if (key.isEmpty())
        return !amongLatencies || std::isnan(value);
    if (label == "count" || label == "throughput")
        value = unit == (label == "count" ? "iterations" : "FPS") ? numberIn(match.capturedView(2)) : missing;
    if (value >= 0)
        facts.add(key, exactNumber(value));
    return value >= 0;
}

void addFacts(Facts& facts, const QString& line)
{
    // "NUM_STREAMS: 1", "{ NUM_STREAMS , 1 }" or "INFERENCE_PRECISION_HINT: <Type: 'float32'>".
    static const QRegularExpression property(
        R"(^\{? ?((?:NUM|INFERENCE|ENABLE|EXECUTION_MODE)_[A-Z_]+) ?[:,] ?(?:<Type: '|[A-Za-z]+\.)?([\w-]+))");
    static const QRegularExpression quotes("['\"]");
    for (const Pattern& pattern : patterns()) {
        if (const auto match = pattern.line.match(line); match.hasMatch())
            facts.add(pattern.key, match.captured(1).remove(quotes));
    }
    if (const auto match = property.match(line); match.hasMatch())
        facts.add(match.captured(1), match.captured(2));
}

/// The inputs as they were measured. They are listed again after each step that may change them.
class Inputs {
public:
    void read(const QString& line)
    {
        static const QRegularExpression title("^(?:Model|Network) (in|out)puts:");
        static const QRegularExpression listed(R"( : (\w+) / \S+ / [\[{]([^\]}]*)[\]}]$)");
        static const QRegularExpression before2022(
            R"(^Network input .* precision (\w+), dimensions \(\w*\): ([\d ]+)$)");
        if (const auto match = title.match(line); match.hasMatch()) {
            m_inList = match.captured(1) == "in";
            if (m_inList)
                m_types = m_shapes = QStringList();
        } else if (const auto input = (m_inList ? listed : before2022).match(line); input.hasMatch()) {
            m_types << input.captured(1);
            m_shapes << input.captured(2).replace(',', ' ').simplified().replace(' ', 'x');
        }
    }

    void addTo(Facts& facts) const
    {
        facts.add("input types", m_types.join('+'));
        facts.add("input shapes", m_shapes.join('+'));
    }

private:
    QStringList m_types;
    QStringList m_shapes;
    bool m_inList = false;
};

openvino::Execution readSection(const Source& source, const LogSection& section,
                                std::vector<Diagnostic>& problems)
{
    constexpr std::string_view info = "[ INFO ]";
    openvino::Execution execution{.line = section.line};
    Inputs inputs;
    bool deviceFollows = false;
    bool amongLatencies = false;
    for (const auto [whole, number] : text::Lines(section.text)) {
        const std::size_t prefix = whole.find(info);
        const std::string_view rest =
            prefix == std::string_view::npos ? whole : whole.substr(prefix + info.size());
        const QString line = text::toQString(rest.substr(0, longestFact)).simplified();
        if (line.isEmpty())
            continue;
        if (deviceFollows)
            execution.facts.add("target device", line);
        deviceFollows = line.startsWith("Device info");
        inputs.read(line);
        amongLatencies = line == "Latency:" || (amongLatencies && !line.startsWith("Throughput"));
        if (line.startsWith("Performance counts for"))
            execution.requests.emplace_back();
        const bool isCounter = line.contains("layerType:");
        if (!(isCounter ? addCounter(execution, line) : addResult(execution.facts, line, amongLatencies)))
            problems.push_back(notUnderstood(source, section.line + number - 1, line));
        else if (!isCounter)
            addFacts(execution.facts, line);
    }
    inputs.addTo(execution.facts);
    return execution;
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    const QByteArray plain = plainText(source.text());
    const std::vector<LogSection> sections = logSections(text::view(plain), firstStep);
    for (std::size_t index = 0; index < sections.size() && !source.progress().cancelled(); ++index) {
        if (openvino::addRun(parsed, source, source.path(),
                             readSection(source, sections[index], parsed.problems)))
            parsed.runs.back().info.key = sectionKey(source.path(), index);
        else
            parsed.problems.push_back(
                source.problem(sections[index].line, "this benchmark_app run stops before its results"));
    }
    separateExecutions(parsed.runs);
    return parsed;
}

} // namespace

Reader openVinoLogReader()
{
    return {.name = "OpenVINO benchmark_app log",
            .recognises =
                [](const Source& source) { return text::contains(source.head(), "[Step 1/11] Parsing"); },
            .read = read};
}

} // namespace benchlens::inference
