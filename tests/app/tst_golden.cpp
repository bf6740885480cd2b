#include "tests/support/checks.h"
#include "tests/support/docinputs.h"

#include <QDirIterator>
#include <QStandardPaths>

using namespace benchlens;

namespace {

const QString prompt = QStringLiteral("$ benchlens ");

/// Run ids and absolute paths depend on where the project lies, last digits on the compiler, and
/// the length of a measurement on its random order.
QString portable(QString text)
{
    static const QRegularExpression runId(R"(\b[0-9a-f]{12}\b(?<![.]\d{12}))");
    static const QRegularExpression effort(R"(\d+ pairs in [^,]+,)");
    static const QRegularExpression longNumber(R"(\d+\.\d{9,}(e[-+]\d+)?)");
    text.replace(test::fixturePath({}), "").replace(runId, "<run-id-here>").replace(effort, "<some> pairs,");
    QString rounded;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : longNumber.globalMatch(text)) {
        rounded += text.mid(copied, match.capturedStart() - copied) +
                   QString::number(match.captured().toDouble(), 'g', 8);
        copied = match.capturedEnd();
    }
    return rounded + text.mid(copied);
}

/// Runs the transcript's commands among the fixtures, on a catalogue of their own, and writes it anew.
/// SCRATCH is a folder for what they write, which starts with the load tests of `writeLoadSweeps`.
QString replayed(const QString& transcript)
{
    const QTemporaryDir folder;
    test::writeLoadSweeps(folder.filePath("sweeps"));
    QDir::setCurrent(test::fixturePath({}));
    QString result;
    for (const QString& line : transcript.split('\n')) {
        if (!line.startsWith(prompt))
            continue;
        QStringList arguments = QProcess::splitCommand(line.sliced(prompt.size()));
        if (!arguments.contains("--catalogue"))
            arguments << "--catalogue"
                      << "SCRATCH/catalogue";
        const test::Outcome outcome =
            test::runBenchlens(arguments.replaceInStrings("SCRATCH", folder.path()));
        result +=
            line + '\n' + portable(QString(outcome.err + outcome.out).replace(folder.path(), "SCRATCH"));
        result += (outcome.exitCode == 0 ? QString() : QString("[exit %1]\n").arg(outcome.exitCode)) + '\n';
    }
    return result;
}

/// The `benchlens` commands of a document's fenced blocks, each with the lines that continue it.
QStringList commandsIn(const QString& document)
{
    static const QRegularExpression command(R"(^ *(?:\$ )?(benchlens (?:.*\\\n)*.*))",
                                            QRegularExpression::MultilineOption);
    const QStringList parts = QString(test::readFile(test::sourcePath(document))).split("```");
    QStringList commands;
    for (qsizetype fenced = 1; fenced < parts.size(); fenced += 2) {
        for (const QRegularExpressionMatch& match : command.globalMatch(parts[fenced]))
            commands << match.captured(1);
    }
    return commands;
}

/// As a user's shell runs it, at home in the working folder.
test::Outcome typed(const QString& line)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QFileInfo(test::programPath()).path() + ':' + environment.value("PATH"));
    for (const char* name : {"HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"})
        environment.insert(name, QDir::currentPath());
    environment.insert("BENCHLENS_CATALOGUE", QDir::current().filePath("c.sqlite"));
    environment.insert("BRANCH", "fix");
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.start("sh", {"-c", line});
    const bool ended = shell.waitForFinished(-1) && shell.exitStatus() == QProcess::NormalExit;
    return {ended ? shell.exitCode() : -1, shell.readAllStandardOutput(), shell.readAllStandardError()};
}

void writeNightlyCommits()
{
    typed("git init -q src/project");
    for (int day = 0; day < 8; ++day) {
        const QString commit = typed("cd src/project && git -c user.name=Wren -c user.email=wren@example.org "
                                     "commit -q --allow-empty -m Change && git rev-parse --short HEAD")
                                   .out;
        test::writeCommit("nightly", commit.trimmed(), day, {{"sort/8", day < 4 ? 100 : 200}});
    }
}

} // namespace

/// Shows every change to what the commands print. BENCHLENS_UPDATE_GOLDEN=1 accepts the changes.
/// The commands in the documents must run too.
class GoldenTest : public QObject {
    Q_OBJECT

private slots:
    void commandsPrintWhatTheyDid_data()
    {
        QTest::addColumn<QString>("path");
        const QFileInfoList files = QDir(test::sourcePath("tests/golden")).entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files)
            QTest::newRow(qPrintable(file.fileName())) << file.absoluteFilePath();
    }

    void commandsPrintWhatTheyDid()
    {
        QFETCH(QString, path);
        const QString expected = QString::fromUtf8(test::readFile(path));
        const QString actual = replayed(expected);
        if (qEnvironmentVariableIsSet("BENCHLENS_UPDATE_GOLDEN"))
            test::writeFile(path, actual.toUtf8());
        QCOMPARE(actual.split('\n'), expected.split('\n'));
    }

    void everyCommandHasATranscript()
    {
        QString transcripts;
        for (const QFileInfo& file : QDir(test::sourcePath("tests/golden")).entryInfoList(QDir::Files))
            transcripts += test::readFile(file.filePath());
        const QStringList lines =
            test::runBenchlens({"--help"}).out.section("Commands:\n", 1).section("\n\n", 0, 0).split('\n');
        QVERIFY(lines.size() > 1);
        for (const QString& line : lines)
            QVERIFY2(transcripts.contains(prompt + line.trimmed().section(' ', 0, 0) + ' '),
                     qPrintable(line));
    }

    void documentedCommandsRun_data()
    {
        QTest::addColumn<QStringList>("commands");
        const QDir root(test::sourcePath({}));
        QStringList documents = {"README.md"};
        for (QDirIterator files(root.filePath("docs"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            documents << root.relativeFilePath(files.next());
        documents.sort();
        documents.removeIf([](const QString& document) { return commandsIn(document).isEmpty(); });
        QVERIFY(documents.contains("README.md") && documents.size() > 1);
        for (const QString& document : documents)
            QTest::newRow(qPrintable(document)) << commandsIn(document);
    }

    /// Inputs that a new command names belong in docinputs.h.
    void documentedCommandsRun()
    {
        static const QRegularExpression outputOption(R"(--output (\S+))");
        QFETCH(QStringList, commands);
        const test::Scratch scratch;
        test::writeDocInputs();
        if (commands.join(' ').contains("--repository")) {
            if (QStandardPaths::findExecutable("git").isEmpty())
                QSKIP("git is needed to make the repository");
            writeNightlyCommits();
        }
        for (const QString& command : commands) {
            test::writeDocResults(command);
            const test::Outcome outcome = typed(command);
            const QString output = outputOption.match(command).captured(1);
            const bool answered = output.isEmpty() ? !outcome.out.isEmpty() : QFileInfo(output).size() > 0;
            QVERIFY2(outcome.exitCode == 0 && answered,
                     qPrintable(command + '\n' + outcome.err + outcome.out));
        }
    }
};

QTEST_MAIN(GoldenTest)
#include "tst_golden.moc"
