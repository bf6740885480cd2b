#include "core/judge/analysis.h"
#include "core/pair/renamesuggestions.h"
#include "core/report/wording.h"
#include "tests/support/checks.h"

#include <QRandomGenerator>

using namespace benchlens;

namespace {

Case timed(const QString& suite, const Parameters& parameters, double seconds,
           const Metric& metric = metrics::time())
{
    QString name = suite;
    for (const Parameter parameter : parameters)
        name += '/' + parameter.value.toString();
    return {.suite = suite,
            .name = name,
            .parameters = parameters,
            .series = {{metric, {seconds * 0.99, seconds, seconds * 1.01}}}};
}

RunPtr makeRun(const QString& id, const QStringList& origin, std::vector<Case> cases)
{
    RunInfo info{.id = id, .toolkit = origin[0], .target = origin[1], .version = origin[2], .label = id};
    info.date = QDateTime({2024, 3, 8}, {16, 5}, Qt::UTC);
    for (Case& item : cases)
        item.file = id;
    info.sources = QStringList('/' + id);
    return std::make_shared<const Run>(Run{info, std::move(cases)});
}

Result<AnalysisPtr> analysed(const std::vector<RunPtr>& runs, const QStringList& selections,
                             Settings settings = {})
{
    settings.test = Test::None;
    std::vector<Selection> sides;
    for (const QString& text : selections) {
        const auto side =
            Query::parse(text).and_then([&](const Query& query) { return select(query, runs); });
        if (!side)
            return Failure(side.error());
        sides.push_back(*side);
    }
    return analyse(sides.front(), {sides.begin() + 1, sides.end()}, settings);
}

/// "name=speedup" for each paired row and "name:verdict" for the others, or else the error.
QString outcome(const Result<AnalysisPtr>& analysis, std::size_t comparison = 0)
{
    if (!analysis)
        return worded(analysis.error());
    QStringList rows;
    for (const Row& row : (*analysis)->comparisons[comparison].rows)
        rows << row.item->name + (row.isPaired() ? '=' + QString::number(row.speedup, 'g', 3)
                                                 : ':' + verdictName(row.verdict));
    return rows.join(' ');
}

std::vector<RunPtr> threeVersions()
{
    std::vector<RunPtr> runs;
    for (const auto& [version, seconds] : {std::pair("3.10", 1.0), {"3.8", 4.0}, {"3.9", 2.0}}) {
        runs.push_back(makeRun(QString("id") + version, {"fft", "gpu", version},
                               {timed("dft", {{"n", "8"}, {"precision", "single"}}, seconds),
                                timed("dft", {{"n", "8"}, {"precision", "double"}}, 3 * seconds)}));
    }
    return runs;
}

} // namespace

class PairingTest : public QObject {
    Q_OBJECT

private slots:
    void queriesSplitAtTheFirstDoubleColon()
    {
        const auto query = Query::parse(R"(my dir::Network=std::sort<a\, b>|x\|y\\,n=8)");
        VERIFY_OK(query);
        QCOMPARE(query->path, "my dir");
        QCOMPARE(query->values(fields::suite), QStringList({"std::sort<a, b>", R"(x|y\)"}));
        QCOMPARE(query->values(Field::parameter("n")), QStringList("8"));
        VERIFY_CONTAINS(Query::parse("::target").error().message, "not key=value");
        VERIFY_CONTAINS(Query::parse("::n=1,n=2").error().message, "n=a|b");
    }

    void anyValueSurvivesBeingWritten()
    {
        QRandomGenerator random(7);
        const QString alphabet = R"(a,|\=: é)";
        for (int round = 0; round < 300; ++round) {
            QStringList values = {QString(), QString()};
            for (int letter = 0; letter < 8; ++letter)
                values[letter % 2] += alphabet[random.bounded(int(alphabet.size()))];
            const Query query = Query{.path = "dir", .pooled = round % 2 == 0}.with(fields::caseName, values);
            QCOMPARE(Query::parse(query.toString()).value(), query);
        }
    }

