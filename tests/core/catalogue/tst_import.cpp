#include "core/catalogue/catalogue.h"
#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"

#include <QDir>
#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>

#include <atomic>
#include <mutex>
#include <set>

using namespace benchlens;

namespace {

/// "added updated unchanged".
QString tally(const Result<ImportReport>& report)
{
    return report ? QString("%1 %2 %3").arg(report->added).arg(report->updated).arg(report->unchanged)
                  : report.error().toString();
}

QByteArray specsNaming(const QByteArray& cpu)
{
    return "Host info:\n    hostname: rig\n    cpu info: " + cpu + "\nDevice info:\n    device: 0x66af\n";
}

QByteArray benchmarkRows(int count)
{
    QByteArrayList rows;
    for (int size = 1; size <= count; ++size) {
        rows << QString("{'name': 'sort/%1', 'run_type': 'iteration', 'iterations': 9, 'real_time': %1, "
                        "'cpu_time': %1, 'time_unit': 'ms'}")
                    .arg(size)
                    .toUtf8();
    }
    return "'benchmarks': [" + rows.join(",\n") + "]";
}

QByteArray benchmarkContext(const QByteArray& day)
{
    return "'context': {'date': '" + day + "T10:00:00+00:00', 'num_cpus': 2}";
}

QByteArray jsonObject(const QByteArrayList& members)
{
    return QByteArray('{' + members.join(",\n") + '}').replace('\'', '"');
}

/// Files changed in the last moments are always read again.
void letFilesSettle(const QString& folder)
{
    // A time that falls on a whole second is taken for a coarse clock's.
    bool coarse = false;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        coarse = QFileInfo(files.next()).metadataChangeTime().time().msec() == 0 || coarse;
    QTest::qSleep(coarse ? 2040 : 40);
}

} // namespace

class TestImport : public QObject {
    Q_OBJECT

    QString at(const QString& relative) const { return m_folder->filePath(relative); }
    Catalogue catalogue() const
    {
        return Catalogue::open(at("catalogue.sqlite"), Catalogue::Access::Write).value();
    }
    QString import(const QString& relative) const { return tally(catalogue().import({at(relative)})); }
    /// Those whose files still hold them.
    std::vector<RunEntry> currentRuns() const
    {
        std::vector<RunEntry> runs = catalogue().snapshot().value().runs;
        std::erase_if(runs, [](const RunEntry& run) { return run.info.overwritten != 0; });
        return runs;
    }
    Run firstRun() const { return catalogue().load(currentRuns().at(0).info.id).value(); }

    /// "suite:milliseconds" for each case of the first run.
    QString contents() const
    {
        QStringList cases;
        for (const Case& item : firstRun().cases)
            cases << item.suite + ':' + QString::number(item.series.at(0).samples.at(0) * 1e3);
        return cases.join(' ');
    }

    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void addsOnlyWhatIsNewOrChanged()
    {
        test::writeFftSuite(at("data/one/a.dat"), 2);
        test::writeFftSuite(at("data/two/a.dat"), 2);
        QCOMPARE(import("data"), "2 0 0");
        const qint64 untouched = currentRuns().at(1).revision;
        test::writeFftSuite(at("data/one/a.dat"), 3);
        test::writeFftSuite(at("data/two/a.dat"), 2);
        test::writeFftSuite(at("data/zero/a.dat"), 2);
        QCOMPARE(import("data"), "1 1 1");
        QCOMPARE(contents(), "a:1 a:1 a:1");
        QCOMPARE(currentRuns().at(1).revision, untouched);
        VERIFY_CONTAINS(import("absent"), "no such file");
    }

    void unchangedFolderIsNotReadButFullyReported()
    {
        test::writeFile(at("data/a.dat"), "# title: a\n" + test::fftRow(8, 1) + "complex_nonsense\n");
        test::writeFile(at("data/notes.txt"), "hello");
        letFilesSettle(at({}));
        const ImportReport first = catalogue().import({at("data")}).value();
        QVERIFY(first.problems.size() == 1 && first.skipped.size() == 1);

        std::atomic<int> reports = 0;
        const Progress progress{{}, [&](double, const QString&) { ++reports; }};
        const auto again = catalogue().import({at("data")}, {}, progress);
        QCOMPARE(tally(again), "0 0 1");
        QCOMPARE(reports, 0);
        QCOMPARE(again->runIds, first.runIds);
        QCOMPARE(again->problems, first.problems);
        QCOMPARE(again->skipped, first.skipped);

        VERIFY_OK(catalogue().import({at("data")}, {{{"*", QJsonObject()}}}, progress));
        QVERIFY(reports > 0);
    }

