#include "core/judge/narrowing.h"
#include "core/report/findingtext.h"
#include "core/select/library.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/plantedsweeps.h"

using namespace benchlens;
using test::PlantedSweep;
using test::SweepPoint;

namespace {

using Predicate = std::function<bool(const SweepPoint&)>;

/// A rule of the kind, with bounds drawn from the seed.
Predicate plantedRule(const QString& kind, unsigned seed)
{
    std::mt19937 random(seed);
    const int layout = static_cast<int>(random() % 3);
    const int low = 2 + static_cast<int>(random() % 6);
    const int high = low + 1 + static_cast<int>(random() % 3);
    if (kind == u"value")
        return [=](const SweepPoint& point) { return point.layout == layout; };
    if (kind == u"threshold")
        return [=](const SweepPoint& point) { return point.size >= high; };
    if (kind == u"band")
        return [=](const SweepPoint& point) { return point.size >= low && point.size <= high; };
    return [=](const SweepPoint& point) { return point.layout == layout && point.size >= high; };
}

bool isFirstFinding(const PlantedSweep& sweep, const Predicate& planted, unsigned seed)
{
    const std::vector<Finding> findings = explain(*sweep.analysis(seed)).front().findings;
    return !findings.empty() && std::ranges::all_of(sweep.points(), [&](const SweepPoint& point) {
        return passes(PlantedSweep::caseAt(point, 1), findings.front().where) == planted(point);
    });
}

QStringList sentencesOf(const Analysis& analysis, std::size_t comparison = 0)
{
    return findingSentences(explain(analysis)[comparison], analysis.comparisons[comparison]);
}

/// BENCHLENS_TRIALS asks for more, to measure the rates.
unsigned trials(unsigned usual)
{
    return std::max<unsigned>(usual, qEnvironmentVariableIntValue("BENCHLENS_TRIALS"));
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void aPlantedRuleComesFirst_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"value", "threshold", "band", "two together"})
            QTest::newRow(kind) << kind;
    }

    void aPlantedRuleComesFirst()
    {
        QFETCH(const QString, kind);
        unsigned found = 0;
        for (unsigned seed = 0; seed < trials(20); ++seed) {
            const Predicate planted = plantedRule(kind, seed);
            const double factor = seed % 2 == 0 ? 1.2 : 1 / 1.2;
            const PlantedSweep sweep{
                .reruns = seed % 4 < 3 ? 1 : 3,
                .slowdown = [&](const SweepPoint& point) { return planted(point) ? factor : 1; }};
            if (isFirstFinding(sweep, planted, seed))
                ++found;
            else
                qInfo() << "missed with seed" << seed << sentencesOf(*sweep.analysis(seed));
        }
        qInfo("found %u of %u", found, trials(20));
        QVERIFY(100 * found >= 95 * trials(20));
    }

    void noiseGivesNoFinding()
    {
        unsigned alarms = 0;
        for (unsigned seed = 0; seed < trials(60); ++seed) {
            const PlantedSweep sweep{.reruns = seed % 4 < 3 ? 1 : 3, .caseNoise = 0.02 + 0.04 * (seed % 3)};
            alarms += explain(*sweep.analysis(seed)).front().findings.empty() ? 0 : 1;
        }
        qInfo("findings in %u of %u", alarms, trials(60));
        QVERIFY(100 * alarms <= 5 * trials(60));
    }

    void aShiftOfTheWholeRunMakesNoGroupLean()
    {
        int leaning = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            const AnalysisPtr analysis =
                PlantedSweep{.sizes = 6}.analysis(seed, {.groupBy = {Field::named("layout")}});
            leaning += std::ranges::any_of(groupLines(*analysis),
                                           [](const GroupLine& line) {
                                               return line.groups[0].leaning() < Verdict::Inconclusive;
                                           })
                           ? 1
                           : 0;
        }
        QVERIFY2(leaning <= 1, QByteArray::number(leaning));
    }

    void theOthersAreAllTheOthers()
    {
        const PlantedSweep sweep{.caseNoise = 0, .runNoise = 0, .slowdown = [](const SweepPoint& point) {
                                     return point.layout == 0 ? 0.25 : point.layout == 1 ? 0.5 : 1;
                                 }};
        const std::vector<Finding> findings = explain(*sweep.analysis(1)).front().findings;
        QVERIFY(!findings.empty());
        for (const Finding& finding : findings)
            COMPARE_NEAR(std::pow(finding.rest.speedup, finding.rest.cases / 288.0) *
                             std::pow(finding.tally.speedup, finding.tally.cases / 288.0),
                         2, 1e-9);
    }

    void regressionsLeadAndTheRestIsAccountedFor()
    {
        const PlantedSweep sweep{
            .caseNoise = 0, .runNoise = 0, .slowdown = [](const SweepPoint& point) {
                return point.layout == 0 ? 0.25 : point.layout == 1 && point.isHalf ? 1.5 : 1;
            }};
        QCOMPARE(sentencesOf(*sweep.analysis(1)),
                 QStringList({"Layout column, precision half: 1.50× slower (48 cases).",
                              "Layout row: 4.00× faster (96 cases).",
                              "Left unexplained: 144 cases, level on average.",
                              "Caution on the findings: with one run a side, it could be the machine."}));
    }

    void oppositeEffectsDoNotMaskEachOther()
    {
        const auto run = [](const QString& version, double factor) {
            std::vector<Case> cases;
            for (const auto& [suite, level] :
                 {std::pair("host", factor), {"scalar", 1 / factor}, {"device", 1.0}, {"other", 1.0}})
                std::ranges::move(
                    test::sweepCases({suite}, [scale = level](double length) { return scale * length; }),
                    std::back_inserter(cases));
            return test::runOf(version, cases);
        };
        QCOMPARE(
            sentencesOf(*test::analysisOf({run("old", 1), run("new", 1.5)})).mid(0, 2),
            QStringList({"Suite host: 1.50× slower (4 cases).", "Suite scalar: 1.50× faster (4 cases)."}));
    }

    void aBandBelowALargerGainKeepsItsUpperEnd()
    {
        const PlantedSweep sweep{.caseNoise = 0, .runNoise = 0, .slowdown = [](const SweepPoint& point) {
                                     return point.size >= 7 ? 0.2 : point.size >= 5 && point.isHalf ? 1.3 : 1;
                                 }};
        VERIFY_CONTAINS(sentencesOf(*sweep.analysis(1)).front(),
                        "Precision half, n from 96 to 112: 1.30× slower (24 cases)");
    }

    void rerunsNeedNoCaution()
    {
        const PlantedSweep sweep{.reruns = 3,
                                 .slowdown = [](const SweepPoint& point) { return point.isHalf ? 2 : 1; }};
        const QString all = sentencesOf(*sweep.analysis(2)).join(' ');
        VERIFY_CONTAINS(all, "Precision half: ");
        QVERIFY(!all.contains("machine"));
    }

    void aFindingsFilterSelectsItsCases()
    {
        const PlantedSweep sweep{.slowdown = [](const SweepPoint& point) { return point.size >= 8 ? 2 : 1; }};
        const Finding finding = explain(*sweep.analysis(3)).front().findings.at(0);
        QCOMPARE(toString(finding.where), "n>=144");
        const AnalysisPtr narrowed = sweep.analysis(3, {.where = finding.where});
        QCOMPARE(std::pair(narrowed->lines.size(), narrowed->unfiltered),
                 (std::pair<std::size_t, std::size_t>(96, 288)));
        COMPARE_NEAR(narrowed->comparisons[0].mean().speedup, finding.tally.speedup, 1e-12);
    }

    void casesPickedByVerdictAreNotSearched()
    {
        const PlantedSweep sweep{.reruns = 3,
                                 .slowdown = [](const SweepPoint& point) { return point.isHalf ? 4 : 2; }};
        QVERIFY(!explain(*sweep.analysis(4)).front().findings.empty());
        QVERIFY(explain(*sweep.analysis(4, {.where = {verdictFilter(Verdict::Regressed)}}))
                    .front()
                    .findings.empty());
    }

    void theRocfftPatternsNeedNoSetting()
    {
        REQUIRE_SHARED_FILES();
        Library library({});
        const QString folder = test::sharedPath("corpus/rocm/rocfft-dat/mi60/GPU-Server-1");
        const auto analysis =
            analyse(Request::comparing({Query::parse(folder + "::version=rocm3.6").value(),
                                        Query::parse(folder + "::version=rocm3.8|rocm3.9").value()}),
                    library);
        VERIFY_OK(analysis);
        VERIFY_CONTAINS(sentencesOf(**analysis, 0).front(),
                        QRegularExpression("^Radix 2 from .* 1.05× slower .*first seen in rocm3.8"));
        VERIFY_CONTAINS(sentencesOf(**analysis, 1).front(),
                        "Radix 2 from 16Mi elements: 2.76× faster (72 cases)");
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "tst_findings.moc"
