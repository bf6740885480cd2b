#include "core/readers/scan.h"
#include "core/report/rocfftfiles.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace benchlens;

namespace {

const QByteArray token = "complex_forward_len_8_single_ip_batch_1";

Selection selectionOf(const QString& text)
{
    const Query query = Query::parse(text).value();
    std::vector<RunPtr> runs;
    Scan scan = scanPath(query.path).value();
    runs.reserve(scan.runs.size());
    for (Run& run : scan.runs)
        runs.push_back(std::make_shared<const Run>(std::move(run)));
    return select(query, runs).value();
}

Result<AnalysisPtr> analysed(const QString& reference, const QString& candidate, const Settings& settings,
                             const QStringList& labels = {})
{
    return analyse(selectionOf(reference), {selectionOf(candidate)}, settings, labels);
}

QString corpus(const QString& path)
{
    return test::sharedPath("corpus/rocm/" + path);
}

/// The fields of the row that starts with the name.
QList<QByteArray> rowOf(const QString& file, const QByteArray& name)
{
    for (const QByteArray& line : test::readFile(file).split('\n')) {
        if (line.startsWith(name + '\t'))
            return line.split('\t');
    }
    return {};
}

} // namespace

class TestRocfftFiles : public QObject {
    Q_OBJECT

    QTemporaryDir m_root;

private slots:
    void initTestCase()
    {
        test::writeFile(m_root.filePath("old/suite.dat"), token + "\t4\t5\t6\t6\t9\n" + token + "0\t1\t1\n");
        test::writeFile(m_root.filePath("new/suite.dat"), token + "\t4\t1\t2\t4\t4.5\n");
    }

    void writesFilesThatReadBack()
    {
        const auto analysis = analysed(m_root.filePath("old"), m_root.filePath("new"), {.test = Test::Moods});
        VERIFY_OK(analysis);
        const QDir report(m_root.filePath("report"));
        const auto written = writeRocfftFiles(**analysis, report.path());
        VERIFY_OK(written);
        QCOMPARE(*written,
                 (QStringList{report.filePath("new-over-old-suite.sdat"), report.filePath("new/suite.mdat"),
                              report.filePath("old/suite.mdat")}));
        QCOMPARE(rowOf(written->at(0), "token").join(' '),
                 "token speedup speedup_low speedup_high speedup_pval");
        QCOMPARE(rowOf(written->at(0), token).value(1).toDouble(), 2);
        // Mood's table is [[4, 0], [0, 4]]: a chi-square of 4.5 with Yates's correction.
        COMPARE_NEAR(rowOf(written->at(0), token).value(4).toDouble(), std::erfc(1.5), 1e-9);
        QVERIFY(rowOf(written->at(0), token + '0').isEmpty());
        QCOMPARE(rowOf(written->at(2), token).value(1).toDouble(), 6);

        const auto again = analysed(report.filePath("old"), report.filePath("new"), {});
        VERIFY_OK(again);
        QCOMPARE((*again)->comparisons.at(0).mean().speedup, 2);
    }

    void neverWritesAmongMeasurements()
    {
        const auto analysis = analysed(m_root.filePath("old"), m_root.filePath("new"), {});
        VERIFY_OK(analysis);
        for (const char* folder : {".", "old", "new/report/deeper"}) {
            const auto written = writeRocfftFiles(**analysis, m_root.filePath(folder));
            QVERIFY(!written);
            VERIFY_CONTAINS(written.error().message, "holds measurements");
        }
        QVERIFY(!QFileInfo::exists(m_root.filePath("new-over-old-suite.sdat")));
        QVERIFY(!QFileInfo::exists(m_root.filePath("new/report")));
    }

    void keepsLabelsInsideTheFolder()
    {
        const auto analysis = analysed(m_root.filePath("old"), m_root.filePath("new"), {}, {"../a", "..:a"});
        VERIFY_OK(analysis);
        VERIFY_OK(writeRocfftFiles(**analysis, m_root.filePath("labelled")));
        QCOMPARE(QDir(m_root.filePath("labelled")).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 (QStringList{"_._a", "_._a-1"}));
    }

    void needsTimes()
    {
        const auto analysis = analysed(m_root.filePath("old"), m_root.filePath("new"), {.metric = "flops"});
        VERIFY_OK(analysis);
        QVERIFY(!writeRocfftFiles(**analysis, m_root.filePath("rates")));
    }

    void agreesWithScipyOnRealRows_data()
    {
        QTest::addColumn<Test>("method");
        QTest::addColumn<double>("smallP");
        QTest::addColumn<double>("largeP");
        QTest::newRow("moods") << Test::Moods << 0.654721 << 0.179712;
        QTest::newRow("mwu") << Test::MannWhitney << 0.909722 << 0.00458639;
        QTest::newRow("ttest") << Test::Student << 0.330651 << 0.324585;
    }

    void agreesWithScipyOnRealRows()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(Test, method);
        QFETCH(double, smallP);
        QFETCH(double, largeP);
        const QString file =
            corpus("rocfft-dat/mi60/GPU-Server-1/%1/radix2_dim1_double_n1_c2c_outofplace.dat");
        const auto analysis =
            analysed(file.arg("rocm3.6"), file.arg("rocm3.9"), {.test = method, .center = Center::Median});
        VERIFY_OK(analysis);
        const QStringList written = writeRocfftFiles(**analysis, m_root.filePath("real")).value();
        const auto field = [&](int index, const char* name, int column) {
            return rowOf(written.at(index), name).value(column).toDouble();
        };
        COMPARE_NEAR(field(0, "2048b1", 1), 3.8698e-2, 1e-5);
        COMPARE_NEAR(field(2, "1048576b1", 1), 0.374566, 1e-5);
        COMPARE_NEAR(field(1, "2048b1", 1), 0.925601, 1e-5);
        COMPARE_NEAR(field(1, "1048576b1", 1), 1.544291, 1e-5);
        COMPARE_NEAR(field(1, "2048b1", 4), smallP, 1e-5);
        COMPARE_NEAR(field(1, "1048576b1", 4), largeP, 1e-5);
    }
};

QTEST_GUILESS_MAIN(TestRocfftFiles)
#include "tst_rocfftfiles.moc"
