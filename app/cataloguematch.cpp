#include "app/cataloguematch.h"

#include "core/analysis/library.h"

#include <QDir>

#include <algorithm>

namespace benchlens {

namespace {

Failure whyNothingMatches(const Query& query, const QString& cataloguePath)
{
    Query anywhere = query;
    anywhere.path.clear();
    if (const auto selected = Library(cataloguePath).select(anywhere); !selected)
        return Failure(selected.error());
    return failure(QString("nothing %1was imported from %2. `benchlens runs` lists the catalogue; "
                           "select from it with ::run=ID or ::key=value")
                       .arg(query.filters.empty() ? "" : "that matches ", query.path));
}

} // namespace

Result<CatalogueMatch> CatalogueMatch::find(const Catalogue& catalogue, const QString& cataloguePath,
                                            const QString& selection)
{
    auto query = Query::parse(selection);
    if (!query)
        return Failure(query.error());
    if (!query->values("metric").isEmpty())
        return failure("this command takes whole cases, so its selection cannot name a metric");
    if (!query->path.isEmpty())
        query->path = QDir::cleanPath(QFileInfo(query->path).absoluteFilePath());
    auto entries = catalogue.runs();
    if (!entries)
        return Failure(entries.error());

    CatalogueMatch match;
    match.m_query = *query;
    for (RunEntry& entry : *entries) {
        if (const auto added = match.add(catalogue, std::move(entry)); !added)
            return Failure(added.error());
    }
    if (match.m_runs.empty() && !(query->path.isEmpty() && query->filters.empty()))
        return whyNothingMatches(*query, cataloguePath);
    return match;
}

QStringList CatalogueMatch::runIds() const
{
    QStringList ids;
    for (const RunEntry& run : m_runs)
        ids << run.info.id;
    return ids;
}

bool CatalogueMatch::covers(const QString& file) const
{
    const QString& path = m_query.path;
    return path.isEmpty() || file == path || file.startsWith(path.endsWith('/') ? path : path + '/');
}

Result<void> CatalogueMatch::add(const Catalogue& catalogue, RunEntry run)
{
    const auto covered =
        std::ranges::count_if(run.info.sources, [this](const QString& file) { return covers(file); });
    if (covered == 0 || !m_query.matches(run.info))
        return {};
    const qint64 allCases = caseCount(run);
    if (covered < run.info.sources.size() || m_query.filtersCases()) {
        const auto loaded = catalogue.load(run.info.id, m_query.values("suite"));
        if (!loaded)
            return Failure(loaded.error());
        QHash<QString, qint64> counts;
        for (const Case& item : loaded->cases)
            counts[item.suite] += picks(item) ? 1 : 0;
        for (SuiteEntry& suite : run.suites)
            suite.caseCount = counts.value(suite.name);
        std::erase_if(run.suites, [](const SuiteEntry& suite) { return suite.caseCount == 0; });
    }
    if (!run.suites.empty()) {
        m_partial = m_partial || caseCount(run) < allCases;
        m_runs.push_back(std::move(run));
    }
    return {};
}

qint64 caseCount(const RunEntry& run)
{
    qint64 count = 0;
    for (const SuiteEntry& suite : run.suites)
        count += suite.caseCount;
    return count;
}

QString runTitle(const RunInfo& run)
{
    QStringList words = {run.toolkit, run.target, run.version, run.label};
    words.removeAll(QString());
    words.removeDuplicates();
    return run.id + " (" + words.join(", ") + ')';
}

} // namespace benchlens
