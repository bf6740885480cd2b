#include "core/readers/specs/specstxt.h"

#include "core/readers/specs/facts.h"
#include "core/readers/text.h"

namespace benchlens {

bool isSpecsTxt(std::string_view head)
{
    for (const auto [line, number] : text::Lines(head.substr(0, 2048))) {
        const std::string_view heading = text::trimmed(line);
        if (text::equalsIgnoringCase(heading, "Host info:") ||
            text::equalsIgnoringCase(heading, "Device info:"))
            return true;
    }
    return false;
}

Specs readSpecsTxt(std::string_view content)
{
    static const std::vector<SpecField> fields = {
        {"device", spec::gpu},
        {"device", spec::deviceId},
        {"vram", spec::memory},
        {"system clock", spec::clock, 1e6},
        {"memory clock", spec::memoryClock, 1e6},
        {"rocm version", spec::runtime, 1, "ROCm "},
        {"cpu info", spec::cpu},
        {"ram", spec::hostMemory},
        {"distro", spec::os},
        {"hostname", spec::host},
        {"kernel version", spec::kernel},
        {"vbios version", spec::vbios},
        {"sbios info", "System BIOS"},
        {"performance level", spec::performanceLevel},
    };
    RawFacts facts;
    for (const auto [line, number] : text::Lines(content))
        facts.addLine(line);
    Specs specs = facts.toSpecs(fields);
    // rocBLAS's script cuts the last digit off "VRAM Total Memory (B) ...", so that is shown and not
    // believed.
    if (!specs.number(spec::memory))
        specs.add(facts.toSpecs({{"vram", "vram"}}));
    return specs;
}

} // namespace benchlens