    void filtersAcceptWhatUsersType_data()
    {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<bool>("matches");
        for (const char* filter : {"target=GPU", "date=2024-03", "date=2024-3-8_16-5", "precision=float",
                                   "n=8.0", "N=8", "version=all"})
            QTest::newRow(filter) << filter << true;
        for (const char* filter :
             {"version=3.1", "date=2024-03-80", "date=2024-0", "n=80", "suite=df", "missing=1"})
            QTest::newRow(filter) << filter << false;
    }

    void filtersAcceptWhatUsersType()
    {
        QFETCH(QString, filter);
        QTEST(select(*Query::parse("::" + filter), threeVersions()).has_value(), "matches");
    }

    void impossibleSelectionsSayHowToMendThem_data()
    {
        QTest::addColumn<QStringList>("selections");
        QTest::addColumn<QString>("message");
        QTest::newRow("no match") << QStringList{"::version=4", "::"} << "version can be 3.8, 3.9, 3.10";
        QTest::newRow("no key") << QStringList{"::size=4", "::"} << "no key 'size'";
        QTest::newRow("ambiguous") << QStringList{"::", "::version=3.9"}
                                   << "::version=3.8\n  ::version=3.9\n  ::version=3.10";
        QTest::newRow("both sides") << QStringList{"::version=3.9", "::run=id3.9"}
                                    << "both the reference and a compared run";
        QTest::newRow("twice") << QStringList{"::version=3.8", "::version=3.9", "::version=all"}
                               << "picked twice";
    }

    void impossibleSelectionsSayHowToMendThem()
    {
        QFETCH(QStringList, selections);
        QFETCH(QString, message);
        VERIFY_CONTAINS(outcome(analysed(threeVersions(), selections)), message);
    }

    void candidatesExpandWithoutTheReference()
    {
        const auto analysis = analysed(threeVersions(), {"::version=3.8", "::version=all"});
        VERIFY_OK(analysis);
        QCOMPARE((*analysis)->sideCount(), 3);
        QCOMPARE((*analysis)->side(1).label, "3.9");
        QCOMPARE((*analysis)->side(2).label, "3.10");
        QCOMPARE(outcome(analysis, 1), "dft/8/single=4 dft/8/double=4");
        QCOMPARE((*analysis)->lines.size(), 2U);
        QCOMPARE((*analysis)->measured((*analysis)->lines[1], 2)->center, 3.0);
    }

    void pooledRunsAreOneSide()
    {
        const auto analysis =
            analysed(threeVersions(), {"::version=3.8|3.9,reruns=pooled", "::version=3.10"});
        VERIFY_OK(analysis);
        QCOMPARE((*analysis)->lines.front().reference->runs, 2);
    }

    void aKeyFixedToDifferentValuesIsLeftOut()
    {
        const auto analysis =
            analysed(threeVersions(), {"::version=3.8,precision=float", "::version=3.8,precision=double"});
        QCOMPARE(outcome(analysis), "dft/8/double=0.333");
        QCOMPARE((*analysis)->side(1).label, "double");
    }

    void casesPairByKeyNeverByPlace()
    {
        const auto runs = {makeRun("a", {"t", "x", "1"},
                                   {timed("f", {{"m", "1"}, {"n", "2"}}, 6), timed("gone", {}, 1),
                                    timed("g", {}, 4), timed("g", {}, 400)}),
                           makeRun("b", {"t", "x", "2"},
                                   {timed("g", {}, 2), timed("fresh", {}, 1), timed("g", {}, 400),
                                    timed("f", {{"n", "2"}, {"m", "1"}}, 2)})};
        const auto analysis = analysed(runs, {"::version=1", "::version=2"});
        QCOMPARE(outcome(analysis), "f/2/1=3 gone:removed g=2 g=1 fresh:added");
        COMPARE_NEAR((*analysis)->comparisons.front().mean().speedup, std::cbrt(6), 1e-12);
        QCOMPARE((*analysis)->lines[3].label, "g #2");
    }

