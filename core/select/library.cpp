#include "core/select/library.h"

#include "core/model/files.h"
#include "core/model/parallel.h"

#include <QDir>

#include <algorithm>

namespace benchlens {

namespace {

/// Bounds the memory held for runs that no analysis shows any longer.
constexpr qsizetype mostCasesKept = 400'000;

/// Stand-ins for catalogued runs with one case for each suite: enough to apply or explain a filter on either.
std::vector<RunPtr> outlines(const std::vector<RunEntry>& entries)
{
    std::vector<RunPtr> runs;
    for (const RunEntry& entry : entries) {
        Run run{entry.info, {}};
        for (const SuiteEntry& suite : entry.suites)
            run.cases.push_back({.suite = suite.name});
        runs.push_back(std::make_shared<const Run>(std::move(run)));
    }
    return runs;
}

Failure nothingCatalogued(Query query, const std::vector<RunEntry>& entries)
{
    if (entries.empty())
        return failure("the catalogue is empty: add results with `benchlens import PATH`");
    std::erase_if(query.filters, [](const Filter& filter) {
        return !filter.field.isOfRun() && filter.field != fields::suite;
    });
    const auto selected = select(query, outlines(entries));
    return selected ? failure("nothing matches " + query.toString()) : Failure(selected.error());
}

/// Without the filters that can only mean a parameter which is called like a field.
Query withoutParametersMeant(Query query, const Catalogue& catalogue, const std::vector<RunPtr>& outlined)
{
    std::erase_if(query.filters, [&](const Filter& filter) {
        return (filter.field.isOfRun() || filter.field == fields::suite) &&
               !select({.filters = {filter}}, outlined) &&
               catalogue.hasParameter(filter.field.name()).value_or(false);
    });
    return query;
}

std::vector<const RunEntry*> entriesFor(const Query& query, const Snapshot& snapshot)
{
    const auto isWanted = [&](const SuiteEntry& suite) { return query.matchesSuite(suite.name); };
    std::vector<const RunEntry*> entries;
    for (const RunEntry& entry : snapshot.runs) {
        if (query.matches(entry.info) && std::ranges::any_of(entry.suites, isWanted))
            entries.push_back(&entry);
    }
    return entries;
}

Result<Scan> scanBundle(const QString& path)
{
    const auto bundle = Catalogue::openBundle(path);
    const auto snapshot = bundle.and_then([](const Catalogue& opened) { return opened.snapshot(); });
    if (!snapshot)
        return Failure(snapshot.error());
    Scan scan;
    for (const RunEntry& entry : snapshot->runs) {
        auto run = bundle->load(entry.info.id);
        if (!run)
            return Failure(run.error());
        scan.runs.push_back(std::move(*run));
        for (QString& source : scan.runs.back().info.sources)
            source.prepend(absolutePath(path) + '/');
    }
    return scan;
}

/// All the runs of the paths, and of the projects, that the offers draw on.
std::vector<const RunInfo*> runsAround(const std::vector<Offer>& offers, const SnapshotPtr& snapshot)
{
    std::vector<const RunInfo*> around;
    QSet<QString> projects;
    QSet<const Run*> seen;
    for (const Offer& offer : offers) {
        for (const RunPtr& run : offer.runs) {
            if (offer.query.path.isEmpty())
                projects << run->info.project;
            else if (!seen.contains(run.get()))
                around.push_back(&(*seen.insert(run.get()))->info);
        }
    }
    for (const RunEntry& entry : snapshot ? std::span(snapshot->runs) : std::span<const RunEntry>()) {
        if (projects.contains(entry.info.project))
            around.push_back(&entry.info);
    }
    return around;
}

} // namespace

Library::Library(QString cataloguePath, ReadOptions options)
    : m_cataloguePath(std::move(cataloguePath)), m_options(std::move(options)), m_loaded(mostCasesKept)
{
}

std::vector<Result<Selection>> Library::selectAll(const std::vector<Query>& queries, Use use,
                                                  const Progress& progress)
{
    QStringList paths;
    for (const Query& query : queries)
        paths << (query.path.isEmpty() ? QString() : absolutePath(query.path));
    const bool needsCatalogue = paths.removeAll(QString()) > 0;
    paths.removeDuplicates();
    // A path that fails here fails again below, under the name that the user gave it.
    parallelFor(paths.size(),
                [&](std::size_t index) { std::ignore = runsAt(paths.at(qsizetype(index)), progress); });

    const auto catalogue =
        needsCatalogue ? Catalogue::open(m_cataloguePath, Catalogue::Access::Read) : failure({});
    const auto current = catalogue.and_then([this](const Catalogue& opened) { return snapshotOf(opened); });
    // A connection serves one thread, so each further side opens its own.
    std::vector<Result<std::vector<RunPtr>>> found(queries.size());
    parallelFor(queries.size(), [&](std::size_t index) {
        const Query& query = queries[index];
        const auto load = [&](const Catalogue& opened) {
            return cataloguedRuns(query, opened, **current, progress);
        };
        if (!query.path.isEmpty())
            found[index] = runsAt(query.path, progress);
        else if (!current)
            found[index] = Failure(current.error());
        else
            found[index] = index == 0
                               ? load(*catalogue)
                               : Catalogue::open(m_cataloguePath, Catalogue::Access::Read).and_then(load);
    });
    std::vector<Offer> offers;
    std::map<std::size_t, Diagnostic> errors;
    for (const Query& query : queries) {
        const auto& runs = found[offers.size()];
        if (!runs || runs->empty())
            errors[offers.size()] =
                runs ? Diagnostic{query.path, 0, "holds no benchmark results that can be read"}
                     : runs.error();
        offers.push_back({query, runs.value_or(std::vector<RunPtr>())});
    }
    std::vector<Result<Selection>> selections =
        selectTogether(offers, runsAround(offers, current.value_or(nullptr)), use);
    for (const auto& [index, error] : errors)
        selections[index] = Failure(error);
    return selections;
}

Result<Selection> Library::select(const Query& query, Use use, const Progress& progress)
{
    return std::move(selectAll({query}, use, progress).front());
}

Result<SnapshotPtr> Library::snapshot()
{
    return Catalogue::open(m_cataloguePath, Catalogue::Access::Read)
        .and_then([this](const Catalogue& catalogue) { return snapshotOf(catalogue); });
}

Result<SnapshotPtr> Library::snapshotOf(const Catalogue& catalogue)
{
    std::unique_lock lock(m_mutex);
    SnapshotPtr earlier = m_snapshot;
    lock.unlock();
    if (earlier && catalogue.revision() == earlier->revision)
        return earlier;
    return (earlier ? catalogue.snapshot(*earlier) : catalogue.snapshot()).map([&](Snapshot fresh) {
        lock.lock();
        return m_snapshot = std::make_shared<const Snapshot>(std::move(fresh));
    });
}

Scan Library::findings() const
{
    const std::scoped_lock lock(m_mutex);
    Scan all;
    for (const auto& [path, scanned] : m_scanned)
        all.add(scanned.findings);
    return all;
}

Result<std::vector<RunPtr>> Library::runsAt(const QString& path, const Progress& progress)
{
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_scanned.find(absolutePath(path)); found != m_scanned.end())
            return found->second.runs;
    }
    auto scan = Catalogue::isBundle(path) ? scanBundle(path) : scanPath(path, readOptions(), progress);
    if (!scan)
        return Failure(scan.error());
    if (progress.cancelled())
        return failure("cancelled");
    std::vector<RunPtr> runs;
    for (Run& run : std::exchange(scan->runs, {}))
        runs.push_back(std::make_shared<const Run>(std::move(run)));
    const std::scoped_lock lock(m_mutex);
    return m_scanned.try_emplace(absolutePath(path), Scanned{runs, std::move(*scan)}).first->second.runs;
}

