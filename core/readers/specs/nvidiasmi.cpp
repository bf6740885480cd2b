#include "core/readers/consoletext.h"
#include "core/readers/specs/captures.h"
#include "core/readers/specs/facts.h"
#include "core/readers/text.h"

#include <QRegularExpression>
#include <QSet>

#include <pugixml.hpp>

#include <algorithm>
#include <array>

namespace benchlens::captures {

namespace {

/// The three outputs' names for each fact: the log's, the XML's and the query's.
const std::vector<SpecField>& deviceFields()
{
    static const std::vector<SpecField> fields = {
        {"Product Name", spec::gpu},
        {"product_name", spec::gpu},
        {"name", spec::gpu},
        {"gpu_name", spec::gpu},
        {"Product Architecture", spec::architecture},
        {"product_architecture", spec::architecture},
        {"compute_cap", spec::architecture, 1, "SM "},
        {"FB Memory Usage/Total", spec::memory},
        {"fb_memory_usage/total", spec::memory},
        {"memory.total", spec::memory, mebibyte},
        {"Max Clocks/Graphics", spec::clock},
        {"max_clocks/graphics_clock", spec::clock},
        {"clocks.max.graphics", spec::clock, 1e6},
        {"clocks.max.sm", spec::clock, 1e6},
        {"Max Clocks/Memory", spec::memoryClock},
        {"max_clocks/mem_clock", spec::memoryClock},
        {"clocks.max.memory", spec::memoryClock, 1e6},
        {"driver_version", spec::driver},
        {"VBIOS Version", spec::vbios},
        {"vbios_version", spec::vbios},
        {"GPU Power Readings/Current Power Limit", spec::powerLimit},
        {"Power Readings/Power Limit", spec::powerLimit},
        {"gpu_power_readings/current_power_limit", spec::powerLimit},
        {"power_readings/power_limit", spec::powerLimit},
        {"power.limit", spec::powerLimit},
    };
    return fields;
}

Specs describeSystem(const RawFacts& system, const std::vector<RawFacts>& devices)
{
    static const std::vector<SpecField> fields = {
        {"Attached GPUs", spec::gpuCount},
        {"attached_gpus", spec::gpuCount},
        {"KMD Version", spec::driver},
        {"Driver Version", spec::driver},
        {"driver_version", spec::driver},
        {"CUDA UMD Version", spec::runtime, 1, "CUDA "},
        {"CUDA Version", spec::runtime, 1, "CUDA "},
        {"cuda_version", spec::runtime, 1, "CUDA "},
    };
    Specs specs = describeDevices(devices, deviceFields());
    for (const Spec& fact : system.toSpecs(fields))
        specs.set(fact);
    return specs;
}

/// Drops a note such as " [Deprecated; ...]", or a header's unit.
std::string_view withoutBrackets(std::string_view value)
{
    return text::trimmed(value.substr(0, value.find(" [")));
}

/// Nearly all columns must be nvidia-smi's, so that a table of results with a driver column is left alone.
bool isQueryHeader(std::string_view line)
{
    static const QRegularExpression field(
        R"(^(\w+(\.\w+)+|(gpu_)?(name|uuid|serial|bus_id)|\w+_(version|mode|active)|index|count|timestamp|pstate|compute_cap)$)");
    constexpr std::array marks = {"driver_version", "memory.total", "compute_cap", "clocks.max."};
    if (std::ranges::none_of(marks, [&](const char* mark) { return text::contains(line, mark); }))
        return false;
    const auto names = splitLogCells(line, separatorOfHeader(line));
    const auto known = std::ranges::count_if(
        names, [](auto name) { return field.match(text::toQString(withoutBrackets(name))).hasMatch(); });
    return known > 1 && known * 10 >= std::ssize(names) * 9 && !text::contains(line, "--query");
}

bool isXml(const Source& source)
{
    const std::string_view start = text::trimmed(source.head().substr(0, 1024));
    return start.starts_with('<') && text::contains(start, "<nvidia_smi_log>");
}

/// Two levels only: MIG devices nest their own memory further down.
RawFacts factsOf(const pugi::xml_node& node)
{
    RawFacts facts;
    for (const pugi::xml_node& child : node.children()) {
        facts.add(child.name(), withoutBrackets(child.child_value()));
        const std::string heading = std::string(std::string_view(child.name()).substr(0, 64)) + '/';
        for (const pugi::xml_node& leaf : child.children())
            facts.add(heading + leaf.name(), std::string_view(leaf.child_value()));
    }
    return facts;
}

Result<Parsed> readXml(Source& source)
{
    pugi::xml_document document;
    const auto outcome = document.load_buffer(source.text().data(), source.text().size(), pugi::parse_default,
                                              pugi::encoding_utf8);
    if (!outcome)
        return source.fail(text::lineAt(source.text(), outcome.offset),
                           QString("bad XML: ") + outcome.description());
    const pugi::xml_node log = document.child("nvidia_smi_log");
    std::vector<RawFacts> devices;
    for (const pugi::xml_node& gpu : log.children("gpu"))
        devices.push_back(factsOf(gpu));
    Parsed parsed{.specs = describeSystem(factsOf(log), devices)};
    if (parsed.specs.isEmpty())
        parsed.skipped = "nvidia-smi output that describes no GPU";
    return parsed;
}

} // namespace

Specs readNvidiaSmiLog(std::string_view content)
{
    constexpr std::string_view rule = "NVSMI LOG";
    content.remove_prefix(std::min(content.find(rule), content.size()));
    content = content.substr(0, content.find(rule, 1));

    RawFacts system;
    std::vector<RawFacts> devices;
    IndentedPath path;
    for (const auto [line, number] : text::Lines(content)) {
        const auto pair = text::keyValue(line, " : ");
        if (text::trimmed(line).empty())
            continue;
        if (!pair && line.starts_with("GPU ")) {
            devices.emplace_back();
            path = {};
        } else if (devices.empty() && pair) {
            system.add(pair->first, withoutBrackets(pair->second));
        } else if (!devices.empty()) {
            if (line.front() != ' ' && line.front() != '\t')
                break;
            const std::string key = path.enter(line, pair ? pair->first : text::trimmed(line));
            devices.back().add(key, pair ? pair->second : std::string_view());
        }
    }
    return describeSystem(system, devices);
}

Specs readNvidiaSmiCsv(std::string_view content)
{
    std::vector<std::string_view> names;
    std::vector<RawFacts> devices;
    QSet<QString> seen;
    char separator = ',';
    for (const auto [line, number] : text::Lines(content)) {
        if (names.empty() && isQueryHeader(line)) {
            separator = separatorOfHeader(line);
            names = splitLogCells(line, separator);
            continue;
        }
        const auto cells = names.empty() ? names : splitLogCells(line, separator);
        if (cells.empty())
            continue;
        if (cells.size() != names.size() || cells == names)
            break;
        RawFacts device;
        QString identity; // With --loop each GPU has many rows.
        for (std::size_t index = 0; index < names.size(); ++index) {
            device.add(withoutBrackets(names[index]), cells[index]);
            if (names[index] == "index" || names[index] == "uuid" || names[index] == "pci.bus_id")
                identity += text::toQString(cells[index]);
        }
        if (seen.contains(identity) && !(identity + device.value("timestamp")).isEmpty())
            continue;
        seen.insert(identity);
        devices.push_back(std::move(device));
    }
    return describeDevices(devices, deviceFields());
}

Reader nvidiaSmiXmlReader()
{
    return {"nvidia-smi XML", isXml, readXml, Reader::Needs::Text};
}

} // namespace benchlens::captures
