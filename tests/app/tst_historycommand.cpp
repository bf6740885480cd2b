#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace benchlens;

class HistoryCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString printed(const QStringList& arguments) const
    {
        return test::runBenchlens(arguments + QStringList{"--catalogue", m_folder.filePath("c.sqlite")})
            .text();
    }

    QString history(const QString& format) const
    {
        return printed({"history", m_folder.filePath("gpu"), "--format", format});
    }

private slots:
    /// Twelve versions, 25% slower from the eighth.
    void initTestCase()
    {
        for (int minor = 1; minor <= 12; ++minor)
            test::writeFftSuite(m_folder.filePath(QString("gpu/rocm3.%1/fft.dat").arg(minor)), 2,
                                minor < 8 ? 1 : 1.25);
    }

    void jsonNamesTheStepAndHowToCompareIt()
    {
        const QJsonDocument json = QJsonDocument::fromJson(history("json").toUtf8());
        QCOMPARE(json["format_version"].toInt(), 1);
        QCOMPARE(json["series"].toArray().size(), 2);
        const QJsonValue series = json["series"][0];
        QCOMPARE(series["points"][11]["version"].toString(), "rocm3.12");
        QCOMPARE(series["points"][11]["center"].toDouble(), 1.25e-3);
        QCOMPARE(series["changes"].toArray().size(), 1);

        const QJsonValue change = series["changes"][0];
        QCOMPARE(change["index"].toInt(), 7);
        QCOMPARE(change["speedup"].toDouble(), 0.8);
        QVERIFY(change["cause"].isNull());
        VERIFY_CONTAINS(printed({"compare", change["before"].toString(), change["after"].toString()}),
                        "2 regressed");
    }

    void everyFormatShowsTheStep()
    {
        for (const char* format : {"table", "markdown", "html"}) {
            VERIFY_CONTAINS(history(format), "regressed");
            VERIFY_CONTAINS(history(format), "▁▁▁▁▁▁▁█████");
        }
        const QStringList lines = history("csv").trimmed().split('\n');
        QCOMPARE(lines.size(), 1 + 2 * 12);
        QCOMPARE(lines.filter("regressed").size(), 2);
        VERIFY_CONTAINS(lines[1 + 7], "regressed");
    }

    void saysWhatIsMissing()
    {
        VERIFY_CONTAINS(printed({"history"}), "give one selection");
        VERIFY_CONTAINS(printed({"history", m_folder.filePath("gpu"), "--metric", "nope"}), "nope");
        VERIFY_CONTAINS(printed({"history", m_folder.filePath("gpu/rocm3.1")}), "only one run");
    }
};

QTEST_GUILESS_MAIN(HistoryCommandTest)
#include "tst_historycommand.moc"
