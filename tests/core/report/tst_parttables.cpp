#include "core/report/partdata.h"
#include "core/report/parttables.h"
#include "tests/support/checks.h"

#include <QJsonObject>

#include <deque>
#include <random>

using namespace benchlens;

namespace {

/// Owns the cases that its sides point to.
class Profiles {
public:
    Measured side(const std::vector<std::vector<Part>>& reruns)
    {
        Measured measured;
        for (const std::vector<Part>& layers : reruns) {
            m_cases.push_back({.suite = "net", .name = "net", .parts = layers});
            measured.observations.push_back({.run = &m_runs.emplace_back(), .item = &m_cases.back()});
        }
        return measured;
    }

    Comparison comparison(const std::vector<Part>& reference, const std::vector<Part>& candidate)
    {
        Comparison result{.reference = {.label = "old"}, .candidate = {.label = "new"}};
        result.rows.push_back({.reference = side({reference}), .candidate = side({candidate})});
        result.rows.back().item = &m_cases.back();
        return result;
    }

private:
    std::deque<Run> m_runs;
    std::deque<Case> m_cases;
};

const std::vector<Part> separate = {{"conv", "Conv", 4, {"conv"}},
                                    {"relu", "Relu", 1, {"relu"}},
                                    {"pool", "MaxPool", 2, {"pool"}},
                                    {"copy", "Reorder", 0.25, {}}};
const std::vector<Part> fused = {{"cast", "Reformat", 0.75, {}},
                                 {"conv + relu", "Convolution", 2, {"conv", "relu"}},
                                 {"pool", "", 3, {"pool"}}};

QStringList described(const PartComparison& breakdown)
{
    QStringList parts;
    for (const PartRow& part : breakdown.parts)
        parts << QString("%1 %2 %3").arg(part.name).arg(part.reference).arg(part.candidate);
    return parts;
}

std::vector<Part> randomlyFused(std::mt19937& random)
{
    std::vector<Part> layers;
    for (int node = 0; node < 40; ++node) {
        if (layers.empty() || random() % 3 > 0)
            layers.push_back({.type = QString::number(random() % 5), .seconds = double(random() % 1000)});
        layers.back().name += QString::number(node) + ' ';
        if (random() % 8 > 0)
            layers.back().sources << QString::number(node);
    }
    return layers;
}

} // namespace

class PartTablesTest : public QObject {
    Q_OBJECT

private slots:
    void groupsWhatWasFusedDifferently()
    {
        const PartComparison breakdown =
            compareParts(m_profiles.side({separate}), m_profiles.side({fused}), {}, PartLevel::Part);
        QCOMPARE(described(breakdown),
                 QStringList({"conv + relu 5 2", "pool 2 3", "cast nan 0.75", "copy 0.25 nan"}));
        QCOMPARE(breakdown.parts[0].referenceParts, QStringList({"conv", "relu"}));
        QCOMPARE(breakdown.parts[0].match, PartMatch::Sources);
        QCOMPARE(breakdown.parts[1].match, PartMatch::Name);
        QCOMPARE(breakdown.total.difference(), -1.5);
    }

    void overlappingFusionsFormOneGroup()
    {
        const Measured reference = m_profiles.side({{{"ab", "", 1, {"a", "b"}}, {"cd", "", 2, {"c", "d"}}}});
        const Measured candidate =
            m_profiles.side({{{"a", "", 1, {"a"}}, {"bc", "", 3, {"b", "c"}}, {"d", "", 1, {"d"}}}});
        QCOMPARE(described(compareParts(reference, candidate, {}, PartLevel::Part)),
                 QStringList("ab; cd 3 5"));
    }

    void typesMatchAcrossSpellings()
    {
        QCOMPARE(described(compareParts(m_profiles.side({separate}), m_profiles.side({fused}), {},
                                        PartLevel::Operator)),
                 QStringList({"Conv / Convolution 4 2", "Relu 1 nan", "MaxPool 2 3",
                              "Reorder / Reformat 0.25 0.75"}));
    }

