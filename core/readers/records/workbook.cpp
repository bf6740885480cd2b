#include "core/model/limits.h"
#include "core/model/numbers.h"
#include "core/readers/records/sources.h"
#include "core/readers/text.h"

#include <pugixml.hpp>
#include <zip.h>

namespace benchlens::tables {
namespace {

/// Writers differ in the prefixes of their namespaces.
bool isNamed(const char* name, std::string_view local)
{
    const std::string_view whole = name;
    return whole.substr(whole.find(':') + 1) == local;
}

std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name)
{
    std::vector<pugi::xml_node> found;
    std::copy_if(parent.begin(), parent.end(), std::back_inserter(found),
                 [&](pugi::xml_node child) { return isNamed(child.name(), name); });
    return found;
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name)
{
    return parent.find_child([&](pugi::xml_node child) { return isNamed(child.name(), name); });
}

std::string richText(pugi::xml_node node)
{
    std::string all = childNamed(node, "t").child_value();
    for (const pugi::xml_node run : childrenNamed(node, "r"))
        all += childNamed(run, "t").child_value();
    return all;
}

/// "AB12" is in column 27.
std::size_t columnOf(std::string_view reference, std::size_t otherwise)
{
    std::size_t number = 0;
    for (const char letter : reference.substr(0, 3)) {
        if (letter < 'A' || letter > 'Z')
            break;
        number = number * 26 + static_cast<std::size_t>(letter - 'A') + 1;
    }
    return number > 0 ? number - 1 : otherwise;
}

/// A date or a time of day is stored as a number of days, which only its format tells from a measurement.
std::vector<bool> stylesOfDates(pugi::xml_node styles)
{
    static const QRegularExpression literals(R"("[^"]*"|\\.|\[(?![hms]+\])[^\]]*\])");
    static const QRegularExpression dateLetters("[dyhms]", QRegularExpression::CaseInsensitiveOption);
    QSet<int> own;
    for (const pugi::xml_node format : childrenNamed(childNamed(styles, "numFmts"), "numFmt")) {
        if (QString(format.attribute("formatCode").value()).remove(literals).contains(dateLetters))
            own << format.attribute("numFmtId").as_int();
    }
    std::vector<bool> dates;
    for (const pugi::xml_node style : childrenNamed(childNamed(styles, "cellXfs"), "xf")) {
        const int id = style.attribute("numFmtId").as_int();
        dates.push_back((id >= 14 && id <= 22) || (id >= 45 && id <= 47) || own.contains(id));
    }
    return dates;
}

class Workbook {
public:
    explicit Workbook(const Source& source) : m_source(source)
    {
        zip_source_t* bytes =
            zip_source_buffer_create(source.text().data(), source.text().size(), 0, nullptr);
        m_zip.reset(bytes ? zip_open_from_source(bytes, ZIP_RDONLY, nullptr) : nullptr);
        if (!m_zip)
            zip_source_free(bytes);
    }

    Result<Sheets> sheets()
    {
        pugi::xml_document book;
        pugi::xml_document links;
        const auto ready = load("xl/workbook.xml", book)
                               .and_then([&] { return load("xl/_rels/workbook.xml.rels", links); })
                               .and_then([&] { return loadStringsAndStyles(); });
        if (!ready)
            return Failure(ready.error());
        if (childNamed(book.document_element(), "workbookPr").attribute("date1904").as_bool())
            m_firstDay = QDate(1904, 1, 1);
        QHash<QString, std::string> parts;
        for (const pugi::xml_node link : links.document_element())
            parts.insert(link.attribute("Id").value(), link.attribute("Target").value());

        Sheets all;
        for (const pugi::xml_node entry :
             childrenNamed(childNamed(book.document_element(), "sheets"), "sheet")) {
            const std::string part = parts.value(
                entry.find_attribute([](pugi::xml_attribute a) { return isNamed(a.name(), "id"); }).value());
            pugi::xml_document cells;
            all.push_back({.name = entry.attribute("name").value()});
            const auto read =
                load(part.starts_with('/') ? part.substr(1) : "xl/" + part, cells).and_then([&] {
                    return readRows(childNamed(cells.document_element(), "sheetData"), all.back());
                });
            if (!read)
                return Failure(read.error());
        }
        return all;
    }

private:
    /// Counts what the file expands to, since its own word on that can be wrong.
    Result<void> spend(std::size_t bytes)
    {
        m_expanded += static_cast<qint64>(bytes);
        if (m_expanded > limits::workbookBytes)
            return m_source.fail(0,
                                 "expands to more than the limit of 512 MiB for a workbook; save it as CSV");
        return m_source.progress().cancelled() ? m_source.fail(0, "cancelled") : Result<void>();
    }

