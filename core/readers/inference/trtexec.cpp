#include "core/readers/inference/trtexec.h"

#include "core/readers/folders.h"
#include "core/readers/inference/companions.h"
#include "core/readers/inference/formats.h"
#include "core/readers/inference/results.h"
#include "core/readers/text.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace benchlens::inference {

namespace {

using namespace trtexec;

/// In the order in which they name a run.
enum Kind { Log, Metadata, TimesExport, ProfileExport, LayerInfo, KindCount };
/// The path of each kind of file; empty where there is none.
using Files = std::array<QString, KindCount>;

Kind kindOf(const Source& source)
{
    const std::string_view head = text::trimmed(source.head());
    const std::string_view opening = head.substr(0, 2048);
    if (head.starts_with('{') && text::contains(opening.substr(0, 32), "\"Layers\""))
        return LayerInfo;
    if (head.starts_with('{') && text::contains(head, "\"performance_summary\"") &&
        text::contains(head, "\"inference_options\""))
        return Metadata;
    if (head.starts_with('[') && text::contains(opening, "\"computeMs\""))
        return TimesExport;
    if (head.starts_with('[') && text::contains(opening, "\"count\"") &&
        text::contains(head, "\"averageMs\""))
        return ProfileExport;
    return text::contains(head, "&&&& RUNNING TensorRT.trtexec") ? Log : KindCount;
}

Kind kindAt(const QString& path)
{
    const auto head = Source::open(path, {});
    return head ? kindOf(*head) : KindCount;
}

/// The names that differ from the file's only in the word for its role: x.timing.json for x.profile.log.
QStringList namesakeNames(const QString& file)
{
    static const QStringList roles = {
        "profile.metadata", "exportTimes", "exportProfile", "exportLayerInfo", "timing", "times", "profile",
        "metadata",         "graph",       "layer_info",    "layerinfo",       "layers", "raw",   "log",
        "trtexec"};
    static const QRegularExpression named("^(?:(.*?)[-_.])?(?:" + roles.join('|') + ")(?:[-_.](.*))?$");
    const QString stem = QFileInfo(file).completeBaseName();
    const QRegularExpressionMatch match = named.match(stem);
    QStringList names;
    for (const char separator : {'.', '_', '-'}) {
        for (const QString& role : QStringList(QString()) + roles) {
            QStringList words = {match.hasMatch() ? match.captured(1) : stem, role, match.captured(2)};
            words.removeAll(QString());
            for (const char* extension : {".json", ".log", ".txt"})
                names << words.join(separator) + extension;
        }
    }
    names.removeDuplicates();
    return names;
}

QString beside(const QString& file, QString name)
{
    return file.section('/', 0, -2) + '/' + name.replace('\\', '/').section('/', -1);
}

Files namesakes(const QString& file, Kind kind)
{
    Files files;
    files[kind] = file;
    for (const QString& name : namesakeNames(file)) {
        const QString path = beside(file, name);
        if (const Kind found = kindAt(path); found != KindCount && files[found].isEmpty())
            files[found] = path;
    }
    return files;
}

/// The log that is an export's namesake, or else the only one beside it whose command wrote it.
QString logOf(const QString& file, Kind kind)
{
    if (QString log = namesakes(file, kind)[Log]; !log.isEmpty())
        return log;
    const QString name = folderName(file, 0);
    const QRegularExpression option(R"(--export\w+=(?:\S*[/\\])?)" + QRegularExpression::escape(name) +
                                    R"(\s)");
    QStringList logs;
    for (const QString& path : entriesOfSmallFolder(QFileInfo(file).path())) {
        if (!path.endsWith(".log") && !path.endsWith(".txt") && !path.endsWith(".out"))
            continue;
        const auto head = Source::open(path, {});
        if (head && text::contains(head->head(), name.toStdString()) && kindOf(*head) == Log &&
            text::toQString(head->head()).contains(option))
            logs << path;
    }
    return logs.size() == 1 ? logs.front() : QString();
}

/// An execution with the files that describe it.
struct Member {
    Execution execution;
    Files files;
    Times times;
    QString key;
    int part = 0;               ///< Its place in a file of several exports that no log explains.
    std::optional<Run> outline; ///< What the whole log makes of its parameters and settings.
};

/// Gathers the executions that a file belongs to.
class Gatherer {
public:
    explicit Gatherer(Source& source) : m_source(source), m_kind(kindOf(source)) {}

