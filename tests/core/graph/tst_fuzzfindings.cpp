#include "tests/fuzz/fuzzinput.h"
#include "tests/support/paths.h"

#include <QDir>
#include <QTest>

using namespace benchlens;

/// Gives the fuzzer's inputs to every reader, model readers included. The sanitizers do most of the checking.
class TestFuzzFindings : public QObject {
    Q_OBJECT

private slots:
    void findingsStayFixed()
    {
        for (const QFileInfo& finding : QDir(test::fixturePath("fuzz")).entryInfoList(QDir::Files)) {
            const QString broken = fuzz::exercise(test::readFile(finding.filePath()), test::fixturePath({}));
            QVERIFY2(broken.isEmpty(), qPrintable(finding.fileName() + ": " + broken));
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
