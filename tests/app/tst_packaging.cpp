#include "app/commands.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

#include <sstream>

using namespace benchlens;

namespace {

QString bash(const QStringList& arguments)
{
    QProcess process;
    process.start("bash", arguments);
    process.waitForFinished(-1);
    return QString::fromUtf8(process.readAllStandardOutput() + process.readAllStandardError());
}

/// What the shell offers for the last of these words.
QStringList completions(const QStringList& words)
{
    const QString script = "source $0; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); "
                           "_benchlens \"$1\" \"${@: -1}\" \"${@: -2:1}\"; echo \"${COMPREPLY[*]}\"";
    const QStringList start = {"-c", script, test::sourcePath("packaging/completion.bash"),
                               test::programPath()};
    return bash(start + words).trimmed().split(' ', Qt::SkipEmptyParts);
}

/// Every option that the command's help mentions with a value or at the start of a line.
QStringList optionsOf(const Command& command)
{
    static const QRegularExpression option("(--[a-z-]+) <|^  (--[a-z-]+)",
                                           QRegularExpression::MultilineOption);
    std::ostringstream help;
    runProgram({command.name, "--help"}, help, help);
    QStringList options = {"--help"};
    for (const QRegularExpressionMatch& match : option.globalMatch(QString::fromStdString(help.str())))
        options << match.captured(1) + match.captured(2);
    return options;
}

} // namespace

/// The man page and the completion read the program's help; these tests fail when its layout leaves them
/// behind.
class TestPackaging : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("bash").isEmpty())
            QSKIP("bash is not installed");
    }

    void completesEveryCommandAndOption()
    {
        QStringList names;
        for (const Command& command : allCommands()) {
            names << command.name;
            const QStringList offered = completions({command.name, "-"});
            for (const QString& option : optionsOf(command))
                QVERIFY2(offered.contains(option), qPrintable(command.name + ' ' + option));
        }
        QCOMPARE(completions({""}), names);
    }

    void completesChoices()
    {
        QCOMPARE(completions({"compare", "a", "--test", "m"}), QStringList({"mwu", "moods"}));
        QCOMPARE(completions({"compare", "--multitest", "b"}), QStringList({"bh", "bonferroni"}));
        QCOMPARE(completions({"runs", "--format", ""}), reportFormats);
        QVERIFY(completions({"plot", "--kind", ""}).contains("speedup"));
        QCOMPARE(completions({"compare", "--output", ""}), QStringList());
    }

    void manPageHasEveryCommandAndOption()
    {
        const QString page =
            bash({test::sourcePath("packaging/manpage"), test::programPath()}).replace("\\-", "-");
        for (const QString section :
             {"SYNOPSIS", "DESCRIPTION", "COMMANDS", "OPTIONS", "SELECTIONS", "EXIT STATUS"})
            VERIFY_CONTAINS(page, "\n.SH " + section + '\n');
        for (const Command& command : allCommands()) {
            const QString part = page.section(".SS benchlens " + command.name, 1).section("\n.S", 0, 0);
            for (const QString& expected : optionsOf(command) + command.examples)
                VERIFY_CONTAINS(part, QString(expected).replace("\\", "\\e").replace("'", "\\(aq"));
        }
    }
};

QTEST_GUILESS_MAIN(TestPackaging)
#include "tst_packaging.moc"
