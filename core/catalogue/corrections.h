#pragma once

#include "core/catalogue/catalogue.h"
#include "core/catalogue/database.h"

#include <array>

namespace benchlens::store {

/// What the user has said about runs and suites. It is applied as they are read.

using Aliases = QMap<QString, QString>;

Aliases readAliases(Database& database);
/// The name, then what it is declared to be, and so on.
QStringList aliasChain(const QString& name, const Aliases& aliases);
QString resolved(const QString& name, const Aliases& aliases);
Case aliased(Case item, const Aliases& aliases);

/// The parts of an edit that are text, with the parts of a run that they stand in for.
inline constexpr std::array correctedTexts = {
    std::pair(&RunEdit::toolkit, &RunInfo::toolkit), std::pair(&RunEdit::target, &RunInfo::target),
    std::pair(&RunEdit::version, &RunInfo::version), std::pair(&RunEdit::label, &RunInfo::label),
    std::pair(&RunEdit::memo, &RunInfo::memo),       std::pair(&RunEdit::stepMemo, &RunInfo::stepMemo)};

RunEdit correctionsOf(Database& database, const QString& id);
RunInfo corrected(Database& database, RunInfo info);
/// Adds to the run's corrections.
void correct(Database& database, const QString& id, const RunEdit& edit);

} // namespace benchlens::store
