#pragma once

#include "core/readers/reader.h"

namespace benchlens {

/// The file in which `benchlens run` records one side: a line of JSON for each start, and one for each
/// process. docs/measuring.md describes it.

inline const QString journalFileName = QStringLiteral("rounds.jsonl");

/// The specs of a run that hold the folder which it was measured in, and the threshold which it was measured
/// for.
inline const QString measuredIn = QStringLiteral("measured_in");
inline const QString measuredThreshold = QStringLiteral("measured_for_threshold");

struct JournalStart {
    QString id;    ///< Shared by the two sides of a measurement.
    QString label; ///< The side's version.
    QString harness;
    QString command;
    QString directory;
    QString programs;  ///< A digest of the programs that the command names.
    QStringList units; ///< What is to be measured: the names that the harness can be asked for.
    Specs machine;
    double threshold = missing; ///< Percent, if one was given.
};

struct JournalEntry {
    int round = 0;
    bool wentFirst = false;
    double seconds = 0;
    QStringList units;
    Run run; ///< Of its description, only the toolkit, target, date and specs are kept.
};

struct Journal {
    JournalStart start; ///< The latest.
    std::vector<JournalEntry> entries;
    std::vector<Diagnostic> problems;
};

QByteArray journalLine(const JournalStart& start);
QByteArray journalLine(const JournalEntry& entry);
/// A last line that was cut off is left out.
Result<Journal> readJournal(const QString& path);

/// Gives one run for each round.
Reader journalReader();

} // namespace benchlens
