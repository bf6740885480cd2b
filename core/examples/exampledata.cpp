#include "core/examples/exampledata.h"

#include "core/examples/generator.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace benchlens {

namespace {

/// A file that is already right keeps its date, so that another import finds nothing new. One that was cut
/// short is mended by the next call, which spares hundreds of small files an atomic save each.
Result<void> update(const QString& path, const QByteArray& content)
{
    if (QFile old(path); old.open(QIODevice::ReadOnly) && old.read(content.size() + 1) == content)
        return {};
    if (const QString folder = QFileInfo(path).path(); !QDir().mkpath(folder))
        return failure(folder, 0, "the folder cannot be created");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush())
        return failure(path, 0, "cannot be written: " + file.errorString());
    return {};
}

} // namespace

Result<void> writeExampleData(const QString& folder)
{
    using namespace examples;
    Files files = {{"benchlens.toml", "version = 1\nname = \"Synthetic examples\"\nsynthetic = true\n"}};
    for (const auto add : {addGpuSpecs, addFftResults, addBlasResults, addRandResults, addMeasurementFolders,
                           addProfiledNetwork, addGoogleBenchmarks})
        add(files);
    for (const auto [path, content] : files.asKeyValueRange()) {
        if (auto written = update(QDir(folder).filePath(path), content.toUtf8()); !written)
            return written;
    }
    return {};
}

} // namespace benchlens
