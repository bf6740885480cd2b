#pragma once

#include "core/analysis/query.h"
#include "core/model/progress.h"

namespace benchlens {

/// The selected cases of one run.
struct Pick {
    RunPtr run;
    std::vector<const Case*> cases;
};

/// The series picked by a query. It keeps its runs alive.
struct Selection {
    Query query;
    QString label; ///< Short, and just enough to tell it from the other sides: "rocm3.9", "GPU".
    int color = 0; ///< Its place in the palette, the same in every chart and table.
    std::vector<Pick> picks;

    /// The distinct values of a run key, in natural order.
    QStringList runValues(const QString& key) const;
    QStringList suites() const;
    /// Its runs' specs; a fact on which they differ has its first few values joined by " | ".
    Specs specs() const;
    bool isEmpty() const { return picks.empty(); }
};

/// The first few values in natural order, for a message.
QString listed(QStringList values);

/// Applies the query's filters. When nothing matches, the error names the filter and the values there are.
Result<Selection> select(const Query& query, const std::vector<RunPtr>& runs);

/// One selection for each toolkit, target and version, in natural order; itself, when its query is pooled.
std::vector<Selection> splitByOrigin(const Selection& selection);

/// The run keys that make an origin. Runs of one origin are reruns of each other.
inline const QStringList originKeys = {"toolkit", "target", "version"};

} // namespace benchlens
