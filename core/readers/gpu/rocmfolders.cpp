#include "core/readers/gpu/rocmfolders.h"

#include "core/readers/folders.h"
#include "core/readers/specs/facts.h"
#include "core/readers/specs/specstxt.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace benchlens {

namespace {

QString parentOf(const QString& path)
{
    return path.section('/', 0, -2);
}

std::optional<Specs> specsIn(Source& source, const QString& folder)
{
    const auto file = source.openCompanion(folder + "/specs.txt");
    if (!file || !isSpecsTxt(file->head()))
        return std::nullopt;
    return readSpecsTxt(file->text());
}

/// "3.9" for "rocm3.9"; empty for a name of another kind.
QString rocmRelease(const QString& name)
{
    static const QRegularExpression pattern(R"(^rocm[-_ ]?(\d.*)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern.match(name).captured(1);
}

void addFolderSpecs(RunInfo& info, const Specs& specs)
{
    const QString own = info.specs.value(spec::deviceId);
    const QString other = specs.value(spec::deviceId);
    if (!own.isEmpty() && !other.isEmpty() && own != other) {
        info.caveats << Note{NoteKind::OtherGpu, {other, own}};
    }
    info.specs.add(specs);
}

QString firstKnown(const QStringList& values)
{
    for (const QString& value : values) {
        if (!value.isEmpty())
            return value;
    }
    return {};
}

} // namespace

RunInfo rocmRunInfo(Source& source, const RocmOrigin& origin, RunScope scope)
{
    const QString folder = parentOf(source.path());
    QString versionFolder = folder;
    while (isRerunFolder(folderName(versionFolder, 0)))
        versionFolder = parentOf(versionFolder);
    const QString versionName = folderName(versionFolder, 0);
    const QString release = rocmRelease(versionName);

    auto own = specsIn(source, folder);
    if (!own && versionFolder != folder)
        own = specsIn(source, versionFolder);
    const auto shared = specsIn(source, parentOf(versionFolder));

    RunInfo info{.key = source.path(), .toolkit = origin.toolkit, .specs = origin.specs};
    if (scope == RunScope::Folder) {
        info.label = folderName(folder, 0);
        const QString place =
            isInMultiplotFolder(source) ? parentOf(parentOf(folder)) + "/blas*/" + info.label : folder;
        info.key = place + '#' + origin.toolkit;
    }
    addFolderSpecs(info, own.value_or(Specs()));
    const QString device = firstKnown({info.specs.value(spec::gpu), info.specs.value(spec::architecture)});
    if (shared || (device.isEmpty() && !release.isEmpty())) {
        info.target = folderName(versionFolder, 1);
        info.version = versionName;
        // One specs.txt serves every version, so the release that it names may be another's.
        if (!release.isEmpty())
            info.specs.add({spec::runtime, "ROCm " + release});
        addFolderSpecs(info, shared.value_or(Specs()));
    } else {
        info.target = device;
        const QString installed = own ? own->value(spec::runtime).section(' ', 1) : QString();
        info.version = firstKnown({origin.version, installed, versionName});
    }
    return info;
}

bool isInMultiplotFolder(const Source& source)
{
    const QString level = folderName(source.path(), 2);
    return level == u"blas1" || level == u"blas2" || level == u"blas3";
}

QString fileStem(const Source& source)
{
    return QFileInfo(source.path()).completeBaseName();
}

} // namespace benchlens
