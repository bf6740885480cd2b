#include "app/commands.h"
#include "app/options.h"

#include "core/report/plots/figures.h"
#include "core/report/plots/historyfigure.h"
#include "core/report/plots/lineplots.h"
#include "ui/charts/chartexport.h"
#include "ui/common/theme.h"

#include <QFileInfo>

#include <algorithm>

namespace benchlens {

namespace {

/// An image of no given size grows this tall to hold its rows.
constexpr int tallestImage = 2400;

/// Each sets the control of the same name.
const QList<QCommandLineOption>& controlOptions()
{
    static const QList<QCommandLineOption> options = {
        {"x", "Along x: a parameter, suite, family, work or case. Of a trade-off: a metric.", "key"},
        {"y", "Of a trade-off: the metric along y.", "metric"},
        {"limit",
         "Of a trade-off: the bound on x, such as 50ms, within which each side's best point is marked.",
         "value"},
        {"side", "Of a grid of groups or a waterfall: the compared side to show.", "label"},
        {"series", "A parameter whose values become separate lines, or none.", "key"},
        {"style", "line, markers, points or bars.", "style"},
        {"x-scale", "The parameter's axis: linear or log.", "scale"},
        {"y-scale", "The values' axis: linear or log.", "scale"},
        {"view",
         "Of a distribution: violin, box, histogram, cumulative or order. Of groups: grid, means or "
         "multiples. Of a waterfall: wall or kernels.",
         "view"},
        {"rows", "Of a heat map: cases or suites.", "rows"},
        {"order", "Of a ranking: largest, worst or best first.", "order"},
        {"model", "Of a scaling fit: linear or power.", "model"},
    };
    return options;
}

QStringList kindIds()
{
    QStringList ids;
    for (const FigureKind& kind : figureKinds())
        ids << kind.id;
    return ids << "history";
}

void addOptions(QCommandLineParser& parser)
{
    parser.addOption({"kind", kindIds().join(", ") + ".", "kind", "performance"});
    addOutputOptions(parser, chartFormats());
    parser.addOptions({
        {"slice", "Show only these values of a parameter, suite, family or metric, or all. Repeatable.",
         "key=a|b"},
        {"case", "The case to show, or whose slice to show: its name, or a part that only it has.", "name"},
    });
    parser.addOptions(controlOptions());
    parser.addOptions({
        {"size", "Of the image; by default 1200x675, and taller for many rows.", "WxH"},
        {"scale", "Pixels of a PNG for each unit of its size: 1 (default) to 4.", "factor", "1"},
        {"page", "Which page of rows to draw, when they do not all fit.", "number", "1"},
        {"title", "In place of the chart's own.", "text"},
        {"font-size", "In pixels of its size; by default it follows the width.", "pixels"},
        {"dark", "Draw on a dark background."},
    });
    addSettingsOptions(parser, Setting::Scope::Comparison);
    addRepositoryOption(parser);
    addReadOptions(parser);
}

/// Empty when the options name none.
QString formatOf(const QCommandLineParser& parser)
{
    if (parser.isSet("format"))
        return parser.value("format").toLower();
    return QFileInfo(parser.value("output")).suffix().toLower();
}

Result<PlotChoices> parseChoices(const QCommandLineParser& parser)
{
    PlotChoices choices;
    for (const QCommandLineOption& option : controlOptions()) {
        if (parser.isSet(option))
            choices[option.names().first()] = {parser.value(option)};
    }
    // As `frontier` takes it, a limit names its metric too.
    static const QRegularExpression bound(R"(^\s*(.+?)\s*[<>]=?(.+)$)");
    if (const QRegularExpressionMatch match = bound.match(parser.value("limit")); match.hasMatch()) {
        choices["x"] = {match.captured(1)};
        choices["limit"] = {match.captured(2)};
    }
    for (const QString& text : parser.values("slice")) {
        const Result<Query> query = Query::parse("::" + text);
        if (!query || query->filters.empty())
            return failure(QString("--slice needs KEY=VALUE, not '%1'").arg(text));
        for (const Filter& filter : query->filters)
            choices[sliceKey(filter.field.name())] =
                filter.values == QStringList("all") ? QStringList() : filter.values;
    }
    return choices;
}

/// The one name that equals the text, or else ends with it, or else holds it.
Result<int> findCase(const QStringList& names, const QString& text)
{
    const std::vector<std::function<bool(const QString&)>> tests = {
        [&](const QString& name) { return name == text; },
        [&](const QString& name) { return name.endsWith(' ' + text); },
        [&](const QString& name) { return name.contains(text, Qt::CaseInsensitive); }};
    for (const auto& matches : tests) {
        QStringList found;
        std::ranges::copy_if(names, std::back_inserter(found), matches);
        if (found.size() == 1)
            return static_cast<int>(names.indexOf(found.first()));
        if (found.size() > 1)
            return failure(QString("--case '%1' fits several cases: %2").arg(text, listed(found)));
    }
    return failure(QString("no case is called '%1'; there are %2").arg(text, listed(names)));
}

Result<Figure> checked(Figure figure, const PlotChoices& choices)
{
    if (figure.plot.isEmpty())
        return failure(figure.plot.emptyReason);
    return figure.check(choices).map([&] { return std::move(figure); });
}

Result<Figure> figureOfHistory(Invocation& invocation, PlotChoices choices, bool everything)
{
    if (invocation.positional().size() > 1)
        return failure("a history takes one selection, which holds all its runs");
    if (invocation.parser().isSet("label"))
        return failure("a history has no sides, so it takes no --label");
    const Result<Settings> settings = invocation.settings();
    if (!settings)
        return Failure(settings.error());
    Result<History> traced = invocation.select(invocation.positional().front(), Use::Listing)
                                 .and_then([&](const Selection& selection) {
                                     return traceHistory(selection, *settings, invocation.progress(),
                                                         {invocation.parser().value("repository"), {}});
                                 });
    if (!traced)
        return Failure(traced.error());
    const auto history = std::make_shared<const History>(std::move(*traced));
    invocation.warn(history->cautions);
    if (invocation.parser().isSet("case")) {
        const QStringList names = historyCaseNames(*history);
        const Result<int> index = findCase(names, invocation.parser().value("case"));
        if (!index)
            return Failure(index.error());
        choices["case"] = {names[*index]};
    }
    return checked(historyFigure(history, choices, everything), choices);
}

Result<Figure> figureOfAnalysis(Invocation& invocation, const FigureKind& kind, const PlotChoices& choices,
                                bool everything)
{
    const Result<AnalysisPtr> analysis = invocation.analyse(invocation.positional());
    if (!analysis)
        return Failure(analysis.error());
    invocation.warn((*analysis)->cautions);
    for (const Comparison& comparison : (*analysis)->comparisons)
        invocation.warn(comparison.cautions);
    Result<int> line = -1;
    if (invocation.parser().isSet("case")) {
        QStringList names;
        for (const Line& each : (*analysis)->lines)
            names << qualifiedName(*each.item, each.label);
        line = findCase(names, invocation.parser().value("case"));
    }
    if (!line)
        return Failure(line.error());
    const PlotSource source(*analysis);
    return checked(kind.draw({source, choices, *line, everything && *line < 0}), choices);
}

Result<int> wholeNumber(const QCommandLineParser& parser, const QString& option, int most)
{
    const int number = parser.value(option).toInt();
    if (number < 1 || number > most)
        return failure(QString("--%1 must be from 1 to %2, not '%3'")
                           .arg(option, QString::number(most), parser.value(option)));
    return number;
}

/// Also says on standard error when the image shows only a part.
Result<ExportOptions> imageOptions(const Invocation& invocation, const PlotPtr& plot)
{
    constexpr int longestSide = 16'000;
    const QCommandLineParser& parser = invocation.parser();
    ExportOptions options{.palette = themePalette(parser.isSet("dark") ? Theme::Dark : Theme::Light)};
    options.state.title = parser.value("title");
    options.state.textSize = parser.value("font-size").toInt();
    if (parser.isSet("font-size") &&
        (options.state.textSize < smallestText || options.state.textSize > largestText))
        return failure(QString("--font-size must be from %1 to %2").arg(smallestText).arg(largestText));
    const Result<QSize> size = parser.isSet("size") ? parseChartSize(parser.value("size"))
                                                    : sizeForAllRows(plot, options, tallestImage);
    if (!size)
        return Failure(size.error());
    options.size = *size;
    const Result<int> scale =
        wholeNumber(parser, "scale", std::min(4, longestSide / std::max(size->width(), size->height())));
    if (!scale)
        return Failure(scale.error());
    options.scale = *scale;

    const int rows =
        PlotPicture(plot, options.state, *size, options.palette, PlotPicture::Use::Export).rowsInView();
    const int pages = rows > 0 ? (static_cast<int>(plot->y.names.size()) + rows - 1) / rows : 1;
    const Result<int> page = wholeNumber(parser, "page", pages);
    if (!page)
        return Failure(page.error());
    if (const int shown =
            PlotPicture(plot, options.state, *size, options.palette, PlotPicture::Use::Export).panelsInView();
        shown < plot->panels.size())
        invocation.warn(QString("note: this shows %1 of %2 groups; give a larger --size, or --where")
                            .arg(shown)
                            .arg(plot->panels.size()));
    options.state.firstRow = (*page - 1) * rows;
    if (pages > 1)
        invocation.warn(
            QString("note: this is page %1 of %2; choose another with --page").arg(*page).arg(pages));
    return options;
}

Result<Figure> makeFigure(Invocation& invocation, bool everything)
{
    const QString id = invocation.parser().value("kind").toLower();
    if (!kindIds().contains(id))
        return failure(QString("--kind cannot be '%1'; choose from %2").arg(id, kindIds().join(", ")));
    const auto kind = std::ranges::find(figureKinds(), id, &FigureKind::id);
    return parseChoices(invocation.parser()).and_then([&](const PlotChoices& choices) {
        return kind == figureKinds().end() ? figureOfHistory(invocation, choices, everything)
                                           : figureOfAnalysis(invocation, *kind, choices, everything);
    });
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().isEmpty())
        return failure(
            "give a reference, and any selections to compare with it. See `benchlens plot --help`.");
    const QString format = formatOf(invocation.parser());
    if (!chartFormats().contains(format))
        return failure("give an --output that ends in .png, .svg, .pdf or .csv, or one of those as --format");

