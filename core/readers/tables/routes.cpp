#include "core/readers/consoletext.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/tablereading.h"
#include "core/readers/text.h"

namespace benchlens::tables {
namespace {

bool hasSuffix(const Source& source, const QStringList& suffixes)
{
    const QString name = source.path().toLower();
    return suffixes.contains((name.endsWith(u".gz") ? name.chopped(3) : name).section('.', -1));
}

bool isText(const Source& source)
{
    return !text::trimmed(source.head()).empty() && !source.isBinary();
}

/// Under any other name a file must be a table beyond doubt: a log can have commas, numbers and the word
/// "time".
bool isPlainlyDelimited(const Source& source)
{
    constexpr std::size_t openingBytes = 8 << 10;
    constexpr int latestHeader = 12;
    constexpr qsizetype longestHeader = 40;
    ProblemList problems;
    const auto grid = readGrid(openingOf(source, openingBytes), problems);
    if (!grid || !problems.isEmpty() || grid->headerLine > latestHeader || grid->rows.rowCount() == 0)
        return false;
    const auto isProse = [](const QString& header) {
        return header.size() > longestHeader || header.contains(':') || header.contains('=') ||
               header.contains('<') || header.contains('|');
    };
    return source.options().tableMappings.contains(grid->signature()) ||
           (std::ranges::none_of(grid->headers, isProse) && plainlyMeasures(*grid));
}

/// Folders of results also hold settings and vocabularies, which can be large.
bool namesSpeed(std::string_view json)
{
    constexpr int enoughKeys = 300;
    static const QRegularExpression key(R"re("([^"\\]{1,80})"\s*:\s*(?:[\d\[{]|"\d))re");
    int seen = 0;
    for (const QRegularExpressionMatch& match : key.globalMatch(text::toQString(json.substr(0, 64 << 10)))) {
        const Heading heading = parseHeading(match.captured(1));
        if (holdsValues(heading.role) &&
            (heading.role >= ColumnRole::Mean ||
             isTimeOrRate(heading.unit ? heading.unit->base : heading.expectedBase)))
            return true;
        if (++seen == enoughKeys)
            break;
    }
    return false;
}

/// The start of a file, in the forms that formats are told by.
class Opening {
public:
    explicit Opening(const Source& source)
        : m_source(source), m_isJson(startsLikeJson(source.head())),
          m_lower(plainText(source.head()).toLower())
    {
    }

    std::optional<Route> routeFor(const DescribedFormat& format)
    {
        constexpr qsizetype headerBytes = 4 << 10;
        if (!format.isRecognisable() || (format.syntax && (format.syntax == Syntax::Json) != m_isJson))
            return std::nullopt;
        const QByteArrayView searched =
            format.syntax == Syntax::Delimited
                ? QByteArrayView(m_lower).first(std::min(headerBytes, m_lower.size()))
                : QByteArrayView(m_lower);
        if (!std::ranges::all_of(format.marks, [&](const QString& mark) {
                return searched.contains(mark.toUtf8().toLower());
            }))
            return std::nullopt;
        if (format.description.pattern.isEmpty())
            return Route{format.syntax ? *format.syntax : plainRoute(m_source).syntax, format};
        return matches(format.description.pattern) ? std::optional(Route{Syntax::Pattern, format})
                                                   : std::nullopt;
    }

private:
    /// The results of a long log may come after its head.
    bool matches(const QString& pattern)
    {
        if (m_log.isNull())
            m_log = logText(m_source.head());
        const auto expression = compileLogPattern(pattern);
        return expression && (m_log.contains(*expression) ||
                              (!m_source.isWhole() && plainRoute(m_source).syntax == Syntax::AlignedText));
    }

    const Source& m_source;
    bool m_isJson;
    QByteArray m_lower;
    QString m_log;
};

std::vector<DescribedFormat> usersFormats(const ReadOptions& options)
{
    std::vector<DescribedFormat> formats;
    const auto addPattern = [&](const QJsonValue& remembered) {
        if (const QString pattern = remembered.toObject()["pattern"].toString(); !pattern.isEmpty())
            formats.push_back({.description = {.pattern = pattern}});
    };
    addPattern(options.tableMappings["*"]);
    if (options.formats)
        std::ranges::copy(*options.formats, std::back_inserter(formats));
    std::for_each(options.tableMappings.begin(), options.tableMappings.end(), addPattern);
    return formats;
}

} // namespace

std::optional<Route> describedRoute(const Source& source, bool usersOnly)
{
    std::vector<DescribedFormat> own = usersFormats(source.options());
    // A pattern is for logs that nothing else reads; marks can also outrank a built-in reader.
    if (usersOnly)
        std::erase_if(own, [](const DescribedFormat& format) { return format.marks.isEmpty(); });
    if (!isText(source) || (usersOnly && own.empty()))
        return std::nullopt;
    Opening opening(source);
    for (const auto formats :
         {std::span<const DescribedFormat>(own),
          usersOnly ? std::span<const DescribedFormat>() : std::span(builtInFormats())}) {
        for (const DescribedFormat& format : formats) {
            if (auto route = opening.routeFor(format))
                return route;
        }
    }
    return std::nullopt;
}

Route plainRoute(const Source& source)
{
    if (hasSuffix(source, {"xlsx", "xlsm"}))
        return {Syntax::Workbook};
    if (startsLikeJson(source.head()))
        return {Syntax::Json};
    if (hasSuffix(source, {"csv", "tsv"}) || (isText(source) && isPlainlyDelimited(source)))
        return {Syntax::Delimited};
    return {hasSuffix(source, {"md", "markdown"}) ? Syntax::Markdown : Syntax::AlignedText};
}

bool mayHoldRecords(const Source& source, Syntax syntax)
{
    if (syntax == Syntax::Workbook)
        return hasSuffix(source, {"xlsx", "xlsm"}) && !QFileInfo(source.path()).fileName().startsWith(u"~$");
    if (!isText(source) || (syntax == Syntax::Json) != startsLikeJson(source.head()))
        return false;
    if (syntax == Syntax::Json)
        return namesSpeed(source.head()) || !source.options().tableMappings.isEmpty() ||
               source.options().formats;
    if (syntax == Syntax::Delimited)
        return plainRoute(source).syntax == syntax;
    const QString suffix = QFileInfo(source.path()).suffix();
    if (syntax == Syntax::Markdown)
        return hasSuffix(source, {"md", "markdown"});
    // Source code has numbers and units too.
    return hasSuffix(source, {"log", "txt", "text", "out", "err", "stdout", "dat", "result", "results"}) ||
           suffix.isEmpty() || suffix.back().isDigit();
}

} // namespace benchlens::tables
