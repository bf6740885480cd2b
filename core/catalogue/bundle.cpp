#include "core/catalogue/bundle.h"

#include "core/catalogue/corrections.h"
#include "core/catalogue/encoding.h"
#include "core/catalogue/projects.h"
#include "core/catalogue/schema.h"
#include "core/catalogue/scrubber.h"
#include "core/model/content.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRegularExpression>

namespace benchlens::store {

namespace {

const QByteArray signature = "BenchLens bundle ";
const QByteArray firstLine = signature + "1\n";
constexpr qint64 largestBundle = qint64(1) << 30;
constexpr qsizetype digestSize = 32;

QByteArray checksumOf(QByteArrayView image)
{
    return QCryptographicHash::hash(image, QCryptographicHash::Sha256);
}

Parcel::Item itemOf(Database& database, const StoredRun& stored)
{
    return {{stored.info, readCases(database, stored)},
            stored.fingerprints,
            correctionsOf(database, stored.info.id)};
}

void movePaths(Parcel::Item& item, const std::function<QString(const QString&)>& moved)
{
    RunInfo& info = item.run.info;
    info.key = moved(info.key);
    std::ranges::transform(info.sources, info.sources.begin(), moved);
    std::ranges::transform(info.copies, info.copies.begin(), moved);
    QHash<QString, QString> files;
    for (Case& one : item.run.cases)
        one.file =
            files.contains(one.file) ? files.value(one.file) : *files.insert(one.file, moved(one.file));
    for (const auto [path, fingerprint] : std::exchange(item.fingerprints, {}).asKeyValueRange())
        item.fingerprints.insert(moved(path), fingerprint);
}

/// It stays known by the content that it had where it was read.
void write(Database& database, const Parcel::Item& item, const Progress& progress)
{
    writeRun(database, item.run, item.fingerprints, {progress.stop, {}});
    writeInfo(database, item.run.info);
    if (progress.cancelled())
        throw DatabaseError{"it was cancelled"};
}

/// The same measurements under the same target and version, as read or as corrected.
std::optional<RunInfo> twinOf(Database& database, const RunInfo& raw, const RunInfo& seen,
                              const QStringList& taken)
{
    const auto names = [](const RunInfo& run) {
        return std::tuple(run.target, run.version, run.overwritten != 0);
    };
    for (const StoredRun& stored :
         findRuns(database, textsOf(database.query("SELECT id FROM runs WHERE content = ? ORDER BY id != ?",
                                                   encode(raw.content), raw.id)))) {
        const RunInfo& own = stored.info;
        const bool isAlike = names(own) == names(raw) || names(corrected(database, own)) == names(seen);
        if (!taken.contains(own.id) &&
            (own.id == raw.id || (isAlike && (isDistinctive(raw.content) || own.label == raw.label))))
            return own;
    }
    return std::nullopt;
}

/// Returns whether there were any.
bool addMissingCorrections(Database& database, const QString& id, RunEdit theirs)
{
    const RunEdit own = correctionsOf(database, id);
    bool any = false;
    for (const auto& [text, field] : correctedTexts) {
        if (own.*text)
            (theirs.*text).reset();
        any = any || theirs.*text;
    }
    Specs specs = own.specs;
    specs.add(theirs.specs);
    theirs.specs = specs;
    any = any || specs != own.specs;
    if (any)
        correct(database, id, theirs);
    return any;
}

} // namespace

bool isBundle(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() &&
           (path.endsWith(bundleSuffix) ||
            (file.open(QIODevice::ReadOnly) && file.read(signature.size()) == signature));
}

QByteArray packBundle(Database& source, const QStringList& runIds, const QByteArray& tabs,
                      const Progress& progress)
{
    const Scrubber scrubber(readFolders(source));
    const Aliases aliases = readAliases(source);
    const auto bundle = openScratch(nullptr);
    Transaction transaction(*bundle, Transaction::Mode::Write);
    double done = 0;
    for (const StoredRun& stored : findRuns(source, runIds)) {
        progress.report(done++ / static_cast<double>(runIds.size()), "Packing");
        Parcel::Item item = itemOf(source, stored);
        item.run.info.content = knownContent(item.run);
        for (Case& one : item.run.cases)
            one = aliased(std::move(one), aliases);
        movePaths(item, [&](const QString& path) { return scrubber.relativePath(path); });
        scrubber.scrub(item.run);
        scrubber.scrub(item.corrections);
        write(*bundle, item, progress);
        addMissingCorrections(*bundle, stored.info.id, item.corrections);
    }
    bundle->runScript("CREATE TABLE tabs (json TEXT NOT NULL)");
    bundle->run("INSERT INTO tabs VALUES (?)", scrubber.scrubbed(QString::fromUtf8(tabs)));
    transaction.commit();
    const QByteArray image = bundle->image();
    if (image.size() > largestBundle)
        throw DatabaseError{"these runs are more than the 1 GiB that a bundle may hold; select fewer"};
    return firstLine + checksumOf(image) + image;
}

std::unique_ptr<Database> openBundle(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw DatabaseError{"cannot be read: " + file.errorString()};
    if (file.size() > largestBundle + firstLine.size() + digestSize)
        throw DatabaseError{"is larger than the 1 GiB that a bundle may hold"};
    static const QRegularExpression newer("^" + signature + R"(\d+\n$)");
    if (const QByteArray line = file.readLine(2 * firstLine.size()); line != firstLine)
        throw newer.match(QString::fromLatin1(line)).hasMatch()
            ? DatabaseError{"is a bundle of a newer BenchLens; upgrade to open it"}
            : DatabaseError::damaged("it does not start as one");
    const QByteArray digest = file.read(digestSize);
    const QByteArray image = file.readAll();
    if (digest != checksumOf(image))
        throw DatabaseError::damaged("it was cut off or changed");
    return openImage(image);
}

QString reasonForBundle(const DatabaseError& error)
{
    return error.damage.isEmpty() ? error.message
                                  : "this bundle is damaged (" + error.damage + "); ask for it again";
}

Parcel unpack(Database& bundle, const QString& path)
{
    Parcel parcel;
    parcel.description.path = path;
    parcel.description.tabs = textsOf(bundle.query("SELECT json FROM tabs")).value(0).toUtf8();
    for (const StoredRun& stored :
         findRuns(bundle, textsOf(bundle.query("SELECT id FROM runs ORDER BY key")))) {
        Parcel::Item& item = parcel.items.emplace_back(itemOf(bundle, stored));
        if (stored.info.sources.isEmpty() || item.run.cases.empty())
            throw DatabaseError::damaged("a run is empty");
        movePaths(item, [&](const QString& file) { return path + '/' + file; });
        parcel.description.runs.push_back(corrected(bundle, stored.info));
    }
    return parcel;
}

void join(Database& database, const Parcel& parcel, const QString& project, ImportReport& report,
          const Progress& progress)
{
    JoinedBundle joined = parcel.description;
    QHash<QString, QString> projects;
    for (const Parcel::Item& item : parcel.items) {
        const auto twin = twinOf(database, item.run.info, joined.runs[joined.ids.size()], joined.ids);
        joined.ids << (twin ? twin->id : QString());
        if (twin)
            projects.insert(item.run.info.project, twin->project);
    }
    for (qsizetype index = 0; index < joined.ids.size(); ++index) {
        Parcel::Item item = parcel.items[index];
        RunInfo& info = item.run.info;
        QString& id = joined.ids[index];
        if (!id.isEmpty()) {
            ++(addMissingCorrections(database, id, item.corrections) ? report.updated : report.unchanged);
            continue;
        }
        if (!projects.contains(info.project))
            projects.insert(info.project, newProjectName(database, '/' + info.project));
        info.project = project.isEmpty() ? projects.value(info.project) : currentName(database, project);
        while (database.integer("SELECT 1 FROM runs WHERE id = ?", info.id))
            info.id = runIdForKey(info.key + '#' + info.id);
        write(database, item, progress);
        addMissingCorrections(database, id = info.id, item.corrections);
        ++report.added;
    }
    report.runIds << joined.ids;
    report.runIds.removeDuplicates();
    report.bundles.push_back(std::move(joined));
}

} // namespace benchlens::store
