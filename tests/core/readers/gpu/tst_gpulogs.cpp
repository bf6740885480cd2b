#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTest>

using namespace benchlens;

namespace {

Result<Parsed> parse(const QByteArray& content)
{
    Source source = Source::fromBytes("/nowhere/logs/session.log", content);
    return readSource(source);
}

Scan scanned(const QString& path)
{
    return scanPath(path).value_or(Scan());
}

QString origin(const RunInfo& info)
{
    return QStringList{info.toolkit, info.target, info.version}.join(" / ");
}

double firstSample(const Case& item, const Metric& metric)
{
    const Series* series = item.find(metric);
    return series ? series->samples.at(0) : missing;
}

/// Each case as "suite: name: parameters: microseconds".
QStringList outline(const Run& run)
{
    QStringList lines;
    for (const Case& item : run.cases) {
        QStringList times;
        for (const double seconds : item.series.at(0).samples)
            times << QString::number(seconds * 1e6);
        lines << QStringList{item.suite, item.name, item.parameters.toString(), times.join(' ')}.join(": ");
    }
    return lines;
}

const QByteArray header = "function,a_type,N,incx,rocblas-Gflops,us\n";

} // namespace

class TestGpuLogs : public QObject {
    Q_OBJECT

private slots:
    void recordsHowTheCacheWasTreated()
    {
        const auto parsed =
            parse("transA,transB,m,n,k,a_type,rotating_buffer,flush,iters,hipblaslt-Gflops,us\n"
                  "N,N,8,8,8,f32_r,512,0,20,1,2\n");
        VERIFY_OK(parsed);
        QCOMPARE(parsed->runs.at(0).info.settings.toString(), "rotating_buffer=512");
    }

    void readsEachFormat_data()
    {
        QTest::addColumn<QString>("origin");
        QTest::addColumn<QStringList>("cases");
        QTest::addColumn<double>("flops");
        QTest::addColumn<double>("bytes");
        QTest::newRow("blas/rocblas.log")
            << "rocblas / Example Accelerator / 4.2.0.0a1b2c3d"
            << QStringList{"gemm: f32_r NT 100x200x50: M=100, N=200, K=50, precision=single, transA=N, "
                           "transB=T, alpha=1, beta=0, batch=1: 20 25",
                           "gemm: f64_c TN 100x200x50: M=100, N=200, K=50, precision=double_complex, "
                           "transA=T, transB=N, alpha=1-2i, lda=128, beta=1, batch=1: 40"}
            << 2.0 * 100 * 200 * 50 << 4.0 * (5000 + 10000 + 20000);
        QTest::newRow("blas/hipblas.log")
            << "hipblas / Example Accelerator / blas"
            << QStringList{"axpy: f32_c 1000: N=1000, precision=single_complex, alpha=2, incx=1, incy=1, "
                           "batch=1: 10",
                           "symm: f32_r LU 100x100: M=100, N=100, precision=single, side=L, uplo=U, alpha=1, "
                           "beta=1, batch=1: 20"}
            << 8000.0 << 24000.0;
        QTest::newRow("blas/hipblaslt.log")
            << "hipblaslt / default / 1000-0a1b2c3d"
            << QStringList{"gemm: bf16_r TN 64x32x16b4: M=64, N=32, K=16, precision=bf16, transA=T, "
                           "transB=N, alpha=1, beta=0, compute_type=f32_r, batch=4: 10"}
            << 2.0 * 64 * 32 * 16 * 4 << 21475.0;
        const QString table =
            "gemm_ex-hpa_half_precision: f16_r %1N 10x20x50: M=10, N=20, K=50, precision=half, transA=%1, "
            "transB=N, alpha=1, beta=1, compute_type=f32_r, batch=1: %2";
        QTest::newRow("blas/table") << "rocblas / card-a / rocm5.0"
                                    << QStringList{table.arg("N", "10 20"), table.arg("T", "5")}
                                    << 2.0 * 10 * 20 * 50 << 2.0 * (500 + 1000 + 200);
        for (const char* file : {"rocrand/generate.txt", "rocrand/generate.csv"}) {
            QTest::newRow(file) << "rocrand / Example Accelerator / 201000"
                                << QStringList{"philox4_32_10: uniform-uint: distribution=uniform-uint, "
                                               "engine=philox4_32_10, size=134217728: 1000",
                                               "philox4_32_10: poisson(lambda=2.5): distribution=poisson, "
                                               "engine=philox4_32_10, lambda=2.5, size=134217728: 10000",
                                               "xorwow: normal-double: distribution=normal-double, "
                                               "engine=xorwow, size=1024: 0.953674"}
                                << 0.0 << 4.0 * 134217728;
        }
    }

