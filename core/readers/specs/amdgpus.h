#pragma once

#include <QStringView>

#include <algorithm>
#include <array>

/// AMD's figures for one device as HIP sees it, so for one of an MI250's two dies.
namespace benchlens::amd {

enum class Arithmetic { Half, BFloat16, Single, TensorFloat32, Double };
/// In that order; 0 where the hardware has no such arithmetic.
using ByArithmetic = std::array<double, 5>;

struct DataSheet {
    QStringView model;
    QStringView deviceId;
    QStringView nameOfId; ///< For a tool that prints the id alone.
    double computeUnits;
    double gigabytesPerSecond;
    ByArithmetic teraflops;
    double gibibytes = 0; ///< Only where less memory can only mean a partition of the GPU.
};

inline constexpr std::array dataSheets = {
    DataSheet{u"MI355X", u"0x75a3", u"Instinct MI355X", 256, 8000, {2516.6, 2516.6, 157.3, 0, 78.6}, 288},
    DataSheet{u"MI350X", u"0x75a0", u"Instinct MI350X", 256, 8000, {2309.6, 2309.6, 144.2, 0, 72.1}, 288},
    DataSheet{
        u"MI325X", u"0x74a5", u"Instinct MI325X", 304, 6000, {1307.4, 1307.4, 163.4, 653.7, 163.4}, 256},
    DataSheet{
        u"MI300X", u"0x74a1", u"Instinct MI300X", 304, 5300, {1307.4, 1307.4, 163.4, 653.7, 163.4}, 192},
    DataSheet{u"MI300A", u"0x74a0", u"Instinct MI300A", 228, 5300, {980.6, 980.6, 122.6, 490.3, 122.6}},
    DataSheet{u"MI250X", u"0x7408", u"Instinct MI250X", 110, 1638.4, {191.5, 191.5, 47.9, 0, 47.9}},
    DataSheet{u"MI250", u"0x740c", u"Instinct MI250", 104, 1638.4, {181, 181, 45.3, 0, 45.3}},
    DataSheet{u"MI210", u"0x740f", u"Instinct MI210", 104, 1638.4, {181, 181, 45.3, 0, 45.3}},
    DataSheet{u"MI100", u"0x738c", u"Instinct MI100", 120, 1228.8, {184.6, 92.3, 46.1, 0, 11.5}},
    DataSheet{u"MI60", u"0x66a1", u"Instinct MI50/MI60", 64, 1024, {29.5, 0, 14.7, 0, 7.4}},
    DataSheet{u"MI25", u"0x6860", u"Instinct MI25", 64, 484, {24.6, 0, 12.3, 0, 0.768}},
    DataSheet{u"Radeon VII", u"0x66af", u"Radeon VII", 60, 1024, {27.6, 0, 13.8, 0, 3.46}},
    DataSheet{u"RX Vega 64", u"", u"", 64, 484, {25.3, 0, 12.7, 0, 0.79}},
};

/// Null for an id that is not known.
inline const DataSheet* dataSheetOfId(QStringView id)
{
    const auto* found = std::ranges::find(dataSheets, id, &DataSheet::deviceId);
    return id.isEmpty() || found == dataSheets.end() ? nullptr : found;
}

struct Architecture {
    QStringView name;
    ByArithmetic flopsPerUnitAndCycle;
    double
        transfersPerCycle; ///< Of the memory clock that the driver reports; 0 where it depends on the card.
};

inline constexpr std::array architectures = {
    Architecture{u"gfx900", {256, 0, 128, 0, 8}, 2},
    Architecture{u"gfx906", {}, 2},
    Architecture{u"gfx908", {1024, 512, 256, 0, 64}, 2},
    Architecture{u"gfx90a", {1024, 1024, 256, 0, 256}, 2},
    Architecture{u"gfx942", {2048, 2048, 256, 1024, 256}, 4},
    Architecture{u"gfx950", {4096, 4096, 256, 0, 128}, 4},
    Architecture{u"gfx1030", {256, 0, 128, 0, 8}, 0},
};

} // namespace benchlens::amd
