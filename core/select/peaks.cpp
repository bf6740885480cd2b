#include "core/select/peaks.h"

#include "core/readers/gpu/fftproblem.h"
#include "core/readers/specs/amdgpus.h"
#include "core/readers/specs/facts.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

using amd::Arithmetic;
using amd::DataSheet;

std::optional<double> positive(std::optional<double> value)
{
    return value && std::isfinite(*value) && *value > 0 ? value : std::nullopt;
}

/// "MI25" is not named in "MI250", nor that in "MI250X".
bool names(QStringView name, QStringView model)
{
    for (qsizetype at = 0; (at = name.indexOf(model, at, Qt::CaseInsensitive)) >= 0;) {
        at += model.size();
        if (at == name.size() || !(name[at].isDigit() || name[at].toUpper() == u'X'))
            return true;
    }
    return false;
}

/// A GPU that has a data sheet.
struct KnownGpu {
    const DataSheet* sheet = nullptr;
    double share = 1; ///< Of the sheet's compute units; `missing` when the specs leave it open.
    bool isPartition = false;
};

/// The name comes first: people correct it by hand and leave the id as it was.
KnownGpu knownGpu(const Specs& specs)
{
    const QString name = specs.value(spec::gpu).replace('-', ' ');
    const auto units = positive(specs.number(spec::computeUnits));
    KnownGpu gpu;
    for (const DataSheet& sheet : amd::dataSheets) {
        if (!names(name, sheet.model))
            continue;
        // Models that share a name, as in "MI250X / MI250", differ in their compute units.
        gpu.share = gpu.sheet ? missing : 1;
        if (!gpu.sheet || units == sheet.computeUnits)
            gpu.sheet = &sheet;
    }
    if (!gpu.sheet)
        gpu.sheet = amd::dataSheetOfId(specs.value(spec::deviceId));
    if (!gpu.sheet)
        return gpu;

    constexpr double largestPartition = 0.55;
    if (units)
        gpu.share = *units / gpu.sheet->computeUnits;
    gpu.isPartition = gpu.share < largestPartition;
    if (!gpu.isPartition &&
        specs.number(spec::memory).value_or(missing) < largestPartition * gpu.sheet->gibibytes * 0x1p30)
        return {gpu.sheet, missing, true};
    return gpu;
}

/// HIP adds features to the name, as in "gfx942:sramecc+".
const amd::Architecture* architectureOf(const Specs& specs)
{
    const QString name = specs.value(spec::architecture).section(':', 0, 0);
    const auto* found = std::ranges::find(amd::architectures, QStringView(name), &amd::Architecture::name);
    return found == amd::architectures.end() ? nullptr : found;
}

/// specs.txt holds the clocks of one moment, often an idle one, which say nothing about a peak.
double highestClock(const Specs& specs, const QString& key)
{
    const auto found = std::ranges::find(specs, key, &Spec::key);
    if (found == specs.end() || found->rawKey == u"system clock" || found->rawKey == u"memory clock")
        return missing;
    return positive(parseNumber(found->value)).value_or(missing);
}

double bandwidthOfOne(const Specs& specs)
{
    if (const auto stated = positive(specs.number(spec::peakBandwidth)))
        return *stated;
    // What a partition gets of the bandwidth depends on how the memory is divided.
    if (const KnownGpu gpu = knownGpu(specs); gpu.sheet)
        return gpu.isPartition ? missing : gpu.sheet->gigabytesPerSecond * 1e9;
    double transfersPerCycle = 2;
    if (specs.value(spec::architecture).startsWith(u"gfx")) {
        const amd::Architecture* architecture = architectureOf(specs);
        transfersPerCycle = architecture ? architecture->transfersPerCycle : missing;
    }
    return highestClock(specs, spec::memoryClock) * transfersPerCycle *
           specs.number(spec::busWidth).value_or(missing) / 8;
}

double flopsOfOne(const Specs& specs, Arithmetic arithmetic)
{
    const auto index = static_cast<std::size_t>(arithmetic);
    const std::array<const QString*, 5> keys = {&spec::peakFlopsHalf, &spec::peakFlopsHalf,
                                                &spec::peakFlopsSingle, nullptr, &spec::peakFlopsDouble};
    if (const auto stated = keys[index] ? positive(specs.number(*keys[index])) : std::nullopt)
        return *stated;
    if (const KnownGpu gpu = knownGpu(specs); gpu.sheet)
        return gpu.sheet->teraflops[index] * 1e12 * gpu.share;
    const amd::Architecture* architecture = architectureOf(specs);
    if (!architecture)
        return missing;
    return architecture->flopsPerUnitAndCycle[index] * specs.number(spec::computeUnits).value_or(missing) *
           highestClock(specs, spec::clock);
}

std::optional<Arithmetic> arithmeticNamed(QStringView name)
{
    if (name.startsWith(u"half"))
        return Arithmetic::Half;
    if (name == u"bf16")
        return Arithmetic::BFloat16;
    if (name.startsWith(u"single") || name == u"float")
        return Arithmetic::Single;
    if (name == u"tf32")
        return Arithmetic::TensorFloat32;
    if (name.startsWith(u"double"))
        return Arithmetic::Double;
    return std::nullopt;
}

} // namespace

QStringView arithmeticOf(const Case& item)
{
    // A BLAS case has these types as parameters only where they differ from that of A.
    const QStringView precision = item.parameters.value(u"precision");
    if (item.parameters.contains(u"b_type"))
        return {};
    if (!precision.startsWith(u"single"))
        return precision;
    const QStringView compute = item.parameters.value(u"compute_type");
    if (compute.contains(u"xf32") || item.parameters.value(u"math_mode") == u"1")
        return u"tf32";
    return compute.isEmpty() || compute.endsWith(u"f32_r") ? precision : QStringView();
}

std::optional<double> peakBandwidth(const Specs& specs, const Case& item)
{
    return positive(bandwidthOfOne(specs) * fftDeviceCount(item.parameters));
}

std::optional<double> peakFlops(const Specs& specs, const Case& item)
{
    const auto arithmetic = arithmeticNamed(arithmeticOf(item));
    return arithmetic ? positive(flopsOfOne(specs, *arithmetic) * fftDeviceCount(item.parameters))
                      : std::nullopt;
}

} // namespace benchlens
