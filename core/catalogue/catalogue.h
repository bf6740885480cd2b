#pragma once

#include "core/readers/projectfolders.h"
#include "core/readers/scan.h"

#include <QMap>

namespace benchlens {

namespace store {
struct ImportRequest;
}

struct SuiteEntry {
    QString name;
    qint64 caseCount = 0;
};

/// A catalogued run without its measurements: enough to draw the tree.
struct RunEntry {
    RunInfo info; ///< With the user's corrections applied.
    std::vector<SuiteEntry> suites;
    qint64 revision = 0; ///< Differs whenever the run's content does, so that a loaded copy can be kept.
};

/// All that the catalogue holds but measurements, at one moment.
struct Snapshot {
    qint64 revision = 0;        ///< Differs after every change.
    std::vector<RunEntry> runs; ///< In natural order of their keys.
    std::vector<ProjectFolder> folders;
    QMap<QString, QString> formerNames; ///< Of projects, with what each is called now.

    bool isSynthetic(const QString& project) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

inline const QString bundleSuffix = QStringLiteral(".benchbundle");

/// A bundle that has joined the catalogue.
struct JoinedBundle {
    QString path;
    QByteArray tabs;           ///< As they were given to `Catalogue::bundle`.
    std::vector<RunInfo> runs; ///< As their sender saw them.
    QStringList ids;           ///< For each of those, the run that it is here.
};

struct ImportReport {
    int added = 0; ///< Runs.
    int updated = 0;
    int unchanged = 0;
    QStringList runIds; ///< Every run found below the paths.
    std::vector<Diagnostic> problems;
    std::vector<Diagnostic> skipped;
    std::vector<JoinedBundle> bundles;
};

/// The user's corrections to a run. They outlast later imports of it.
struct RunEdit {
    std::optional<QString> toolkit;
    std::optional<QString> target;
    std::optional<QString> version;
    std::optional<QString> label;
    Specs specs; ///< Attached or entered; they take the place of those with the same keys.
    std::optional<QString> memo;
    std::optional<QString> stepMemo;
};

/// The runs that the user has imported, in one SQLite file. Every change is one transaction.
/// An object is one connection, for one thread; opening another is cheap.
class Catalogue {
public:
    enum class Access {
        Read, ///< Never creates or changes the file; one that does not exist is empty.
        Write,
        Scratch ///< A copy, whose changes are thrown away.
    };

    /// BENCHLENS_CATALOGUE, or else a file in the user's data folder.
    static QString defaultPath();
    /// Once `stop` is requested, it no longer waits for another program's write.
    static Result<Catalogue> open(const QString& path, Access access, const std::stop_token& stop = {});

    /// By its content.
    static bool isBundle(const QString& path);
    /// A bundle is a catalogue that can only be read.
    static Result<Catalogue> openBundle(const QString& path);
    /// The content of a file that holds these runs, their corrections and the tabs, without paths of this
    /// machine.
    Result<QByteArray> bundle(const QStringList& runIds, const QByteArray& tabs,
                              const Progress& progress = {}) const;

    /// Does the work, and returns its changes for `replay`.
    Result<QByteArray> record(const std::function<Result<void>(Catalogue&)>& work);
    /// Makes the changes again, or takes them back. Fails if their runs were imported or removed since.
    Result<void> replay(const QByteArray& changes, bool backwards);

    /// Adds what is new or changed below the paths, and in those that are bundles. Cancelling leaves the
    /// catalogue as it was. With a `project`, all below the paths joins the project of that name.
    Result<ImportReport> import(const QStringList& paths, const ReadOptions& options = {},
                                const Progress& progress = {}, const QString& project = {});
    /// The import for a watched folder: what the user has removed stays removed.
    Result<ImportReport> refresh(const QStringList& paths, const ReadOptions& options = {},
                                 const Progress& progress = {});

    Result<qint64> revision() const;
    /// Runs that have not changed are taken from `earlier`.
    Result<Snapshot> snapshot(const Snapshot& earlier = {}) const;
    /// Whether any case has a parameter of this name.
    Result<bool> hasParameter(const QString& key) const;
    /// The run with the cases of these suites; with all its cases when `suites` is empty.
    Result<Run> load(const QString& runId, const QStringList& suites = {},
                     const Progress& progress = {}) const;

    Result<void> edit(const QStringList& runIds, const RunEdit& edit);
    /// Removes the cases that `which` picks (all, when it is empty), and any run left with none.
    /// Returns the number of cases removed.
    Result<qint64> remove(const QStringList& runIds, const std::function<bool(const Case&)>& which = {});

    /// Merges it into the project `to`, if there is one.
    Result<void> renameProject(const QString& from, const QString& to);

    /// Declares that the suite `name` is the one called `sameAs`, in every run. An empty `sameAs` undoes it.
    Result<void> aliasSuite(const QString& name, const QString& sameAs);
    Result<QMap<QString, QString>> suiteAliases() const;

    /// A network that has an attached model has no other.
    Result<std::vector<ModelFile>> models() const;
    Result<void> attachModel(const ModelFile& model);

    /// The remembered column mappings, which every import uses beside those it is given.
    Result<ReadOptions> readOptions() const;
    Result<void> rememberMapping(const QString& headerSignature, const QJsonObject& mapping);

private:
    struct Connection;
    explicit Catalogue(std::shared_ptr<Connection> connection);
    Result<ImportReport> import(const store::ImportRequest& request);

    Result<void> join(const QString& path, const QString& project, ImportReport& report,
                      const Progress& progress);

    std::shared_ptr<Connection> m_connection;
};

} // namespace benchlens
