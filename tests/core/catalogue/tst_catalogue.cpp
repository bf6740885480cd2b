#include "core/catalogue/catalogue.h"
#include "core/catalogue/runtables.h"
#include "core/catalogue/schema.h"
#include "core/model/content.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTemporaryDir>
#include <QTest>

using namespace benchlens;

namespace {

const QString awkward = QString("µ'); DROP TABLE runs; --\"\n") + QChar(0) + "end";

Case timed(const QString& suite, const QString& name, std::vector<double> samples)
{
    return {
        .suite = suite, .name = name, .series = {{metrics::time(), std::move(samples)}}, .file = "/r/a.json"};
}

/// Every field differs from its default somewhere, and its suites are interleaved.
Run richRun()
{
    Run run{.info = {.key = "/r/a.json#1",
                     .id = "rich",
                     .project = "fft",
                     .folder = "r",
                     .toolkit = "kit",
                     .target = "gpu",
                     .version = "1.0",
                     .label = awkward,
                     .format = "Format",
                     .date = QDateTime::fromString("2024-02-29T10:11:12.345+05:30", Qt::ISODateWithMs),
                     .settings = {{"threads", "4"}},
                     .sources = {"/r/a.json", "/r/b.json"},
                     .copies = {"/r/a.csv"},
                     .caveats = {{NoteKind::IncompleteRun}, {NoteKind::MeasuredTwice, {awkward}}},
                     .laidOut = true,
                     .overwritten = 7}};
    run.info.specs.add({spec::gpu, "Alpha", "Device name", " Alpha "});
    run.info.specs.add({spec::driver, "1", "", ""});
    const Metric hits("hits", "", Better::Unknown, {"h", awkward});
    run.cases = {timed("net", "net", {3, 5e-324, -1.5, 1.7e308}),
                 {.suite = awkward,
                  .name = "b/8",
                  .suiteFamily = "bs",
                  .family = "b",
                  .parameters = {{"n", "8"}, {"type", "é"}},
                  .series = {{hits, {}, Summary{7, 1.5, missing, 1.25, 0.1, 9}, true},
                             {metrics::flops(), {}, Summary{}}},
                  .parts = {{"conv", "Conv", 0.1 + 0.2, {"c1", "c2"}}, {"overhead", "", 1e-9, {}}},
                  .flops = 1e15,
                  .bytes = 64,
                  .message = "label",
                  .file = "/elsewhere/named.csv",
                  .line = 12,
                  .supplementary = true},
                 {.suite = "net", .name = "broken", .message = "no memory", .status = Status::Failed}};
    return run;
}

QStringList namesOf(const Run& run)
{
    QStringList names;
    for (const Case& item : run.cases)
        names << item.name;
    return names;
}

} // namespace

class TestCatalogue : public QObject {
    Q_OBJECT

    QString path() const { return m_folder->filePath("data/catalogue.sqlite"); }
    Catalogue writer() const { return Catalogue::open(path(), Catalogue::Access::Write).value(); }
    Catalogue reader() const { return Catalogue::open(path(), Catalogue::Access::Read).value(); }

    void put(const Run& run) const
    {
        const auto database = store::openForWriting(path());
        store::Transaction transaction(*database, store::Transaction::Mode::Write);
        store::writeRun(*database, run, {});
        transaction.commit();
    }

    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void readingNeverCreatesOrChanges()
    {
        QVERIFY(reader().snapshot().value().runs.empty());
        QVERIFY(!reader().aliasSuite("a", "b"));
        QVERIFY(!QFileInfo::exists(m_folder->filePath("data")));
        put(richRun());
        const QByteArray before = test::readFile(path());
        QVERIFY(!reader().remove({"rich"}));
        VERIFY_OK(reader().load("rich"));
        QCOMPARE(test::readFile(path()), before);
    }

    void runInfoRoundTrips()
    {
        const RunInfo expected = richRun().info;
        put(richRun());
        for (const RunInfo& info :
             {reader().load("rich").value().info, reader().snapshot().value().runs.at(0).info}) {
            for (const auto field :
                 {&RunInfo::key, &RunInfo::id, &RunInfo::project, &RunInfo::folder, &RunInfo::toolkit,
                  &RunInfo::target, &RunInfo::version, &RunInfo::label, &RunInfo::format})
                QCOMPARE(info.*field, expected.*field);
            QCOMPARE(info.date.toString(Qt::ISODateWithMs), "2024-02-29T10:11:12.345+05:30");
            QCOMPARE(info.specs, expected.specs);
            QCOMPARE(info.sources, expected.sources);
            QCOMPARE(info.caveats, expected.caveats);
            QCOMPARE(info.copies, expected.copies);
            QCOMPARE(info.settings, expected.settings);
            QVERIFY(info.laidOut && info.overwritten == 7 && info.content == contentOf(richRun()));
        }
    }

