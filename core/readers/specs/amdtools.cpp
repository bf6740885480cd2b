#include "core/readers/json.h"
#include "core/readers/specs/amdgpus.h"
#include "core/readers/specs/captures.h"
#include "core/readers/specs/facts.h"
#include "core/readers/text.h"

#include <map>

namespace benchlens::captures {

namespace {

constexpr double kibibyte = 0x1p10;

/// rocm-smi's clocks are those of the moment, so they stay out of the vocabulary's.
const std::vector<SpecField>& rocmSmiFields()
{
    static const std::vector<SpecField> fields = {
        {"Card Series", spec::gpu},
        {"Device Name", spec::gpu},
        {"GFX Version", spec::architecture},
        {"Device ID", spec::deviceId},
        {"GPU ID", spec::deviceId},
        {"Card Model", spec::deviceId},
        {"VRAM Total Memory (B)", spec::memory},
        {"VBIOS version", spec::vbios},
        {"Performance Level", spec::performanceLevel},
        {"Max Graphics Package Power (W)", spec::powerLimit},
        {"sclk clock speed:", "Current GPU clock"},
        {"sclk clock level", "Current GPU clock"},
        {"mclk clock speed:", "Current memory clock"},
        {"mclk clock level", "Current memory clock"},
    };
    return fields;
}

void addRocmSmiFact(RawFacts& device, std::string_view key, std::string_view value)
{
    const bool isName =
        text::equalsIgnoringCase(key, "Card Series") || text::equalsIgnoringCase(key, "Device Name");
    if (isName && value.starts_with("0x"))
        return;
    // Older versions give the subsystem's id under this key.
    if (text::equalsIgnoringCase(key, "Card Model") && !amd::dataSheetOfId(pciIdIn(text::toQString(value))))
        return;
    // Some versions print the last, hexadecimal digit in decimal.
    if (value == "gfx9010")
        value = "gfx90a";
    if (const std::size_t open = value.rfind('(');
        text::contains(key, "clk clock") && open < value.size() - 1)
        value = value.substr(open + 1, value.size() - open - 2);
    device.add(key, value);
}

bool isRocmSmiJson(const Source& source)
{
    const std::string_view start = text::trimmed(source.head().substr(0, 256));
    if (!start.starts_with('{'))
        return false;
    const std::string_view member = text::trimmed(start.substr(1));
    const bool opensWithCard = member.starts_with("\"card") && text::leadingNumber(member.substr(5));
    return opensWithCard || (member.starts_with("\"system\"") && text::contains(start, "\"Driver version\""));
}

Result<Parsed> readRocmSmiJson(Source& source)
{
    const auto document = json::parse(source);
    if (!document)
        return Failure(document.error());
    std::vector<RawFacts> devices;
    for (const json::Value& card : document->root()) {
        if (!card.key.starts_with("card"))
            continue;
        devices.emplace_back();
        for (const json::Value& fact : card)
            addRocmSmiFact(devices.back(), fact.key, fact.text);
    }
    RawFacts system;
    system.add("Driver version", document->root()["system"]["Driver version"].text);
    Parsed parsed{.specs = describeDevices(devices, rocmSmiFields())};
    parsed.specs.add(system.toSpecs({{"Driver version", spec::driver}}));
    if (parsed.specs.isEmpty())
        parsed.skipped = "rocm-smi output that describes no GPU; capture it with --showallinfo";
    return parsed;
}

} // namespace

Specs readRocminfo(std::string_view content)
{
    static const std::vector<SpecField> fields = {
        {"Marketing Name", spec::gpu},         {"Name", spec::architecture},
        {"Chip ID", spec::deviceId},           {"Compute Unit", spec::computeUnits},
        {"Pool Size", spec::memory, kibibyte}, {"Max Clock Freq. (MHz)", spec::clock, 1e6},
        {"Wavefront Size", "Wavefront size"},
    };
    std::vector<RawFacts> agents(1);
    bool inGlobalPool = false;
    for (const auto [line, number] : text::Lines(content)) {
        const auto pair = text::keyValue(line);
        if (text::trimmed(line).starts_with("*** Done"))
            break;
        if (!pair && text::trimmed(line).starts_with("Agent "))
            agents.emplace_back();
        else if (pair && pair->first == "Segment")
            inGlobalPool = pair->second.starts_with("GLOBAL");
        else if (pair)
            agents.back().add(inGlobalPool && pair->first == "Size" ? "Pool Size" : pair->first,
                              pair->second);
    }
    std::vector<RawFacts> gpus;
    Specs host = agents.front().toSpecs({{"Runtime Version", "HSA runtime"}});
    for (RawFacts& agent : agents) {
        if (agent.value("Device Type") == u"GPU")
            gpus.push_back(std::move(agent));
        else if (agent.value("Device Type") == u"CPU")
            host.add(agent.toSpecs({{"Marketing Name", spec::cpu}}));
    }
    Specs specs = describeDevices(gpus, fields);
    specs.add(host);
    return specs;
}

Specs readRocmSmi(std::string_view content)
{
    std::map<double, RawFacts> byIndex;
    RawFacts system;
    for (const auto [line, number] : text::Lines(content)) {
        const auto outer = text::keyValue(line);
        if (!outer)
            continue;
        const auto fact = text::keyValue(outer->second);
        if (fact && outer->first.starts_with("GPU["))
            addRocmSmiFact(byIndex[text::leadingNumber(outer->first.substr(4)).value_or(0)], fact->first,
                           fact->second);
        else if (outer->first == "Driver version")
            system.addLine(line);
    }
    std::vector<RawFacts> devices;
    devices.reserve(byIndex.size());
    for (auto& [index, device] : byIndex)
        devices.push_back(std::move(device));
    Specs specs = describeDevices(devices, rocmSmiFields());
    specs.add(system.toSpecs({{"Driver version", spec::driver}}));
    return specs;
}

Specs readAmdSmi(std::string_view content)
{
    static const std::vector<SpecField> fields = {
        {"GPU/ASIC/MARKET_NAME", spec::gpu},
        {"GPU/ASIC/TARGET_GRAPHICS_VERSION", spec::architecture},
        {"GPU/ASIC/DEVICE_ID", spec::deviceId},
        {"GPU/ASIC/NUM_COMPUTE_UNITS", spec::computeUnits},
        {"GPU/VRAM/SIZE", spec::memory, mebibyte},
        {"GPU/VRAM/BIT_WIDTH", spec::busWidth},
        {"GPU/VRAM/MAX_BANDWIDTH", spec::peakBandwidth, 1e9},
        {"GPU/DRIVER/VERSION", spec::driver},
        {"GPU/DRIVER/OS_KERNEL_VERSION", spec::kernel},
        {"GPU/VBIOS/PART_NUMBER", spec::vbios},
        {"GPU/IFWI/PART_NUMBER", spec::vbios},
        {"GPU/LIMIT/MAX_POWER", spec::powerLimit},
        {"GPU/LIMIT/PPT0/MAX_POWER_LIMIT", spec::powerLimit},
    };
    std::map<std::string_view, std::size_t> deviceOfIndex;
    std::vector<RawFacts> devices;
    std::size_t current = 0;
    IndentedPath path;
    for (const auto [line, number] : text::Lines(content)) {
        const auto pair = text::keyValue(line);
        if (!pair)
            continue;
        if (pair->first == "GPU") {
            path = {};
            current = deviceOfIndex.try_emplace(pair->second, devices.size()).first->second;
            devices.resize(deviceOfIndex.size());
        }
        if (!devices.empty())
            devices[current].add(path.enter(line, pair->first), pair->second);
    }
    return describeDevices(devices, fields);
}

Specs readMachineSpec(std::string_view content)
{
    RawFacts facts;
    for (const auto [line, number] : text::Lines(content))
        facts.addLine(line);
    return facts.toSpecs({{"arch", spec::architecture}, {"GBps", spec::peakBandwidth, 1e9}});
}

Reader rocmSmiJsonReader()
{
    return {"rocm-smi JSON", isRocmSmiJson, readRocmSmiJson, Reader::Needs::Text};
}

} // namespace benchlens::captures
