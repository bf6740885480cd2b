#include "app/commands.h"

#include "app/outputguard.h"
#include "app/windowcommand.h"
#include "core/report/wording.h"

#include <QApplication>

#include <clocale>
#include <iostream>

namespace benchlens {

namespace {

const char* const selectionHelp = R"(
A selection is PATH, PATH::key=value,key=value, or ::key=value for the catalogue.
Keys are project, folder, toolkit, target, version, date, run, label, suite (or network),
case, metric, part and any parameter. key=a|b picks either value; a backslash escapes
, | and itself.
)";

/// Without a login session Qt warns of a missing runtime folder, which BenchLens never uses.
void printMessage(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    if (!message.contains(u"XDG_RUNTIME_DIR"))
        std::cerr << qFormatLogMessage(type, context, message).toStdString() << '\n';
}

/// The application object, unless the caller has one. It keeps the arguments that Qt refers to.
class Application {
public:
    enum class Kind { Console, Offscreen, Window };

    explicit Application(Kind kind) : m_count(kind == Kind::Offscreen ? 3 : 1)
    {
        if (!QCoreApplication::instance()) {
            if (kind != Kind::Console)
                qInstallMessageHandler(printMessage);
            m_application = kind == Kind::Console
                                ? std::make_unique<QCoreApplication>(m_count, m_arguments.data())
                                : std::make_unique<QApplication>(m_count, m_arguments.data());
            QCoreApplication::setApplicationName("benchlens");
            QCoreApplication::setApplicationVersion(BENCHLENS_VERSION);
        }
        // Qt adopts the user's locale for the C library too, whose parsers would then want decimal commas.
        std::setlocale(LC_NUMERIC, "C");
    }

private:
    std::string m_name = "benchlens";
    // An option, because measured commands would inherit QT_QPA_PLATFORM.
    std::string m_option = "-platform";
    std::string m_platform = "offscreen";
    int m_count;
    std::array<char*, 4> m_arguments = {m_name.data(), m_option.data(), m_platform.data(), nullptr};
    std::unique_ptr<QCoreApplication> m_application;
};

QString optionsHelp(const QCommandLineParser& parser)
{
    const QString help = parser.helpText();
    return help.sliced(help.indexOf("\nOptions:"));
}

QString commandHelp(const Command& command, const QCommandLineParser& parser)
{
    QString help =
        QString("Usage: benchlens %1 %2 [options]\n%3\n").arg(command.name, command.usage, command.summary);
    help += optionsHelp(parser) + selectionHelp;
    if (!command.examples.isEmpty())
        help += "\nExamples:\n  " + command.examples.join("\n  ") + '\n';
    return help;
}

QString programHelp(const QCommandLineParser& parser)
{
    QString help =
        "Usage: benchlens [PATH...]         open the window, importing the paths\n"
        "       benchlens COMMAND [options]\n"
        "Shows what got faster or slower, by how much, whether it is real, and where.\n\nCommands:\n";
    for (const Command& command : allCommands())
        help += "  " + command.name.leftJustified(9) + command.summary + '\n';
    return help + optionsHelp(parser) + selectionHelp +
           "\nExit codes: 0 done, 1 the gate fails, 2 bad usage or input, 130 interrupted.\n"
           "`benchlens COMMAND --help` gives a command's options and examples.\n";
}

/// Takes the command's name out of the arguments. Only --catalogue may come before it.
const Command* takeCommand(QStringList& arguments)
{
    if (arguments.value(0) == u"help") {
        arguments.removeFirst();
        arguments << "--help";
    }
    qsizetype at = arguments.value(0).startsWith("--catalogue") ? 1 : 0;
    if (arguments.value(0) == u"--catalogue")
        ++at;
    const auto found = std::ranges::find(allCommands(), arguments.value(at), &Command::name);
    if (found == allCommands().end())
        return nullptr;
    arguments.removeAt(at);
    return &*found;
}

Result<ExitCode> execute(const Command* command, Invocation& invocation)
{
    if (!command) {
        if (const auto ready = checkWindowCanOpen(invocation); !ready)
            return Failure(ready.error());
        const Application application(Application::Kind::Window);
        return runWindow(invocation);
    }
    const bool draws = command->draws && command->draws(invocation.parser());
    const Application application(draws ? Application::Kind::Offscreen : Application::Kind::Console);
    try {
        return checkOutput(invocation).and_then([&] { return command->run(invocation); });
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory; select fewer runs");
    }
}

} // namespace

const std::vector<Command>& allCommands()
{
    static const std::vector<Command> commands = {compareCommand(),  runCommand(),    statsCommand(),
                                                  frontierCommand(), plotCommand(),   historyCommand(),
                                                  modelCommand(),    importCommand(), runsCommand(),
                                                  editCommand(),     removeCommand(), bundleCommand()};
    return commands;
}

int runProgram(const QStringList& arguments, std::ostream& out, std::ostream& err, void (*quit)(int))
{
    QStringList rest = arguments;
    const Command* command = takeCommand(rest);
    const QString name = command ? "benchlens " + command->name : "benchlens";

    QCommandLineParser parser;
    (command ? command->addOptions : addWindowOptions)(parser);
    parser.addOption({{"h", "help"}, "Show this help."});
    Invocation invocation(parser, out, err);
    if (!parser.parse(QStringList(name) + rest)) {
        invocation.warn(QString("%1: %2\nSee `%1 --help`.").arg(name, parser.errorText()));
        return BadInput;
    }
    if (parser.isSet("help")) {
        out << (command ? commandHelp(*command, parser) : programHelp(parser)).toStdString();
        return Success;
    }
    if (!command && parser.isSet("version")) {
        out << "benchlens " BENCHLENS_VERSION "\n";
        return Success;
    }
    const auto exitCode = execute(command, invocation);
    if (!exitCode)
        invocation.warn(name + ": " + worded(exitCode.error()));
    if (command && quit) {
        out.flush();
        quit(exitCode.value_or(BadInput));
    }
    return exitCode.value_or(BadInput);
}

} // namespace benchlens