    void casesRoundTrip()
    {
        put(richRun());
        const Run run = reader().load("rich").value();
        QCOMPARE(namesOf(run), QStringList({"net", "b/8", "broken"}));
        QCOMPARE(run.cases[0].series.at(0).samples, richRun().cases[0].series[0].samples);
        QVERIFY(!run.cases[0].series[0].summary && !run.cases[0].series[0].independent);
        QCOMPARE(run.cases[2].status, Status::Failed);
        QVERIFY(run.cases[2].series.empty());

        const Case& item = run.cases[1];
        QCOMPARE(QStringList({item.suite, item.suiteFamily, item.family, item.message, item.file}),
                 QStringList({awkward, "bs", "b", "label", "/elsewhere/named.csv"}));
        QCOMPARE(item.parameters.toString(), "n=8, type=é");
        QVERIFY(item.flops == 1e15 && item.bytes == 64 && item.line == 12 && item.supplementary);
        QCOMPARE(item.parts.size(), 2U);
        QVERIFY(item.parts[0].name == "conv" && item.parts[0].type == "Conv");
        QVERIFY(item.parts[0].seconds == 0.1 + 0.2);
        QCOMPARE(item.parts[0].sources, QStringList({"c1", "c2"}));

        const Series& hits = item.series.at(0);
        QVERIFY(hits.independent && hits.samples.empty() && hits.metric.better() == Better::Unknown);
        QCOMPARE(hits.metric.aliases(), QStringList({"h", awkward}));
        const Summary summary = hits.summary.value();
        QVERIFY(summary.n == 7 && summary.mean == 1.5 && std::isnan(summary.stddev));
        QVERIFY(summary.median == 1.25 && summary.min == 0.1 && summary.max == 9);
        QCOMPARE(item.series.at(1).metric, metrics::flops());
        QCOMPARE(item.series[1].summary.value().n, 0);
    }

    void samplesAreLittleEndian()
    {
        put({.info = {.id = "one"}, .cases = {timed("s", "c", {1.0})}});
        const auto database = store::openForReading(path());
        store::Rows row = database->query("SELECT hex(samples) FROM series");
        QVERIFY(row.next());
        QCOMPARE(row.text(0), "000000000000F03F");
    }

    void loadsChosenSuites()
    {
        put(richRun());
        QCOMPARE(namesOf(reader().load("rich", {"net", "absent"}).value()), QStringList({"net", "broken"}));
        const RunEntry entry = reader().snapshot().value().runs.at(0);
        QCOMPARE(entry.suites.size(), 2U);
        QVERIFY(entry.suites[0].name == "net" && entry.suites[0].caseCount == 2);
        VERIFY_CONTAINS(reader().load("other").error().message, "no run other");
    }

    void correctionsAddUpAndOutlastImports()
    {
        Run run = richRun();
        put(run);
        RunEdit first{.target = "mine", .label = ""};
        first.specs.set({spec::gpu, "Beta"});
        RunEdit second{.version = "2.0"};
        second.specs.set({spec::cpu, "Gamma"});
        VERIFY_OK(writer().edit({"rich"}, first));
        VERIFY_OK(writer().edit({"rich"}, second));
        QVERIFY(!writer().edit({"rich", "other"}, {.target = "rolled back"}));
        run.cases.pop_back();
        put(run);

        const RunInfo info = reader().load("rich").value().info;
        QCOMPARE(QStringList({info.toolkit, info.target, info.version, info.label}),
                 QStringList({"kit", "mine", "2.0", ""}));
        QCOMPARE(QStringList({info.specs.value(spec::gpu), info.specs.value(spec::cpu),
                              info.specs.value(spec::driver)}),
                 QStringList({"Beta", "Gamma", "1"}));
    }

