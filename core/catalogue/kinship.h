#pragma once

#include "core/catalogue/runtables.h"

namespace benchlens::store {

/// Whether a run that was just read is one that the catalogue holds.

/// What has become of a file since a stored run was read from it.
enum class FileFate {
    Same,     ///< It holds the same measurements, and perhaps more.
    CutOff,   ///< It holds only the first of them.
    Replaced, ///< It holds another execution's.
};

/// For each of the stored run's files that the fresh one was read from too.
QHash<QString, FileFate> fatesOfFiles(const StoredRun& stored, const std::vector<Case>& storedCases,
                                      const Run& fresh, const Fingerprints& fingerprints);

/// A stored run that was read from the same bytes in another place.
struct Twin {
    StoredRun stored;
    bool hasMoved = false; ///< Those bytes are no longer where they were.
};

/// The likeliest one that is not `taken`. Equal bytes that may be a mere tie must also lie under an equal
/// name.
std::optional<Twin> findTwin(Database& database, const RunInfo& fresh, const Fingerprints& fingerprints,
                             const QSet<QString>& taken);

bool sameMeasurements(const std::vector<Case>& a, const std::vector<Case>& b);
bool sameDescription(const RunInfo& a, const RunInfo& b);

} // namespace benchlens::store
