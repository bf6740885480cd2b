#include "core/readers/json.h"
#include "core/readers/profiles/profilecases.h"
#include "core/readers/profiles/profilerun.h"
#include "core/readers/text.h"

namespace benchlens::profiles {

namespace {

enum class Category { Ignored, Kernel, Copy, Call, Operator, Annotation };

/// The capitalised names are those of 2021.
Category categoryNamed(std::string_view name)
{
    using enum Category;
    constexpr std::pair<std::string_view, Category> known[] = {
        {"cpu_op", Operator}, {"cuda_runtime", Call}, {"kernel", Kernel},     {"cuda_driver", Call},
        {"gpu_memcpy", Copy}, {"gpu_memset", Copy},   {"Operator", Operator}, {"user_annotation", Annotation},
        {"Runtime", Call},    {"Kernel", Kernel},     {"Memcpy", Copy},       {"Memset", Copy}};
    const auto* found = std::ranges::find(known, name, &std::pair<std::string_view, Category>::first);
    return found == std::end(known) ? Ignored : found->second;
}

/// Times are microseconds, whatever `displayTimeUnit` says.
std::optional<qint64> nanosecondsOf(const json::Value& value)
{
    if (const auto exact = scaledDigits(value.text, 3))
        return exact;
    const double rounded = value.toNumber() * 1e3;
    return std::abs(rounded) < 9e18 ? std::optional(std::llround(rounded)) : std::nullopt;
}

void appendShape(std::string& text, const json::Value& value)
{
    if (value.type != json::Type::Array) {
        text.append(value.text) += ',';
        return;
    }
    // Scalars have no shape, and vendors' operators differ in how many they take.
    if (value.children.empty())
        return;
    text += '[';
    for (const json::Value& child : value)
        appendShape(text, child);
    if (text.back() == ',')
        text.pop_back();
    text += ']';
}

class TraceEvents {
public:
    /// False for an event of interest that has no valid time.
    bool add(const json::Value& row)
    {
        const Category category = categoryNamed(row["cat"].text);
        if (category == Category::Ignored || row["ph"].text != "X")
            return true;
        const auto span = spanLasting(nanosecondsOf(row["ts"]), nanosecondsOf(row["dur"]));
        if (!span)
            return false;
        if (category == Category::Kernel || category == Category::Copy)
            addWork(row, *span, category == Category::Copy);
        else if (category == Category::Call)
            addCall(row, *span);
        else
            addRange(row, *span, category == Category::Operator);
        return true;
    }

    /// The number of the device that ran the first kernel.
    QString firstDevice() const
    {
        return log.work.empty() ? QString() : log.names.text(log.work.front().device);
    }

    EventLog log;

private:
    static qint64 correlationOf(const json::Value& row)
    {
        return scaledDigits(row["args"]["correlation"].text, 0).value_or(-1);
    }

    qint32 threadOf(const json::Value& row) { return log.names.numberOf(row["tid"].text); }

    void addWork(const json::Value& row, TimeSpan span, bool isCopy)
    {
        const json::Value& device = row["args"]["device"];
        Work work{span, log.names.numberOf(row["name"].text),
                  log.names.numberOf((device.text.empty() ? row["pid"] : device).text), threadOf(row)};
        work.isCopy = isCopy;
        work.correlation = correlationOf(row);
        log.work.push_back(work);
    }

    void addCall(const json::Value& row, TimeSpan span)
    {
        log.launches.push_back(
            {correlationOf(row), span.start, threadOf(row), text::contains(row["name"].text, "GraphLaunch")});
    }

    void addRange(const json::Value& row, TimeSpan span, bool isOperator)
    {
        const std::string_view name = row["name"].text;
        if (name.starts_with("ProfilerStep#")) {
            log.steps.push_back(span);
        } else if (name.starts_with("enumerate(DataLoader)")) {
            log.loading.push_back({span, log.names.numberOf(name)});
        } else if (isOperator) {
            m_shapes.clear();
            for (const json::Value& input : row["args"]["Input Dims"])
                appendShape(m_shapes, input);
            log.operators.push_back(
                {span, log.names.numberOf(name), log.names.numberOf(m_shapes), threadOf(row)});
        }
    }

    std::string m_shapes;
};

/// On ROCm the kernels' device may be missing from the list.
const json::Value* deviceNumbered(const json::Value& devices, const QString& number)
{
    const auto found =
        std::ranges::find(devices, number, [](const json::Value& one) { return one["id"].toString(); });
    if (devices.children.empty() || number.isEmpty())
        return nullptr;
    return found == devices.end() ? &devices.children.front() : &*found;
}

Specs specsOf(const json::Value* device)
{
    Specs specs;
    for (const auto& [key, member] :
         {std::pair(spec::memory, "totalGlobalMem"), {spec::computeUnits, "numSms"}}) {
        if (device && (*device)[member].numeric > 0)
            specs.add({key, (*device)[member].toString(), member, (*device)[member].toString()});
    }
    return specs;
}

Result<Parsed> readTrace(Source& source)
{
    TraceEvents events;
    int firstBadLine = 0;
    auto visited = json::visitRows(source, "traceEvents", [&](const json::Value& row, int line) {
        if (!events.add(row) && firstBadLine == 0)
            firstBadLine = line;
    });
    if (!visited)
        return Failure(visited.error());
    Parsed parsed{.problems = std::move(visited->problems)};
    if (firstBadLine > 0)
        parsed.problems.push_back(
            source.problem(firstBadLine, R"(events without a valid "ts" and "dur" were left out)"));

    const json::Value& root = visited->rest.root();
    const json::Value* device = deviceNumbered(root["deviceProperties"], events.firstDevice());
    events.log.isCutOff = visited->cutOff;
    Run run = runOfEvents(std::move(events.log), tools::pytorch);
    run.info.specs = specsOf(device);

    addProfile(parsed, std::move(run), source, device ? (*device)["name"].toString() : QString(),
               root["distributedInfo"]["rank"].toString());
    return parsed;
}

/// Its keys come in any order, and some after the events.
bool isTrace(const Source& source)
{
    const std::string_view head = text::trimmed(source.head());
    const auto has = [&](std::string_view key) { return text::contains(head, key); };
    return head.starts_with('{') && has(R"("traceEvents")") &&
           (has(R"("schemaVersion")") || has(R"("deviceProperties")") || has(R"("External id")"));
}

} // namespace

Reader pyTorchTraceReader()
{
    return {"PyTorch trace", isTrace, readTrace, Reader::Needs::Stream, keepFullestExport};
}

} // namespace benchlens::profiles
