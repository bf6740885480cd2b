#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTest>

using namespace benchlens;

namespace {

Result<Parsed> parse(const QByteArray& content)
{
    Source source = Source::fromBytes("/nowhere/capture.txt", content);
    return readSource(source);
}

/// The specs' values for the keys of a list like "gpu=MI25|clock=1500000000", in the same form.
QString valuesFor(const Specs& specs, const QString& expected)
{
    QStringList found;
    for (const QString& fact : expected.split('|'))
        found << fact.section('=', 0, 0) + '=' + specs.value(fact.section('=', 0, 0));
    return found.join('|');
}

void addRows(std::initializer_list<std::pair<const char*, QString>> rows)
{
    QTest::addColumn<QString>("expected");
    for (const auto& [file, facts] : rows)
        QTest::newRow(file) << facts;
}

} // namespace

class TestSpecCaptures : public QObject {
    Q_OBJECT

private slots:
    void namesADeviceKnownOnlyByItsId()
    {
        const auto gpu = [](const QByteArray& device) {
            return parse("Device info:\n  device: " + device).value_or(Parsed()).specs.value(spec::gpu);
        };
        QCOMPARE(gpu("Device 738c"), "Instinct MI100");
        QCOMPARE(gpu("0x1234"), "0x1234");
        QCOMPARE(gpu("Our card 0x738c"), "Our card 0x738c");
    }

    void bringsEachFormatToTheVocabulary_data()
    {
        addRows({
            {"rocminfo.txt",
             "gpu=Example "
             "Accelerator|architecture=gfx90a|compute_units=100|memory=1073741824|clock=1500000000|gpu_count="
             "2|Other GPUs=Example Display|cpu=Example CPU|PCI device id=0x1234"},
            {"rocm-smi.txt",
             "gpu=Example Accelerator|gpu_count=2|memory=1073741824|driver=6.7.0|clock=|Current GPU "
             "clock=800Mhz"},
            {"rocm-smi.json",
             "gpu=Example Accelerator|architecture=gfx90a|memory=1073741824|driver=6.7.0|Current memory "
             "clock=400Mhz"},
            {"amd-smi.txt", "gpu=Example "
                            "Accelerator|compute_units=100|memory=1073741824|bus_width=4096|peak_bandwidth="
                            "1200000000000|driver="},
            {"nvidia-smi-q.txt", "gpu=Example "
                                 "RTX|architecture=Ampere|memory=1073741824|clock=1500000000|memory_clock="
                                 "7000000000|driver=600.10|runtime=CUDA 13.0"},
            {"nvidia-smi.xml",
             "gpu=Example RTX|memory=1073741824|clock=1500000000|memory_clock=|driver=600.10"},
            {"nvidia-smi.csv", "gpu=Example RTX|gpu_count=2|architecture=SM "
                               "8.6|memory=1073741824|clock=1500000000|memory_clock=|driver=600.10"},
            {"lscpu.txt",
             "cpu=Example CPU @ 3.00GHz|cpu_count=8|cpu_caches=L1d 32 KiB, L3 8 MiB|architecture="},
            {"machine_spec.yaml", "architecture=gfx90a|peak_bandwidth=1200000000000"},
            {"rocblas-commit-hash.txt", "Library commit=0123456789abcdef0123456789abcdef01234567"},
        });
    }

    void bringsEachFormatToTheVocabulary()
    {
        QFETCH(QString, expected);
        const QString path = test::fixturePath(QString("specs/") + QTest::currentDataTag());
        const QByteArray content = test::readFile(path);
        for (const QByteArray& form : {content, "\xef\xbb\xbf" + QByteArray(content).replace("\n", "\r\n")}) {
            Source source = Source::fromBytes(path, form);
            const auto parsed = readSource(source);
            VERIFY_OK(parsed);
            QCOMPARE(valuesFor(parsed->specs, expected), expected);
        }
    }

    void readsSeveralCommandsFromOneFileAndKeepsRawKeys()
    {
        QByteArray bundle;
        for (const char* name : {"rocm-smi.txt", "rocminfo.txt", "lscpu.txt"})
            bundle += test::readFile(test::fixturePath(QString("specs/") + name));
        const auto parsed = parse(bundle);
        VERIFY_OK(parsed);
        const QString expected = "compute_units=100|driver=6.7.0|cpu_count=8";
        QCOMPARE(valuesFor(parsed->specs, expected), expected);
        const auto clock = std::ranges::find(parsed->specs, spec::clock, &Spec::key);
        QVERIFY(clock != parsed->specs.end());
        QCOMPARE(clock->rawKey + ": " + clock->rawValue, "Max Clock Freq. (MHz): 1500");
    }

