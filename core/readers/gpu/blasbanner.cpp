#include "core/readers/gpu/blasbanner.h"

#include "core/readers/text.h"

#include <QRegularExpression>

namespace benchlens {

namespace {

bool isAboutLibrary(std::string_view line)
{
    return (line.starts_with("rocBLAS") || line.starts_with("hipBLAS")) &&
           (text::contains(line.substr(0, 24), "version") || text::contains(line.substr(0, 24), "commit"));
}

} // namespace

bool BlasBanner::isFirstLine(std::string_view line)
{
    return line.starts_with("Query device success");
}

bool BlasBanner::holds(std::string_view line)
{
    constexpr std::size_t longestLine = 512;
    if (line.size() > longestLine)
        return false;
    return isFirstLine(line) || isAboutLibrary(line) || line.starts_with("Device ID ") ||
           (line.starts_with("with ") && text::contains(line, "GB memory"));
}

void BlasBanner::read(std::string_view line)
{
    static const QRegularExpression query(R"(there are (\d+) devices(?:\. \(Target device ID is (\d+))?)");
    const QString content = text::toQString(line);
    if (isFirstLine(line)) {
        const auto match = query.match(content);
        m_targetDevice = match.captured(2).toInt();
        m_device = {};
        m_device.add("devices", match.captured(1));
    } else if (isAboutLibrary(line)) {
        const QString key = content.section(':', 0, 0);
        (key.contains("git") || key.contains("commit") ? m_commit : m_version) =
            content.section(':', 1).trimmed();
    } else if (line.starts_with("Device ID ")) {
        readDevice(content);
    } else if (std::exchange(m_inTargetDevice, false)) {
        readMemoryAndClocks(content);
    }
}

void BlasBanner::readDevice(const QString& line)
{
    m_inTargetDevice = line.section(':', 0, 0).section(' ', 2).trimmed() == QString::number(m_targetDevice);
    if (!m_inTargetDevice)
        return;
    const QString device = line.section(':', 1).section("---", 0, 0);
    m_device.add("name", device.section("gfx", 0, 0));
    if (const qsizetype at = device.indexOf("gfx"); at >= 0)
        m_device.add("architecture", device.sliced(at).section(':', 0, 0));
}

void BlasBanner::readMemoryAndClocks(const QString& line)
{
    static const QRegularExpression memory(R"(^with ([\d.]+ GB))");
    static const QRegularExpression others(R"((max\. [SM]CLK|clock rate|memoryBusWidth) (\d+ ?\w+))");
    m_device.add("memory", memory.match(line).captured(1));
    for (const auto& match : others.globalMatch(line))
        m_device.add(text::view(match.captured(1).toUtf8()), match.captured(2));
}

RocmOrigin BlasBanner::origin(const QString& toolkit) const
{
    static const std::vector<SpecField> fields = {
        {"name", spec::gpu},
        {"name", spec::deviceId},
        {"devices", spec::gpuCount},
        {"architecture", spec::architecture},
        {"memory", spec::memory, 1e9},
        {"max. SCLK", spec::clock},
        {"clock rate", spec::clock},
        {"max. MCLK", spec::memoryClock},
        {"memoryBusWidth", spec::busWidth, 8},
    };
    RocmOrigin origin{toolkit, m_version, m_device.toSpecs(fields)};
    origin.specs.add({spec::libraryVersion, m_version, "version", m_version});
    origin.specs.add({spec::libraryCommit, m_commit, "commit", m_commit});
    if (!m_version.contains(m_commit.left(7)))
        origin.version += (m_version.isEmpty() ? "" : "-") + m_commit.left(10);
    return origin;
}

} // namespace benchlens
