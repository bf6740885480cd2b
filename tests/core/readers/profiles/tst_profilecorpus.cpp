#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QMap>

using namespace benchlens;

namespace {

/// In milliseconds, over the whole file and summed over its devices. A script apart from BenchLens gave them.
struct Spot {
    const char* file;
    double launches;
    double kernelTime;
    const char* top;
    double topTime;
    double busy;
    double span;
    std::size_t steps;
    double stepTime;
};

const Spot spots[] = {
    {"pytorch-trace/bert-small/h100.json.gz", 60, 0.307197, "s161616gemm_bf16_32x32_128x2_tn", 0.098718,
     0.309437, 3.907825, 1, 4.426},
    {"pytorch-trace/bert-small/mi300.json.gz", 60, 0.388344, "attn_fwd", 0.113656, 0.390748, 3.495976, 1,
     4.007},
    {"pytorch-trace/vit/h100.json.gz", 154, 1.220926, "gemm_relu_bf16_128x64_64x6_tn", 0.399136, 1.22531,
     7.559844, 1, 7.894},
    {"pytorch-trace/vit/mi300.json.gz", 155, 1.716301, "MT64x32x128", 0.409207, 1.716301, 6.868849, 1, 7.453},
    {"pytorch-trace/qwen-0.5b/h100.json.gz", 1465, 45.432698, "tn_n_tilesize128x128x64", 12.789918, 45.6473,
     49.652832, 1, 47.151},
    {"pytorch-trace/qwen-0.5b/mi300.json.gz", 1516, 43.062042, "MT256x128x64", 9.097741, 43.062802, 47.0858,
     1, 42.739},
    {"pytorch-trace/resnet50-loader/workers0.pt.trace.json.gz", 8772, 591.532, "dgrad_engine", 80.756,
     603.558, 996.477, 6, 1048.976},
    {"pytorch-trace/resnet50-loader/workers4.pt.trace.json.gz", 8868, 594.868, "dgrad_engine", 86.855,
     614.413, 801.55, 6, 838.152},
    {"pytorch-trace/mixed-precision/fp32.pt.trace.json", 95, 17.215033, "volta_sgemm_128x64_tn", 4.616528,
     17.631215, 98.174689, 3, 95.763},
    {"pytorch-trace/mixed-precision/amp.pt.trace.json", 159, 8.046849, "multi_tensor_apply_kernel", 0.987976,
     8.475704, 162.869666, 3, 162.454},
    {"pytorch-trace/distributed/a100.json.gz", 8568, 446.813, "ncclKernel_SendRecv", 130.655, 388.587,
     464.594, 6, 464.945},
    {"pytorch-trace/distributed/v100.json.gz", 9876, 801.858, "ncclKernel_SendRecv", 159.259, 717.943,
     745.239, 6, 744.401},
    {"pytorch-trace/moe-ranks/before/rank1.pt.trace.json", 52, 9.84496, "ncclDevKernel_SendRecv", 9.631008,
     9.84496, 19.752894, 0, 0},
    {"pytorch-trace/moe-ranks/after/rank1.pt.trace.json", 52, 18.346501, "ncclDevKernel_SendRecv", 18.11146,
     18.317957, 18.376197, 0, 0},
    {"pytorch-trace/graph-replay/vllm-decode.json.gz", 425, 10.674517, "_matmul_ogs_NNT", 3.761878, 10.717708,
     10.743181, 0, 0},
    {"pytorch-trace/gpu-only/mi210.json.gz", 562, 5.343422, "batch_norm_backward_kernel", 0.844938, 5.343422,
     5.979503, 0, 0},
    {"pytorch-trace/compiled/triton.json.gz", 12, 12.549021, "MT256x192x64", 3.749165, 12.549021, 12.549032,
     0, 0},
    {"pytorch-trace/rocm-6.2/mi250.json.gz", 14, 0.110881, "MT64x16x32", 0.0176, 0.149042, 8.911887, 2,
     9.337},
    {"pytorch-trace/sync-events/multi-stream.json.gz", 3, 0.369, "ampere_sgemm_128x64_nn", 0.369, 0.372,
     19.506, 0, 0},
    {"nsys-stats/paddle/dygraph_gpukernsum.csv", 40220, 1215.415836, "128x128_ldg8_f2f_stages_32x5_tn",
     128.852704, missing, missing, 0, 0},
    {"nsys-stats/paddle/static_gpukernsum.csv", 23746, 916.821627, "128x128_ldg8_f2f_stages_32x5_tn",
     131.33523, missing, missing, 0, 0},
    {"nsys-stats/llama2-70b/fsdp_cuda_gpu_kern_sum.csv", 40605, 56114.154732, "nn_n_tilesize128x128x64",
     17081.72306, missing, missing, 0, 0},
    {"nsys-stats/vgg/vgg11_gputrace.csv", 54, 1.232164, "gemmSN_TN_kernel", 0.440482, 1.28186, 1.591334, 0,
     0},
    {"nsys-stats/vgg/vgg19_gputrace.csv", 98, 2.101482, "gemmSN_TN_kernel", 0.441604, 2.153674, 3.366491, 0,
     0},
    {"nsys-stats/clima/baseline.out", 31140, 1657.755722, "cache_jl_L1013", 271.046731, missing, missing, 0,
     0},
    {"nsys-stats/clima/mod.out", 31140, 2446.944697, "cache_jl_L1013", 266.565116, missing, missing, 0, 0},
    {"nsys-stats/vecadd/1-thread.txt", 1, 25610.621473, "add", 25610.621473, missing, missing, 0, 0},
    {"nsys-stats/vecadd/256-threads.txt", 1, 1264.295976, "add", 1264.295976, missing, missing, 0, 0},
    {"nsys-stats/lm-forward/plain.txt", 27482, 9593.395281, "tn_n_tilesize64x64x8", 4361.845774, missing,
     missing, 0, 0},
    {"nsys-sqlite/two-gpu-training/before.sqlite", 4010, 535.20065, "flash_fwd_kernel", 272.317378,
     273.817787 + 267.275916, 299.848812 + 298.661551, 0, 0},
    {"nsys-sqlite/two-gpu-training/after.sqlite", 3587, 488.835406, "flash_fwd_kernel", 240.755667,
     240.108749 + 254.000754, 299.251215 + 299.269422, 0, 0},
    {"nsys-sqlite/fused-bias/fp32.sqlite", 1, 0.990269, "KernelFloatVec", 0.990269, 77.241396, 77.706035, 0,
     0},
    {"nsys-sqlite/fused-bias/fp16.sqlite", 2, 1.026878, "FusedBiasAddCUDAKernelHalf", 0.556799, 44.490336,
     45.07248, 0, 0},
    {"nsys-sqlite/export-2023/report12.sqlite", 5, 0.013151, "cupy_scan_naive", 0.003616, 0.015711,
     173.762803, 0, 0},
    {"ncu-csv/attention-raw/flash.csv", 16, 10.9984, "flash_fwd_kernel", 10.9984, missing, missing, 0, 0},
    {"ncu-csv/attention-raw/cudnn.csv", 16, 1.6632, "sdpa_sm100_flash_fprop", 1.558784, missing, missing, 0,
     0},
    {"ncu-csv/clima-details/baseline.csv", 6, 31.09359, "cache_jl_L1013", 30.86, missing, missing, 0, 0},
    {"ncu-csv/clima-details/mod.csv", 6, 30.69222, "cache_jl_L1013", 30.46, missing, missing, 0, 0},
    {"rocprof-v1/laplacian/kernel1/results.csv", 1004, 2648.556655, "laplacian_kernel", 2646.378558,
     2648.556655, 2679.227991, 0, 0},
    {"rocprof-v1/laplacian/kernel3/results.csv", 1004, 1933.956597, "laplacian_kernel", 1931.825543,
     1933.956597, 1970.655576, 0, 0},
    {"rocprof-v1/training/results.stats.csv", 3769265, 256890.748967, "indexFuncLargeIndex", 51373.453408,
     missing, missing, 0, 0},
    {"rocprof-v2/vcopy/mi300x.csv", 3, 0.043159, "vecCopy", 0.043159, 0.043159, 0.085596, 0, 0},
    {"rocprof-v2/vcopy/mi200.csv", 3, 0.05264, "vecCopy", 0.05264, 0.05264, 0.13376, 0, 0},
    {"rocprof-v3/rmsnorm/flydsl-1_kernel_trace.csv", 64, 0.389053, "rmsnorm_kernel_0", 0.372373, 0.389053,
     1362.383598, 0, 0},
    {"rocprof-v3/rmsnorm/triton-1_kernel_trace.csv", 64, 0.13684, "_rms_norm_tiled_onepass", 0.12048, 0.13684,
     8962.898665, 0, 0},
    {"rocprof-v3/flash-attn/discover_kernel_trace.csv", 45, 1.995814, "flash_attn_func_kernel_0", 0.839765,
     1.995681, 2036.007195, 0, 0},
    {"rocprof-v3/early-columns/kernel_trace.csv", 7, 0.795453, "addition_kernel", 0.413506, 0.299425,
     0.301795, 0, 0},
    {"rocpd/bmm/plain_results.db", 301, 2.594734, "matrix_core_128x128x16", 1.669723, 2.594704, 18.915117, 0,
     0},
    {"rocpd/bmm/transposed_results.db", 301, 2.547064, "128x128x16_transe", 1.63533, 2.546453, 18.667169, 0,
     0},
    {"rocpd/old-rpd/matmul.rpd", 29, 26.399795, "MT128x64x16", 26.211956, 183.918056, 2964.070817, 0, 0},
};

Scan scanned(const QString& path)
{
    return scanPath(test::sharedPath("corpus/traces/" + path)).value_or(Scan());
}

bool isNear(double actual, double expected)
{
    return std::isnan(expected) ? std::isnan(actual)
                                : std::abs(actual - expected) <= 1.5e-6 + 1e-9 * expected;
}

} // namespace

class ProfileCorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_SHARED_FILES(); }

    void givesTheSpotValues_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; const Spot& spot : spots)
            QTest::newRow(spot.file) << index++;
    }

    void givesTheSpotValues()
    {
        QFETCH(int, index);
        const Spot& spot = spots[index];
        const Scan scan = scanned(spot.file);
        QCOMPARE(scan.runs.size(), 1);
        QVERIFY(scan.problems.empty());
        Spot read{};
        QMap<QString, double> byName;
        for (const Case& item : scan.runs.front().cases) {
            for (const KernelTotal& kernel : item.recording->kernels) {
                read.launches += kernel.calls;
                read.kernelTime += kernel.nanoseconds / 1e6;
                byName[kernel.name] += kernel.nanoseconds / 1e6;
            }
            read.busy += item.recording->busy * 1e3;
            read.span += item.recording->span * 1e3;
        }
        const std::vector<TimeSpan>& steps = scan.runs.front().cases.front().recording->steps;
        for (const TimeSpan& step : steps)
            read.stepTime += static_cast<double>(step.length()) / 1e6;
        const auto top = std::max_element(byName.begin(), byName.end());
        QCOMPARE(read.launches, spot.launches);
        VERIFY_CONTAINS(top.key(), spot.top);
        for (const auto& [actual, expected] : {std::pair(read.kernelTime, spot.kernelTime),
                                               {*top, spot.topTime},
                                               {read.busy, spot.busy},
                                               {read.span, spot.span}})
            QVERIFY2(isNear(actual, expected),
                     qPrintable(QString::asprintf("%.6f is not %.6f", actual, expected)));
        QCOMPARE(steps.size(), spot.steps);
        QVERIFY(std::abs(read.stepTime - spot.stepTime) <= 0.001);
    }

    void operatorsTakeThePlaceOfKernelsWithoutAGpu()
    {
        const Scan scan = scanned("pytorch-trace/cpu-only/resnet.json");
        QCOMPARE(scan.runs.size(), 1);
        const Recording& recording = *scan.runs.front().cases.front().recording;
        KernelTotal all;
        for (const KernelTotal& one : recording.kernels)
            all = {{}, all.calls + one.calls, all.nanoseconds + one.nanoseconds};
        QCOMPARE(all.calls, 4860);
        COMPARE_NEAR(all.nanoseconds, 718.928e6, 1e-6);
        QCOMPARE(recording.kernels.front(), (KernelTotal{"aten::mkldnn_convolution", 200, 560.876e6}));
    }

    void countsEachRecordingOnce_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<int>("runs");
        QTest::addColumn<int>("cases");
        QTest::newRow("two devices") << "nsys-sqlite/two-gpu-training/before.sqlite" << 1 << 2;
        QTest::newRow("rocprof with its summary") << "rocprof-v1/laplacian/kernel1" << 1 << 1;
        QTest::newRow("rocprofv3 with its summaries") << "rocprof-v3/flash-attn" << 1 << 1;
        QTest::newRow("reruns") << "rocprof-v3/rmsnorm" << 4 << 1;
    }

    void countsEachRecordingOnce()
    {
        QFETCH(QString, folder);
        QFETCH(int, runs);
        QFETCH(int, cases);
        const Scan scan = scanned(folder);
        QCOMPARE(std::ssize(scan.runs), runs);
        QCOMPARE(std::ssize(scan.runs.front().cases), cases);
    }
};

QTEST_GUILESS_MAIN(ProfileCorpusTest)
#include "tst_profilecorpus.moc"
