#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace benchlens;

namespace {

const QString prompt = QStringLiteral("$ benchlens ");

/// Run ids and absolute paths depend on where the project lies, and last digits on the compiler.
QString portable(QString text)
{
    static const QRegularExpression runId(R"(\b[0-9a-f]{12}\b(?<![.]\d{12}))");
    static const QRegularExpression longNumber(R"(\d+\.\d{9,}(e[-+]\d+)?)");
    text.replace(test::fixturePath({}), "").replace(runId, "<run-id-here>");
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
QString replayed(const QString& transcript)
{
    const QTemporaryDir folder;
    QDir::setCurrent(test::fixturePath({}));
    QString result;
    for (const QString& line : transcript.split('\n')) {
        if (!line.startsWith(prompt))
            continue;
        const test::Outcome outcome = test::runBenchlens(QProcess::splitCommand(line.sliced(prompt.size()))
                                                         << "--catalogue" << folder.filePath("catalogue"));
        result += line + '\n' + portable(outcome.err + outcome.out);
        result += (outcome.exitCode == 0 ? QString() : QString("[exit %1]\n").arg(outcome.exitCode)) + '\n';
    }
    return result;
}

} // namespace

/// Shows every change to what the commands print. BENCHLENS_UPDATE_GOLDEN=1 accepts the changes.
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
};

QTEST_MAIN(GoldenTest)
#include "tst_golden.moc"
