#include "app/commands.h"

#include "core/model/units.h"

namespace benchlens {

namespace {

void addOptions(QCommandLineParser& parser)
{
    parser.addOption(
        {"project", "The project that these results join. By default each folder is a project.", "name"});
    addOutputOptions(parser, {});
    addReadOptions(parser);
}

QString summaryOf(const ImportReport& report)
{
    return QString("%1: %2 added, %3 updated, %4 unchanged.\n")
        .arg(counted(report.runIds.size(), "run"))
        .arg(report.added)
        .arg(report.updated)
        .arg(report.unchanged);
}

Result<ExitCode> run(Invocation& invocation)
{
    const QStringList paths = invocation.positional();
    if (paths.isEmpty())
        return failure("give the files or folders to import");
    if (invocation.parser().isSet("project") && invocation.parser().value("project").trimmed().isEmpty())
        return failure("--project cannot be empty");
    const auto options = invocation.readOptions();
    if (!options)
        return Failure(options.error());

    const auto report = Catalogue::open(invocation.cataloguePath(), Catalogue::Access::Write)
                            .and_then([&](Catalogue catalogue) {
                                return catalogue.import(paths, *options, invocation.progress(),
                                                        invocation.parser().value("project"));
                            });
    if (!report)
        return Failure(report.error());
    invocation.report(report->problems, report->skipped);
    if (report->runIds.isEmpty())
        return failure("no benchmark results can be read from " + paths.join(", "));
    return invocation.write(summaryOf(*report).toUtf8()).map([] { return Success; });
}

} // namespace

Command importCommand()
{
    return {.name = "import",
            .usage = "PATH...",
            .summary = "Add what is new or changed in files and folders to the catalogue.",
            .examples = {"benchlens import results",
                         "benchlens import nightly/*.json --catalogue team.sqlite",
                         "benchlens import results --project fft --layout '{target}/{version}/{suite}.csv'"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
