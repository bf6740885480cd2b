#include "core/runner/contender.h"

#include "core/readers/scan.h"

#include <QDir>
#include <QRegularExpression>

namespace benchlens {
namespace {

Launch launchOf(const Contender& contender, double limit)
{
    const QDir scratch(contender.scratch);
    return {contender.command, contender.directory, scratch.filePath("stdout.txt"),
            scratch.filePath(contender.harness->listsOtherTests ? "stdout.txt" : "stderr.txt"), limit};
}

/// A table without names takes its case's name from its file.
QString fileStemFor(QString unit)
{
    constexpr qsizetype longest = 100;
    static const QRegularExpression unsafe(R"([^\w-])");
    return unit.replace(unsafe, "_").left(longest);
}

void fillIn(CommandLine& command, const QString& unit, const QString& stem)
{
    static const QRegularExpression placeholder(R"(\{case\}|\{output\}(\.\w+)?)");
    for (QStringList* words : {&command.environment, &command.words}) {
        for (QString& word : *words) {
            // In one pass, so that a case's name is never taken for a placeholder.
            QString filled;
            qsizetype done = 0;
            for (const QRegularExpressionMatch& match : placeholder.globalMatch(word)) {
                filled += word.sliced(done, match.capturedStart() - done) +
                          (match.captured() == u"{case}"
                               ? unit
                               : stem + (match.hasCaptured(1) ? match.captured(1) : ".txt"));
                done = match.capturedEnd();
            }
            word = filled + word.sliced(done);
        }
    }
}

/// The user's own choice of an option outranks ours.
QStringList withoutThoseSet(const QStringList& options, const CommandLine& command)
{
    QStringList kept;
    bool isSet = false;
    for (const QString& word : options) {
        if (word.startsWith('-')) {
            const QString name = word.section('=', 0, 0);
            isSet = std::ranges::any_of(command.words, [&](const QString& own) {
                return QString(own.section('=', 0, 0)).replace("-test.", "-") ==
                       QString(name).replace("-test.", "-");
            });
        }
        if (!isSet)
            kept << word;
    }
    return kept;
}

void sortIntoUnits(Attempt& attempt, std::vector<Case> cases, const Harness& harness,
                   const QStringList& units)
{
    for (Case& item : cases) {
        if (harness.tidy)
            harness.tidy(item);
        QString unit = harness.narrowestUnit ? harness.narrowestUnit(item) : units.front();
        if (!units.contains(unit))
            unit = harness.listedUnit(item);
        if (units.contains(unit))
            attempt.cases[unit].push_back(std::move(item));
    }
}

} // namespace

Result<QStringList> Contender::list(double limit, double& seconds) const
{
    Launch launch = launchOf(*this, limit);
    launch.command.words << harness->listArguments;
    const Ending ending = runProcess(launch, cancelled);
    seconds = ending.seconds;
    if (ending.kind != Ending::Kind::Done)
        return failure("listing its cases failed: " + ending.message);
    QFile output(launch.outputFile);
    QStringList units;
    if (output.open(QIODevice::ReadOnly)) {
        for (const QRegularExpressionMatch& match :
             QRegularExpression(harness->listed, QRegularExpression::MultilineOption)
                 .globalMatch(QString::fromUtf8(output.readAll())))
            units << match.captured(1);
    }
    units.removeDuplicates();
    if (units.isEmpty())
        return failure(QString("it lists no cases as a %1 program would").arg(harness->title) +
                       lastWords(launch));
    return units;
}

Attempt Contender::measure(const QStringList& units, int samples, double limit) const
{
    QDir results(QDir(scratch).filePath("output"));
    results.removeRecursively();
    results.mkpath(results.path());
    Launch launch = launchOf(*this, limit);
    const QString stem = results.filePath(fileStemFor(units.front()));
    if (harness->arguments)
        launch.command.words << withoutThoseSet(
                                    harness->sizing(samples, QString::number(harness->sampleSeconds, 'f', 4)),
                                    command)
                             << harness->arguments({units, samples, stem + ".json", allUnits});
    else
        fillIn(launch.command, units.front(), stem);
    if (harness->output == Harness::Output::StandardOutput)
        launch.outputFile = stem + ".txt";

    const QDateTime started = QDateTime::currentDateTimeUtc();
    Attempt attempt{runProcess(launch, cancelled), {.date = started}};
    if (attempt.ending.kind > Ending::Kind::Failed)
        return attempt;
    if (harness->output == Harness::Output::WallTime) {
        if (attempt.ending.kind == Ending::Kind::Done)
            attempt.cases[units.front()] = {{.suite = units.front(),
                                             .name = units.front(),
                                             .series = {{metrics::time(), {attempt.ending.seconds}}}}};
        return attempt;
    }
    Scan scan = listFiles(results.path())
                    .map([&](const Listing& listing) { return scanFiles(listing, readOptions); })
                    .value_or(Scan());
    for (Run& run : scan.runs) {
        attempt.info = {
            .toolkit = run.info.toolkit, .target = run.info.target, .date = started, .specs = run.info.specs};
        sortIntoUnits(attempt, std::move(run.cases), *harness, units);
    }
    if (attempt.ending.kind == Ending::Kind::Done) {
        const auto& unread = scan.problems.empty() ? scan.skipped : scan.problems;
        attempt.ending.message =
            (unread.empty() ? "wrote no result"
                            : "its output gave no result (" + unread.front().message + ')') +
            lastWords(launch);
    }
    return attempt;
}

} // namespace benchlens