    void aliasesRenameSuitesAndTheirCases()
    {
        put(richRun());
        const qint64 revision = reader().snapshot().value().runs.at(0).revision;
        VERIFY_OK(writer().aliasSuite("net", "resnet"));
        VERIFY_OK(writer().aliasSuite("resnet", awkward));
        QVERIFY(!writer().aliasSuite(awkward, "net"));
        const RunEntry entry = reader().snapshot().value().runs.at(0);
        QVERIFY(entry.revision != revision);
        QCOMPARE(entry.suites.size(), 1U);
        QCOMPARE(entry.suites[0].caseCount, 3);
        QCOMPARE(namesOf(reader().load("rich", {awkward}).value()), QStringList({awkward, "b/8", "broken"}));

        QCOMPARE(writer().remove({"rich"}, [](const Case& item) { return item.name == "broken"; }).value(),
                 1);
        VERIFY_OK(writer().aliasSuite("net", ""));
        QCOMPARE(namesOf(reader().load("rich").value()), QStringList({"net", "b/8"}));
        QCOMPARE(reader().suiteAliases().value().keys(), QStringList("resnet"));
    }

    void removesCasesAndThenTheRun()
    {
        put(richRun());
        const auto inNet = [](const Case& item) { return item.suite == "net"; };
        QCOMPARE(writer().remove({"rich"}, inNet).value(), 2);
        QCOMPARE(writer().remove({"rich"}, inNet).value(), 0);
        QCOMPARE(reader().snapshot().value().runs.at(0).suites.size(), 1U);
        QCOMPARE(writer().remove({"rich", "rich"}).value(), 1);
        QVERIFY(reader().snapshot().value().runs.empty());
        QCOMPARE(store::openForReading(path())->integer("SELECT count(*) FROM series"), 0);
    }

    void opensEveryReleasedVersion_data()
    {
        QTest::addColumn<QString>("fixture");
        const auto latest = store::openForReading(path())->integer("PRAGMA user_version").value();
        for (int version = 1; version <= latest; ++version)
            QTest::addRow("%d", version)
                << test::fixturePath(QString("catalogue/version%1.sqlite").arg(version));
    }

    void opensEveryReleasedVersion()
    {
        QFETCH(QString, fixture);
        test::writeFile(path(), test::readFile(fixture));
        for (const auto access : {Catalogue::Access::Read, Catalogue::Access::Write}) {
            const Catalogue catalogue = Catalogue::open(path(), access).value();
            const std::vector<RunEntry> entries = catalogue.snapshot().value().runs;
            QCOMPARE(entries.size(), 2U);
            QCOMPARE(entries[0].info.project + ' ' + entries[1].info.project, "results results");

            const Run fft = catalogue.load(entries[0].info.id, {"fft"}).value();
            QCOMPARE(fft.info.label, "nightly");
            QCOMPARE(fft.info.specs.number(spec::peakBandwidth), 1e12);
            QCOMPARE(fft.cases.at(1).parameters.number(u"batch"), 4.0);
            QCOMPARE(fft.cases.at(1).series.at(0).samples, std::vector({0.002, 0.003, 0.004}));

            const Run sort = catalogue.load(entries[1].info.id).value();
            QCOMPARE(sort.info.date, QDateTime::fromString("2024-05-06T07:08:09+02:00", Qt::ISODate));
            QCOMPARE(sort.cases.at(0).series.at(0).summary.value().mean, 0.02);
            QCOMPARE(sort.cases.at(1).message, "out of memory");
            QCOMPARE(catalogue.models().value().at(0).network, "sort");
        }
        put(richRun());
        QCOMPARE(reader().snapshot().value().runs.size(), 3U);
    }

    void remembersModelsAndMappings()
    {
        const QString model = m_folder->filePath("b.onnx");
        VERIFY_OK(writer().attachModel({"net", m_folder->filePath("a.onnx")}));
        VERIFY_OK(writer().attachModel({"net", model}));
        QCOMPARE(reader().models().value().size(), 1U);
        QCOMPARE(reader().models().value()[0].path, model);
        const QJsonObject mapping{{"value", awkward}};
        VERIFY_OK(writer().rememberMapping("a,b", mapping));
        QCOMPARE(reader().readOptions().value().tableMappings, QJsonObject({{"a,b", mapping}}));
    }
};

QTEST_GUILESS_MAIN(TestCatalogue)
#include "tst_catalogue.moc"
