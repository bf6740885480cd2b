#pragma once

#include "core/select/filter.h"

namespace benchlens {

/// A selection as it is written: `PATH`, `PATH::key=a|b,key=c`, or `::key=value` for the catalogue.
struct Query {
    QString path; ///< Empty for the catalogue.
    Filters filters;
    /// `reruns=pooled`: its runs are one side even if their versions or targets differ.
    bool pooled = false;

    static Result<Query> parse(const QString& text);
    QString toString() const;

    /// Those that the field must equal; empty when it need not.
    QStringList values(const Field& field) const;
    /// A copy that filters the field by these values; by none, when they are empty.
    Query with(const Field& field, const QStringList& values) const;
    /// A copy with only the filters on runs, or only those on cases.
    Query ofRuns() const;
    Query ofCases() const;

    /// Whether the run passes the filters on runs, and the case those on cases.
    bool matches(const RunInfo& run) const;
    bool matches(const Case& item) const;
    bool matchesSuite(const QString& suite) const;
    bool filtersCases() const;
    bool filtersBy(const Field& field) const;

    bool operator==(const Query&) const = default;
};

} // namespace benchlens