    void differentCasesDoNotPair()
    {
        const auto runs = {makeRun("a", {"t", "x", "1"}, {timed("sort", {{"n", "8"}}, 1)}),
                           makeRun("b", {"t", "x", "2"}, {timed("sort", {{"n", "16"}}, 2)})};
        VERIFY_CONTAINS(outcome(analysed(runs, {"::version=1", "::version=2"})),
                        "no case of 2 pairs with one of 1");
        QCOMPARE(
            outcome(analysed(runs, {"::version=1", "::version=2"}, {.renames = {{"sort/8", "sort/16"}}})),
            "sort/16=0.5");
    }

    void aParameterOfOneToolkitDoesNotBlockAPair()
    {
        const auto runs = {
            makeRun("a", {"ov", "CPU", ""},
                    {timed("net", {{"mode", "sync"}}, 8), timed("net", {{"mode", "async"}}, 4)}),
            makeRun("b", {"trt", "GPU", ""}, {timed("net", {}, 2)})};
        QCOMPARE(outcome(analysed(runs, {"::toolkit=ov", "::toolkit=trt"})), "net=4 net=2");
    }

    void sidesFallBackOnASharedMetricAndSaySo()
    {
        Case tail = timed("net", {{"mode", "sync"}}, 6, metrics::blockTime());
        Case overlapped = timed("net", {{"mode", "async"}}, 2, metrics::blockTime());
        tail.supplementary = overlapped.supplementary = true;
        const auto runs = {
            makeRun("a", {"ov", "CPU", ""}, {timed("net", {{"mode", "sync"}}, 8), tail, overlapped})};
        const auto analysis = analysed(runs, {"::mode=sync", "::mode=async"});
        QCOMPARE(outcome(analysis), "net/async=3");
        VERIFY_CONTAINS(worded((*analysis)->comparisons.front().cautions).join(' '),
                        "compared on block_time");
        VERIFY_CONTAINS(outcome(analysed(runs, {"::mode=sync", "::mode=async"}, {.metric = "power"})),
                        "choose from block_time, time");
    }

    void twoMetricsOfOneUnitCompareWithEachOther()
    {
        Case cold = timed("net", {}, 10, metrics::first());
        Case energy = timed("net", {}, 1, metrics::energy());
        cold.supplementary = energy.supplementary = true;
        const auto runs = {makeRun("a", {"ov", "CPU", ""}, {timed("net", {}, 2), cold, energy})};
        const auto analysis = analysed(runs, {"::metric=time", "::metric=first"});
        QCOMPARE(outcome(analysis), "net=0.2");
        QCOMPARE((*analysis)->side(1).label, "first");
        VERIFY_CONTAINS(outcome(analysed(runs, {"::metric=time", "::metric=energy"})),
                        "no case of energy pairs");
    }

    void aMetricNeverStandsInForTheOtherSides()
    {
        const auto runs = {
            makeRun("a", {"t", "x", "1"}, {timed("f", {}, 2), timed("g", {}, 2, metrics::first())}),
            makeRun("b", {"t", "x", "2"},
                    {timed("f", {}, 4, metrics::first()), timed("g", {}, 2, metrics::first())})};
        QCOMPARE(outcome(analysed(runs, {"::version=1,metric=time", "::version=2,metric=first"})),
                 "f=0.5 g:added");
    }

    void aCaveatOnEnergyIsGivenOnlyWithEnergy()
    {
        Case item = timed("f", {}, 2);
        item.series.push_back({metrics::energy(), {1, 2}});
        Run metered = *makeRun("a", {"t", "x", "1"}, {item});
        metered.info.caveats << Note{NoteKind::EnergyAssumed};
        const std::vector runs = {std::make_shared<const Run>(metered),
                                  makeRun("b", {"t", "x", "2"}, {item})};
        for (const QString& metric : QStringList{"time", "energy"}) {
            const auto analysis = analysed(runs, {"::version=1", "::version=2"}, {.metric = metric});
            QCOMPARE(worded((*analysis)->comparisons[0].cautions).join(' ').contains("meter"),
                     metric == "energy");
        }
    }