    void aNewFileReadsOnlyWhatItAffects()
    {
        for (int version = 1; version <= 20; ++version)
            test::writeFftSuite(at(QString("data/v%1/a%1.dat").arg(version)), 2, version);
        letFilesSettle(at({}));
        QCOMPARE(import("data"), "20 0 0");
        const auto filesRead = [&](const QString& expected) {
            std::mutex mutex;
            std::set<QString> stages;
            const Progress progress{{}, [&](double, const QString& stage) {
                                        const std::scoped_lock lock(mutex);
                                        stages.insert(stage);
                                    }};
            letFilesSettle(at({}));
            const QString result = tally(catalogue().import({at("data")}, {}, progress));
            return result == expected ? QStringList(stages.begin(), stages.end()).join(", ") : result;
        };
        test::writeFftSuite(at("data/v21/new.dat"), 2, 21);
        QCOMPARE(filesRead("1 0 20"), "Reading new.dat, Saving");
        test::writeFftSuite(at("data/v7/more.dat"), 2, 70);
        QCOMPARE(filesRead("0 1 20"), "Reading a7.dat, Reading more.dat, Saving");
    }

    void aRunOfManyFilesThatIsWrittenAnewLeavesOnePredecessor()
    {
        for (const QString name : {"a", "b", "c"})
            test::writeFftSuite(at("data/" + name + ".dat"), 1);
        QCOMPARE(import("data"), "1 0 0");
        const QString first = firstRun().info.id;
        for (const QString name : {"a", "b", "c"}) {
            test::writeFftSuite(at("data/" + name + ".dat"), 1, 2);
            import("data");
        }
        QCOMPARE(contents(), "a:2 b:2 c:2");
        QCOMPARE(catalogue().snapshot().value().runs.size(), 2U);
        QCOMPARE(catalogue().load(first).value().cases.at(2).series.at(0).samples.at(0), 0.001);

        for (const QString name : {"a", "b", "c"})
            test::writeFftSuite(at("data/" + name + ".dat"), 1);
        QCOMPARE(import("data"), "0 1 0");
        QCOMPARE(firstRun().info.id, first);
    }

    void noticesAChangeThatKeepsSizeAndDate()
    {
        QFile file(test::writeFftSuite(at("data/a.dat"), 1, 2));
        const QDateTime written = QFileInfo(file).lastModified();
        letFilesSettle(at({}));
        QCOMPARE(import("data"), "1 0 0");
        test::writeFftSuite(file.fileName(), 1, 3);
        QVERIFY(file.open(QIODevice::Append) && file.setFileTime(written, QFile::FileModificationTime));
        QCOMPARE(import("data"), "1 0 0");
    }

    void noticesSpecsAboveTheFolder()
    {
        test::writeFftSuite(at("gpu/rocm5.4/a.dat"), 1);
        letFilesSettle(at({}));
        QCOMPARE(import("gpu/rocm5.4"), "1 0 0");
        for (const QByteArray cpu : {"First", "Other"}) {
            test::writeFile(at("gpu/specs.txt"), specsNaming(cpu));
            letFilesSettle(at({}));
            QCOMPARE(import("gpu/rocm5.4"), "0 1 0");
            QCOMPARE(firstRun().info.specs.value(spec::cpu), cpu);
        }
        QVERIFY(QFile::remove(at("gpu/specs.txt")));
        QCOMPARE(import("gpu/rocm5.4"), "0 0 1");
        QCOMPARE(firstRun().info.specs.value(spec::cpu), "Other");
    }

    void runsOutliveTheirFiles()
    {
        for (const QString name : {"a", "b", "c", "d"})
            test::writeFftSuite(at("data/run/" + name + ".dat"), 1);
        QCOMPARE(import("data"), "1 0 0");
        const QString first = firstRun().info.id;
        QVERIFY(QFile::remove(at("data/run/a.dat")));
        test::writeFile(at("data/run/c.dat"), "# title: c\ncomplex_nonsense\n");
        QCOMPARE(import("data"), "0 0 1");
        test::writeFftSuite(at("data/run/b.dat"), 2, 5);
        test::writeFftSuite(at("data/run/d.dat"), 1, 7);
        QCOMPARE(import("data/run/b.dat"), "1 0 0");
        QCOMPARE(contents(), "b:5 b:5 d:7");
        QVERIFY(QDir(at("data/run")).removeRecursively());
        QCOMPARE(import("data"), "0 0 0");
        QCOMPARE(contents(), "b:5 b:5 d:7");
        QCOMPARE(catalogue().load(first).value().cases.size(), 4U);
    }

    void overlappingPathsGiveOneRun()
    {
        const QString a = test::writeFftSuite(at("data/run/a.dat"), 1);
        const QString b = test::writeFftSuite(at("data/run/b.dat"), 1);
        QCOMPARE(tally(catalogue().import({b, a, a, at("data"), at("data/run/")})), "1 0 0");
        QCOMPARE(contents(), "a:1 b:1");
    }

    void removedRunsReturnOnlyWhenAskedFor()
    {
        test::writeFftSuite(at("data/a.dat"), 1);
        letFilesSettle(at({}));
        const QStringList ids = catalogue().import({at("data")}).value().runIds;
        QCOMPARE(catalogue().remove(ids).value(), 1);
        QCOMPARE(tally(catalogue().refresh({at("data")})), "0 0 0");
        test::writeFftSuite(at("data/b.dat"), 1);
        letFilesSettle(at({}));
        QCOMPARE(tally(catalogue().refresh({at("data")})), "0 0 0");
        QCOMPARE(import("data"), "1 0 0");
        test::writeFftSuite(at("data/c.dat"), 1);
        QCOMPARE(tally(catalogue().refresh({at("data")})), "0 1 0");
    }

