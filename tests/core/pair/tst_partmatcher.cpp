#include "core/model/kernelnames.h"
#include "core/pair/partmatcher.h"
#include "tests/support/checks.h"

using namespace benchlens;

namespace {

using Parts = std::vector<Part>;

Part layer(const QString& name, const QString& type)
{
    return {name, type, 1, {name}};
}

Part kernel(const QString& name, const QString& launcher = {}, const QStringList& shapes = {},
            double calls = 1)
{
    return {name, launcher, 1, shapes, {}, calls, kernels::classOf(name, launcher)};
}

/// "a,b = c (tier)" for each group.
QStringList matched(const Parts& reference, const Parts& candidate, const std::vector<Rename>& byHand = {})
{
    const auto namesOf = [](const std::vector<const Part*>& parts) {
        QStringList names;
        for (const Part* part : parts)
            names << part->name;
        return names.join(',');
    };
    QStringList groups;
    for (const PartGroup& group : matchParts(reference, candidate, PartLevel::Part, byHand))
        groups << (namesOf(group.reference) + " = " + namesOf(group.candidate) + " (" +
                   matchName(group.match) + ')')
                      .simplified();
    return groups;
}

const Parts optimised = {layer("/a/Relu_output_0_nchwc", "Conv"), layer("/b/Conv_output_0_nchwc", "Conv"),
                         layer("/c/Relu_output_0_nchwc", "Conv"), layer("ReorderOutput", "ReorderOutput"),
                         layer("/fc/MatMul", "MatMul")};

} // namespace

class PartMatcherTest : public QObject {
    Q_OBJECT

private slots:
    void seesThroughQuantisation()
    {
        const Parts quantised = {
            layer("x_QuantizeLinear", "QuantizeLinear"), layer("/a/Conv_token_1", "QLinearConv"),
            layer("/b/Conv_token_4", "QLinearConv"),     layer("/b/Add", "QLinearAdd"),
            layer("/c/Conv_token_9", "QLinearConv"),     layer("/fc/MatMul_quant", "MatMulInteger")};
        QCOMPARE(matched(optimised, quantised),
                 QStringList({"/a/Relu_output_0_nchwc = /a/Conv_token_1 (place)",
                              "/b/Conv_output_0_nchwc = /b/Conv_token_4,/b/Add (base_name)",
                              "/c/Relu_output_0_nchwc = /c/Conv_token_9 (place)", "ReorderOutput = (none)",
                              "/fc/MatMul = /fc/MatMul_quant (base_name)", "= x_QuantizeLinear (none)"}));
    }

    void aConvolutionNamedAfterItsActivationIsNoActivation()
    {
        QCOMPARE(matched({optimised.front()}, {layer("/a/Conv", "Conv"), layer("/a/Relu", "Relu")}),
                 QStringList("/a/Relu_output_0_nchwc = /a/Conv,/a/Relu (place)"));
    }

    void aProductAndItsBiasAreAGemm()
    {
        QCOMPARE(matched({layer("/fc/MatMul/MatMulAddFusion", "Gemm"), layer("/skip/Add", "Add")},
                         {layer("/fc/MatMul", "MatMul"), layer("/fc/Add", "Add"), layer("/skip/Add", "Add")}),
                 QStringList({"/fc/MatMul/MatMulAddFusion = /fc/MatMul,/fc/Add (base_name)",
                              "/skip/Add = /skip/Add (name)"}));
    }

    void aDynamicallyQuantisedOperatorKeepsItsEpilogue()
    {
        QCOMPARE(matched({layer("c", "Conv")},
                         {layer("c_quant", "ConvInteger"), layer("y_output_quantized_cast", "Cast"),
                          layer("c_quant_output_scale_mul", "Mul"), layer("y_bias_add", "Add")}),
                 QStringList(
                     "c = c_quant,y_output_quantized_cast,c_quant_output_scale_mul,y_bias_add (base_name)"));
    }

    void placeNeedsEqualCounts()
    {
        QCOMPARE(matched({layer("a", "Conv")}, {layer("b", "Conv"), layer("c", "Conv")}),
                 QStringList({"a = (none)", "= b (none)", "= c (none)"}));
    }

