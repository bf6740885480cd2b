#include "core/select/peaks.h"

#include <QTest>

using namespace benchlens;

class TestPeaks : public QObject {
    Q_OBJECT

private slots:
    void findsPeaks_data()
    {
        QTest::addColumn<QString>("facts");
        QTest::addColumn<QString>("precision");
        QTest::addColumn<double>("bandwidth");
        QTest::addColumn<double>("flops");
        QTest::newRow("unknown") << "gpu=Example"
                                 << "single" << missing << missing;
        QTest::newRow("by id") << "PCI device id=0x66a1"
                               << "double" << 1024e9 << 7.4e12;
        QTest::newRow("name before id") << "gpu=Radeon-VII|PCI device id=0x6860"
                                        << "double_complex" << 1024e9 << 3.46e12;
        QTest::newRow("longest name") << "gpu=AMD Instinct MI250X"
                                      << "bf16" << 1638.4e9 << 191.5e12;
        QTest::newRow("no such precision") << "gpu=MI100"
                                           << "i8_r" << 1228.8e9 << missing;
        QTest::newRow("shared name") << "gpu=MI250X / MI250"
                                     << "half" << 1638.4e9 << missing;
        QTest::newRow("partition") << "gpu=MI300X|compute_units=76"
                                   << "tf32" << missing << 653.7e12 / 4;
        QTest::newRow("partition of unknown size") << "gpu=MI300X|memory=25.8e9"
                                                   << "half" << missing << missing;
        QTest::newRow("no such arithmetic") << "gpu=MI60"
                                            << "bf16" << 1024e9 << missing;
        QTest::newRow("GDDR6") << "architecture=gfx1100|memory_clock=1.25e9|bus_width=384"
                               << "half" << missing << missing;
        QTest::newRow("entered") << "gpu=MI100|peak_bandwidth=5|peak_flops_single=7"
                                 << "single" << 5.0 << 7.0;
        QTest::newRow("entered nonsense") << "peak_bandwidth=-1|peak_flops_half=inf"
                                          << "half" << missing << missing;
        QTest::newRow("derived")
            << "memory_clock=1.6e9|bus_width=4096|architecture=gfx90a|compute_units=104|clock=1.7e9"
            << "double" << 1638.4e9 << 45.2608e12;
    }

    void findsPeaks()
    {
        QFETCH(QString, facts);
        QFETCH(QString, precision);
        Specs specs;
        for (const QString& fact : facts.split('|'))
            specs.add({fact.section('=', 0, 0), fact.section('=', 1)});
        QTEST(peakBandwidth(specs).value_or(missing), "bandwidth");
        QTEST(peakFlops(specs, {.parameters = {{"precision", precision}}}).value_or(missing), "flops");
    }

    void derivesNothingFromAnIdleClock()
    {
        Specs specs;
        specs.add({spec::busWidth, "4096"});
        specs.add({spec::memoryClock, "350000000", "memory clock", "350Mhz"});
        QVERIFY(!peakBandwidth(specs));
    }
};

QTEST_GUILESS_MAIN(TestPeaks)
#include "tst_peaks.moc"