    void aRefreshLeavesAPartlyRemovedRunAlone()
    {
        test::writeFile(at("data/t.csv"), "version,suite,time (ms)\nv1,a,1\nv1,b,2\nv2,a,3\n");
        const QStringList ids = catalogue().import({at("data")}).value().runIds;
        QCOMPARE(
            catalogue().remove({ids.front()}, [](const Case& item) { return item.suite == u"a"; }).value(),
            1);
        test::writeFile(at("data/notes.txt"), "touched");
        VERIFY_OK(catalogue().refresh({at("data")}));
        QCOMPARE(contents(), "b:2");
    }

    void anOverwrittenTableLeavesNoStaleReruns()
    {
        const auto runsAfter = [&](const QByteArray& rows) {
            test::writeFile(at("data/t.csv"), "version,host,name,time (ms)\n" + rows);
            import("data");
            return currentRuns().size();
        };
        QCOMPARE(runsAfter("v1,x,f,1\nv1,y,f,2\nv1,z,f,3\n"), 3U);
        QCOMPARE(runsAfter("v1,x,f,7\n"), 1U);
        QCOMPARE(runsAfter("v2,x,f,9\n"), 1U);
        QCOMPARE(catalogue().snapshot().value().runs.size(), 5U);
    }

    void halfWrittenRunEndsAsOne_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addRow("rocFFT") << "# title: a\n" + test::fftRow(1, 1) + test::fftRow(2, 1) +
                                       test::fftRow(3, 1);
        QTest::addRow("date first") << jsonObject({benchmarkContext("2024-01-01"), benchmarkRows(3)});
        QTest::addRow("date last") << jsonObject({benchmarkRows(3), benchmarkContext("2024-01-01")});
    }

    void halfWrittenRunEndsAsOne()
    {
        QFETCH(QByteArray, content);
        bool labelled = false;
        for (qsizetype size = 0; size < content.size(); size += 13) {
            test::writeFile(at("data/a.dat"), content.first(size));
            const QStringList ids = catalogue().refresh({at("data")}).value().runIds;
            if (!labelled && !ids.isEmpty())
                labelled = catalogue().edit(ids, {.label = "mine"}).has_value();
        }
        test::writeFile(at("data/a.dat"), content);
        VERIFY_OK(catalogue().refresh({at("data")}));
        QCOMPARE(catalogue().snapshot().value().runs.size(), 1U);
        QCOMPARE(firstRun().cases.size(), 3U);
        QCOMPARE(firstRun().info.caveats, Notes());
        QCOMPARE(firstRun().info.label, "mine");
    }

    void overwrittenFileIsAnotherRun()
    {
        for (const QByteArray day : {"2024-01-01", "2024-01-02"}) {
            test::writeFile(at("data/out.json"), jsonObject({benchmarkContext(day), benchmarkRows(2)}));
            QCOMPARE(import("data"), "1 0 0");
        }
        QCOMPARE(catalogue().snapshot().value().runs.size(), 2U);
    }

    void cancellingChangesNothing_data()
    {
        QTest::addColumn<QString>("stage");
        QTest::addRow("while reading") << "Reading";
        QTest::addRow("while saving") << "Saving";
    }

    void cancellingChangesNothing()
    {
        QFETCH(QString, stage);
        test::writeFftSuite(at("data/a.dat"), 1);
        QCOMPARE(import("data"), "1 0 0");
        test::writeFftSuite(at("data/a.dat"), 1, 2);
        std::stop_source source;
        const auto stopAtStage = [&](double, const QString& text) {
            if (text.startsWith(stage))
                source.request_stop();
        };
        QVERIFY(!catalogue().import({at("data")}, {}, {source.get_token(), stopAtStage}));
        QCOMPARE(contents(), "a:1");
        QCOMPARE(import("data"), "1 0 0");
    }

    void attachedModelTakesThePlaceOfFoundOnes()
    {
        const QString found =
            test::writeFile(at("data/lenet.pbtxt"), "node {\n  name: \"x\"\n  op: \"Relu\"\n}\n");
        QCOMPARE(import("data"), "0 0 0");
        QCOMPARE(catalogue().models().value().at(0).path, found);
        VERIFY_OK(catalogue().attachModel({"lenet", at("mine.onnx")}));
        QCOMPARE(catalogue().models().value().size(), 1U);
        QCOMPARE(catalogue().models().value().at(0).path, at("mine.onnx"));
    }

    void catalogueInsideTheFolderIsNotScanned()
    {
        test::writeFftSuite(at("a.dat"), 1);
        QCOMPARE(catalogue().import({m_folder->path()}).value().skipped.size(), 0U);
    }
};

QTEST_GUILESS_MAIN(TestImport)
#include "tst_import.moc"
