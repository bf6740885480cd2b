#include "core/readers/inference/results.h"
#include "core/readers/inference/trtexec.h"
#include "core/readers/json.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::inference::trtexec {

namespace {

/// Visits the rows of each top-level array. `visit` returns whether the row made sense.
void visitArrays(const Source& source, std::vector<Diagnostic>& problems,
                 const std::function<void()>& startArray,
                 const std::function<bool(const json::Value&)>& visit)
{
    std::optional<int> firstBadLine;
    const auto visitRow = [&](const json::Value& row, int line) {
        if (!visit(row) && !firstBadLine)
            firstBadLine = line;
    };
    const std::string_view content = text::trimmed(source.text());
    if (!text::contains(content, "\n[") && !text::contains(content, "][")) {
        startArray();
        const auto visited = json::visitRows(source, {}, visitRow);
        const std::vector<Diagnostic> found = visited ? visited->problems : std::vector{visited.error()};
        problems.insert(problems.end(), found.begin(), found.end());
    } else if (const auto document = json::parse(source)) {
        for (const json::Value& array : document->roots()) {
            startArray();
            for (const json::Value& row : array)
                visitRow(row, 0);
        }
    } else {
        problems.push_back(document.error());
    }
    if (firstBadLine)
        problems.push_back(source.problem(*firstBadLine, "rows without a valid time were left out"));
}

bool isTime(double value)
{
    return std::isfinite(value) && value >= 0;
}

bool addRow(Times& times, const json::Value& row)
{
    const auto either = [&](std::string_view key, std::string_view oldKey) {
        return row[row.has(key) ? key : oldKey].toNumber();
    };
    const std::array<double, PhaseCount> values = {row["latencyMs"].toNumber(), row["computeMs"].toNumber(),
                                                   either("h2dMs", "inMs"), either("d2hMs", "outMs"),
                                                   row["endEnqMs"].toNumber() - row["startEnqMs"].toNumber()};
    if (!isTime(values[Latency]) || !isTime(values[Compute]))
        return false;
    times.starts.push_back(row["startComputeMs"].toNumber() * millisecond);
    for (std::size_t phase = 0; phase < PhaseCount; ++phase) {
        if (isTime(values[phase]))
            times.phases[phase].push_back(values[phase] * millisecond);
    }
    return true;
}

/// trtexec writes layer names between quotes as they are.
Source withEscapedNames(const Source& source)
{
    constexpr std::string_view before = "{ \"name\" : \"";
    constexpr std::string_view after = "\", \"timeMs\" : ";
    QByteArray escaped;
    for (const auto [line, number] : text::Lines(source.text())) {
        const std::size_t opening = line.find(before);
        const std::size_t end = line.rfind(after);
        const bool isOneLayer = opening != std::string_view::npos && end != std::string_view::npos &&
                                end >= opening + before.size() && line.find(after) == end;
        if (isOneLayer) {
            const std::size_t start = opening + before.size();
            QByteArray name = QByteArrayView(line.substr(start, end - start)).toByteArray();
            escaped.append(line.substr(0, start)).append(name.replace('\\', "\\\\").replace('"', "\\\""));
        }
        escaped.append(isOneLayer ? line.substr(end) : line).append('\n');
    }
    return Source::fromBytes(source.path(), escaped);
}

bool isReformat(const QString& name)
{
    return name.startsWith("Reformatting CopyNode") || name.contains(" input reformatter ") ||
           name.contains(" output reformatter ");
}

QStringList nodesInName(QString name)
{
    static const QRegularExpression kernelSuffix(R"(_myl\d+_\d+$)");
    static const QRegularExpression joints(R"( \+ | \|\| |, |\.\.\.)");
    static const QRegularExpression wrapper(R"(^(?:PWN\(|\{ForeignNode\[)+)");
    if (isReformat(name) || name.startsWith("__my"))
        return {};
    const bool isRegion = name.startsWith("{ForeignNode[") && name.endsWith("]}");
    name.chop(isRegion ? 2 : 0);
    QStringList nodes = name.remove(kernelSuffix).split(joints, Qt::SkipEmptyParts);
    for (QString& node : nodes) {
        node.remove(wrapper);
        for (auto unopened = node.count(')') - node.count('('); unopened > 0 && node.endsWith(')');
             --unopened)
            node.chop(1);
    }
    return nodes;
}

QStringList nodesInMetadata(const QString& metadata)
{
    static const QRegularExpression control(R"([\x00-\x1f])");
    const QString opening = "[ONNX Layer: ";
    QStringList nodes;
    for (const QString& entry : metadata.split(control)) {
        if (entry.startsWith(opening) && entry.endsWith(']'))
            nodes << entry.mid(opening.size()).chopped(1);
    }
    return nodes;
}

} // namespace