    Parsed gather()
    {
        const QString log = m_kind == Log ? m_source.path() : logOf(m_source.path(), m_kind);
        if (!log.isEmpty())
            addLogged(log);
        if (m_members.empty() && m_kind != Log)
            addUnlogged(namesakes(m_source.path(), m_kind));
        for (Member& member : m_members)
            addRun(member);
        if (m_parsed.runs.empty() && m_parsed.problems.empty())
            m_parsed.skipped =
                "a trtexec log without timings: it only built the engine, or only exported a profile";
        return std::move(m_parsed);
    }

private:
    template <typename Read>
    void readFile(const QString& path, Read read)
    {
        if (path.isEmpty())
            return;
        if (const auto part = openPart(m_source, path))
            read(*part);
        else
            m_parsed.problems.push_back(part.error());
    }

    void addLogged(const QString& log)
    {
        const Files shared = namesakes(log, Log);
        readFile(log, [&](const Source& part) {
            for (Execution& execution : readLog(part, m_parsed.problems)) {
                const Files files = filesOf(execution, shared);
                QString key = sectionKey(log, m_members.size()) + '#' + execution.date.toString(Qt::ISODate);
                m_members.push_back(
                    {.execution = std::move(execution), .files = files, .key = std::move(key)});
            }
        });
        outlineMembers(log);
        attachExports();
        std::erase_if(m_members,
                      [&](const Member& member) { return member.files[m_kind] != m_source.path(); });
    }

    /// From the log alone, so that every file of a run gives it the same parameters.
    void outlineMembers(const QString& log)
    {
        std::vector<Run> outlines;
        outlines.reserve(m_members.size());
        for (const Member& member : m_members)
            outlines.push_back(describe(member.execution, log, {}));
        separateExecutions(outlines);
        for (std::size_t index = 0; index < outlines.size(); ++index)
            m_members[index].outline = std::move(outlines[index]);
    }

    static Files filesOf(const Execution& execution, const Files& shared)
    {
        static const std::pair<Kind, const char*> options[] = {
            {TimesExport, "exportTimes"}, {ProfileExport, "exportProfile"}, {LayerInfo, "exportLayerInfo"}};
        if (execution.failed || execution.command.contains("--skipInference") ||
            execution.command.contains("--buildOnly"))
            return {shared[Log]};
        Files files = shared;
        for (const auto& [kind, option] : options) {
            const QString path = beside(shared[Log], execution.option(option));
            if (path != files[kind] && kindAt(path) == kind && logOf(path, kind) == shared[Log])
                files[kind] = path;
        }
        return files;
    }

    /// Gives each array of a file to the execution that wrote it. A single array is the last one's, which
    /// overwrote the others'.
    template <typename Read, typename Attach>
    void distribute(Kind kind, Read read, Attach attach)
    {
        std::map<QString, std::vector<Member*>> writers;
        for (Member& member : m_members) {
            if (member.files[m_kind] == m_source.path())
                writers[member.files[kind]].push_back(&member);
        }
        for (const auto& [path, members] : writers) {
            decltype(read(m_source, m_parsed.problems)) arrays;
            readFile(path, [&](const Source& part) { arrays = read(part, m_parsed.problems); });
            const bool fits = arrays.size() == members.size() || arrays.size() == 1;
            for (std::size_t index = 0; index < members.size(); ++index) {
                const std::size_t fromEnd = members.size() - index;
                if (!fits || fromEnd > arrays.size() ||
                    !attach(*members[index], arrays[arrays.size() - fromEnd]))
                    members[index]->files[kind].clear();
            }
        }
    }

