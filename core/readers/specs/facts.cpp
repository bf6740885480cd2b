#include "core/readers/specs/facts.h"

#include "core/model/numbers.h"
#include "core/readers/specs/amdgpus.h"
#include "core/readers/text.h"

#include <QMap>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {

namespace {

bool meansUnknown(std::string_view value)
{
    constexpr std::array<std::string_view, 13> spellings = {"",
                                                            "n/a",
                                                            "[n/a]",
                                                            "none",
                                                            "unknown",
                                                            "0",
                                                            "0.00 GiB",
                                                            "not supported",
                                                            "[not supported]",
                                                            "no rocm-smi",
                                                            "no amd-smi",
                                                            "rocm info not available",
                                                            "-"};
    return std::ranges::any_of(spellings, [&](auto word) { return text::equalsIgnoringCase(value, word); });
}

bool isNumeric(const QString& key)
{
    return !spec::term(key).unit.isEmpty() || key == spec::computeUnits || key == spec::cpuCount ||
           key == spec::gpuCount;
}

/// The number that the text starts with, in its base unit; empty when there is none.
QString quantity(const QString& value, double defaultFactor)
{
    static const QRegularExpression pattern(R"(^\(?(\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)\s*([a-z]*))");
    static const QMap<QString, double> factors = {{"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30},
                                                  {"tib", 0x1p40}, {"khz", 1e3},    {"mhz", 1e6},
                                                  {"ghz", 1e9}};
    const auto match = pattern.match(value.toLower());
    const double number = parseNumber(match.captured(1).replace(',', '.')).value_or(0) *
                          factors.value(match.captured(2), defaultFactor);
    return number > 0 && std::isfinite(number) ? exactNumber(std::round(number)) : QString();
}

/// Tools that do not know a device print its PCI id for a name.
QString deviceName(const QString& printed)
{
    static const QRegularExpression onlyId("^(?:0x|device )[0-9a-f]{4}$",
                                           QRegularExpression::CaseInsensitiveOption);
    const amd::DataSheet* sheet = printed.contains(onlyId) ? amd::dataSheetOfId(pciIdIn(printed)) : nullptr;
    return sheet ? sheet->nameOfId.toString() : printed;
}

} // namespace

void RawFacts::add(std::string_view key, std::string_view value)
{
    constexpr std::size_t longestKey = 256;
    if (value = text::trimmed(value); key.size() <= longestKey && !meansUnknown(value))
        m_facts.push_back({text::toQString(text::trimmed(key)), text::toQString(value)});
}

void RawFacts::add(std::string_view key, const QString& value)
{
    add(key, text::view(value.toUtf8()));
}

void RawFacts::addLine(std::string_view line)
{
    if (const auto pair = text::keyValue(line))
        add(pair->first, pair->second);
}

QString RawFacts::value(const QString& key) const
{
    const Fact* fact = find(key);
    return fact ? fact->value : QString();
}

Specs RawFacts::toSpecs(const std::vector<SpecField>& fields) const
{
    Specs specs;
    for (const SpecField& field : fields) {
        const Fact* fact = find(field.rawKey);
        if (!fact)
            continue;
        QString value = field.prefix + fact->value.simplified();
        if (field.key == spec::deviceId)
            value = pciIdIn(fact->value);
        else if (field.key == spec::gpu)
            value = deviceName(value);
        else if (isNumeric(field.key))
            value = quantity(fact->value, field.factor);
        specs.add({field.key, value, fact->key, fact->value});
    }
    return specs;
}

const RawFacts::Fact* RawFacts::find(const QString& key) const
{
    const auto found = std::ranges::find_if(
        m_facts, [&](const Fact& fact) { return fact.key.compare(key, Qt::CaseInsensitive) == 0; });
    return found == m_facts.end() ? nullptr : &*found;
}

Specs describeDevices(const std::vector<RawFacts>& devices, const std::vector<SpecField>& fields)
{
    if (devices.empty())
        return {};
    Specs specs = devices.front().toSpecs(fields);
    if (specs.isEmpty())
        return {};
    specs.add({spec::gpuCount, QString::number(devices.size())});
    QStringList others;
    for (const RawFacts& device : devices) {
        const QString name = device.toSpecs(fields).value(spec::gpu);
        if (!name.isEmpty() && name != specs.value(spec::gpu))
            others << name;
    }
    others.removeDuplicates();
    specs.add({"Other GPUs", others.join(", ")});
    return specs;
}

std::string IndentedPath::enter(std::string_view line, std::string_view key)
{
    constexpr std::size_t deepestHeading = 8;
    constexpr std::size_t longestHeading = 64;
    const std::size_t indent = line.find_first_not_of(" \t");
    while (!m_open.empty() && m_open.back().first >= indent)
        m_open.pop_back();
    std::string path;
    for (const auto& [headingIndent, heading] : m_open)
        (path += heading) += '/';
    if (m_open.size() < deepestHeading)
        m_open.emplace_back(indent, key.substr(0, longestHeading));
    return path += key;
}

QString pciIdIn(const QString& name)
{
    static const QRegularExpression pattern(R"((?:\b0x|^device )([0-9a-f]{4})\b)");
    const auto match = pattern.match(name.toLower());
    return match.hasMatch() ? "0x" + match.captured(1) : QString();
}

} // namespace benchlens
