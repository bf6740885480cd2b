#pragma once

#include "core/model/diagnostic.h"
#include "core/model/progress.h"

#include <QHash>

namespace benchlens {

struct Commit {
    int place = 0; ///< Higher than its ancestors'.
    QString subject;
};

/// The commits of a git repository that these versions name: by hash, branch or tag, or by a hash among their
/// words. It only reads the repository, and runs nothing.
Result<QHash<QString, Commit>> findCommits(const QString& repository, const QStringList& versions,
                                           const Progress& progress = {});

} // namespace benchlens