    void countsOnlyProfiledReruns()
    {
        const Measured reruns =
            m_profiles.side({{{"a", "", 1}, {"b", "", 8}}, {}, {{"a", "", 1}, {"a", "", 4}}});
        const PartComparison breakdown = compareParts(reruns, {}, {}, PartLevel::Part);
        QCOMPARE(described(breakdown), QStringList({"b 4 nan", "a 3 nan"}));
        QCOMPARE(breakdown.referenceRuns, 2);
        QCOMPARE(partTotalSentence(breakdown, {"old", "new"}), "All layers: old 7 s, new not profiled");
    }

    void partsAlwaysAddUp()
    {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the cases must repeat.
        for (int trial = 0; trial < 50; ++trial) {
            const std::vector<Part> reference = randomlyFused(random);
            const std::vector<Part> candidate = randomlyFused(random);
            double expected = 0;
            std::ranges::for_each(candidate, [&](const Part& layer) { expected += layer.seconds; });
            std::ranges::for_each(reference, [&](const Part& layer) { expected -= layer.seconds; });
            const auto grouping = trial % 2 == 0 ? PartLevel::Part : PartLevel::Operator;
            double difference = 0;
            std::size_t layers = 0;
            for (const PartRow& part :
                 compareParts(m_profiles.side({reference}), m_profiles.side({candidate}), {}, grouping)
                     .parts) {
                difference += part.difference();
                layers += part.referenceParts.size() + part.candidateParts.size();
            }
            QCOMPARE(difference, expected);
            QCOMPARE(layers, reference.size() + candidate.size());
        }
    }

    void tablesEndInTheTotal()
    {
        const std::vector<Table> tables = partTables(m_profiles.comparison(separate, fused));
        QCOMPARE(tables.size(), 2);
        const QString text = toText(tables.back()).simplified();
        VERIFY_CONTAINS(text, "Layer Type old (s) new (s) Difference Speedup Verdict Paired");
        VERIFY_CONTAINS(
            text,
            "conv + relu Conv 5.000 2.000 -3.000 2.50× inconclusive by source nodes: 2 layers against 1");
        VERIFY_CONTAINS(text, "cast Reformat – 0.750 +0.750 no partner only in new");
        QVERIFY(text.endsWith("Total 7.250 5.750 -1.500 1.26× inconclusive"));
        QVERIFY(partTables(m_profiles.comparison({}, {})).empty());
    }

    void exportsAreInSeconds()
    {
        Analysis analysis;
        analysis.comparisons.push_back(m_profiles.comparison(separate, fused));
        const QByteArray csv = toCsv(partsCsvTable(analysis));
        VERIFY_CONTAINS(csv, "old,new,net,net,,layer,conv + relu,Conv,5,2,-3,2.5,regrouped");
        VERIFY_CONTAINS(csv, "old,new,net,net,,type,Relu,Relu,1,,-1,,only_reference");
        const QJsonObject json = partsJson(analysis.comparisons.front()).first().toObject();
        QCOMPARE(json["difference"].toDouble(), -1.5);
        QCOMPARE(json["by_layer"][0]["reference_layers"].toArray(), QJsonArray({"conv", "relu"}));
        QCOMPARE(json["by_type"].toArray().size(), 4);
    }

    void longNamesLoseTheirSharedScopes()
    {
        std::vector<Part> layers;
        for (const char* block : {"a", "b", "c", "d"})
            layers.push_back({QString("StatefulPartitionedCall/model/%1/FusedBatchNormV3").arg(block)});
        const auto names = shortPartNames(compareParts(m_profiles.side({layers}), {}, {}, PartLevel::Part));
        QCOMPARE(names.value(layers.front().name), "…/a/…");
    }

private:
    Profiles m_profiles;
};

QTEST_GUILESS_MAIN(PartTablesTest)
#include "tst_parttables.moc"