    void leavesOtherFilesAlone_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("results with a driver") << QByteArray("name,driver_version,time_ms\nfft,550,1.5\n");
        QTest::newRow("script") << QByteArray(
            "nvidia-smi --query-gpu=name,memory.total --format=csv\nlscpu | grep 'CPU(s):'\n");
    }

    void leavesOtherFilesAlone()
    {
        QFETCH(QByteArray, content);
        const auto parsed = parse(content);
        QVERIFY(!parsed || parsed->specs.isEmpty());
    }

    void explainsCapturesThatItCannotUse()
    {
        const auto table = parse("===== ROCm System Management Interface =====\nGPU  Temp\n0    30.0c\n");
        VERIFY_OK(table);
        VERIFY_CONTAINS(table->skipped, "--showallinfo");
        const auto cutOff = parse("<nvidia_smi_log>\n<gpu>\n<product_name>Exa");
        QVERIFY(!cutOff);
        QCOMPARE(cutOff.error().line, 3);
    }

    void matchesRealCaptures_data()
    {
        addRows({
            {"rocminfo/radeon-8060s/rocminfo.txt",
             "gpu_count=1|architecture=gfx1151|gpu=Radeon 8060S "
             "Graphics|compute_units=40|clock=2900000000|memory=68719476736"},
            {"rocm-smi/radeon-8060s/rocm_smi.txt",
             "architecture=gfx1151|gpu=Radeon 8060S Graphics|memory=68719476736"},
            {"amd-smi/radeon-8060s/amd_smi_static.txt",
             "architecture=gfx1151|gpu=Radeon 8060S Graphics|compute_units=40|memory=68719476736"},
            {"rocminfo/mi25-x7/rocmInfo.md", "gpu_count=7|architecture=gfx900|gpu=Radeon Instinct "
                                             "MI25|compute_units=64|clock=1500000000|memory=" +
                                                 QString::number(16760832LL * 1024)},
            {"rocm-smi/json/mi100_rocm571.json", "gpu_count=6|PCI device id=0x738c|gpu=Arcturus GL-XL "
                                                 "[Instinct MI100]|memory=34342961152|driver=6.2.4"},
            {"rocm-smi/json/rx6700xt_rocm430.json", "PCI device id=0x73df|gpu="},
            {"nvidia-smi/captures/linux-x86_64__nvidia-h100-80gb-hbm3__590.48.01.txt",
             "gpu_count=1|gpu=NVIDIA H100 80GB "
             "HBM3|driver=590.48.01|clock=1980000000|memory_clock=2619000000|memory=" +
                 QString::number(81559LL << 20)},
            {"nvidia-smi/captures/windows-x86_64__nvidia-geforce-rtx-2080-super__610.62.txt",
             "gpu=NVIDIA GeForce RTX 2080 SUPER|driver=610.62|runtime=CUDA 13.3"},
            {"nvidia-smi/xml/a100-sxm4-v12.xml",
             "gpu=NVIDIA A100-SXM4-80GB|clock=1410000000|memory=" + QString::number(81920LL << 20)},
            {"nvidia-smi/query-csv/query.txt",
             "gpu_count=2|gpu=NVIDIA GeForce RTX 2080 SUPER|Other GPUs=Some Other GPU"},
            {"lscpu/epyc-7451/lscpu.txt",
             "cpu_count=96|CPU sockets=2|Cores per socket=24|Threads per core=2"},
            {"lscpu/i7-11800h/lscpu.txt", "cpu_count=16|CPU sockets=1|Cores per socket=8|Threads per core=2"},
            {"rocblas-table/vega/Radeon-VII/specs.txt", "gpu=Radeon-VII 0x687f|memory=|Performance level="},
            {"rocblas-bench/multiplot/blas1/gfx90a/machine_spec.yaml",
             "architecture=gfx90a|peak_bandwidth=1600000000000"},
        });
    }

    void matchesRealCaptures()
    {
        REQUIRE_SHARED_FILES();
        QFETCH(QString, expected);
        const auto scan = scanPath(test::sharedPath(QString("corpus/rocm/") + QTest::currentDataTag()));
        VERIFY_OK(scan);
        QCOMPARE(scan->captures.size(), 1);
        QCOMPARE(valuesFor(scan->captures[0].specs, expected), expected);
    }
};

QTEST_GUILESS_MAIN(TestSpecCaptures)
#include "tst_speccaptures.moc"
