#include "core/analysis/runtree.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace benchlens {

namespace {

using Runs = std::vector<const RunEntry*>;

struct NaturalOrder {
    bool operator()(const QString& a, const QString& b) const { return naturalLess(a, b); }
};
using RunsByValue = std::map<QString, Runs, NaturalOrder>;

RunsByValue splitBy(const Runs& runs, const QString& key)
{
    RunsByValue groups;
    for (const RunEntry* run : runs) {
        if (key == u"suite") {
            for (const SuiteEntry& suite : run->suites)
                groups[suite.name].push_back(run);
        } else {
            groups[key == u"date" ? run->info.date.toString("yyyy-MM-dd") : runValue(run->info, key)]
                .push_back(run);
        }
    }
    return groups;
}

/// Keeps the filters in one order, so that the same runs have the same query under every grouping.
Query narrowed(const Query& query, const QString& key, const QString& value)
{
    static const QStringList order = {"toolkit", "target", "version", "date", "run", "suite"};
    Query result = query.with(key, {value});
    std::ranges::sort(result.filters, {}, [](const Filter& filter) { return order.indexOf(filter.key); });
    return result;
}

bool shareOrigin(const Runs& runs)
{
    return std::ranges::all_of(runs, [&](const RunEntry* run) {
        const RunInfo& first = runs.front()->info;
        return run->info.toolkit == first.toolkit && run->info.target == first.target &&
               run->info.version == first.version;
    });
}

Runs inOrderOfDate(Runs runs)
{
    std::ranges::sort(runs, [](const RunEntry* a, const RunEntry* b) {
        return a->info.date != b->info.date ? a->info.date < b->info.date
                                            : naturalLess(a->info.label, b->info.label);
    });
    return runs;
}

void addSingleRuns(RunNode& node)
{
    if (node.runs.size() < 2)
        return;
    RunNode folder{.key = "runs",
                   .label = "Runs",
                   .detail = QString::number(node.runs.size()),
                   .query = node.query,
                   .runs = node.runs};
    for (const RunEntry* run : inOrderOfDate(node.runs)) {
        const QString date = run->info.date.toString("yyyy-MM-dd HH:mm");
        folder.children.push_back(
            {.key = "run",
             .label = run->info.label,
             .detail = run->info.label.contains(date.left(10)) ? QString() : date,
             .query = narrowed({}, "run", run->info.id).with("suite", node.query.values("suite")),
             .runs = {run},
             .hasOneOrigin = true});
    }
    node.children.push_back(std::move(folder));
}

void addLevels(RunNode& node, const QStringList& levels, bool originFixed)
{
    const auto isOpen = [&levels](const char* key) { return levels.contains(QLatin1String(key)); };
    if (!originFixed && !isOpen("toolkit") && !isOpen("target") && !isOpen("version")) {
        originFixed = true;
        addSingleRuns(node);
    }
    if (levels.isEmpty())
        return;
    const QString& key = levels.front();
    RunsByValue groups = splitBy(node.runs, key);
    if (key == u"version" && groups.size() == 1 && !node.key.isEmpty()) {
        node.detail = groups.begin()->first;
        if (!node.detail.isEmpty())
            node.query = narrowed(node.query, key, node.detail);
        return addLevels(node, levels.mid(1), originFixed);
    }
    for (auto& [value, runs] : groups) {
        RunNode child{.key = key,
                      .label = value.isEmpty() ? "(no " + key + ')' : value,
                      .query = narrowed(node.query, key, value),
                      .runs = std::move(runs)};
        child.hasOneOrigin = shareOrigin(child.runs);
        addLevels(child, levels.mid(1), originFixed);
        node.children.push_back(std::move(child));
    }
}

QStringList levelsOf(Grouping grouping)
{
    switch (grouping) {
    case Grouping::Suite: return {"suite", "toolkit", "target", "version"};
    case Grouping::Version: return {"version", "toolkit", "target", "suite"};
    case Grouping::Date: return {"date", "toolkit", "target", "version", "suite"};
    default: return {"toolkit", "target", "version", "suite"};
    }
}

/// The runs of each toolkit, target and version, with the query that picks them.
struct Origin {
    Query query;
    Runs runs;
};

std::vector<Origin> originsOf(const Runs& runs, const Query& base)
{
    std::vector<Origin> origins;
    for (const auto& [toolkit, ofToolkit] : splitBy(runs, "toolkit")) {
        for (const auto& [target, ofTarget] : splitBy(ofToolkit, "target")) {
            const Query query = narrowed(narrowed(base, "toolkit", toolkit), "target", target);
            const RunsByValue versions = splitBy(ofTarget, "version");
            for (const auto& [version, ofVersion] : versions)
                origins.push_back(
                    {version.isEmpty() && versions.size() == 1 ? query : narrowed(query, "version", version),
                     ofVersion});
        }
    }
    return origins;
}

qint64 sharedCaseCount(const Runs& a, const Runs& b)
{
    QHash<QString, qint64> sizes;
    for (const RunEntry* run : a) {
        for (const SuiteEntry& suite : run->suites)
            sizes.insert(suite.name, suite.caseCount);
    }
    qint64 shared = 0;
    for (const RunEntry* run : b) {
        for (const SuiteEntry& suite : run->suites)
            shared += std::min(sizes.take(suite.name), suite.caseCount);
    }
    return shared;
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
    if (key == u"run" || (hasOneOrigin && children.empty()))
        return {query};
    std::vector<Query> queries;
    for (const Origin& origin : originsOf(runs, query))
        queries.push_back(origin.query);
    return queries;
}

RunTree::RunTree(std::vector<RunEntry> catalogued, Grouping grouping) : entries(std::move(catalogued))
{
    for (const RunEntry& entry : entries)
        root.runs.push_back(&entry);
    addLevels(root, levelsOf(grouping), false);
}

std::vector<Query> suggestSides(const std::vector<RunEntry>& entries, const QStringList& runIds)
{
    const QSet<QString> wanted(runIds.begin(), runIds.end());
    Runs runs;
    for (const RunEntry& entry : entries) {
        if (wanted.contains(entry.info.id))
            runs.push_back(&entry);
    }
    const std::vector<Origin> origins = originsOf(runs, {});
    if (origins.empty())
        return {};

    // Neighbours in this order are successive versions, or else targets of one toolkit.
    std::pair<bool, qint64> best(false, 0);
    std::vector<Query> sides = {origins.front().query};
    for (std::size_t index = 1; index < origins.size(); ++index) {
        const Origin& before = origins[index - 1];
        const Origin& after = origins[index];
        const auto same = [&](const char* key) {
            return before.query.values(key) == after.query.values(key);
        };
        const qint64 shared = same("toolkit") ? sharedCaseCount(before.runs, after.runs) : 0;
        const std::pair score(same("target") && shared > 0, shared);
        if (shared > 0 && (score.first ? score >= best : score > best)) {
            best = score;
            sides = {before.query, after.query};
        }
    }
    if (const Runs dated = inOrderOfDate(runs);
        origins.size() == 1 && dated.size() == 2 && sharedCaseCount({dated[0]}, {dated[1]}) > 0)
        return {narrowed({}, "run", dated[0]->info.id), narrowed({}, "run", dated[1]->info.id)};
    return sides;
}

} // namespace benchlens
