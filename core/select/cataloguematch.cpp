#include "core/select/cataloguematch.h"

#include "core/model/files.h"
#include "core/select/library.h"

#include <QDir>

#include <algorithm>

namespace benchlens {

namespace {

Failure nothingInCatalogue(const Query& query, const QString& cataloguePath)
{
    Query anywhere = query;
    anywhere.path.clear();
    if (const auto selected = Library(cataloguePath).select(anywhere, Use::Listing); !selected)
        return Failure(selected.error());
    return failure(QString("nothing %1was imported from %2. `benchlens runs` lists the catalogue; "
                           "select from it with ::run=ID or ::key=value")
                       .arg(query.filters.empty() ? "" : "that matches ", query.path));
}

} // namespace

Result<CatalogueMatch> CatalogueMatch::find(const QString& cataloguePath, const QString& selection)
{
    auto query = Query::parse(selection);
    if (!query)
        return Failure(query.error());
    if (!query->values(fields::metric).isEmpty())
        return failure("this command takes whole cases, so its selection cannot name a metric");
    if (!query->path.isEmpty())
        query->path = absolutePath(query->path);
    const auto catalogue = Catalogue::open(cataloguePath, Catalogue::Access::Read);
    auto entries = catalogue.and_then([](const Catalogue& opened) { return opened.snapshot(); });
    if (!entries)
        return Failure(entries.error());

    CatalogueMatch match;
    match.m_query = *query;
    match.m_catalogue = std::move(*entries);
    for (const RunEntry& entry : match.m_catalogue.runs) {
        if (const auto added = match.add(*catalogue, entry); !added)
            return Failure(added.error());
    }
    if (match.m_runs.empty() && !(query->path.isEmpty() && query->filters.empty()))
        return nothingInCatalogue(*query, cataloguePath);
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
    return m_query.path.isEmpty() || isWithin(file, m_query.path);
}

Result<void> CatalogueMatch::add(const Catalogue& catalogue, RunEntry run)
{
    const auto isCovered = [this](const QString& file) { return covers(file); };
    auto covered = std::ranges::count_if(run.info.sources, isCovered);
    if (covered == 0 && std::ranges::count_if(run.info.copies, isCovered) >= run.info.sources.size()) {
        covered = run.info.sources.size();
        m_copied.unite({run.info.sources.begin(), run.info.sources.end()});
    }
    if (covered == 0 || !m_query.matches(run.info))
        return {};
    const qint64 allCases = caseCount(run);
    if (covered < run.info.sources.size() || m_query.filtersCases()) {
        const auto loaded = catalogue.load(run.info.id, m_query.values(fields::suite));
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