    void longTokensGiveWayToTheParametersThatVary()
    {
        std::vector<Case> cases = {timed("fft", {{"length", "8"}, {"layout", QString(80, 'x')}}, 1),
                                   timed("fft", {{"length", "16"}, {"layout", QString(80, 'x')}}, 1)};
        QCOMPARE(analysed({makeRun("a", {"t", "x", "1"}, cases)}, {"::"}).value()->lines[1].label,
                 "length=16");
    }

    void copiesOfARunAreNoEvidence()
    {
        const auto runs = {makeRun("a", {"t", "x", "1"}, {timed("f", {}, 2)}),
                           makeRun("copy", {"t", "x", "1"}, {timed("f", {}, 2)}),
                           makeRun("rerun", {"t", "x", "1"}, {timed("f", {}, 2.1)}),
                           makeRun("b", {"t", "x", "2"}, {timed("f", {}, 1)})};
        const auto analysis = analysed(runs, {"::version=1", "::version=2"});
        VERIFY_OK(analysis);
        QCOMPARE((*analysis)->lines.front().reference->n, 6);
        VERIFY_CONTAINS(worded((*analysis)->comparisons.front().cautions).join(' '), "counted once");
    }

    void copiesOfASingleSampleOrASummaryAreNoReruns()
    {
        for (const Series& series :
             {Series{metrics::time(), {2}}, Series{metrics::time(), {}, Summary{10, 2, 0.1}}}) {
            const Case item{.suite = "f", .name = "f", .series = {series}};
            const auto analysis = analysed(
                {makeRun("a", {"t", "x", "1"}, {item}), makeRun("copy", {"t", "x", "1"}, {item})}, {"::"});
            QCOMPARE(analysis.value()->lines.front().reference->observations.size(), 1);
        }
    }

    void twoCasesOfATablePairByTheirParameters()
    {
        const auto row = [](const QString& name, const QString& size, double seconds) {
            Case item = timed("t", {{"size", size}}, seconds);
            item.name = item.family = name;
            return item;
        };
        const std::vector naive = {row("naive", "64", 1), row("naive", "128", 4), row("naive", "256", 16)};
        std::vector both = naive;
        both.push_back(row("tiled", "128", 2));
        const QString expected = "naive:removed tiled=2 naive:removed";
        QCOMPARE(outcome(analysed({makeRun("a", {"t", "x", "1"}, both)}, {"::case=naive", "::case=tiled"})),
                 expected);
        QCOMPARE(outcome(analysed(
                     {makeRun("a", {"t", "x", "1"}, naive), makeRun("b", {"t", "x", "2"}, {both.back()})},
                     {"::version=1", "::version=2"}, {.renames = {{"naive", "tiled"}}})),
                 expected);
        const auto run =
            makeRun("a", {"t", "x", "1"}, {timed("sort", {{"n", "8"}}, 1), timed("scan", {{"n", "16"}}, 2)});
        QCOMPARE(outcome(analysed({run}, {"::case=sort/8", "::case=scan/16"})), "scan/16=0.5");
    }

    void severalCasesOnBothSidesNeverPairByPlace()
    {
        const auto runs = {
            makeRun("a", {"ov", "CPU", ""},
                    {timed("net", {{"streams", "1"}}, 8), timed("net", {{"streams", "2"}}, 4)}),
            makeRun("b", {"ort", "CPU", ""},
                    {timed("net", {{"threads", "1"}}, 2), timed("net", {{"threads", "4"}}, 1)})};
        VERIFY_CONTAINS(outcome(analysed(runs, {"::toolkit=ov", "::toolkit=ort"})),
                        "differ only in streams or threads");
        QCOMPARE(outcome(analysed(runs, {"::toolkit=ov,streams=1", "::toolkit=ort"})), "net/1=4 net/4=8");
    }

