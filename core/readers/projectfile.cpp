#include "core/readers/projectfile.h"

#include "core/model/files.h"
#include "core/readers/source.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/tables/formats.h"
#include "core/readers/tables/tableunit.h"
#include "core/readers/text.h"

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
    if (folder.isEmpty() || !QFileInfo::exists(document.path))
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

QString textOf(const toml::node& node)
{
    return QString::fromStdString(node.value_or(std::string()));
}

Result<void> readThreshold(const Document& document, const toml::node& node, double& threshold)
{
    const QString text = textOf(node).trimmed();
    threshold =
        node.is_string()
            ? parseNumber(QStringView(text).chopped(text.endsWith('%') ? 1 : 0).trimmed()).value_or(missing)
            : node.value_or(missing);
    return std::isfinite(threshold) && threshold >= 0
               ? Result<void>()
               : document.fail(node, "threshold must be a percentage of 0 or more, such as 5");
}

Result<void> readBudget(const Document& document, const toml::node& node, CaseRule& rule)
{
    const std::string text =
        node.is_number() ? exactNumber(node.value_or(missing)).toStdString() : node.value_or(std::string());
    const auto number = tables::parseCellNumber(text);
    if (!number || number->mark == DecimalMark::Comma || text.find(',') != std::string::npos)
        return document.fail(node, R"(budget must be a number with its unit, such as "2.5 ms")");
    const QString suffix = QString::fromUtf8(number->suffix).trimmed();
    const tables::Unit unit = suffix.isEmpty() ? tables::Unit() : tables::statedUnit(suffix);
    rule.budget = number->valueUnder(DecimalMark::Point) * unit.factor;
    rule.unit = unit.base;
    return {};
}

Result<void> readCaseEntry(const Document& document, std::string_view key, const toml::node& node,
                           CaseRule& rule)
{
    if (key == "threshold")
        return readThreshold(document, node, rule.threshold);
    if (key == "budget")
        return readBudget(document, node, rule);
    if (key != "match" && key != "metric")
        return document.fail(node,
                             QString("a case has no setting '%1'; it has match, threshold, budget and metric")
                                 .arg(QString::fromUtf8(key)));
    if (!node.is_string())
        return document.fail(node, QString::fromUtf8(key) + " must be text in quotes");
    (key == "match" ? rule.pattern : rule.metric) = textOf(node);
    const QRegularExpression expression(rule.pattern);
    return expression.isValid()
               ? Result<void>()
               : document.fail(node, "match is not a regular expression: " + expression.errorString());
}

Result<void> readCases(const Document& document, const toml::node& node, ProjectFile& file)
{
    if (!node.is_array_of_tables())
        return document.fail(node, "start each rule for cases with [[case]]");
    for (const toml::node& entry : *node.as_array()) {
        CaseRule& rule = file.cases.emplace_back();
        for (const auto& [key, value] : *entry.as_table()) {
            if (auto read = readCaseEntry(document, key.str(), value, rule); !read)
                return read;
        }
    }
    return {};
}

Result<void> readMeasure(const Document& document, const toml::node& node, ProjectFile& file)
{
    static const QStringList keys = {"reference", "candidate", "harness", "budget"};
    if (!node.is_table())
        return document.fail(node, "start the commands with [measure]");
    for (const auto& [name, value] : *node.as_table()) {
        const QString key = QString::fromUtf8(name.str());
        if (!keys.contains(key) || !value.is_string())
            return document.fail(value, "[measure] takes " + keys.join(", ") + ", each as text in quotes");
        file.measure.insert(key, textOf(value));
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
    if (key == "threshold")
        return readThreshold(document, node, file.threshold);
    if (key == "case")
        return readCases(document, node, file);
    if (key == "format") {
        return parseFormats(document.path, text::view(document.text))
            .map([&](std::vector<DescribedFormat> formats) {
                file.formats = std::make_shared<const std::vector<DescribedFormat>>(std::move(formats));
            });
    }
    if (key == "measure")
        return readMeasure(document, node, file);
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
    return document.fail(node, QString("there is no setting '%1'; there are version, name, layout, ignore, "
                                       "synthetic, threshold, [[case]], [[format]] and [measure]")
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
    ProjectFile file{.bytes = document.text, .path = document.text.isEmpty() ? QString() : document.path};
    for (const auto& [key, node] : document.table) {
        if (const auto read = readEntry(document, key.str(), node, file); !read)
            return Failure(read.error());
    }
    return file;
}

} // namespace

bool ProjectFile::ignores(const QString& file) const
{
    const auto fits = [this](const QString& text) {
        return std::ranges::any_of(ignored, [&](const PathLayout& pattern) {
            return pattern.match(text) || pattern.match(text + '/');
        });
    };
    for (QString start = file; !ignored.empty() && !start.isEmpty();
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

QString projectFolderAbove(QString folder)
{
    while (!QFileInfo(QDir(folder).filePath(projectFileName)).isFile()) {
        const QString parent = QFileInfo(folder).path();
        if (parent == folder)
            return {};
        folder = parent;
    }
    return folder;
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