Part layerNamed(const QString& name, double seconds, double median)
{
    // PyTorch's exporter names a node after its operator: "Conv_3", "/layer1/conv1/Conv".
    static const QRegularExpression operatorName(R"((?:^(?=\w+_\d+$)|/)([A-Z][A-Za-z]+)(?:_\d+)?$)");
    Part layer{.name = name, .seconds = seconds, .sources = nodesInName(name)};
    if (isTime(median))
        layer.samples = {median};
    if (isReformat(name))
        layer.type = "Reformat";
    else if (name.startsWith("PWN("))
        layer.type = "PointWise";
    else if (name.startsWith("{ForeignNode") || name.startsWith("__my"))
        layer.type = "Myelin";
    for (const QString& node : std::as_const(layer.sources)) {
        // A quantised layer starts with its weights and their QuantizeLinear.
        if (layer.type.isEmpty() || layer.type == "QuantizeLinear")
            layer.type = operatorName.match(node).captured(1);
    }
    return layer;
}

Result<void> applyLayerInfo(const Source& source, std::vector<Part>& layers)
{
    const auto document = json::parse(source);
    if (!document)
        return Failure(document.error());
    QHash<QString, const json::Value*> byName;
    for (const json::Value& entry : document->root()["Layers"])
        byName.insert(entry["Name"].toString(), &entry);
    for (Part& layer : layers) {
        const json::Value* entry = byName.value(layer.name);
        if (!entry || isReformat(layer.name))
            continue;
        // LayerType names the kernel library, which varies between builds of the same layer.
        const QString type = (*entry)[entry->has("ParameterType") ? "ParameterType" : "LayerType"].toString();
        if (!type.isEmpty())
            layer.type = type;
        if (const QStringList nodes = nodesInMetadata((*entry)["Metadata"].toString()); !nodes.isEmpty())
            layer.sources = nodes;
    }
    return {};
}

Result<Execution> readMetadata(const Source& source)
{
    const auto document = json::parse(source);
    if (!document)
        return Failure(document.error());
    Execution execution{.passed = true};
    for (const json::Value& section : document->root())
        execution.facts.addMembers(section);
    for (const json::Value& member : document->root()["performance_summary"]) {
        const Phase phase = phaseNamed(text::toQString(member.key));
        if (phase == PhaseCount || member.children.size() < 4)
            continue;
        const auto value = [&](std::size_t index) { return member.children[index].toNumber() * millisecond; };
        execution.summaries[phase] = {.mean = value(2), .median = value(3), .min = value(0), .max = value(1)};
    }
    return execution;
}

std::vector<Times> readTimes(const Source& source, std::vector<Diagnostic>& problems)
{
    std::vector<Times> arrays;
    visitArrays(
        source, problems, [&] { arrays.emplace_back(); },
        [&](const json::Value& row) { return addRow(arrays.back(), row); });
    return arrays;
}

std::vector<std::vector<Part>> readProfiles(const Source& source, std::vector<Diagnostic>& problems)
{
    std::vector<std::vector<Part>> profiles;
    visitArrays(
        withEscapedNames(source), problems, [&] { profiles.emplace_back(); },
        [&](const json::Value& row) {
            const double average = row["averageMs"].toNumber();
            if (isTime(average))
                profiles.back().push_back(layerNamed(row["name"].toString(), average * millisecond,
                                                     row["medianMs"].toNumber() * millisecond));
            return isTime(average) || row.has("count");
        });
    return profiles;
}

} // namespace benchlens::inference::trtexec
