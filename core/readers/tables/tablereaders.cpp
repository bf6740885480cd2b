#include "core/readers/tables/tablereaders.h"

#include "core/readers/tables/tablereading.h"

namespace benchlens {

namespace tables {
namespace {

constexpr QLatin1String workbookFormat("Workbook");
constexpr QLatin1String jsonFormat("JSON records");
constexpr QLatin1String markdownFormat("Markdown table");
constexpr QLatin1String textFormat("Text table");

template <Syntax syntax>
Reader plainReader(const QString& name)
{
    return {.name = name,
            .recognises = [](const Source& source) { return mayHoldRecords(source, syntax); },
            .read = [](Source& source) { return readRecords(source, {syntax}); },
            .needs = syntax == Syntax::Json || syntax == Syntax::Workbook ? Reader::Needs::Text
                                                                          : Reader::Needs::Lines};
}

template <bool usersOnly>
Reader describedReader(const QString& name)
{
    return {.name = name,
            .recognises = [](const Source& source) { return describedRoute(source, usersOnly).has_value(); },
            .read =
                [](Source& source) {
                    return readRecords(source,
                                       describedRoute(source, usersOnly).value_or(plainRoute(source)));
                },
            .needs = Reader::Needs::Text};
}

} // namespace

bool isDocumentFormat(const QString& format)
{
    return format == workbookFormat || format == jsonFormat || format == markdownFormat ||
           format == textFormat;
}

bool readsRecords(const Reader& reader)
{
    return reader.name == describedFormatName || reader.name == plainTableFormat ||
           isDocumentFormat(reader.name);
}

Reader projectFormatReader()
{
    return describedReader<true>(describedFormatName);
}

} // namespace tables

std::vector<Reader> describedReaders()
{
    return {tables::describedReader<false>(tables::describedFormatName)};
}

std::vector<Reader> tableReaders()
{
    using namespace tables;
    return {measurementFolderReader(),
            campaignSettingsReader(),
            plainReader<Syntax::Workbook>(workbookFormat),
            plainReader<Syntax::Json>(jsonFormat),
            plainReader<Syntax::Delimited>(plainTableFormat),
            plainReader<Syntax::Markdown>(markdownFormat),
            plainReader<Syntax::AlignedText>(textFormat)};
}

} // namespace benchlens
