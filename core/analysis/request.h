#pragma once

#include "core/analysis/analysis.h"

namespace benchlens {

class Library;

struct Side {
    Query query;
    int color = 0;

    bool operator==(const Side&) const = default;
};

/// What a user has picked in the window. Unlike an Analysis, it may be incomplete or impossible.
struct Request {
    std::optional<Side> reference;
    std::vector<Side> candidates;
    QStringList suites; ///< Narrows the sides that name no suite of their own; empty for all.
    Settings settings;

    /// The reference first.
    std::vector<Side> sides() const;
    /// The side's query as it is run: with the request's suites, or the one suite that other sides name.
    Query narrowed(const Side& side) const;

    bool operator==(const Request&) const = default;
};

/// A compared run that lacks the picked suites is a note in the analysis, not an error.
Result<AnalysisPtr> analyse(const Request& request, Library& library, const Progress& progress = {});

/// A key and the values that it takes.
struct KeyValues {
    QString key;
    QStringList values;
};

/// The parameters along which the selection's cases can be compared with each other, then its suites and
/// cases.
std::vector<KeyValues> comparableAxes(const Selection& selection);

} // namespace benchlens
