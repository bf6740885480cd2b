#include "core/readers/inference/formats.h"
#include "core/readers/inference/openvino.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <QRegularExpression>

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
        {"read_model_time", Line(R"(^Read (?:model|network) took (\S+) ms)")},
        {"load_model_time", Line(R"(^(?:Compile model|Load network|Import model) took (\S+) ms)")},
        {"first_inference_time", Line(R"(^First inference took (\S+) ms)")},
        {"execution devices", Line(R"(^Execution Devices: ?\[ ?(.+?) ?\])")},
        {"iterations_num", Line(R"(^Count: +(\d+) iterations)")},
        {"latency_median", Line(R"(^(?:Median|Latency): +(\S+) ms)")},
        {"latency_avg", Line(R"(^(?:Average|AVG): +(\S+) ms)")},
        {"latency_min", Line(R"(^(?:Min|MIN): +(\S+) ms)")},
        {"latency_max", Line(R"(^(?:Max|MAX): +(\S+) ms)")},
        {"throughput", Line(R"(^Throughput: +(\S+) FPS)")},
        {"error", Line(R"(^\[ ERROR \] (.+))")}};
    return all;
}

/// A row that -pc prints: in milliseconds where it says so, otherwise in microseconds.
void addCounter(openvino::Execution& execution, const QString& line)
{
    static const QRegularExpression row(R"(^(.+?) *(?:Status\.)?(?:EXECUTED|NOT_RUN|OPTIMIZED_OUT) *)"
                                        R"(layerType: (\S+).*realTime( \(ms\))?: (\S+))");
    const QRegularExpressionMatch match = row.match(line);
    const double time = numberIn(match.capturedView(4));
    if (!(time >= 0))
        return;
    if (execution.requests.empty())
        execution.requests.emplace_back();
    const double unit = match.capturedLength(3) > 0 ? millisecond : microsecond;
    execution.requests.back().push_back(
        openvino::counterLayer(match.captured(1), match.captured(2), time * unit));
}

void addFacts(Facts& facts, const QString& line)
{
    static const QRegularExpression percentile(R"(^(\d+ percentile): +(\S+) ms)");
    // "NUM_STREAMS: 1", "{ NUM_STREAMS , 1 }" or "INFERENCE_PRECISION_HINT: <Type: 'float32'>".
    static const QRegularExpression property(
        R"(^\{? ?((?:NUM|INFERENCE|ENABLE|EXECUTION_MODE)_[A-Z_]+) ?[:,] ?(?:<Type: '|[A-Za-z]+\.)?([\w-]+))");
    static const QRegularExpression quotes("['\"]");
    for (const Pattern& pattern : patterns()) {
        if (const auto match = pattern.line.match(line); match.hasMatch())
            facts.add(pattern.key, match.captured(1).remove(quotes));
    }
    for (const QRegularExpression* pair : {&percentile, &property}) {
        if (const auto match = pair->match(line); match.hasMatch())
            facts.add(match.captured(1), match.captured(2));
    }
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

openvino::Execution readSection(const LogSection& section)
{
    constexpr std::string_view info = "[ INFO ]";
    openvino::Execution execution{.line = section.line};
    Inputs inputs;
    bool deviceFollows = false;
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
        if (line.startsWith("Performance counts for"))
            execution.requests.emplace_back();
        else if (line.contains("layerType:"))
            addCounter(execution, line);
        else
            addFacts(execution.facts, line);
    }
    inputs.addTo(execution.facts);
    return execution;
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    const std::vector<LogSection> sections = logSections(source.text(), firstStep);
    for (std::size_t index = 0; index < sections.size() && !source.progress().cancelled(); ++index) {
        if (openvino::addRun(parsed, source, source.path(), readSection(sections[index])))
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