    void attachExports()
    {
        distribute(TimesExport, readTimes, [](Member& member, Times& times) {
            if (!agree(member.execution, times))
                return false;
            member.times = std::move(times);
            return true;
        });
        distribute(ProfileExport, readProfiles, [](Member& member, std::vector<Part>& layers) {
            member.execution.layers = std::move(layers);
            return true;
        });
    }

    void addUnlogged(Files files)
    {
        if (!files[Log].isEmpty() && m_kind != Metadata) {
            m_parsed.problems = {m_source.problem(0, "does not match the executions in " +
                                                         folderName(files[Log], 0) +
                                                         ", so it is read as a run of its own")};
            files = {};
            files[m_kind] = m_source.path();
        }
        Execution execution{.passed = true};
        std::vector<Times> times;
        std::vector<std::vector<Part>> profiles;
        readFile(files[Metadata], [&](const Source& part) {
            if (auto metadata = readMetadata(part))
                execution = std::move(*metadata);
            else
                m_parsed.problems.push_back(metadata.error());
        });
        readFile(files[TimesExport], [&](const Source& part) { times = readTimes(part, m_parsed.problems); });
        readFile(files[ProfileExport],
                 [&](const Source& part) { profiles = readProfiles(part, m_parsed.problems); });

        const std::size_t count = std::max({times.size(), profiles.size(), std::size_t(1)});
        times.resize(count);
        profiles.resize(count);
        for (std::size_t index = 0; index < count; ++index) {
            execution.layers = std::move(profiles[index]);
            m_members.push_back({execution, files, std::move(times[index]), sectionKey(firstOf(files), index),
                                 count > 1 ? static_cast<int>(index) + 1 : 0});
        }
    }

    static QString firstOf(const Files& files)
    {
        return *std::ranges::find_if(files, [](const QString& path) { return !path.isEmpty(); });
    }

    void addRun(Member& member)
    {
        Execution& execution = member.execution;
        if (!execution.layers.empty()) {
            readFile(member.files[LayerInfo], [&](const Source& part) {
                if (const auto applied = applyLayerInfo(part, execution.layers); !applied)
                    m_parsed.problems.push_back(applied.error());
            });
        }
        Run run = describe(execution, firstOf(member.files), member.times);
        Case& item = run.cases.front();
        if (!member.files[LayerInfo].isEmpty())
            m_parsed.models.push_back({item.suite, member.files[LayerInfo]});
        else
            addNamedModel(m_parsed, m_source, item.suite, execution.option("onnx"));
        if (item.series.empty() && item.status == Status::Measured) {
            explainAbsence(execution);
            return;
        }
        if (member.outline) {
            item.parameters = member.outline->cases.front().parameters;
            run.info.settings = member.outline->info.settings;
        }
        if (member.part > 0)
            item.parameters.set("part", member.part);
        run.info.key = member.key;
        m_parsed.runs.push_back(std::move(run));
    }

    void explainAbsence(const Execution& execution)
    {
        if (m_kind != Log)
            m_parsed.problems.push_back(m_source.problem(1, "holds no times"));
        else if (!execution.passed)
            m_parsed.problems.push_back(
                m_source.problem(execution.line, "this trtexec run stops before its results"));
        else if (execution.facts.number({"queries"}) > 0)
            m_parsed.problems.push_back(m_source.problem(
                execution.line, "this trtexec run measured, but its results were not found"));
    }

    Source& m_source;
    const Kind m_kind;
    std::vector<Member> m_members;
    Parsed m_parsed;
};

} // namespace

Reader trtexecReader()
{
    return {.name = "TensorRT trtexec",
            .recognises = [](const Source& source) { return kindOf(source) < LayerInfo; },
            .read = [](Source& source) { return withOwnProblems(Gatherer(source).gather(), source); },
            .needs = Reader::Needs::Text,
            .join = keepFullestCase};
}

} // namespace benchlens::inference
