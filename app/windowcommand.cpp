#include "app/windowcommand.h"

#include <QApplication>
#include <QFileInfo>

namespace benchlens {

void addWindowOptions(QCommandLineParser& parser)
{
    addReadOptions(parser);
    parser.addOption({"version", "Show the version."});
}

Result<void> checkWindowCanOpen(const Invocation& invocation)
{
    for (const QString& path : invocation.positional()) {
        if (!QFileInfo::exists(path))
            return failure(
                QString("'%1' is neither a command nor a file or folder. See `benchlens --help`.").arg(path));
    }
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        return failure("there is no display for the window. The commands in `benchlens --help` need none.");
#endif
    return {};
}

Result<ExitCode> runWindow(const Invocation& /*invocation*/)
{
    return failure("the window is not built yet");
}

} // namespace benchlens
