#include "core/readers/projectfile.h"

#include "core/model/files.h"
#include "core/readers/source.h"

#include <sstream>
#include <toml++/toml.h>

namespace benchlens {
namespace {

constexpr int projectFileVersion = 1;
constexpr qint64 largestProjectFile = qint64(1) << 20;

struct Document {
    QString path;
    QByteArray text;
    toml::table table;

    Failure fail(const toml::node& node, const QString& message) const
    {
        return failure(path, static_cast<int>(node.source().begin.line), message);
    }
};

Result<Document> readDocument(const QString& folder)
{
    Document document{QDir(folder).filePath(projectFileName)};
    if (!QFileInfo::exists(document.path))
        return document;
    auto source = Source::open(document.path, folder);
    if (source && source->size() > largestProjectFile)
        return source->fail(0, "larger than the limit of 1 MiB for a project file");
    if (const auto loaded = source.and_then(&Source::load); !loaded)
        return Failure(loaded.error());
    document.text = QByteArrayView(source->text()).toByteArray();
    try {
        document.table = toml::parse(source->text());
    } catch (const toml::parse_error& error) {
        return source->fail(static_cast<int>(error.source().begin.line), QString::fromUtf8(error.what()));
    }
    return document;
}

Result<PathLayout> layoutFrom(const Document& document, const toml::node& node, const QString& prefix = {})
{
    if (!node.is_string())
        return document.fail(node, "a path must be text in quotes");
    auto layout = PathLayout::parse(prefix + QString::fromStdString(node.as_string()->get()));
    return layout ? layout : document.fail(node, layout.error().message);
}

/// As in .gitignore, a pattern with no folder in it applies at any depth.
Result<void> readIgnored(const Document& document, const toml::node& node, ProjectFile& file)
{
    if (!node.is_array())
        return document.fail(node, R"(ignore must be a list, such as ["scratch", "*.tmp.csv"])");
    for (const toml::node& entry : *node.as_array()) {
        const bool anywhere = !QString::fromStdString(entry.value_or(std::string()))
                                   .section('/', 0, -1, QString::SectionSkipEmpty)
                                   .contains('/');
        const auto pattern = layoutFrom(document, entry, anywhere ? "**/" : "");
        if (!pattern)
            return Failure(pattern.error());
        file.ignored.push_back(*pattern);
    }
    return {};
}

Result<void> readEntry(const Document& document, std::string_view key, const toml::node& node,
                       ProjectFile& file)
{
    if (key == "version")
        return {};
    if (key == "layout")
        return layoutFrom(document, node).map([&](const PathLayout& layout) { file.layout = layout; });
    if (key == "ignore")
        return readIgnored(document, node, file);
    if (key == "name") {
        file.name = QString::fromStdString(node.value_or(std::string())).trimmed();
        return file.name.isEmpty() ? document.fail(node, "name must be text in quotes") : Result<void>();
    }
    if (key == "synthetic") {
        file.synthetic = node.value_or(false);
        return node.is_boolean() ? Result<void>() : document.fail(node, "synthetic must be true or false");
    }
    return document.fail(
        node, QString("there is no setting '%1'; there are version, name, layout, ignore and synthetic")
                  .arg(QString::fromUtf8(key)));
}

Result<ProjectFile> interpret(const Document& document)
{
    if (const toml::node* version = document.table.get("version")) {
        if (version->value_or(0) > projectFileVersion)
            return document.fail(*version, "was written for a newer BenchLens; update BenchLens to read it");
        if (version->value_or(0) < 1)
            return document.fail(*version, "version is that of the file's format, and must be 1");
    }
    ProjectFile file;
    for (const auto& [key, node] : document.table) {
        if (const auto read = readEntry(document, key.str(), node, file); !read)
            return Failure(read.error());
    }
    return file;
}

} // namespace

bool ProjectFile::ignores(const QString& path) const
{
    const auto fits = [this](const QString& text) {
        return std::ranges::any_of(ignored, [&](const PathLayout& pattern) {
            return pattern.match(text) || pattern.match(text + '/');
        });
    };
    for (QString start = path; !ignored.empty() && !start.isEmpty();
         start = start.left(std::max<qsizetype>(0, start.lastIndexOf('/')))) {
        if (fits(start))
            return true;
    }
    return false;
}

Result<ProjectFile> readProjectFile(const QString& folder)
{
    return readDocument(folder).and_then(interpret);
}

Result<void> saveLayout(const QString& folder, const QString& layout)
{
    const auto document = readDocument(folder);
    if (const auto valid = document.and_then(interpret); !valid)
        return Failure(valid.error());

    std::ostringstream entry;
    entry << toml::table{{"layout", layout.toStdString()}};
    const QByteArray text =
        document->text.isEmpty() ? "version = " + QByteArray::number(projectFileVersion) : document->text;
    QByteArrayList lines = (text.endsWith('\n') ? text.chopped(1) : text).split('\n');
    qsizetype at = lines.size();
    if (const toml::node* old = document->table.get("layout")) {
        at = old->source().begin.line - 1;
        lines.remove(at, std::min<qsizetype>(old->source().end.line, lines.size()) - at);
    }
    if (!layout.isEmpty())
        lines.insert(at, QByteArray::fromStdString(entry.str()));
    return saveFile(document->path, lines.join('\n') + '\n');
}

} // namespace benchlens
