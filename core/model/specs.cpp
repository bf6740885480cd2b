#include "core/model/specs.h"

#include "core/model/numbers.h"
#include "core/model/units.h"

#include <algorithm>

namespace benchlens {

void Specs::add(Spec spec)
{
    if (!spec.value.isEmpty() && std::ranges::find(m_items, spec.key, &Spec::key) == m_items.end())
        m_items.push_back(std::move(spec));
}

void Specs::add(const Specs& others)
{
    for (const Spec& spec : others)
        add(spec);
}

void Specs::set(Spec spec)
{
    const auto found = std::ranges::find(m_items, spec.key, &Spec::key);
    if (found == m_items.end())
        m_items.push_back(std::move(spec));
    else
        *found = std::move(spec);
}

QString Specs::value(const QString& key) const
{
    const auto found = std::ranges::find(m_items, key, &Spec::key);
    return found == m_items.end() ? QString() : found->value;
}

std::optional<double> Specs::number(const QString& key) const
{
    return parseNumber(value(key));
}

namespace spec {

const std::vector<Term>& vocabulary()
{
    static const std::vector<Term> terms = {
        {gpu, "GPU", "", Role::Hardware},
        {gpuCount, "GPU count", "", Role::Hardware},
        {architecture, "Architecture", "", Role::Hardware},
        {computeUnits, "Compute units", "", Role::Hardware},
        {memory, "GPU memory", "B", Role::Detail},
        {clock, "GPU clock", "Hz", Role::Detail},
        {memoryClock, "Memory clock", "Hz", Role::Detail},
        {busWidth, "Bus width", "bits", Role::Hardware},
        {peakBandwidth, "Peak bandwidth", "B/s", Role::Detail},
        {peakFlopsHalf, "Peak, half precision", "FLOP/s", Role::Detail},
        {peakFlopsSingle, "Peak, single precision", "FLOP/s", Role::Detail},
        {peakFlopsDouble, "Peak, double precision", "FLOP/s", Role::Detail},
        {driver, "Driver", "", Role::Software},
        {runtime, "Runtime", "", Role::Detail},
        {cpu, "CPU", "", Role::Hardware},
        {cpuCount, "CPU count", "", Role::Hardware},
        {cpuCaches, "CPU caches", "", Role::Hardware},
        {hostMemory, "Host memory", "B", Role::Detail},
        {os, "OS", "", Role::Detail},
        {host, "Host", "", Role::Detail},
        {buildType, "Build type", "", Role::Software},
        // How trtexec measured. Version 11 changed the default of all three.
        {"Data transfers", "Data transfers", "", Role::Software},
        {"CUDA Graph", "CUDA Graph", "", Role::Software},
        {"Spin-wait", "Spin-wait", "", Role::Software},
        {load, "Load average", "", Role::Detail},
        {frequencyScaling, "Frequency scaling", "", Role::Detail},
    };
    return terms;
}

Term term(const QString& key)
{
    const auto found = std::ranges::find(vocabulary(), key, &Term::key);
    return found == vocabulary().end() ? Term{key, key, {}, Role::Detail} : *found;
}

QString displayValue(const QString& key, const QString& value)
{
    const QString unit = term(key).unit;
    if (unit.isEmpty())
        return value;
    QStringList alternatives = value.split(" | ");
    for (QString& alternative : alternatives) {
        if (const auto number = parseNumber(alternative))
            alternative = formatValue(*number, unit);
    }
    return alternatives.join(" | ");
}

} // namespace spec

} // namespace benchlens