Result<std::vector<RunPtr>> Library::cataloguedRuns(const Query& query, const Catalogue& catalogue,
                                                    const Snapshot& snapshot, const Progress& progress)
{
    Query known = query;
    std::vector<const RunEntry*> entries = entriesFor(known, snapshot);
    if (entries.empty()) {
        known = withoutParametersMeant(query, catalogue, outlines(snapshot.runs));
        entries = entriesFor(known, snapshot);
    }
    if (entries.empty())
        return nothingCatalogued(query, snapshot.runs);

    const QStringList suites = known.values(fields::suite);
    std::vector<RunPtr> runs;
    for (const RunEntry* entry : entries) {
        const QString key =
            (QStringList{entry->info.id, QString::number(entry->revision)} + suites).join('\n');
        RunPtr run = recall(key);
        if (!run) {
            auto loaded = catalogue.load(entry->info.id, suites, progress);
            if (progress.cancelled())
                return failure("cancelled");
            if (!loaded)
                return Failure(loaded.error());
            run = std::make_shared<const Run>(std::move(*loaded));
            remember(key, run);
        }
        runs.push_back(run);
    }
    return runs;
}

RunPtr Library::recall(const QString& key)
{
    const std::scoped_lock lock(m_mutex);
    const RunPtr* run = m_loaded.object(key);
    return run ? *run : nullptr;
}

void Library::remember(const QString& key, const RunPtr& run)
{
    const std::scoped_lock lock(m_mutex);
    m_loaded.insert(key, new RunPtr(run), static_cast<qsizetype>(run->cases.size()));
}

ReadOptions Library::readOptions() const
{
    // Making an empty one to ask would add a fifth to a small command's time.
    if (!QFileInfo::exists(m_cataloguePath))
        return m_options;
    // Paths can be compared whatever state the catalogue is in; only its remembered mappings are lost then.
    return m_options.over(Catalogue::open(m_cataloguePath, Catalogue::Access::Read)
                              .and_then(&Catalogue::readOptions)
                              .value_or(ReadOptions()));
}

} // namespace benchlens
