#include "core/select/peaks.h"

#include "core/readers/specs/facts.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {

namespace {

/// Half, single and double precision.
using ByPrecision = std::array<double, 3>;

struct DataSheet {
    QStringView name;
    QStringView deviceId;
    double gigabytesPerSecond;
    ByPrecision teraflops;
};

/// AMD's figures for one device as HIP sees it, so for one of an MI250's two dies. A name stands before any
/// that is a part of it.
constexpr std::array dataSheets = {
    DataSheet{u"MI355X", u"0x75a3", 8000, {2516.6, 157.3, 78.6}},
    DataSheet{u"MI350X", u"0x75a0", 8000, {2309.6, 144.2, 72.1}},
    DataSheet{u"MI325X", u"0x74a5", 6000, {1307.4, 163.4, 163.4}},
    DataSheet{u"MI300X", u"0x74a1", 5300, {1307.4, 163.4, 163.4}},
    DataSheet{u"MI300A", u"0x74a0", 5300, {980.6, 122.6, 122.6}},
    DataSheet{u"MI250X", u"0x7408", 1638.4, {191.5, 47.9, 47.9}},
    DataSheet{u"MI250", u"0x740c", 1638.4, {181, 45.3, 45.3}},
    DataSheet{u"MI210", u"0x740f", 1638.4, {181, 45.3, 45.3}},
    DataSheet{u"MI100", u"0x738c", 1228.8, {184.6, 46.1, 11.5}},
    DataSheet{u"MI60", u"0x66a1", 1024, {29.5, 14.7, 7.4}},
    DataSheet{u"MI25", u"0x6860", 484, {24.6, 12.3, 0.768}},
    DataSheet{u"Radeon VII", u"0x66af", 1024, {27.6, 13.8, 3.46}},
    DataSheet{u"RX Vega 64", u"", 484, {25.3, 12.7, 0.79}},
};

struct Architecture {
    QStringView name;
    ByPrecision flopsPerUnitAndCycle;
};

constexpr std::array architectures = {
    Architecture{u"gfx900", {256, 128, 8}},    Architecture{u"gfx908", {1024, 256, 64}},
    Architecture{u"gfx90a", {1024, 256, 256}}, Architecture{u"gfx942", {2048, 256, 256}},
    Architecture{u"gfx950", {4096, 256, 128}}, Architecture{u"gfx1030", {256, 128, 8}},
};

std::optional<double> positive(std::optional<double> value)
{
    return value && std::isfinite(*value) && *value > 0 ? value : std::nullopt;
}

/// The name comes first: people correct it by hand and leave the id as it was.
const DataSheet* dataSheet(const Specs& specs)
{
    const QString name = specs.value(spec::gpu).replace('-', ' ');
    const auto* found = std::ranges::find_if(
        dataSheets, [&](const DataSheet& sheet) { return name.contains(sheet.name, Qt::CaseInsensitive); });
    if (const QString id = specs.value(spec::deviceId); found == dataSheets.end() && !id.isEmpty())
        found = std::ranges::find(dataSheets, QStringView(id), &DataSheet::deviceId);
    return found == dataSheets.end() ? nullptr : found;
}

/// specs.txt holds the clocks of one moment, often an idle one, which say nothing about a peak.
std::optional<double> highestClock(const Specs& specs, const QString& key)
{
    const auto found = std::ranges::find(specs, key, &Spec::key);
    if (found == specs.end() || found->rawKey == u"system clock" || found->rawKey == u"memory clock")
        return std::nullopt;
    return positive(parseNumber(found->value));
}

std::optional<std::size_t> precisionIndex(const Case& item)
{
    const QStringView precision = item.parameters.value(u"precision");
    if (precision.startsWith(u"half") || precision == u"bf16")
        return 0;
    if (precision.startsWith(u"single") || precision == u"float")
        return 1;
    if (precision.startsWith(u"double"))
        return 2;
    return std::nullopt;
}

} // namespace

std::optional<double> peakBandwidth(const Specs& specs)
{
    if (const auto stated = positive(specs.number(spec::peakBandwidth)))
        return stated;
    if (const DataSheet* sheet = dataSheet(specs))
        return sheet->gigabytesPerSecond * 1e9;
    const auto clock = highestClock(specs, spec::memoryClock);
    const auto bits = positive(specs.number(spec::busWidth));
    constexpr double transfersPerCycle = 2;
    return clock && bits ? positive(*clock * transfersPerCycle * *bits / 8) : std::nullopt;
}

std::optional<double> peakFlops(const Specs& specs, const Case& item)
{
    const auto precision = precisionIndex(item);
    if (!precision)
        return std::nullopt;
    const std::array keys = {&spec::peakFlopsHalf, &spec::peakFlopsSingle, &spec::peakFlopsDouble};
    if (const auto stated = positive(specs.number(*keys[*precision])))
        return stated;
    if (const DataSheet* sheet = dataSheet(specs))
        return sheet->teraflops[*precision] * 1e12;

    const QString name = specs.value(spec::architecture);
    const auto* architecture = std::ranges::find(architectures, QStringView(name), &Architecture::name);
    const auto clock = highestClock(specs, spec::clock);
    const auto units = positive(specs.number(spec::computeUnits));
    if (architecture == architectures.end() || !clock || !units)
        return std::nullopt;
    return positive(architecture->flopsPerUnitAndCycle[*precision] * *units * *clock);
}

} // namespace benchlens
