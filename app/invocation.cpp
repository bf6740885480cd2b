#include "app/invocation.h"

#include "app/options.h"
#include "core/report/wording.h"

#include <QElapsedTimer>
#include <QJsonDocument>

#include <iostream>
#include <mutex>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace benchlens {

namespace {

constexpr std::string_view clearLine = "\r\x1b[K";

bool isTerminal(const std::ostream& stream)
{
    return &stream == &std::cerr && isatty(2) != 0;
}

/// One line that rewrites itself, and appears only when the work takes a while.
Progress terminalProgress(std::ostream& err)
{
    struct State {
        std::mutex mutex;
        QElapsedTimer sinceShown;
    };
    const auto state = std::make_shared<State>();
    state->sinceShown.start();
    return {{}, [state, &err](double fraction, const QString& stage) {
                constexpr int pauseMs = 300;
                const std::scoped_lock lock(state->mutex);
                if (state->sinceShown.elapsed() < pauseMs)
                    return;
                state->sinceShown.restart();
                err << clearLine << qRound(fraction * 100) << "% " << oneLine(stage).left(70).toStdString()
                    << '\r' << std::flush;
            }};
}

} // namespace

Invocation::Invocation(const QCommandLineParser& parser, std::ostream& out, std::ostream& err)
    : m_parser(parser), m_out(out), m_err(err),
      m_progress(isTerminal(err) ? terminalProgress(err) : Progress())
{
}

QString Invocation::cataloguePath() const
{
    return m_parser.isSet("catalogue") ? m_parser.value("catalogue") : Catalogue::defaultPath();
}

Result<ReadOptions> Invocation::readOptions() const
{
    return parseReadOptions(m_parser);
}

Result<Settings> Invocation::settings() const
{
    return parseSettings(m_parser);
}

Result<QString> Invocation::format(const QStringList& allowed) const
{
    return chosenFormat(m_parser, allowed);
}

Result<Selection> Invocation::select(const QString& selection, Use use)
{
    const auto query = Query::parse(selection);
    const auto options = query.and_then([this](const Query&) { return readOptions(); });
    if (!options)
        return Failure(options.error());
    Library library(cataloguePath(), *options);
    auto selected = library.select(*query, use, m_progress);
    reportFindings(library);
    return selected;
}

Result<Request> Invocation::requestFor(const QStringList& selections) const
{
    const auto chosen = settings();
    if (!chosen)
        return Failure(chosen.error());
    if (selections.isEmpty())
        return failure("give a selection: PATH, PATH::key=value, or ::key=value for the catalogue");
    std::vector<Query> queries;
    for (const QString& text : selections) {
        auto query = Query::parse(text);
        if (!query)
            return Failure(query.error());
        queries.push_back(std::move(*query));
    }
    Request request = Request::comparing(queries);
    request.settings = *chosen;
    request.sharesSuite = false;
    request.labels = m_parser.values("label");
    return request;
}

Result<std::vector<Selection>> Invocation::selectSides(const QStringList& selections)
{
    const auto request = requestFor(selections);
    return request.and_then([this](const Request&) { return readOptions(); })
        .and_then([&](const ReadOptions& options) {
            Library library(cataloguePath(), options);
            auto sides = benchlens::selectSides(*request, library, m_progress);
            reportFindings(library);
            return sides;
        });
}

Result<AnalysisPtr> Invocation::analyse(const QStringList& selections, bool withLines)
{
    const auto request = requestFor(selections);
    const auto options = request.and_then([this](const Request&) { return readOptions(); });
    if (!options)
        return Failure(options.error());
    Library library(cataloguePath(), *options);
    auto analysis = benchlens::analyse(*request, library, {.withLines = withLines}, m_progress);
    reportFindings(library);
    m_analysis = analysis.value_or(nullptr);
    for (const Note& note : m_analysis ? m_analysis->leftOut : Notes())
        warn(worded(note));
    return analysis;
}

void Invocation::reportFindings(const Library& library)
{
    const Scan earlier = std::exchange(m_findings, library.findings());
    // Two selections from one folder meet the same problems.
    if (m_findings.problems != earlier.problems || m_findings.skipped != earlier.skipped)
        report(m_findings.problems, m_findings.skipped);
}

void Invocation::warn(const Notes& cautions) const
{
    for (const Note& note : cautions)
        warn("warning: " + worded(note));
}

void Invocation::warn(const QString& message) const
{
    QStringList lines = message.split('\n');
    std::ranges::transform(lines, lines.begin(), oneLine);
    m_err << (m_progress.listener ? clearLine : "") << lines.join('\n').toStdString() << '\n';
}

void Invocation::report(const std::vector<Diagnostic>& problems, const std::vector<Diagnostic>& skipped) const
{
    const auto list = [this](const std::vector<Diagnostic>& all, const QString& lead, std::size_t most) {
        const std::size_t shown = m_parser.isSet("verbose") ? all.size() : std::min(most, all.size());
        for (std::size_t index = 0; index < shown; ++index)
            warn(lead + ' ' + all[index].toString());
        if (shown < all.size())
            warn(QString("%1 %2 more; --verbose lists them").arg(lead).arg(all.size() - shown));
    };
    constexpr std::size_t mostProblems = 100;
    constexpr std::size_t mostSkipped = 20;
    list(skipped, "skipped:", mostSkipped);
    list(problems, "problem:", mostProblems);
}

Result<void> Invocation::write(const QByteArray& result) const
{
    return write([&](const PieceSink& sink) { sink(result); });
}

Result<void> Invocation::write(const Pieces& pieces) const
{
    if (m_progress.listener)
        m_err << clearLine;
    if (m_parser.isSet("output"))
        return saveFile(m_parser.value("output"), pieces);
    pieces([this](const QByteArray& piece) { m_out.write(piece.constData(), piece.size()); });
    if (!m_out.flush())
        return failure("the result could not be written to standard output");
    return {};
}

Result<void> Invocation::write(const QJsonObject& json) const
{
    return write(QJsonDocument(json).toJson());
}

Result<void> Invocation::write(const Table& table, const QString& format) const
{
    if (format == u"csv")
        return write(toCsv(table));
    if (format == u"html")
        return write(toHtmlPage(table.title, {table}).toUtf8());
    return write((format == u"markdown" ? toMarkdown(table) : toText(table)).toUtf8());
}

Result<void> Invocation::writeTables(const QString& title, const std::vector<Table>& tables,
                                     const QString& format) const
{
    if (format == u"html")
        return write(toHtmlPage(title, tables).toUtf8());
    QStringList parts;
    for (const Table& table : tables) {
        parts << (format == u"markdown" ? "**" + markdownEscaped(table.title) + "**\n\n" + toMarkdown(table)
                                        : oneLine(table.title) + '\n' + toText(table));
    }
    return write(parts.join('\n').toUtf8());
}

} // namespace benchlens
