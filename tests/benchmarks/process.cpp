#include "tests/benchmarks/process.h"

#include <QElapsedTimer>
#include <QFile>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <vector>

namespace benchlens::bench {

namespace {

double seconds(const timeval& time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

} // namespace

// QProcess reaps its children itself, and so hides their resource usage.
Result<Cost> measure(const QStringList& command, const QString& outputFile)
{
    QByteArrayList words;
    for (const QString& word : command)
        words << QFile::encodeName(word);
    std::vector<char*> arguments;
    for (QByteArray& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    QFile output(outputFile);
    if (!output.open(QIODevice::WriteOnly))
        return failure(outputFile, 0, output.errorString());

    QElapsedTimer timer;
    timer.start();
    const pid_t child = fork();
    if (child == 0) {
        dup2(output.handle(), STDOUT_FILENO);
        execvp(arguments.front(), arguments.data());
        std::perror(arguments.front());
        _exit(127);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        return failure("this failed: " + command.join(' '));
#ifdef Q_OS_MACOS
    constexpr double residentUnit = 1;
#else
    constexpr double residentUnit = 1024;
#endif
    return Cost{static_cast<double>(timer.nsecsElapsed()) / 1e9,
                seconds(usage.ru_utime) + seconds(usage.ru_stime),
                static_cast<double>(usage.ru_maxrss) * residentUnit};
}

} // namespace benchlens::bench
