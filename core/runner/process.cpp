#include "core/runner/process.h"

#include "core/model/units.h"

#include <QElapsedTimer>
#include <QFile>
#include <QProcess>

#ifdef Q_OS_UNIX
#include <csignal>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace benchlens {
namespace {

constexpr double nanoseconds = 1e9;

/// In a group of its own, it can be ended with its children, and a Ctrl+C meant for us is no crash of it.
void isolate([[maybe_unused]] QProcess& process)
{
#ifdef Q_OS_UNIX
    process.setChildProcessModifier([] {
        setpgid(0, 0);
#ifdef Q_OS_LINUX
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    });
#endif
}

void endWithChildren(QProcess& process)
{
#ifdef Q_OS_UNIX
    if (process.processId() > 0)
        kill(-static_cast<pid_t>(process.processId()), SIGKILL);
#endif
    process.kill();
    process.waitForFinished();
}

QString tailOf(const QString& path)
{
    constexpr qint64 longest = 600;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(std::max<qint64>(0, file.size() - longest)))
        return {};
    return QString::fromUtf8(file.read(longest)).simplified();
}

} // namespace

Ending runProcess(const Launch& launch, const std::function<bool()>& cancelled)
{
    constexpr int patienceMs = 50;
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& variable : launch.command.environment)
        environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(launch.directory);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(launch.outputFile);
    if (launch.errorFile == launch.outputFile)
        process.setProcessChannelMode(QProcess::MergedChannels);
    else
        process.setStandardErrorFile(launch.errorFile);
    isolate(process);
    const QString program = launch.command.findProgram(launch.directory);

    QElapsedTimer clock;
    const auto seconds = [&] { return static_cast<double>(clock.nsecsElapsed()) / nanoseconds; };
    clock.start();
    process.start(program, launch.command.words.mid(1));
    if (!process.waitForStarted())
        return {Ending::Kind::Failed, seconds(),
                "could not start " + launch.command.words.front() + ": " + process.errorString()};
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(patienceMs)) {
        if (const bool stopped = cancelled(); stopped || seconds() >= launch.limit) {
            endWithChildren(process);
            return {stopped ? Ending::Kind::Cancelled : Ending::Kind::TimedOut, seconds(),
                    "timed out after " + formatNumber(launch.limit, 2) + " s" + lastWords(launch)};
        }
    }
    const double taken = seconds();
    if (process.exitStatus() == QProcess::CrashExit)
        return {Ending::Kind::Failed, taken,
                "crashed with signal " + QString::number(process.exitCode()) + lastWords(launch)};
    if (process.exitCode() != 0)
        return {Ending::Kind::Failed, taken,
                "exit code " + QString::number(process.exitCode()) + lastWords(launch)};
    return {Ending::Kind::Done, taken};
}

QString lastWords(const Launch& launch)
{
    const QString errors = tailOf(launch.errorFile);
    const QString words = errors.isEmpty() ? tailOf(launch.outputFile) : errors;
    return words.isEmpty() ? words : ": " + words;
}

} // namespace benchlens
