#include "tests/fuzz/fuzzinput.h"
#include "tests/support/paths.h"

#include <QDir>
#include <QTest>

using namespace benchlens;

/// Gives the fuzzer's inputs to every reader and parser. The sanitizers do most of the checking.
class TestFuzzFindings : public QObject {
    Q_OBJECT

private slots:
    void findingsStayFixed()
    {
        const QFileInfoList findings = QDir(test::fixturePath("fuzz")).entryInfoList(QDir::Files);
        QVERIFY(!findings.isEmpty());
        for (const QFileInfo& finding : findings) {
            const QString broken = fuzz::exercise(test::readFile(finding.filePath()), test::fixturePath({}));
            QVERIFY2(broken.isEmpty(), qPrintable(finding.fileName() + ": " + broken));
        }
    }

    /// A seed that is refused would leave most of its parser unfuzzed.
    void eachParserAcceptsItsSeeds()
    {
        for (const fuzz::Parser& parser : fuzz::parsers) {
            const QFileInfoList seeds = QDir(test::fixturePath(parser.folder)).entryInfoList(QDir::Files);
            QVERIFY2(!seeds.isEmpty(), parser.name);
            for (const QFileInfo& seed : seeds) {
                const fuzz::Trial trial = parser.attempt(test::readFile(seed.filePath()));
                QVERIFY2(trial.accepted && trial.broken.isEmpty(),
                         qPrintable(seed.filePath() + ": " + trial.broken));
            }
        }
    }

    void fixturesCanBeCutAnywhere()
    {
        constexpr qsizetype cuts = 12;
        const Listing fixtures = listFiles(test::fixturePath({})).value();
        QVERIFY(!fixtures.files.isEmpty());
        for (const QString& path : fixtures.files) {
            const QByteArray name = QDir(fixtures.root).relativeFilePath(path).toUtf8() + '\n';
            const QByteArray bytes = test::readFile(path);
            for (qsizetype cut = 1; cut <= cuts; ++cut) {
                const QString broken =
                    fuzz::exercise(name + bytes.first(bytes.size() * cut / cuts), fixtures.root);
                QVERIFY2(broken.isEmpty(), qPrintable(path + ": " + broken));
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestFuzzFindings)
#include "tst_fuzzfindings.moc"
