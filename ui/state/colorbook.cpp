#include "ui/state/colorbook.h"

#include "ui/common/theme.h"

#include <QSet>

namespace benchlens {

namespace {

/// Its first run, since reruns may join it, and the cases that it picks.
QString identityOf(const Query& query, const Snapshot* catalogue)
{
    for (const RunEntry& run :
         catalogue && !query.pooled ? std::span(catalogue->runs) : std::span<const RunEntry>()) {
        if (query.matches(run.info))
            return run.info.id + query.ofCases().with(fields::suite, {}).toString();
    }
    return query.toString();
}

} // namespace

void ColorBook::assign(Request& request, const Snapshot* catalogue)
{
    std::vector<Side*> sides;
    if (request.reference)
        sides.push_back(&*request.reference);
    for (Side& side : request.candidates)
        sides.push_back(&side);

    QSet<int> taken;
    const auto isTaken = [&](int color) { return taken.size() < sideColorCount && taken.contains(color); };
    std::ranges::stable_partition(sides, [](const Side* side) { return side->color >= 0; });
    for (Side* side : sides) {
        const QString key = identityOf(side->query, catalogue);
        // Each toolkit of a project starts at the first colours, which are the easiest to tell apart.
        int& next = m_nextOfToolkit[side->query.values(fields::project).value(0) + '/' +
                                    side->query.values(fields::toolkit).value(0)];
        if (side->color < 0)
            side->color = m_colors.value(key, -1);
        while (side->color < 0 || isTaken(side->color))
            side->color = next++ % sideColorCount;
        next = std::max(next, side->color + 1);
        taken << side->color;
        if (!m_colors.contains(key))
            m_colors.insert(key, side->color);
    }
}

} // namespace benchlens
