#include "ui/window/firstview.h"

#include "core/explain/historysteps.h"
#include "core/pair/firstcomparison.h"
#include "core/report/plots/historyfigure.h"

namespace benchlens {

FirstView firstView(const QStringList& runIds, Library& library, const Progress& progress)
{
    constexpr qsizetype fewestVersions = 8;
    FirstView view{Request::comparing(firstComparison(runIds, library, progress))};
    const auto snapshot = library.snapshot();
    if (!view.request.reference || !snapshot)
        return view;
    const auto reference = library.select(view.request.reference->query, Use::Side, progress);
    if (!reference || std::ssize(groupedBy(matching(historyQuery(*reference), **snapshot), fields::version)) <
                          fewestVersions)
        return view;
    const auto history =
        library.select(historyQuery(*reference), Use::Listing, progress).and_then([&](const Selection& all) {
            return traceHistory(all, {}, progress);
        });
    view.isHistory = history.has_value();
    if (history && !history->steps.empty() && !history->steps.front().isHardware) {
        const auto [before, after] = sidesOf(*history, history->steps.front());
        view.request = {before, {after}};
    }
    return view;
}

} // namespace benchlens
