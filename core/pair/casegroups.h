#pragma once

#include "core/model/key.h"
#include "core/pair/row.h"
#include "core/select/selection.h"

#include <QRegularExpression>
#include <QVarLengthArray>

namespace benchlens {

/// One case of a selection in all of its runs.
struct CaseGroup {
    struct Member {
        const Run* run = nullptr;
        const Case* item = nullptr;
    };

    Key key;
    QVarLengthArray<Member, 1> members;
    int occurrence = 0; ///< Tells apart the cases of one run that share a key.

    /// The first member that is not supplementary, or else the first.
    const Case& item() const;
    /// Primary ones first.
    std::vector<Metric> metrics() const;
    std::optional<Metric> metricNamed(const QString& name) const;
    /// Absent when it failed or was skipped in every run.
    std::optional<Metric> primaryMetric() const;

    /// The members that have the metric, or that failed or were skipped. Copies of one file count once.
    Measured observe(const Metric& metric) const;
};

/// In order of first appearance.
std::vector<CaseGroup> groupByKey(const Selection& selection);

/// The settings' filter on suite and case.
class NameFilter {
public:
    static Result<NameFilter> compile(const QString& pattern);
    bool accepts(const Case& item) const;

private:
    QRegularExpression m_expression;
};

} // namespace benchlens
