#include "core/model/numbers.h"
#include "core/model/units.h"
#include "core/readers/specs/captures.h"
#include "core/readers/specs/facts.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::captures {

namespace {

/// Old versions print one instance ("32K") and new ones the total ("384 KiB (8 instances)").
QString sizeOfOneInstance(const QString& size)
{
    static const QRegularExpression pattern(R"(^([\d.,]+) ?([KMG])(?:iB)?(?: \((\d+) instance)?)");
    const auto match = pattern.match(size);
    const auto number = parseNumber(match.captured(1).replace(',', '.'));
    if (!number)
        return size;
    const double unit = std::pow(1024, QStringView(u"BKMG").indexOf(match.capturedView(2)));
    return formatValue(*number * unit / std::max(1, match.captured(3).toInt()), "B");
}

Spec describeCaches(const RawFacts& facts)
{
    QStringList sizes;
    QStringList written;
    for (const QString level : {"L1d", "L1i", "L2", "L3"}) {
        const QString size = facts.value(level + " cache") + facts.value(level);
        if (!size.isEmpty()) {
            sizes << level + ' ' + sizeOfOneInstance(size);
            written << level + ' ' + size;
        }
    }
    return {spec::cpuCaches, sizes.join(", "), "cache", written.join(", ")};
}

} // namespace

Specs readLscpu(std::string_view content)
{
    static const std::vector<SpecField> fields = {
        {"Model name", spec::cpu},
        {"CPU(s)", spec::cpuCount},
        {"Architecture", "CPU architecture"},
        {"Socket(s)", "CPU sockets"},
        {"Core(s) per socket", "Cores per socket"},
        {"Thread(s) per core", "Threads per core"},
        {"CPU max MHz", "CPU max MHz"},
    };
    // Other tools have an "L2" too, so the facts start at lscpu's first line and end with its block.
    RawFacts facts;
    bool started = false;
    for (const auto [line, number] : text::Lines(content)) {
        const std::string_view trimmed = text::trimmed(line);
        if (started && (trimmed.starts_with("====") || trimmed.starts_with('$')))
            break;
        started = started || trimmed.starts_with("Architecture:");
        if (started)
            facts.addLine(line);
    }
    Specs specs = facts.toSpecs(fields);
    specs.add(describeCaches(facts));
    return specs.number(spec::cpuCount) ? specs : Specs();
}

} // namespace benchlens::captures
