#pragma once

#include "core/model/diagnostic.h"
#include "core/model/progress.h"

#include <QHash>
#include <QJsonObject>

namespace benchlens {

struct Commit {
    int place = 0; ///< Higher than its ancestors'.
    QString subject;

    bool operator==(const Commit&) const = default;
};

/// By version.
using Commits = QHash<QString, Commit>;

/// A repository, or else what somebody who had one found in it.
struct CommitSource {
    QString repository;
    Commits found;

    bool isEmpty() const { return repository.isEmpty() && found.isEmpty(); }
    QJsonObject toJson() const;
    static CommitSource fromJson(const QJsonObject& json);
    bool operator==(const CommitSource&) const = default;
};

/// The commits of a git repository that these versions name: by hash, branch or tag, or by a hash among their
/// words. It only reads the repository, and runs nothing.
Result<Commits> findCommits(const CommitSource& source, const QStringList& versions,
                            const Progress& progress = {});

} // namespace benchlens