    void aFailureShowsWhenTheSidesNameTheirMetrics()
    {
        const auto runs = {makeRun("a", {"t", "x", "1"}, {timed("f", {}, 2), timed("g", {}, 2)}),
                           makeRun("b", {"t", "x", "2"},
                                   {timed("f", {}, 4, metrics::first()),
                                    {.suite = "g", .name = "g", .status = Status::Failed}})};
        QCOMPARE(outcome(analysed(runs, {"::version=1,metric=time", "::version=2,metric=first"})),
                 "f=0.5 g:failed");
    }

    void ratesFollowFromTimeAndWork()
    {
        Case item = timed("gemm", {{"precision", "single"}}, 0.5);
        item.flops = 1e9;
        RunInfo info;
        info.specs.add({spec::peakFlopsSingle, "8e9"});
        const std::vector<Metric> all = availableMetrics(info, item);
        QCOMPARE(seriesFor(info, item, *metricNamed(all, "GFLOPS"))->samples[1], 2e9);
        QCOMPARE(seriesFor(info, item, *metricNamed(all, "flops_of_peak"))->samples[1], 25.0);
        QVERIFY(!seriesFor(info, item, metrics::bandwidth()));
    }

    void similarNamesAreSuggestedAsRenames()
    {
        const auto runs = {
            makeRun("a", {"t", "x", "1"},
                    {timed("keep", {}, 1), timed("sort_ints", {{"n", "8"}}, 1), timed("dropped", {}, 1)}),
            makeRun("b", {"t", "x", "2"},
                    {timed("keep", {}, 1), timed("sort<int>", {{"n", "8"}}, 2), timed("fresh", {}, 1)})};
        const auto renames =
            suggestRenames(analysed(runs, {"::version=1", "::version=2"}).value()->comparisons.front().rows);
        QVERIFY(renames == std::vector<Rename>({{"sort_ints", "sort<int>"}}));
        QCOMPARE(outcome(analysed(runs, {"::version=1", "::version=2"}, {.renames = renames})),
                 "keep=1 sort<int>/8=0.5 dropped:removed fresh:added");
    }

    void oneSharedCaseDoesNotChangeHowTheOthersPair()
    {
        const auto runs = {
            makeRun("a", {"t", "x", "1"}, {timed("net", {{"precision", "fp32"}}, 4), timed("load", {}, 1)}),
            makeRun("b", {"t", "x", "2"}, {timed("net", {{"precision", "fp16"}}, 2), timed("load", {}, 1)})};
        QCOMPARE(outcome(analysed(runs, {"::version=1", "::version=2"})), "net/fp16=2 load=1");
        QCOMPARE(outcome(analysed(runs, {"::version=1", "::version=2"}, {.ignored = Fields()})),
                 "net/fp32:removed load=1 net/fp16:added");
    }

    void aLayerIsACaseOfItsOwnWhenAPartIsSelected()
    {
        const auto profiled = [](double convolution) {
            Case item = timed("net", {}, 10);
            item.parts = {{"conv", "Conv", convolution}, {"relu", "Relu", 1}};
            return item;
        };
        const auto runs = {makeRun("a", {"t", "x", "1"}, {profiled(6)}),
                           makeRun("b", {"t", "x", "2"}, {profiled(2)})};
        QCOMPARE(outcome(analysed(runs, {"::version=1,part=all", "::version=2,part=all"})),
                 "net: conv=3 net: relu=1");
        QCOMPARE(outcome(analysed(runs, {"::version=1,part=conv", "::version=1,part=relu"})), "net: relu=6");
    }
};

QTEST_GUILESS_MAIN(PairingTest)
#include "tst_pairing.moc"
