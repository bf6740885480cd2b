#pragma once

#include "core/readers/tables/description.h"
#include "core/readers/tables/tableunit.h"

namespace benchlens::tables {

/// What a header's words say, whatever their case and spacing. The examples are for "Mean Latency (ms)".
struct Heading {
    QString label;   ///< The header less its unit: "Mean Latency".
    QString key;     ///< All its words: "mean_latency_ms".
    QString subject; ///< Its words less unit and statistic: "latency".
    std::optional<Unit> unit;
    ColumnRole role = ColumnRole::Automatic;

    bool namesQuantity = false; ///< It holds a word such as "latency" or "accuracy".
    QString expectedBase;       ///< The base unit that this word calls for, if any.
    Better better = Better::Unknown;
    bool reversesUnit = false; ///< `better` holds against the unit, as in "errors/s" and "time saved".
    bool compares = false;     ///< It sets other columns against each other, as "speedup" does.
    bool prepares = false;     ///< It is spent around the measured work, as loading or warming up is.
    bool isPrivate = false;    ///< It could be a key or a password.
    QString givenName;         ///< By a description. No shared name replaces it.
};

Heading parseHeading(const QString& header);

/// Whether a text in such a column says that its row failed: "error", "timed_out".
bool namesFailure(const Heading& heading);
/// Automatic for a word that names none.
ColumnRole roleOfStatistic(const QString& word);
/// Removes it from the text.
std::optional<Unit> takeBracketedUnit(QString& text);
/// Whether it starts with the name of a library or framework: "Triton", "torch_eager".
bool namesLibrary(const QString& label);

} // namespace benchlens::tables
