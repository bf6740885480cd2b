#pragma once

#include "core/model/diagnostic.h"
#include "core/model/run.h"

namespace benchlens {

struct Filter {
    QString key; ///< `network` is stored as `suite`.
    QStringList values;

    bool operator==(const Filter&) const = default;
};

/// A selection as it is written: `PATH`, `PATH::key=a|b,key=c`, or `::key=value` for the catalogue.
struct Query {
    QString path; ///< Empty for the catalogue.
    std::vector<Filter> filters;
    /// `reruns=pooled`: its runs are one side even if their versions or targets differ.
    bool pooled = false;

    static Result<Query> parse(const QString& text);
    QString toString() const;

    /// Empty when the key is not filtered.
    QStringList values(const QString& key) const;
    /// A copy that filters the key by these values; by none, when they are empty.
    Query with(const QString& key, const QStringList& values) const;

    /// Whether the run passes the filters on runs, and the case those on cases.
    bool matches(const RunInfo& run) const;
    bool matches(const Case& item) const;
    bool matchesSuite(const QString& suite) const;
    bool filtersCases() const;

    bool operator==(const Query&) const = default;
};

/// Whether the key names a property of runs rather than of cases.
bool isRunKey(const QString& key);
/// The run's value for such a key, as a filter would spell it.
QString runValue(const RunInfo& run, const QString& key);

} // namespace benchlens
