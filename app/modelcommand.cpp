#include "app/commands.h"

#include "core/judge/partcomparison.h"
#include "core/report/modeltables.h"
#include "core/select/sidelabels.h"
#include "ui/common/theme.h"
#include "ui/graph/graphimage.h"

#include <QFileInfo>

#include <map>

namespace benchlens {

namespace {

using graph::Profile;

/// In the order of graph::Direction.
const QStringList layouts = {"down", "right", "force"};

void addOptions(QCommandLineParser& parser)
{
    parser.addOptions({{"diff", "List the nodes that this model adds, removes or changes.", "FILE"},
                       {"profile",
                        "Attribute the per-layer times of a selection or an execution graph to nodes. "
                        "Give it twice for a difference, the reference first.",
                        "SELECTION"}});
    addOutputOptions(parser, reportFormats);
    addReadOptions(parser, " For a drawing, give down (the default), right or force.");
}

bool draws(const QCommandLineParser& parser)
{
    const QString suffix = QFileInfo(parser.value("output")).suffix().toLower();
    return suffix == u"png" || suffix == u"svg";
}

/// One for each profiled case, averaged over its reruns.
std::vector<Profile> profilesOf(const Selection& side)
{
    std::map<QString, Measured> cases;
    for (const Pick& pick : side.picks) {
        for (const Case* item : pick.cases) {
            const QString name =
                (item->suite + ' ' + item->family + ' ' + item->parameters.toString()).simplified();
            if (!item->parts.empty())
                cases[name].observations.push_back({pick.run.get(), item});
        }
    }
    std::vector<Profile> profiles;
    profiles.reserve(cases.size());
    for (const auto& [name, measured] : cases)
        profiles.push_back(
            {cases.size() > 1 ? side.label + ": " + name : side.label, typicalParts(measured)});
    return profiles;
}

std::optional<Profile> executionGraphProfile(const QString& path)
{
    const auto model = loadModel(path);
    if (!model || (*model)->profile.empty())
        return std::nullopt;
    return Profile{QFileInfo(path).fileName(), (*model)->profile};
}

Result<std::vector<Profile>> readProfiles(Invocation& invocation)
{
    const QStringList arguments = invocation.parser().values("profile");
    std::vector<std::vector<Profile>> found(arguments.size());
    std::vector<std::vector<Selection>> sides(arguments.size());
    std::vector<Selection*> allSides;
    for (qsizetype index = 0; index < arguments.size(); ++index) {
        if (auto recorded = executionGraphProfile(arguments[index])) {
            found[index] = {std::move(*recorded)};
            continue;
        }
        const auto selected = invocation.select(arguments[index], Use::Side);
        if (!selected)
            return Failure(selected.error());
        sides[index] = splitByOrigin(*selected);
        for (Selection& side : sides[index])
            allSides.push_back(&side);
    }
    if (!allSides.empty())
        labelSides(allSides);

    std::vector<Profile> profiles;
    for (qsizetype index = 0; index < arguments.size(); ++index) {
        for (const Selection& side : sides[index])
            std::ranges::move(profilesOf(side), std::back_inserter(found[index]));
        if (found[index].empty())
            return failure(QString("%1 has no per-layer times: run the benchmark with its profiler on")
                               .arg(arguments[index]));
        std::ranges::move(found[index], std::back_inserter(profiles));
    }
    return profiles;
}

Result<ModelStudyPtr> readStudy(Invocation& invocation)
{
    const auto model = loadModel(invocation.positional().front());
    if (!model)
        return Failure(model.error());
    const auto other =
        invocation.parser().isSet("diff") ? loadModel(invocation.parser().value("diff")) : graph::GraphPtr();
    if (!other)
        return Failure(other.error());
    return readProfiles(invocation).map([&](const auto& profiles) {
        return studyModel(*model, profiles, *other);
    });
}

Result<void> draw(const Invocation& invocation, const ModelStudyPtr& study)
{
    QString layout = layouts.front();
    for (const QString& given : invocation.parser().values("layout"))
        layout = namesPathLayout(given) ? layout : given.toLower();
    if (!layouts.contains(layout))
        return failure(QString("--layout cannot be '%1'; choose from %2").arg(layout, layouts.join(", ")));
    if (study->times.size() > 2) {
        QStringList labels;
        for (const graph::Attribution& times : study->times)
            labels << times.totals.front().label;
        return failure(
            "a drawing shows one profile or the difference of two. Filter the selection down from:\n  " +
            labels.join("\n  "));
    }
    return drawModel(study, {static_cast<graph::Direction>(layouts.indexOf(layout))})
        .and_then([&](const ModelScene& scene) {
            return saveGraphImage(scene, themePalette(Theme::Light), invocation.parser().value("output"));
        });
}

Result<void> report(const Invocation& invocation, const ModelStudy& study, const QString& format)
{
    if (format == u"json")
        return invocation.write(modelJson(study));
    const std::vector<ModelTable> details = modelTables(study);
    if (format == u"csv")
        return invocation.write(details.front().table, format);
    std::vector<Table> tables = {modelSummary(study)};
    for (const ModelTable& detail : details)
        tables.push_back(detail.table);
    const QStringList& hints = study.findings.hints;
    if (!hints.isEmpty())
        tables.push_back(
            {"Hints",
             {{"hint", "Hint"}},
             static_cast<std::size_t>(hints.size()),
             [&](std::size_t row, std::size_t) { return Cell{hints[static_cast<qsizetype>(row)]}; }});
    return invocation.writeTables(QFileInfo(study.graph->path).fileName(), tables, format);
}

Result<ExitCode> run(Invocation& invocation)
{
    if (invocation.positional().size() != 1)
        return failure("give one model file. See `benchlens model --help`.");
    const auto format = draws(invocation.parser()) ? QString() : invocation.format(reportFormats);
    if (!format)
        return Failure(format.error());
    const auto study = readStudy(invocation);
    if (!study)
        return Failure(study.error());
    for (const graph::Attribution& times : (*study)->times) {
        if (times.groups.empty())
            invocation.warn("warning: no layer of " + times.totals.front().label +
                            " matches a node. Is this the model that was run?");
    }
    const auto written =
        draws(invocation.parser()) ? draw(invocation, *study) : report(invocation, **study, *format);
    return written.map([] { return Success; });
}

} // namespace

Command modelCommand()
{
    return {.name = "model",
            .usage = "FILE",
            .summary = "Analyse a network, or draw its graph to a .png or .svg output.",
            .examples = {"benchlens model resnet50.onnx", "benchlens model fp32.xml --diff int8.xml",
                         "benchlens model ssd.xml --profile results::target=CPU --profile "
                         "results::target=GPU --output slowdown.png"},
            .addOptions = addOptions,
            .run = run,
            .draws = draws};
}

} // namespace benchlens
