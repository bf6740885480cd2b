#include "ui/page/pageoutcome.h"

#include "core/explain/visiblework.h"
#include "core/judge/partcomparison.h"
#include "core/model/parallel.h"
#include "core/report/plots/figures.h"
#include "core/report/plots/historyfigure.h"
#include "core/select/library.h"
#include "core/select/metriclist.h"

#include <QSet>

namespace benchlens {

namespace {

bool hasHistory(const Analysis& analysis, Library& library)
{
    constexpr int fewestRuns = 3;
    const Query query = historyQuery(analysis.reference);
    const auto isOfIt = [&](const RunEntry& run) { return query.matches(run.info); };
    const auto snapshot = library.snapshot();
    return snapshot && std::ranges::count_if((*snapshot)->runs, isOfIt) >= fewestRuns;
}

bool hasModel(const Analysis& analysis, const Library& library)
{
    const auto models = Catalogue::open(library.cataloguePath(), Catalogue::Access::Read)
                            .and_then([](const Catalogue& catalogue) { return catalogue.models(); });
    QSet<QString> networks;
    for (const ModelFile& model : models.value_or(std::vector<ModelFile>()))
        networks << model.network.toLower();
    return std::ranges::any_of(analysis.reference.suites(),
                               [&](const QString& suite) { return networks.contains(suite.toLower()); });
}

QStringList suitablePanes(const Analysis& analysis, Library& library)
{
    QStringList ids = {"significance", "specs"};
    for (const FigureKind& kind : figureKinds()) {
        if (!kind.suits || kind.suits(analysis))
            ids << kind.id;
    }
    if (ids.contains("groups"))
        ids << "grouptable";
    if (hasHistory(analysis, library))
        ids << "history"
            << "steps";
    if (std::ranges::any_of(analysis.lines, [](const Line& line) { return hasParts(line); }))
        ids << "layers";
    if (std::ranges::any_of(analysis.lines, hasTimeline))
        ids << "timeline";
    if (hasModel(analysis, library))
        ids << "graph"
            << "model";
    return ids;
}

} // namespace

PageOutcome outcomeOf(const Request& request, Library& library, const Progress& progress)
{
    const auto analysed = analyse(request, library, {.forgiving = true, .prefersRates = true}, progress);
    if (!analysed)
        return {analysed};
    const Analysis& analysis = **analysed;
    PageOutcome outcome{analysed};
    inParallel({[&] { outcome.explanations = explain(analysis, progress); },
                [&] { outcome.metrics = offeredMetrics(analysis.sides()); },
                [&] { outcome.panes = suitablePanes(analysis, library); },
                [&] { outcome.fields = fieldChoices(analysis); }});
    return outcome;
}

} // namespace benchlens
