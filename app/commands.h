#pragma once

#include "app/invocation.h"

namespace benchlens {

/// One subcommand. A failure is printed, and exits with BadInput.
struct Command {
    QString name;
    QString usage; ///< Its positional arguments.
    QString summary;
    QStringList examples; ///< Whole command lines, for --help.
    void (*addOptions)(QCommandLineParser&) = nullptr;
    Result<ExitCode> (*run)(Invocation&) = nullptr;
    /// Whether this call draws, and so needs an offscreen QApplication. Null for never.
    bool (*draws)(const QCommandLineParser&) = nullptr;
};

Command compareCommand();
Command runCommand();
Command statsCommand();
Command frontierCommand();
Command plotCommand();
Command historyCommand();
Command modelCommand();
Command importCommand();
Command runsCommand();
Command editCommand();
Command removeCommand();
Command bundleCommand();

const std::vector<Command>& allCommands();

/// The whole program as a function of its arguments (without the program's name) and two streams.
/// It makes the application object that it needs, unless one exists.
/// `quit` is called with a subcommand's exit code before its results are freed, which takes long for large
/// ones.
int runProgram(const QStringList& arguments, std::ostream& out, std::ostream& err,
               void (*quit)(int) = nullptr);

} // namespace benchlens