    void anActivationThatWasAddedStaysApart()
    {
        QCOMPARE(matched({layer("a", "Conv")}, {layer("a", "Conv"), layer("r", "Relu")}),
                 QStringList({"a = a (name)", "= r (none)"}));
    }

    void sourcesLoseTheQuantisersMarks()
    {
        QCOMPARE(matched({{"plain", {}, 1, {"m/c1/Conv2D", "m/r1/Relu"}}},
                         {{"int8", {}, 1, {"Scale_7", "m/quant_c1/Conv2D"}}}),
                 QStringList("plain = int8 (sources)"));
    }

    void aRegionHoldsWhatRanBeforeItsEnd()
    {
        const Parts separate = {
            layer("stem", {}), layer("a", {}), {"copy"}, layer("b", {}), layer("tail", {})};
        const Parts compiled = {layer("stem", {}), {"{ForeignNode[w...b]}", {}, 1, {"w", "b"}}};
        QCOMPARE(matched(separate, compiled),
                 QStringList({"stem = stem (name)", "a,b = {ForeignNode[w...b]} (sources)", "copy = (none)",
                              "tail = (none)"}));
        QCOMPARE(matched(compiled, separate)[1], "{ForeignNode[w...b]} = a,b (sources)");
    }

    void kernelsPairInTiers()
    {
        const Parts nvidia = {kernel("void fill<(int)4, (bool)1>(float *)", "aten::fill_"),
                              kernel("sgemm_128x64_nn", "aten::mm"),
                              kernel("nvjet_a", "aten::addmm", {"[8,8]"}),
                              kernel("nvjet_b", "aten::addmm", {"[9,9]"}),
                              kernel("fprop_a", "aten::cudnn_convolution"),
                              kernel("flash_fwd", "mine::a")};
        const Parts amd = {kernel("attn_fwd", "mine::b"),
                           kernel("igemm_fwd", "aten::miopen_convolution"),
                           kernel("Cijk_B", "aten::addmm", {"[9,9]"}),
                           kernel("Cijk_A", "aten::addmm", {"[8,8]"}),
                           kernel("sgemm_32x32_nn", "aten::mm"),
                           kernel("void fill<4, true>(float*) [clone .kd]", "aten::fill_")};
        QCOMPARE(matched(nvidia, amd),
                 QStringList(
                     {"void fill<(int)4, (bool)1>(float *) = void fill<4, true>(float*) [clone .kd] (name)",
                      "sgemm_128x64_nn = sgemm_32x32_nn (base_name)", "nvjet_a = Cijk_A (shapes)",
                      "nvjet_b = Cijk_B (shapes)", "fprop_a = igemm_fwd (operator)",
                      "flash_fwd = attn_fwd (class)"}));
    }

    void launchesFromAGraphCountWithTheirNamesakes()
    {
        QCOMPARE(matched({kernel("k", "aten::add"), kernel("k", "aten::sub")},
                         {kernel("k", "aten::add"), kernel("k")}),
                 QStringList("k,k = k,k (name)"));
    }

    void aCutNameStandsForAllThatStartWithIt()
    {
        QCOMPARE(
            matched({kernel("void f<(int)1, (in…")}, {kernel("void f<1, 2>()"), kernel("void f<1, 3>()")}),
            QStringList("void f<(int)1, (in… = void f<1, 2>(),void f<1, 3>() (name)"));
    }

    void unknownKernelsPairOnlyIfTheyRanAsOften()
    {
        QCOMPARE(matched({kernel("a", {}, {}, 5), kernel("b", {}, {}, 2)},
                         {kernel("c", {}, {}, 5), kernel("d", {}, {}, 3)}),
                 QStringList({"a = c (class)", "b = (none)", "= d (none)"}));
    }

    void theUsersPairsComeFirst()
    {
        QCOMPARE(matched({layer("a", "Conv"), layer("b", "Add")}, {layer("a", "Conv"), layer("c", "Mul")},
                         {{"a", "c"}}),
                 QStringList({"a = c (by_hand)", "b = (none)", "= a (none)"}));
    }
};

QTEST_GUILESS_MAIN(PartMatcherTest)
#include "tst_partmatcher.moc"
