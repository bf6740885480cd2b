#include "core/readers/harnesses/googlecontext.h"

#include "core/model/units.h"
#include "core/readers/folders.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/googlerocrand.h"

#include <QRegularExpression>

namespace benchlens::harness {

namespace {

constexpr qsizetype mostFacts = 1000;

/// Matches a user's key in any letter case, whatever stands between its words.
bool keyIs(const QRegularExpression& pattern, const QString& key)
{
    static const QRegularExpression gaps("[^a-z0-9]");
    return pattern.match(key.toLower().remove(gaps)).hasMatch();
}

/// Build systems fill in "none" or an index where they have no name.
bool isName(const QString& value)
{
    static const QRegularExpression placeholder(R"(^(none|unknown|n/a|null|default|true|false|-?\d{0,2})$)",
                                                QRegularExpression::CaseInsensitiveOption);
    return !placeholder.match(value).hasMatch();
}

Spec toSpec(const QString& key, const QString& value)
{
    static const QRegularExpression gpu("^(gpu|(gpu|device|cudadevice|hipdevice|hdp)(name|model))$");
    static const QHash<QString, QString> terms = {{"host_name", spec::host},
                                                  {"num_cpus", spec::cpuCount},
                                                  {"load_avg", spec::load},
                                                  {"library_build_type", spec::buildType},
                                                  {"cpu_model", spec::cpu},
                                                  {"hdp_gcn_arch_name", spec::architecture},
                                                  {"hdp_multi_processor_count", spec::computeUnits},
                                                  {"hdp_total_global_mem", spec::memory},
                                                  {"hdp_memory_bus_width", spec::busWidth}};
    if (key == "cpu_scaling_enabled")
        return {spec::frequencyScaling, value == "true" ? "on" : "off", key, value};
    if (key == "hdp_clock_rate" || key == "hdp_memory_clock_rate") {
        const auto kilohertz = parseNumber(value);
        return {key == "hdp_clock_rate" ? spec::clock : spec::memoryClock,
                kilohertz ? exactNumber(*kilohertz * 1e3) : QString(), key, value};
    }
    if (keyIs(gpu, key))
        return {spec::gpu, isName(value) ? value : QString(), key, value};
    return {terms.value(key, key), value, key, value};
}

/// The context is free-form and mostly describes the machine, so only keys that plainly name a setting count.
bool isSetting(const QString& key, const QString& value)
{
    static const QRegularExpression setting(
        "^(?!library|hdp|max)(.*(threads|streams|batch|batchsize|precision|dtype|datatype|shape|backend|"
        "delegate|"
        "buildtype|allocator|algorithm)|size|(problem|input)size|defaultdevice|mode|variant|config)$");
    return keyIs(setting, key) && canBeSetting(key, value);
}

bool dividesTimeByThreads(const QString& libraryVersion)
{
    // The version is recorded from 1.8.4, by Bazel's builds without the "v".
    return libraryVersion.isEmpty() || libraryVersion.startsWith("v1.8.") ||
           libraryVersion.startsWith("1.8.");
}

} // namespace

void GoogleContext::add(const QString& key, const QString& value)
{
    if (value.isEmpty() || m_values.contains(key) || m_keys.size() == mostFacts)
        return;
    m_keys << key;
    m_values.insert(key, value.trimmed());
}

void GoogleContext::addCache(const QString& level, const QString& type, double bytes)
{
    const QString kind = type == "Unified" ? QString() : type.left(1).toLower();
    m_caches << 'L' + level + kind + ' ' + formatValue(bytes, "B");
}

void GoogleContext::addLine(const QString& line)
{
    static const QRegularExpression date(R"(^\d{4}-\d\d-\d\d[T ]\d\d:\d\d\S*$)");
    static const QRegularExpression cpus(R"(^Run on \((\d+) X (\S+) MHz)");
    static const QRegularExpression cache(R"(^L(\d) (\w+) (\d+) ?K)");
    static const QRegularExpression load(R"(^Load Average: ([\d.]+))");
    if (date.match(line).hasMatch()) {
        *this = {}; // What came before it was the program's own.
        add("date", line);
    } else if (line.startsWith("Running ")) {
        add("executable", line.section(' ', 1));
    } else if (const auto machine = cpus.match(line); machine.hasMatch()) {
        add("num_cpus", machine.captured(1));
        add("mhz_per_cpu", machine.captured(2));
    } else if (const auto size = cache.match(line); size.hasMatch()) {
        addCache(size.captured(1), size.captured(2), size.captured(3).toDouble() * 1024);
    } else if (const auto average = load.match(line); average.hasMatch()) {
        add("load_avg", average.captured(1));
    } else if (line.contains("CPU scaling is enabled")) {
        add("cpu_scaling_enabled", "true");
    } else if (line.contains("built as DEBUG")) {
        add("library_build_type", "debug");
    } else if (line.contains(": ") && !line.startsWith('*')) {
        add(line.section(": ", 0, 0), line.section(": ", 1));
    }
}

RunInfo GoogleContext::describe(const Source& source) const
{
    static const QRegularExpression commit("^(git(hash|sha1?|rev)|(git)?(commit|revision)(hash|sha1?|id)?)$");
    static const QRegularExpression version("^((git|project|code|app)?version|git(tag|describe))$");
    static const QRegularExpression device("^device$");
    const auto valueLike = [&](const QRegularExpression& pattern) {
        const auto found = std::ranges::find_if(
            m_keys, [&](const QString& key) { return keyIs(pattern, key) && isName(value(key)); });
        return found == m_keys.end() ? QString() : value(*found);
    };

    RunInfo info = runOfFile(source, "gbench", value("date"));
    for (const QString& key : m_keys) {
        if (key != "date" && key != "json_schema_version")
            info.specs.add(toSpec(key, value(key)));
        if (isSetting(key, value(key)))
            info.settings.set(key.toLower().replace(' ', '_'), value(key));
    }
    info.specs.add({spec::cpuCaches, m_caches.join(", ")});
    info.target = info.specs.value(spec::gpu).isEmpty() ? valueLike(device) : info.specs.value(spec::gpu);
    for (const QString& recorded : {valueLike(version), shortCommit(valueLike(commit))}) {
        if (!recorded.isEmpty())
            info.version = recorded;
    }
    return info;
}

Run GoogleContext::toRun(Source& source, std::vector<Case> cases) const
{
    Run run{describe(source), std::move(cases)};
    const bool threaded = std::ranges::any_of(
        run.cases, [](const Case& item) { return item.parameters.number(u"threads") > 1; });
    // A missing version means an old one only in JSON; a preamble has no version, and no host.
    if (threaded && !value("host_name").isEmpty() && dividesTimeByThreads(value("library_version"))) {
        run.info.caveats << Note{NoteKind::DividedThreadTime};
    }
    adaptIfRocrand(run, *this, source);
    return run;
}

} // namespace benchlens::harness
