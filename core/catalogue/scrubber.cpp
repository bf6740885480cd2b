#include "core/catalogue/scrubber.h"

#include "core/catalogue/corrections.h"

#include <QDir>
#include <QRegularExpression>

namespace benchlens::store {

Scrubber::Scrubber(const std::vector<ProjectFolder>& folders)
{
    for (const ProjectFolder& folder : folders) {
        if (folder.path.count('/') > 1)
            m_folders << folder.path;
    }
    std::ranges::sort(m_folders, std::greater(), &QString::size);
}

QString Scrubber::scrubbed(QString text) const
{
    static const QRegularExpression homes(
        R"((?<![\w.>-])(/home/|/Users/|[A-Za-z]:[\\/]+Users[\\/]+)[\w.@-]+)");
    if (!text.contains('/') && !text.contains('\\'))
        return text;
    text.replace(homes, "~");
    const QString home = QDir::homePath();
    for (QString folder : m_folders) {
        folder.replace(homes, "~");
        text.replace(folder + '/', folder.section('/', -1) + '/');
    }
    return home.size() > 1 ? text.replace(home + '/', "~/") : text;
}

QString Scrubber::relativePath(const QString& path) const
{
    for (const QString& folder : m_folders) {
        if (path.startsWith(folder))
            return QDir::homePath() == folder ? '~' + path.sliced(folder.size())
                                              : path.sliced(folder.lastIndexOf('/') + 1);
    }
    return scrubbed(path).section('/', -3).remove(QRegularExpression("^/"));
}

void Scrubber::scrub(Specs& specs) const
{
    for (const Spec& spec : std::exchange(specs, {}))
        specs.add({spec.key, scrubbed(spec.value), spec.rawKey, scrubbed(spec.rawValue)});
}

void Scrubber::scrub(Run& run) const
{
    RunInfo& info = run.info;
    for (QString* text : {&info.toolkit, &info.target, &info.version, &info.label, &info.round})
        *text = scrubbed(*text);
    info.settings = Parameters::fromPacked(scrubbed(info.settings.packed()));
    scrub(info.specs);
    for (Note& note : info.caveats) {
        for (QVariant& value : note.values)
            value = value.typeId() == QMetaType::QString ? scrubbed(value.toString()) : value;
    }
    for (Case& item : run.cases) {
        for (QString* text : {&item.suite, &item.name, &item.suiteFamily, &item.family, &item.message})
            *text = scrubbed(*text);
        item.parameters = Parameters::fromPacked(scrubbed(item.parameters.packed()));
        scrub(item.parts);
        if (item.recording) {
            Recording recording = *item.recording;
            scrub(recording.labels);
            for (KernelTotal& kernel : recording.kernels)
                kernel.name = scrubbed(kernel.name);
            item.recording = std::make_shared<const Recording>(std::move(recording));
        }
    }
}

void Scrubber::scrub(std::vector<Part>& parts) const
{
    for (Part& part : parts) {
        part.name = scrubbed(part.name);
        part.type = scrubbed(part.type);
    }
}

void Scrubber::scrub(RunEdit& edit) const
{
    for (const auto& [text, field] : correctedTexts) {
        if (std::optional<QString>& value = edit.*text)
            value = scrubbed(*value);
    }
    scrub(edit.specs);
}

} // namespace benchlens::store
