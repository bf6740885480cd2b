#pragma once

#include "core/catalogue/catalogue.h"
#include "core/catalogue/runtables.h"

namespace benchlens::store {

/// A bundle is a line that names its format, the SHA-256 of the rest, and a small catalogue with a table of
/// tabs. So the catalogue's migrations are its own too.

bool isBundle(const QString& path);
QByteArray packBundle(Database& source, const QStringList& runIds, const QByteArray& tabs,
                      const Progress& progress);
std::unique_ptr<Database> openBundle(const QString& path);
/// The error as it reads when the catalogue is a bundle.
QString reasonForBundle(const DatabaseError& error);

/// What a bundle holds.
struct Parcel {
    struct Item {
        Run run;
        Fingerprints fingerprints;
        RunEdit corrections;
    };

    std::vector<Item> items;
    JoinedBundle description; ///< Without ids.
};

/// Its files are taken to lie below `path`.
Parcel unpack(Database& bundle, const QString& path);
/// Adds the runs that the catalogue lacks, and the corrections that the others lack. An empty `project`
/// leaves that to the bundle.
void join(Database& database, const Parcel& parcel, const QString& project, ImportReport& report,
          const Progress& progress);

} // namespace benchlens::store
