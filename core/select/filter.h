#pragma once

#include "core/model/diagnostic.h"
#include "core/model/field.h"

#include <QRegularExpression>

namespace benchlens {

/// One condition on a field: `key=a|b`, `key>=N`, `key<=N`, `key>N`, `key<N` or `key~REGEX`.
struct Filter {
    /// `Mentions` is a bare word, looked for in a case's suite, name and parameters.
    enum class Op { Equals, AtLeast, AtMost, Above, Below, Matches, Mentions };

    Field field;
    QStringList values; ///< Several only for `Equals`.
    Op op = Op::Equals;
    QRegularExpression pattern; ///< For `Matches`.

    static Result<Filter> parse(const QString& text);
    QString toString() const;

    /// Whether a case's field with this value passes.
    bool accepts(QStringView value) const;
    /// For a field of runs, and for one of cases.
    bool matches(const RunInfo& run) const;
    bool matches(const Case& item) const;

    bool operator==(const Filter&) const = default;
};

using Filters = std::vector<Filter>;

/// Splits at the commas between filters.
QStringList splitFilters(const QString& text);
/// Filters on cases, among which bare words are allowed.
Result<Filters> parseCaseFilters(const QString& text);
QString toString(const Filters& filters);
/// Whether the case passes all that are on cases.
bool passes(const Case& item, const Filters& filters);

/// With more conditions, each of which replaces an earlier value or bound of its field.
Filters narrowedBy(Filters filters, const Filters& more);

} // namespace benchlens
