#include "core/explain/commits.h"

#include <QFile>
#include <QRegularExpression>

#include <git2.h>

#include <mutex>
#include <thread>

namespace benchlens {

namespace {

template <typename T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

/// On a thread that ends: OpenSSL, which it starts too, leaks its state on one that outlives the program.
void startLibrary()
{
    static std::once_flag once;
    std::call_once(once, [] { std::thread(git_libgit2_init).join(); });
}

QByteArray bytesOf(const git_oid& id)
{
    return git_oid_tostr_s(&id);
}

Handle<git_object> commitNamed(git_repository* repository, const QString& version)
{
    static const QRegularExpression plainName(R"(^\w[\w./+-]*$)");
    static const QRegularExpression hash(R"((?<![a-fh-z\d])[a-f\d]{7,40}\b)");
    for (const QString& name : {plainName.match(version).captured(), hash.match(version).captured()}) {
        git_object* found = nullptr;
        if (!name.isEmpty() && git_revparse_single(&found, repository, (name + "^{commit}").toUtf8()) == 0)
            return {found, git_object_free};
    }
    return {nullptr, git_object_free};
}

} // namespace

QJsonObject CommitSource::toJson() const
{
    QJsonObject commits;
    for (const auto [version, commit] : found.asKeyValueRange())
        commits.insert(version, QJsonObject{{"place", commit.place}, {"subject", commit.subject}});
    return isEmpty() ? QJsonObject() : QJsonObject{{"repository", repository}, {"commits", commits}};
}

CommitSource CommitSource::fromJson(const QJsonObject& json)
{
    CommitSource source{json["repository"].toString(), {}};
    const QJsonObject commits = json["commits"].toObject();
    for (const QString& version : commits.keys())
        source.found.insert(version,
                            {commits[version]["place"].toInt(), commits[version]["subject"].toString()});
    return source;
}

Result<Commits> findCommits(const CommitSource& source, const QStringList& versions, const Progress& progress)
{
    const QString& repository = source.repository;
    if (repository.isEmpty())
        return source.found;
    startLibrary();
    const auto failed = [&] {
        const git_error* error = git_error_last();
        return failure(repository, 0,
                       "cannot be read as a git repository: " +
                           QString::fromUtf8(error ? error->message : ""));
    };
    git_repository* opened = nullptr;
    if (git_repository_open_ext(&opened, QFile::encodeName(repository), 0, nullptr) != 0)
        return failed();
    const Handle<git_repository> owner(opened, git_repository_free);
    git_revwalk* walk = nullptr;
    if (git_revwalk_new(&walk, opened) != 0)
        return failed();
    const Handle<git_revwalk> walker(walk, git_revwalk_free);
    git_revwalk_sorting(walk, GIT_SORT_TOPOLOGICAL | GIT_SORT_TIME);

    Commits commits;
    QMultiHash<QByteArray, QString> unplaced;
    for (const QString& version : versions) {
        const Handle<git_object> commit = commitNamed(opened, version);
        if (!commit)
            continue;
        git_revwalk_push(walk, git_object_id(commit.get()));
        unplaced.insert(bytesOf(*git_object_id(commit.get())), version);
        commits[version].subject =
            QString::fromUtf8(git_commit_summary(reinterpret_cast<git_commit*>(commit.get())));
    }
    git_oid id{};
    for (int place = 0; !unplaced.isEmpty() && !progress.cancelled(); --place) {
        if (git_revwalk_next(&id, walk) != 0)
            return failed();
        for (const QString& version : unplaced.values(bytesOf(id)))
            commits[version].place = place;
        unplaced.remove(bytesOf(id));
    }
    return commits;
}

} // namespace benchlens
