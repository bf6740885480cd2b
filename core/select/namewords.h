#pragma once

#include "core/model/run.h"

#include <span>

namespace benchlens {

/// What the names of a run's file and folders say about what it measured, beyond its toolkit, target and
/// version.
struct NameWords {
    QString precision; ///< Such as "half".
    QString variant;   ///< Words that tell runs apart on more than one side. Counters and dates are none.
};

/// For one case: what only repeats its suite or parameters says nothing about it.
QString withoutWordsOf(const QString& variant, const QString& known);

/// By run id; runs with no such words are left out.
QHash<QString, NameWords> tellingWords(std::span<const RunInfo* const> runs);

} // namespace benchlens
