#pragma once

#include "core/catalogue/runtables.h"

#include <QSet>

/// How a run that was just read changes what the catalogue holds.
namespace benchlens::store {

/// In ascending order of what happened.
enum class Change { None, Updated, Added };

/// Stores the run. Of an earlier import of it, the cases from files that were not read this time stay.
Change storeRun(Database& database, Run run, const Fingerprints& fingerprints, const Progress& progress);

/// A file that was half written, or read under another mapping, can have been stored under another key.
/// Takes such files away from their old runs, and returns the ids of the runs that changed or went.
/// `runs` must be stored already. A run whose file was overwritten by a later execution stays, unless it has
/// no date and would count as a rerun of that execution.
QStringList retireEarlierReadings(Database& database, const std::vector<RunInfo>& runs,
                                  const QSet<QString>& leftAlone);

} // namespace benchlens::store
