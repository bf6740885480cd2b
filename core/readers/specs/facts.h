#pragma once

#include "core/model/specs.h"

#include <string>
#include <string_view>
#include <vector>

namespace benchlens {

/// Facts outside the vocabulary that several sources give.
namespace spec {
inline const QString deviceId = QStringLiteral("PCI device id"); ///< "0x66a1".
inline const QString vbios = QStringLiteral("VBIOS");
inline const QString performanceLevel = QStringLiteral("Performance level");
inline const QString powerLimit = QStringLiteral("Power limit");
inline const QString kernel = QStringLiteral("Kernel");
inline const QString libraryVersion = QStringLiteral("Library version");
inline const QString libraryCommit = QStringLiteral("Library commit");
} // namespace spec

constexpr double mebibyte = 0x1p20;

/// Where a source keeps one fact.
struct SpecField {
    QString rawKey; ///< Matched in any letter case.
    QString key;
    double factor = 1; ///< To the base unit, for a number with no unit or an ambiguous one such as "MB".
    QString prefix;    ///< Put before a text value: "ROCm ".
};

/// Keys and values as a tool printed them, in order.
class RawFacts {
public:
    /// Ignores a value that stands for "unknown", such as "N/A".
    void add(std::string_view key, std::string_view value);
    void add(std::string_view key, const QString& value);
    /// Adds a "key: value" line; ignores any other.
    void addLine(std::string_view line);

    /// The first value with this key; empty when there is none.
    QString value(const QString& key) const;
    /// The facts that the fields name. Of several fields with one key, the first that has a value counts.
    Specs toSpecs(const std::vector<SpecField>& fields) const;

private:
    struct Fact {
        QString key;
        QString value;
    };
    const Fact* find(const QString& key) const;

    std::vector<Fact> m_facts;
};

/// The first device's facts, the number of devices, and the names of any that differ from it.
Specs describeDevices(const std::vector<RawFacts>& devices, const std::vector<SpecField>& fields);

/// Follows the headings of an indented "key: value" listing.
class IndentedPath {
public:
    /// The key below its headings, joined by slashes: "Max Clocks/Memory". Call it for each line in turn.
    std::string enter(std::string_view line, std::string_view key);

private:
    std::vector<std::pair<std::size_t, std::string_view>> m_open;
};

/// The PCI id in a device's name ("Vega 20 0x66a1", "Device 738c") as "0x66a1"; empty when it has none.
QString pciIdIn(const QString& name);

} // namespace benchlens
