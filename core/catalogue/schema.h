#pragma once

#include "core/catalogue/database.h"

namespace benchlens::store {

/// Creates the file, or brings it to the current version. Refuses a foreign, newer or read-only one.
std::unique_ptr<Database> openForWriting(const QString& path);

/// A file that is absent or of an older version is left alone, and brought up to date in memory.
std::unique_ptr<Database> openForReading(const QString& path);

/// Gives the catalogue a new revision, by which other connections see that it has changed.
void markChanged(Database& database);
/// Reads every page, so that damage is found before anything is written over it.
void checkIntegrity(Database& database);

/// A temporary catalogue, which starts as a copy of the source if there is one.
std::unique_ptr<Database> openScratch(Database* source);
/// Somebody else's, for reading. One with views or triggers, which are code, is refused.
std::unique_ptr<Database> openImage(QByteArrayView image);

} // namespace benchlens::store
