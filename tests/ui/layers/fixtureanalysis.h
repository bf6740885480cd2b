#pragma once

#include "core/judge/analysis.h"
#include "core/readers/scan.h"
#include "tests/support/paths.h"

namespace benchlens::test {

/// The first selection is the reference.
inline AnalysisPtr analysisOfFixtures(const QStringList& selections, const Settings& settings = {})
{
    std::vector<Selection> sides;
    for (const QString& text : selections) {
        const Query query = Query::parse(fixturePath(text)).value();
        Scan scan = scanPath(query.path).value();
        std::vector<RunPtr> runs;
        runs.reserve(scan.runs.size());
        for (Run& run : scan.runs)
            runs.push_back(std::make_shared<const Run>(std::move(run)));
        sides.push_back(select(query, runs).value());
    }
    return analyse(sides.front(), {sides.begin() + 1, sides.end()}, settings).value();
}

} // namespace benchlens::test
