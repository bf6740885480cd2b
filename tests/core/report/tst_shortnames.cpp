#include "core/report/shortnames.h"

#include <QRandomGenerator>
#include <QTest>

using namespace benchlens;

namespace {

QStringList cutTo(const QStringList& labels, qsizetype most)
{
    return shortenedApart(labels, [most](const QString& label) {
        return label.size() <= most ? label : label.first(most - 1) + u'…';
    });
}

} // namespace

class ShortNamesTest : public QObject {
    Q_OBJECT

private slots:
    void labelsThatFitStayWhole()
    {
        QCOMPARE(cutTo({"ROCm 3.6", "ROCm 3.8"}, 8), QStringList({"ROCm 3.6", "ROCm 3.8"}));
    }

    void whatIsSharedGoesFirst()
    {
        QCOMPARE(cutTo({"ROCm 3.6", "ROCm 3.8", "ROCm 3.6"}, 6), QStringList({"…3.6", "…3.8", "…3.6"}));
        QCOMPARE(cutTo({"openvino CPU", "coral TPU", "openvino GPU"}, 9),
                 QStringList({"…CPU", "coral TPU", "…GPU"}));
        QCOMPARE(cutTo({"radix2_dim2_double_inplace", "radix3_dim2_double_inplace"}, 12),
                 QStringList({"radix2…", "radix3…"}));
    }

    void typesAndSizesStayWhole()
    {
        QCOMPARE(cutTo({"attention_with_causal_mask (f16, size=256)",
                        "attention_with_padding_mask (f16, size=256)",
                        "attention_with_padding_mask (f32, size=256)", "layernorm (f16, size=64)"},
                       20),
                 QStringList(
                     {"…causal…f16…256)", "…padding…f16…256)", "…padding…f32…256)", "layernorm (f16…64)"}));
        QCOMPARE(cutTo({"24x6649x733", "26x6916x2679"}, 8), QStringList({"24x6649…", "26x6916…"}));
    }

    void labelsThatDifferStillDo()
    {
        const QStringList words = {"radix2", "radix3", "double", "x", "16384", "16385", "outofplace"};
        QRandomGenerator random(7);
        for (int trial = 0; trial < 300; ++trial) {
            QStringList labels(2 + random.bounded(8), "nightly_build");
            for (QString& label : labels) {
                for (int count = random.bounded(5); count > 0; --count)
                    label += '_' + words[random.bounded(words.size())];
            }
            labels.removeDuplicates();
            const int most = 6 + random.bounded(14);
            QStringList brief = cutTo(labels, most);
            QVERIFY(
                std::ranges::all_of(brief, [most](const QString& label) { return label.size() <= most; }));
            QVERIFY2(brief.removeDuplicates() == 0, qPrintable(labels.join(' ')));
        }
    }
};

QTEST_GUILESS_MAIN(ShortNamesTest)
#include "tst_shortnames.moc"
