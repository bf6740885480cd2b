#include "core/analysis/request.h"

#include "core/analysis/library.h"

#include <QSet>

#include <map>

namespace benchlens {

namespace {

QString briefName(const Query& query)
{
    QStringList values;
    for (const Filter& filter : query.filters)
        values << filter.values.join('|');
    return values.join(" / ");
}

int colorOf(const Request& request, const Selection& selection)
{
    const std::vector<Side> sides = request.sides();
    const auto found =
        std::ranges::find(sides, selection.query, [&](const Side& side) { return request.narrowed(side); });
    return found == sides.end() ? -1 : found->color;
}

} // namespace

std::vector<Side> Request::sides() const
{
    std::vector<Side> all = candidates;
    if (reference)
        all.insert(all.begin(), *reference);
    return all;
}

Query Request::narrowed(const Side& side) const
{
    if (!side.query.values("suite").isEmpty())
        return side.query;
    QStringList named = reference ? reference->query.values("suite") : QStringList();
    for (const Side& candidate : candidates)
        named << candidate.query.values("suite");
    named.removeDuplicates();
    return side.query.with("suite", named.size() == 1 ? named : suites);
}

Result<AnalysisPtr> analyse(const Request& request, Library& library, const Progress& progress)
{
    if (!request.reference)
        return failure(
            "there is no reference yet. Click Ref beside the run that the others should be compared with.");
    const auto reference = library.select(request.narrowed(*request.reference), progress);
    if (!reference)
        return Failure(reference.error());

    std::vector<Selection> candidates;
    SideStyles styles;
    for (const Side& side : request.candidates) {
        if (auto candidate = library.select(request.narrowed(side), progress))
            candidates.push_back(std::move(*candidate));
        else
            styles.notes << briefName(side.query) + " is left out: " + candidate.error().message;
    }
    // A side that expands to several takes colours beyond those that the request has given out.
    int spareColor = static_cast<int>(request.candidates.size()) + 1;
    styles.colorOf = [&](const Selection& selection) {
        const int color = colorOf(request, selection);
        return color < 0 ? spareColor++ : color;
    };
    return analyse(*reference, candidates, request.settings, styles, progress);
}

std::vector<KeyValues> comparableAxes(const Selection& selection)
{
    std::map<QStringView, QSet<QStringView>> parameters;
    QSet<QStringView> names;
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            names << item->name;
            for (const Parameter parameter : item->parameters)
                parameters[parameter.key] << parameter.value;
        }
    }
    std::vector<KeyValues> axes;
    const auto add = [&axes](QStringView key, const auto& values) {
        KeyValues axis{key.toString(), {}};
        for (const QStringView value : values)
            axis.values << value.toString();
        std::ranges::sort(axis.values, naturalLess);
        if (axis.values.size() > 1)
            axes.push_back(axis);
    };
    for (const auto& [key, values] : parameters)
        add(key, values);
    std::ranges::stable_sort(axes, {}, [](const KeyValues& axis) { return axis.values.size(); });
    const std::vector<Metric> metrics = metricsOf(selection);
    KeyValues alike{"metric", {}};
    for (const Metric& metric : metrics) {
        if (metric.unit() == metrics.front().unit() && !alike.values.contains(metric.name()))
            alike.values << metric.name();
    }
    if (alike.values.size() > 1)
        axes.push_back(alike);
    const QStringList suites = selection.suites();
    add(u"suite", suites);
    if (suites.size() == 1)
        add(u"case", names);
    return axes;
}

} // namespace benchlens