    void readsEachFormat()
    {
        const Scan scan = scanned(test::fixturePath(QTest::currentDataTag()));
        QVERIFY(scan.problems.empty());
        QCOMPARE(scan.runs.size(), 1);
        QTEST(origin(scan.runs[0].info), "origin");
        QTEST(outline(scan.runs[0]), "cases");
        QTEST(scan.runs[0].cases[0].flops, "flops");
        QTEST(scan.runs[0].cases[0].bytes, "bytes");
    }

    void takesSpecsFromTheDeviceInUse()
    {
        const Specs specs = scanned(test::fixturePath("blas/rocblas.log")).runs.at(0).info.specs;
        QCOMPARE(specs.value(spec::architecture), "gfx90a");
        QCOMPARE(specs.number(spec::memory), 34.4e9);
        QCOMPARE(specs.number(spec::memoryClock), 1.2e9);
        QCOMPARE(specs.number(spec::busWidth), 4096);
    }

    void mendsABandwidthPrintedInBytes()
    {
        const Run run = scanned(test::fixturePath("blas/hipblas.log")).runs.at(0);
        QCOMPARE(firstSample(run.cases.at(1), metrics::bandwidth()), 7e9);
        QCOMPARE(run.info.caveats.size(), 1);
    }

    void readsBlasRowsAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("chatter before the row") << header + "warning: slow\n\nnrm2,f32_r,8,1,1,2.5\n";
        QTest::newRow("colours") << header + "\x1b[32mnrm2\x1b[0m,f32_r,8,1,1,\xc2\xa0"
                                             "2.5\n";
        QTest::newRow("another order") << QByteArray("us,incx,N,a_type,function\n2.5,1,8,f32_r,nrm2\n");
        QTest::newRow("semicolons") << QByteArray(
            "Function;A_Type;n;incx;rocblas-Gflops;US\r\nnrm2;f32_r;8;1;1;2,5\r\n;;;;;\r\n");
        QTest::newRow("quoted tabs") << QByteArray(
            "\"function\"\t\"a_type\"\t\"N\"\t\"incx\"\t\"us\"\n\"nrm2\"\t\"f32_r\"\t\"8.0\"\t\"1\"\t\"2."
            "5\"");
        QTest::newRow("the CPU's time too")
            << QByteArray("function,a_type,N,incx,us,CPU-Gflops,us,norm-error\nnrm2,f32_r,8,1,2.5,1,900,0\n");
    }

    void readsBlasRowsAsPeopleSaveThem()
    {
        QFETCH(QByteArray, content);
        const auto parsed = parse(content);
        VERIFY_OK(parsed);
        QVERIFY(parsed->problems.empty());
        QCOMPARE(outline(parsed->runs.at(0)),
                 QStringList{"nrm2: f32_r 8: N=8, precision=single, incx=1, batch=1: 2.5"});
    }

    void reportsBadRowsAndLoadsTheRest_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const QByteArray good = header + "nrm2,f32_r,8,1,1,2\n";
        QTest::newRow("short") << good + header + "nrm2,f32_r,16,1\n" << 4 << "4 values for 6 columns";
        QTest::newRow("no time") << header + "nrm2,f32_r,16,1,1,-1\n" + good << 2 << "above zero";
        QTest::newRow("grouped size") << good + "nrm2,f32_r,\"1,024\",1,1,2\n" << 3 << "holds \"1,024\"";
        QTest::newRow("grouped time") << good + "nrm2,f32_r,16,1,1,\"1,024\"\n" << 3 << "plain number";
        QTest::newRow("crashed") << header + "Memory access fault\n" + good << 1 << "no row";
        QTest::newRow("rocRAND")
            << QByteArray("xorwow:\n  poisson:\n    Throughput = 4 GB/s, Samples = 1 GSample/s, AvgTime (1 "
                          "trial) = 1 ms, Size = 8\n    Throughput = 4 GB/s, Sam")
            << 4 << "needs";
        QTest::newRow("rocFFT") << QByteArray(
                                       "Execution gpu time: 1 ms\nToken: "
                                       "real_forward_len_8_single_op_batch_1\nExecution gpu time: 1 ms\n")
                                << 1 << "Token:";
    }

    void reportsBadRowsAndLoadsTheRest()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        const auto parsed = parse(content);
        VERIFY_OK(parsed);
        QCOMPARE(parsed->problems.size(), 1);
        QTEST(parsed->problems[0].line, "line");
        VERIFY_CONTAINS(parsed->problems[0].message, cause);
        QCOMPARE(parsed->runs.at(0).cases.size(), 1);
    }

    void keepsVersionsAndLibrariesInOneLogApart_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("versions");
        const QByteArray row = header + "nrm2,f32_r,8,1,1,2\n";
        QTest::newRow("BLAS") << "rocBLAS version: 1\n" + row + "rocBLAS version: 1\n" + row +
                                     "rocBLAS version: 2\n" + row
                              << "1 2";
        QTest::newRow("dyna") << QByteArray("Token: real_forward_len_8_single_op_batch_1\nExecution gpu "
                                            "time: 1 ms\nExecution gpu time: 2 ms\n")
                              << "logs-lib0 logs-lib1";
    }

    void keepsVersionsAndLibrariesInOneLogApart()
    {
        QFETCH(QByteArray, content);
        const auto parsed = parse(content);
        VERIFY_OK(parsed);
        QCOMPARE(parsed->runs.size(), 2);
        QTEST(parsed->runs[0].info.version + ' ' + parsed->runs[1].info.version, "versions");
        QVERIFY(parsed->runs[0].info.key != parsed->runs[1].info.key);
    }

    void readsRocfftConsoleOutput()
    {
        const Run run = scanned(test::fixturePath("rocfft/console.txt")).runs.at(0);
        QCOMPARE(run.cases.size(), 3);
        QCOMPARE(run.cases[0].series.at(0).samples, (std::vector{5e-4, 2.5e-4, 7.5e-4}));
        QCOMPARE(run.cases[0].flops, 3840);
        QCOMPARE(run.cases[1].status, Status::Skipped);
        QCOMPARE(run.cases[2].status, Status::Failed);
    }

    void accountsForEveryRealFile()
    {
        REQUIRE_SHARED_FILES();
        QStringList notLoaded;
        const Scan scan = scanned(test::sharedPath("corpus/rocm"));
        for (const auto& list : {scan.problems, scan.skipped}) {
            for (const Diagnostic& entry : list) {
                if (!entry.file.endsWith("SOURCES.tsv"))
                    notLoaded << entry.file.section('/', -2) + ": " + entry.message;
            }
        }
        QCOMPARE(notLoaded, (QStringList{"gfx90a/gbmv.csv: a BLAS log with no results",
                                         "ref/gbmv.csv: a BLAS log with no results: On entry to ZGBMV "
                                         "parameter number 4 had an illegal value"}));
        QCOMPARE(scan.captures.size(), 26);
        QCOMPARE(scanned(test::sharedPath("corpus/rocm/hipblas-bench")).runs.size(), 2);
    }

    void matchesRealLogs_data()
    {
        QTest::addColumn<QString>("origin");
        QTest::addColumn<int>("count");
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<double>("flops");
        QTest::addColumn<double>("bandwidth");
        QTest::newRow("rocblas-bench/multiplot/blas3/gfx90a/gemm.csv")
            << "rocblas / gfx90a / gfx90a" << 64 << "f32_r NT 512x512x512" << 22.4e-6 << 11983.7e9 << missing;
        QTest::newRow("rocblas-bench/multiplot/blas1/gfx90a/axpy.csv")
            << "rocblas / gfx90a / gfx90a" << 40 << "f32_r 2048000" << 22.75e-6 << 180.044e9 << 1080.26e9;
        QTest::newRow("hipblas-bench/multiplot/blas3/ref/gemm.csv")
            << "hipblas / default / ref" << 64 << "f32_r NT 512x512x512" << 37.8e-6 << 7101.47e9 << 83.2203e9;
        QTest::newRow("hipblaslt-bench/mi350x/Mistral-7B_attn_k_mbs1_fwd_TNN_M4096_N1024_K4096.report.md")
            << "hipblaslt / AMD Instinct MI350X / 100200-de5c1aebb6" << 1 << "bf16_r TN 1024x4096x4096"
            << 59.5638e-6 << 576856e9 << 786.972 * 0x1p30;
        QTest::newRow("rocblas-table/vega/Radeon-VII/rocm4.0.0-6132/gemm_ex-single_precision.dat")
            << "rocblas / Radeon-VII / rocm4.0.0-6132" << 216 << "f32_r NN 57x20x46" << 14.1e-6 << 7.4383e9
            << missing;
    }

    void matchesRealLogs()
    {
        REQUIRE_SHARED_FILES();
        const Run run =
            scanned(test::sharedPath(QString("corpus/rocm/") + QTest::currentDataTag())).runs.at(0);
        QTEST(origin(run.info), "origin");
        QTEST(static_cast<int>(run.cases.size()), "count");
        QTEST(run.cases[0].name, "name");
        QTEST(firstSample(run.cases[0], metrics::time()), "seconds");
        QTEST(firstSample(run.cases[0], metrics::flops()), "flops");
        QTEST(firstSample(run.cases[0], metrics::bandwidth()), "bandwidth");
    }

    void matchesRealBannersAndRepeats()
    {
        REQUIRE_SHARED_FILES();
        const auto firstRun = [](const QString& path) {
            return scanned(test::sharedPath("corpus/rocm/" + path)).runs.at(0);
        };
        QCOMPARE(firstRun("rocblas-bench").info.specs.number(spec::gpuCount), 8);
        QCOMPARE(firstRun("hipblaslt-bench").info.specs.value(spec::architecture), "gfx950");
        const Run vega =
            firstRun("rocblas-table/vega/Radeon-Rx-Vega-64/rocm4.0.0-6132/gemm_ex-single_precision.dat");
        QCOMPARE(vega.cases.size(), 216);
        for (const Case& item : vega.cases)
            QCOMPARE(item.series.at(0).samples.size(), 11);
    }

    void matchesTheRealRocrandLog()
    {
        REQUIRE_SHARED_FILES();
        const Run run = scanned(test::sharedPath("corpus/rocm/rocrand-text")).runs.at(0);
        QCOMPARE(origin(run.info), "rocrand / GPU-Server-2 / rocm4.0");
        QCOMPARE(run.info.specs.value(spec::gpu), "Device 738c");
        QCOMPARE(run.info.specs.value("Library version"), "201009");
        QCOMPARE(run.info.caveats.at(0).kind, NoteKind::OtherGpu);
        VERIFY_CONTAINS(run.info.caveats[0].values.at(0).toString(), "0x66a1");
        QCOMPARE(run.cases.size(), 50);
        const QStringList lines = outline(run);
        QCOMPARE(lines[0],
                 "xorwow: uniform-uint: distribution=uniform-uint, engine=xorwow, size=134217728: 756");
        QCOMPARE(lines[7], "xorwow: poisson(lambda=10): distribution=poisson, engine=xorwow, lambda=10, "
                           "size=134217728: 14767");
        QCOMPARE(firstSample(run.cases[0], metrics::throughput("B/s")), 661.483 * 0x1p30);
        QCOMPARE(firstSample(run.cases[7], metrics::throughput("B/s")), 33.859 * 0x1p30);
    }
};

QTEST_GUILESS_MAIN(TestGpuLogs)
#include "tst_gpulogs.moc"
