#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "tests/support/program.h"

#include <QTemporaryDir>

using namespace benchlens;

class PlotCommandTest : public QObject {
    Q_OBJECT

    /// What it wrote; empty when it failed. Standard error is left in `m_errors`.
    QByteArray plot(const QString& options, const QString& format)
    {
        QStringList arguments = {"plot", m_folder.filePath("gpu/rocm1.1"), m_folder.filePath("gpu/rocm1.2")};
        if (options.contains("history"))
            arguments = {"plot", m_folder.filePath("gpu")};
        const QString path = m_folder.filePath("plot." + format);
        arguments << options.split(' ') << "--output" << path << "--catalogue" << m_folder.filePath("c.db");
        const test::Outcome outcome = test::runBenchlens(arguments);
        m_errors = outcome.err;
        return outcome.exitCode == Success ? test::readFile(path) : QByteArray();
    }

    QTemporaryDir m_folder;
    QString m_errors;

private slots:
    void initTestCase()
    {
        for (const int version : {1, 2}) {
            for (const char* suite : {"a", "b"})
                test::writeFftSuite(m_folder.filePath(QString("gpu/rocm1.%1/%2.dat").arg(version).arg(suite)),
                                    20, version);
        }
    }

    void drawsEveryKindInEveryFormat()
    {
        for (const QString kind : {"performance", "speedup", "distribution", "heatmap", "overview", "ranking",
                                   "scaling", "roofline", "history"}) {
            for (const auto& [format, part] :
                 {std::pair("png", "PNG"), {"svg", "<text"}, {"pdf", "%PDF"}, {"csv", "suite,"}})
                QVERIFY2(plot("--size 480x320 --kind " + kind, format).contains(part),
                         qPrintable(kind + m_errors));
        }
    }

    void csvHasEveryCaseUnlessSliced()
    {
        QCOMPARE(plot("--kind performance", "csv").count('\n'), 1 + 80);
        QCOMPARE(plot("--kind distribution --warmup 0", "csv").count('\n'), 1 + 240);
        const QByteArray sliced = plot("--kind speedup --slice suite=b", "csv");
        QCOMPARE(sliced.count('\n'), 1 + 20);
        VERIFY_CONTAINS(sliced, ",0.5,");
    }

    void anImageSaysWhatItLeavesOut()
    {
        QVERIFY(plot("--slice suite=b", "svg").contains("Only suite = b"));
        QVERIFY(plot("--kind ranking --size 600x400 --page 2", "svg").contains(" of 40"));
        VERIFY_CONTAINS(m_errors, "page 2 of");
        QCOMPARE(QImage::fromData(plot("--size 500x300 --scale 2", "png")).size(), QSize(1000, 600));
    }

    void badChoicesNameTheGoodOnes()
    {
        for (const auto& [options, part] : {std::pair("--kind pie", "speedup"),
                                            {"--slice suite=z", "a, b"},
                                            {"--slice colour=red", "only by suite"},
                                            {"--x height", "length"},
                                            {"--size 5", "1200x675"},
                                            {"--page 9", "from 1 to 1"},
                                            {"--case zz", "no case"}}) {
            QVERIFY2(plot(options, "png").isEmpty(), options);
            VERIFY_CONTAINS(m_errors, part);
        }
    }
};

QTEST_MAIN(PlotCommandTest)
#include "tst_plotcommand.moc"
