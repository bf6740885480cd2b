#include "app/windowcommand.h"

#include "ui/window/mainwindow.h"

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

Result<ExitCode> runWindow(const Invocation& invocation)
{
    const auto options = invocation.readOptions();
    if (!options)
        return Failure(options.error());
    QApplication::setDesktopFileName("benchlens");
    MainWindow window(invocation.cataloguePath(), *options);
    window.show();
    window.open(invocation.positional());
    QApplication::exec();
    return Success;
}

} // namespace benchlens
