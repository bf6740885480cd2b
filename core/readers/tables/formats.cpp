#include "core/readers/tables/formats.h"

#include "core/readers/records/sources.h"
#include "core/readers/text.h"

#include <toml++/toml.h>

namespace benchlens {
namespace {

class FormatParser {
public:
    explicit FormatParser(const QString& path) : m_path(path) {}

    Result<DescribedFormat> parse(const toml::table& table)
    {
        for (const auto& [key, node] : table) {
            if (const auto read = readEntry(text::toQString(key.str()), node); !read)
                return Failure(read.error());
        }
        if (m_format.syntax == Syntax::Labels && m_format.starts.pattern().isEmpty())
            return fail(table,
                        "a format of labels needs starts, a regular expression for a block's first line");
        return m_format;
    }

private:
    Failure fail(const toml::node& node, const QString& message) const
    {
        return failure(m_path, static_cast<int>(node.source().begin.line), message);
    }

    static QString textOf(const toml::node& node)
    {
        return QString::fromStdString(node.value_or(std::string()));
    }

    Result<void> readList(const QString& key, const toml::node& node, QStringList& list) const
    {
        if (!node.is_array() || !node.as_array()->is_homogeneous<std::string>())
            return fail(node, key + R"( must be a list of texts, such as ["a", "b"])");
        std::ranges::transform(*node.as_array(), std::back_inserter(list), textOf);
        return {};
    }

    Result<void> readColumns(const toml::node& node)
    {
        if (!node.is_table())
            return fail(node, "start the columns with [format.columns]");
        for (const auto& [key, value] : *node.as_table()) {
            const auto choice = parseColumnChoice(textOf(value));
            if (!choice)
                return fail(value, choice.error().message);
            if (key.str() == "*")
                m_format.description.columns.insert("*", *choice);
            else
                m_format.description.fields.insert(fieldKey(text::toQString(key.str())), *choice);
        }
        return {};
    }

    Result<void> readSyntax(const toml::node& node)
    {
        static const QMap<QString, Syntax> names = {
            {"csv", Syntax::Delimited}, {"json", Syntax::Json},        {"markdown", Syntax::Markdown},
            {"xlsx", Syntax::Workbook}, {"text", Syntax::AlignedText}, {"labels", Syntax::Labels}};
        if (!names.contains(textOf(node)))
            return fail(node, "records must be one of " + names.keys().join(", "));
        m_format.syntax = names[textOf(node)];
        return {};
    }

    Result<void> readText(const QString& key, const toml::node& node)
    {
        const QString value = textOf(node);
        const QHash<QString, QString*> plain = {
            {"name", &m_format.name}, {"toolkit", &m_format.toolkit}, {"primary", &m_format.primary}};
        if (plain.contains(key)) {
            *plain[key] = value;
        } else if (key == u"starts" || key == u"ends") {
            QRegularExpression& expression = key == u"starts" ? m_format.starts : m_format.ends;
            expression = QRegularExpression(value, QRegularExpression::CaseInsensitiveOption);
            if (!expression.isValid())
                return fail(node, key + " is not a regular expression: " + expression.errorString());
        } else if (key == u"pattern") {
            m_format.description.pattern = value;
            if (const auto pattern = tables::compileLogPattern(value); !pattern)
                return fail(node, pattern.error().message);
        } else if (key == u"others" && (value == u"ignore" || value == u"parameter")) {
            m_format.description.others = value == u"ignore" ? ColumnRole::Ignore : ColumnRole::Parameter;
        } else if (key == u"decimal" && (value == u"point" || value == u"comma")) {
            m_format.description.decimal = value == u"point" ? DecimalMark::Point : DecimalMark::Comma;
        } else {
            return unknown(key, node);
        }
        return {};
    }

    Failure unknown(const QString& key, const toml::node& node) const
    {
        return fail(node,
                    "a format cannot have this '" + key +
                        "'. It has name, records, pattern, starts, ends, toolkit and primary "
                        "as text; marks and best_of as lists; others (ignore or parameter), decimal (point "
                        "or comma), serving (true or false) and [format.columns]");
    }

    Result<void> readEntry(const QString& key, const toml::node& node)
    {
        if (key == u"columns")
            return readColumns(node);
        if (key == u"records")
            return readSyntax(node);
        if (key == u"marks" || key == u"best_of")
            return readList(key, node, key == u"marks" ? m_format.marks : m_format.bestOf);
        if (key == u"serving" && node.is_boolean()) {
            m_format.serving = node.value_or(false);
            return {};
        }
        return node.is_string() ? readText(key, node) : unknown(key, node);
    }

    const QString& m_path;
    DescribedFormat m_format{.ends = QRegularExpression("^$")};
};

} // namespace

Result<std::vector<DescribedFormat>> parseFormats(const QString& path, std::string_view toml)
{
    toml::table document;
    try {
        document = toml::parse(toml);
    } catch (const toml::parse_error& error) {
        return failure(path, static_cast<int>(error.source().begin.line), QString::fromUtf8(error.what()));
    }
    std::vector<DescribedFormat> formats;
    const toml::node* list = document.get("format");
    if (!list)
        return formats;
    if (!list->is_array_of_tables())
        return failure(path, static_cast<int>(list->source().begin.line),
                       "start each format with [[format]]");
    for (const toml::node& entry : *list->as_array()) {
        auto format = FormatParser(path).parse(*entry.as_table());
        if (!format)
            return Failure(format.error());
        formats.push_back(std::move(*format));
    }
    return formats;
}

const std::vector<DescribedFormat>& builtInFormats()
{
    static const std::vector<DescribedFormat> all = [] {
        std::vector<DescribedFormat> formats;
        for (const QFileInfo& entry : QDir(":/formats").entryInfoList(QDir::Files, QDir::Name)) {
            QFile file(entry.filePath());
            const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
            const auto parsed = parseFormats(file.fileName(), text::view(bytes));
            if (!parsed)
                qFatal("%s", qPrintable(parsed.error().toString()));
            std::ranges::copy(*parsed, std::back_inserter(formats));
        }
        return formats;
    }();
    return all;
}

} // namespace benchlens
