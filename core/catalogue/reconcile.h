#pragma once

#include "core/catalogue/kinship.h"
#include "core/catalogue/readings.h"

namespace benchlens::store {

/// In ascending order of what happened.
enum class Change { None, Updated, Added };

/// Brings the catalogue into line with the runs of one reading. No stored measurement is lost unless a file
/// still holds it.
class Reconciler {
public:
    /// Finds out which of the runs the catalogue knows from another place.
    Reconciler(Database& database, const Reading& reading);

    /// The project that the reading's folder is a copy of, or has moved from; empty if there is none.
    QString projectOfTwins() const;

    struct Stored {
        QString id;
        Change change = Change::None;
        QStringList cutOffFiles; ///< The catalogue keeps what they held before.
    };
    Stored store(Run run, const Progress& progress);
    /// For a run that the user has removed, wholly or in part.
    void leaveAlone(const RunInfo& run);
    /// Once all are stored, sees to the other runs that came from their files. Returns the ids of those that
    /// changed or went.
    QStringList retireEarlierReadings();

private:
    std::optional<Stored> continueStored(Run& run, const Progress& progress);
    Stored update(const StoredRun& earlier, const std::vector<Case>& earlierCases, Run& run,
                  const Progress& progress);
    Stored add(Run& run, const Progress& progress);
    bool isKeptByPredecessor(const StoredRun& run, const QStringList& paths);
    bool retire(const StoredRun& earlier, const QStringList& paths);
    void retireClearedRuns();

    Database& m_database;
    const Reading& m_reading;
    QHash<QString, Twin> m_twins; ///< By the fresh run's key.
    QSet<QString> m_confirmed;    ///< The ids of the stored runs that this reading accounts for.
    QMultiHash<QString, RunInfo> m_runsByFile;
    QSet<QString> m_newcomers; ///< The ids of the runs that have come to their files since the last reading.
};

} // namespace benchlens::store
