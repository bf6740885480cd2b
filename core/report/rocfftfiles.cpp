#include "core/report/rocfftfiles.h"

#include "core/model/files.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <cmath>
#include <map>

namespace benchlens {

namespace {

/// Contents by path below the output folder.
using Files = std::map<QString, QByteArray>;

QString safeName(QString name)
{
    static const QRegularExpression unsafe(R"(^\.|[\x00-\x1f/\\:*?"<>|])");
    return name.isEmpty() ? "_" : name.replace(unsafe, "_");
}

/// The sides' labels as distinct folder names.
QStringList sideNames(const Analysis& analysis)
{
    QStringList names;
    for (int side = 0; side < analysis.sideCount(); ++side) {
        QString name = safeName(analysis.side(side).label);
        while (names.contains(name, Qt::CaseInsensitive))
            name += '-' + QString::number(side);
        names << name;
    }
    return names;
}

/// Null unless the side has values, and they are rocFFT's.
const Case* rocfftCase(const Measured* measured)
{
    if (!measured || !measured->hasValues() || measured->observations.empty())
        return nullptr;
    const Observation& first = measured->observations.front();
    return first.run->info.format.startsWith("rocFFT") ? first.item : nullptr;
}

void addRow(QByteArray& file, const Case& item, const char* columns, std::initializer_list<double> values)
{
    if (file.isEmpty())
        file = "# title: " + item.suite.simplified().toUtf8() + "\ntoken\t" + columns + '\n';
    file += item.name.toUtf8();
    for (const double value : values)
        file += '\t' + (std::isnan(value) ? "nan" : exactNumber(value).toLatin1());
    file += '\n';
}

Files render(const Analysis& analysis)
{
    const QStringList names = sideNames(analysis);
    Files files;
    for (const Line& line : analysis.lines) {
        if (line.metric != metrics::time())
            continue;
        for (int side = 0; side < analysis.sideCount(); ++side) {
            const Measured* measured = analysis.measured(line, side);
            const Case* item = rocfftCase(measured);
            if (!item)
                continue;
            addRow(files[names[side] + '/' + safeName(item->suite) + ".mdat"], *item,
                   "median_sample\tmedian_low\tmedian_high",
                   {measured->center * 1e3, measured->low * 1e3, measured->high * 1e3});
            const Row* row = side > 0 ? line.rows[side - 1] : nullptr;
            if (const Case* reference = row && row->isPaired() ? rocfftCase(&row->reference) : nullptr) {
                addRow(files[names[side] + "-over-" + names[0] + '-' + safeName(reference->suite) + ".sdat"],
                       *reference, "speedup\tspeedup_low\tspeedup_high\tspeedup_pval",
                       {row->speedup, row->speedupLow, row->speedupHigh, row->p});
            }
        }
    }
    return files;
}

QSet<QString> measurementFolders(const Analysis& analysis)
{
    QSet<QString> folders;
    for (int side = 0; side < analysis.sideCount(); ++side) {
        for (const Pick& pick : analysis.side(side).picks) {
            for (const QString& source : pick.run->info.sources)
                folders << QFileInfo(source).dir().canonicalPath();
        }
    }
    folders.remove({});
    return folders;
}

/// The one of the folders that holds the path, which need not exist yet; empty when none does.
QString enclosingFolder(QString path, const QSet<QString>& folders)
{
    while (path.contains('/') && !QFileInfo::exists(path))
        path.truncate(path.lastIndexOf('/'));
    for (path = QFileInfo(path).canonicalFilePath(); path.contains('/');
         path.truncate(path.lastIndexOf('/'))) {
        if (folders.contains(path))
            return path;
    }
    return {};
}

} // namespace

Result<QStringList> writeRocfftFiles(const Analysis& analysis, const QString& folder)
{
    const Files files = render(analysis);
    if (files.empty())
        return failure("rocfft-perf's files hold the times of rocFFT cases, and this comparison has none");

    const QDir output(QDir::cleanPath(QFileInfo(folder).absoluteFilePath()));
    const QSet<QString> measured = measurementFolders(analysis);
    for (const auto& [name, content] : files) {
        if (const QString taken = enclosingFolder(output.filePath(name), measured); !taken.isEmpty())
            return failure(taken, 0,
                           "holds measurements, which are only ever read; choose another output folder");
    }
    QStringList written;
    for (const auto& [name, content] : files) {
        const QString path = output.filePath(name);
        if (const QString parent = QFileInfo(path).path(); !QDir().mkpath(parent))
            return failure(parent, 0, "the folder cannot be created");
        if (const auto saved = saveFile(path, content); !saved)
            return Failure(saved.error());
        written << path;
    }
    return written;
}

} // namespace benchlens
