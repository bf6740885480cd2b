#pragma once

#include "core/model/progress.h"
#include "core/select/query.h"

#include <span>

namespace benchlens {

/// The selected cases of one run.
struct Pick {
    RunPtr run;
    std::vector<const Case*> cases;
    Notes notes; ///< On the runs that were left out in its favour, or pooled with it against the rule.
};

/// The series picked by a query. It keeps its runs alive.
struct Selection {
    Query query;
    QString label;  ///< Short, and just enough to tell it from the other sides: "rocm3.9", "GPU".
    int color = -1; ///< Its place in the palette, the same in every chart and table.
    std::vector<Pick> picks;
    QString name;     ///< That the request gave it, if any.
    Fields separated; ///< Parameters that were made of what keeps its runs from being reruns.

    /// The distinct values of a field of runs, in natural order.
    QStringList runValues(const Field& field) const;
    QStringList suites() const;
    /// What the user wrote on its runs.
    QStringList memos() const;
    /// Its runs' specs; a fact on which they differ has its first few values joined by " | ".
    Specs specs() const;
    bool allCases(const std::function<bool(const Case*)>& holds) const;
    std::size_t caseCount() const;
    bool isEmpty() const { return picks.empty(); }
};

/// The first few values in natural order, for a message.
QString listed(QStringList values);

/// For a message: the values that the field has, or else the keys that there are.
QString whatThereIs(const Selection& selection, const Field& field);

enum class Use {
    Side,   ///< Its reruns will be pooled.
    Listing ///< Each run will be shown by itself.
};

/// A query, and the runs that it picks from.
struct Offer {
    Query query;
    std::vector<RunPtr> runs;
};

/// Selects several sides together, so that what keeps runs apart on one does so on all. `around` are the runs
/// of their folders or projects.
std::vector<Result<Selection>> selectTogether(const std::vector<Offer>& offers,
                                              std::span<const RunInfo* const> around, Use use);
/// Applies the query's filters. When nothing matches, the error names the filter and the values there are.
Result<Selection> select(const Query& query, const std::vector<RunPtr>& runs);

/// One selection for each toolkit, target and version, the oldest version first; itself, when its query is
/// pooled.
std::vector<Selection> splitByOrigin(const Selection& selection);

} // namespace benchlens