    Result<void> load(const std::string& part, pugi::xml_document& document)
    {
        const Failure damaged = m_source.fail(0, "not a whole .xlsx workbook: " + text::toQString(part) +
                                                     " is missing, damaged or encrypted");
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            m_zip ? zip_fopen(m_zip.get(), part.c_str(), ZIP_FL_NOCASE) : nullptr, zip_fclose);
        if (!file)
            return damaged;
        std::string xml;
        std::vector<char> chunk(std::size_t(1) << 16);
        while (const zip_int64_t size = zip_fread(file.get(), chunk.data(), chunk.size())) {
            if (size < 0)
                return damaged;
            if (auto spent = spend(static_cast<std::size_t>(size)); !spent)
                return spent;
            xml.append(chunk.data(), static_cast<std::size_t>(size));
        }
        return document.load_buffer(xml.data(), xml.size(),
                                    pugi::parse_default | pugi::parse_ws_pcdata_single)
                   ? Result<void>()
                   : damaged;
    }

    Result<void> loadIfPresent(const char* part, pugi::xml_document& document)
    {
        return zip_name_locate(m_zip.get(), part, ZIP_FL_NOCASE) < 0 ? Result<void>() : load(part, document);
    }

    Result<void> loadStringsAndStyles()
    {
        pugi::xml_document strings;
        pugi::xml_document styles;
        return loadIfPresent("xl/sharedStrings.xml", strings)
            .and_then([&] { return loadIfPresent("xl/styles.xml", styles); })
            .map([&] {
                std::ranges::transform(childrenNamed(strings.document_element(), "si"),
                                       std::back_inserter(m_strings), richText);
                m_dateStyles = stylesOfDates(styles.document_element());
            });
    }

    std::string dateText(double days) const
    {
        const QDateTime date = m_firstDay.startOfDay(Qt::UTC).addSecs(std::llround(days * 86400));
        const char* format = days == std::floor(days) ? "yyyy-MM-dd" : "yyyy-MM-ddThh:mm:ss";
        return date.toString(days < 1 ? "hh:mm:ss" : format).toStdString();
    }

    std::string textOf(pugi::xml_node cell) const
    {
        constexpr double lastDay = 3e6;
        const std::string_view type = cell.attribute("t").value();
        const pugi::xml_text value = childNamed(cell, "v").text();
        if (type == "inlineStr")
            return richText(childNamed(cell, "is"));
        if (type == "s")
            return value.as_uint(UINT_MAX) < m_strings.size() ? m_strings[value.as_uint()] : "#REF!";
        if (type == "b")
            return value.as_bool() ? "true" : "false";
        const double number = parseNumber(std::string_view(value.get())).value_or(missing);
        if ((!type.empty() && type != "n") || !std::isfinite(number))
            return value.get();
        const unsigned style = cell.attribute("s").as_uint();
        const bool isDate =
            style < m_dateStyles.size() && m_dateStyles[style] && number >= 0 && number < lastDay;
        return isDate ? dateText(number) : exactNumber(number).toStdString();
    }

    Result<void> readRows(pugi::xml_node data, Sheet& sheet)
    {
        int line = 0;
        for (const pugi::xml_node row : childrenNamed(data, "row")) {
            line = std::clamp(row.attribute("r").as_int(line + 1), 1, INT_MAX - 1);
            std::vector<std::string> cells;
            std::size_t next = 0;
            for (const pugi::xml_node cell : childrenNamed(row, "c")) {
                const std::size_t column = columnOf(cell.attribute("r").value(), next);
                const std::string value(text::trimmed(textOf(cell)));
                next = column + 1;
                if (value.empty())
                    continue;
                const std::size_t added = std::max(cells.size(), next) - cells.size();
                if (auto spent = spend(value.size() + added * sizeof(std::size_t)); !spent)
                    return spent;
                cells.resize(cells.size() + added);
                cells[column] = value;
            }
            if (!cells.empty())
                sheet.rows.append({cells, line});
        }
        return {};
    }

    const Source& m_source;
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_zip{nullptr, zip_discard};
    qint64 m_expanded = 0;
    std::vector<std::string> m_strings;
    std::vector<bool> m_dateStyles;
    QDate m_firstDay{1899, 12, 30};
};

} // namespace

Result<Sheets> workbookSheets(const Source& source)
{
    return Workbook(source).sheets();
}

} // namespace benchlens::tables
