#include "core/analysis/library.h"

#include "core/model/parallel.h"

#include <QDir>

#include <algorithm>

namespace benchlens {

namespace {

/// Bounds the memory held for runs that no analysis shows any longer.
constexpr qsizetype mostCasesKept = 400'000;

QString absolute(const QString& path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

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
    std::erase_if(query.filters,
                  [](const Filter& filter) { return !isRunKey(filter.key) && filter.key != u"suite"; });
    const auto selected = select(query, outlines(entries));
    return selected ? failure("nothing matches " + query.toString()) : Failure(selected.error());
}

template <typename T>
void append(std::vector<T>& whole, const std::vector<T>& part)
{
    whole.insert(whole.end(), part.begin(), part.end());
}

} // namespace

Library::Library(QString cataloguePath, ReadOptions options)
    : m_cataloguePath(std::move(cataloguePath)), m_options(std::move(options)), m_loaded(mostCasesKept)
{
}

Result<Selection> Library::select(const Query& query, const Progress& progress)
{
    const auto runs = query.path.isEmpty() ? cataloguedRuns(query, progress) : runsAt(query.path, progress);
    if (!runs)
        return Failure(runs.error());
    if (runs->empty())
        return failure(query.path, 0, "holds no benchmark results that can be read");
    return benchlens::select(query, *runs);
}

Result<std::vector<Selection>> Library::selectAll(const std::vector<Query>& queries, const Progress& progress)
{
    QStringList paths;
    for (const Query& query : queries) {
        if (!query.path.isEmpty())
            paths << absolute(query.path);
    }
    paths.removeDuplicates();
    // A path that fails here fails again below, where its turn decides which error is reported.
    parallelFor(paths.size(),
                [&](std::size_t index) { std::ignore = runsAt(paths.at(qsizetype(index)), progress); });

    std::vector<Selection> selections;
    for (const Query& query : queries) {
        auto selection = select(query, progress);
        if (!selection)
            return Failure(selection.error());
        selections.push_back(std::move(*selection));
    }
    return selections;
}

Scan Library::findings() const
{
    const std::scoped_lock lock(m_mutex);
    Scan all;
    for (const auto& [path, scanned] : m_scanned) {
        append(all.captures, scanned.findings.captures);
        append(all.models, scanned.findings.models);
        append(all.problems, scanned.findings.problems);
        append(all.skipped, scanned.findings.skipped);
    }
    return all;
}

Result<std::vector<RunPtr>> Library::runsAt(const QString& path, const Progress& progress)
{
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_scanned.find(absolute(path)); found != m_scanned.end())
            return found->second.runs;
    }
    auto scan = scanPath(path, readOptions(), progress);
    if (!scan)
        return Failure(scan.error());
    if (progress.cancelled())
        return failure("cancelled");
    std::vector<RunPtr> runs;
    for (Run& run : std::exchange(scan->runs, {}))
        runs.push_back(std::make_shared<const Run>(std::move(run)));
    const std::scoped_lock lock(m_mutex);
    return m_scanned.try_emplace(absolute(path), Scanned{runs, std::move(*scan)}).first->second.runs;
}

Result<std::vector<RunPtr>> Library::cataloguedRuns(const Query& query, const Progress& progress)
{
    const auto catalogue = Catalogue::open(m_cataloguePath, Catalogue::Access::Read);
    const auto entries = catalogue.and_then(&Catalogue::runs);
    if (!entries)
        return Failure(entries.error());

    const QStringList suites = query.values("suite");
    std::vector<RunPtr> runs;
    for (const RunEntry& entry : *entries) {
        const auto isWanted = [&](const SuiteEntry& suite) { return query.matchesSuite(suite.name); };
        if (!query.matches(entry.info) || std::ranges::none_of(entry.suites, isWanted))
            continue;
        const QString key = (QStringList{entry.info.id, QString::number(entry.revision)} + suites).join('\n');
        RunPtr run = recall(key);
        if (!run) {
            auto loaded = catalogue->load(entry.info.id, suites, progress);
            if (progress.cancelled())
                return failure("cancelled");
            if (!loaded)
                return Failure(loaded.error());
            run = std::make_shared<const Run>(std::move(*loaded));
            remember(key, run);
        }
        runs.push_back(run);
    }
    if (runs.empty())
        return nothingCatalogued(query, *entries);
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
    // Paths can be compared whatever state the catalogue is in; only its remembered mappings are lost then.
    ReadOptions options = Catalogue::open(m_cataloguePath, Catalogue::Access::Read)
                              .and_then(&Catalogue::readOptions)
                              .value_or(ReadOptions());
    for (auto given = m_options.tableMappings.begin(); given != m_options.tableMappings.end(); ++given)
        options.tableMappings.insert(given.key(), given.value());
    return options;
}

} // namespace benchlens