    const bool isTable = format == u"csv";
    Result<Figure> figure = makeFigure(invocation, isTable);
    if (!figure)
        return Failure(figure.error());
    const auto plot = std::make_shared<const Plot>(std::move(figure->plot));
    if (!plot->slice.isEmpty())
        invocation.warn("note: this shows only " + plot->slice + "; see --slice and --case");
    const Result<QByteArray> content =
        isTable ? plot->csv() : imageOptions(invocation, plot).map([&](const ExportOptions& options) {
            return exportChart(plot, format, options);
        });
    if (content && content->isEmpty())
        return failure("there is no memory for an image of this size");
    return content.and_then([&](const QByteArray& bytes) { return invocation.write(bytes); }).map([] {
        return Success;
    });
}

} // namespace

Command plotCommand()
{
    return {.name = "plot",
            .usage = "REFERENCE [CANDIDATE...]",
            .summary = "Draw a chart as PNG, SVG or PDF, or write its values as CSV.",
            .examples =
                {"benchlens plot before.json after.json --kind speedup --output speedup.png",
                 "benchlens plot results::version=rocm3.6 results::version=all --slice precision=double "
                 "--output time.svg",
                 "benchlens plot results::target=CPU results::target=all --kind heatmap --output best.pdf",
                 "benchlens plot nightly/ --kind history --case sort/1024 --output history.png"},
            .addOptions = addOptions,
            .run = run,
            .draws = [](const QCommandLineParser& parser) { return formatOf(parser) != u"csv"; }};
}

} // namespace benchlens
