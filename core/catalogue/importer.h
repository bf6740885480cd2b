#pragma once

#include "core/catalogue/catalogue.h"
#include "core/catalogue/database.h"

namespace benchlens::store {

struct ImportRequest {
    QStringList paths;
    ReadOptions options;
    Progress progress;
    QString cataloguePath;
    QString project;        ///< Takes all that lies below the paths; empty to leave that to the folders.
    bool explicitly = true; ///< Asked for by the user, and not by a watched folder.
};

/// Reads what has changed without holding any lock, then stores it in one transaction.
Result<ImportReport> importPaths(Database& database, const ImportRequest& request);

} // namespace benchlens::store
