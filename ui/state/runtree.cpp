#include "ui/state/runtree.h"

namespace benchlens {
namespace {

bool shareOrigin(const Entries& runs)
{
    const QStringList first = originOf(runs.front()->info);
    return std::ranges::all_of(runs, [&](const RunEntry* run) { return originOf(run->info) == first; });
}

RunNode childOf(const RunNode& parent, const Field& field, const QString& value, const Entries& runs)
{
    return {.field = field,
            .label = value.isEmpty() ? "(no " + field.name() + ')' : value,
            .query = narrowedTo(parent.query, field, value),
            .runs = runs,
            .hasOneOrigin = shareOrigin(runs)};
}

void addSingleRuns(RunNode& node)
{
    if (node.runs.size() < 2)
        return;
    RunNode folder{
        .label = "Runs", .detail = QString::number(node.runs.size()), .query = node.query, .runs = node.runs};
    for (const RunEntry* run : inOrderOfTime(node.runs)) {
        const RunInfo& info = run->info;
        const QString date = info.date.toString("yyyy-MM-dd HH:mm");
        const QString detail = (info.overwritten != 0 ? "overwritten " : "") +
                               (info.label.contains(date.left(10)) ? QString() : date);
        folder.children.push_back(
            {.field = fields::run,
             .label = info.label,
             .detail = detail.trimmed(),
             .query =
                 narrowedTo({}, fields::run, info.id).with(fields::suite, node.query.values(fields::suite)),
             .runs = {run},
             .hasOneOrigin = true});
    }
    node.children.push_back(std::move(folder));
}

void addLevels(RunNode& node, std::span<const Field> levels, bool originFixed)
{
    if (!originFixed && std::ranges::find_first_of(levels, fields::origin) == levels.end()) {
        originFixed = true;
        addSingleRuns(node);
    }
    if (levels.empty())
        return;
    const Field& field = levels.front();
    const std::vector<EntryGroup> groups = groupedBy(node.runs, field);
    if (field == fields::version && groups.size() == 1 && node.field == fields::target) {
        node.detail = groups.front().value;
        if (!node.detail.isEmpty())
            node.query = narrowedTo(node.query, field, node.detail);
        return addLevels(node, levels.subspan(1), originFixed);
    }
    for (const auto& [value, runs] : groups)
        addLevels(node.children.emplace_back(childOf(node, field, value, runs)), levels.subspan(1),
                  originFixed);
}

const Fields& levelsOf(Grouping grouping)
{
    using namespace fields;
    static const std::array<Fields, 4> levels = {Fields{toolkit, target, version, suite},
                                                 {suite, toolkit, target, version},
                                                 {version, toolkit, target, suite},
                                                 {date, toolkit, target, version, suite}};
    return levels.at(static_cast<std::size_t>(grouping));
}

/// The folders below `path`, down to those that hold one side.
void addFolders(RunNode& node, const QString& path)
{
    if (node.hasOneOrigin && !path.isEmpty()) {
        const RunInfo& run = node.runs.front()->info;
        node.detail = run.version == node.label ? QString() : run.version;
        return addLevels(node, std::span(&fields::suite, 1), false);
    }
    const QString prefix = path.isEmpty() ? path : path + '/';
    const auto less = [](const QString& a, const QString& b) { return naturalLess(a, b); };
    std::map<QString, Entries, decltype(less)> below;
    for (const RunEntry* run : node.runs)
        below[run->info.folder.mid(prefix.size()).section('/', 0, 0)].push_back(run);
    if (below.size() == 1 && below.contains({}))
        return addLevels(node, levelsOf(Grouping::Toolkit), false);
    for (const auto& [name, runs] : below) {
        RunNode& child = node.children.emplace_back(
            childOf(node, fields::folder, prefix + (name.isEmpty() ? "." : name), runs));
        child.label = name.isEmpty() ? "(files here)" : name;
        if (name.isEmpty() && !child.hasOneOrigin)
            addLevels(child, levelsOf(Grouping::Toolkit), false);
        else
            addFolders(child, prefix + child.label);
    }
}

} // namespace

template <>
const std::vector<Choice>& choices<Grouping>()
{
    static const std::vector<Choice> all = {
        {"toolkit", "By toolkit", "Toolkit, target, version, network."},
        {"network", "By network", "Network or suite, toolkit, target, version."},
        {"version", "By version", "Version, toolkit, target, network."},
        {"date", "By date", "Day, toolkit, target, version, network."},
        {"folder", "By folder", "As the files lie on disk."},
    };
    return all;
}

QStringList RunNode::runIds() const
{
    QStringList ids;
    for (const RunEntry* run : runs)
        ids << run->info.id;
    return ids;
}

std::vector<Query> RunNode::origins() const
{
    if (field == fields::run || (hasOneOrigin && children.empty()))
        return {query};
    std::vector<Query> queries;
    for (const Origin& origin : originsOf(runs, query))
        queries.push_back(origin.query);
    return queries;
}

bool RunNode::canBePicked() const
{
    return field && (!hasOneOrigin || field == fields::run || !query.values(fields::target).isEmpty() ||
                     !query.values(fields::folder).isEmpty());
}

RunTree::RunTree(SnapshotPtr snapshot, Grouping levels) : catalogue(std::move(snapshot)), grouping(levels)
{
    for (const RunEntry& entry : catalogue->runs)
        root.runs.push_back(&entry);
    std::vector<EntryGroup> projects = groupedBy(root.runs, fields::project);
    std::ranges::stable_partition(
        projects, [this](const EntryGroup& project) { return !catalogue->isSynthetic(project.value); });
    for (const auto& [name, runs] : projects) {
        RunNode& project = root.children.emplace_back(childOf(root, fields::project, name, runs));
        if (catalogue->isSynthetic(name) && !name.contains("synthetic", Qt::CaseInsensitive))
            project.detail = "synthetic";
        if (grouping == Grouping::Folder)
            addFolders(project, {});
        else
            addLevels(project, levelsOf(grouping), false);
    }
}

} // namespace benchlens
