#include "core/examples/generator.h"
#include "core/examples/gpus.h"

namespace benchlens::examples {

namespace {

constexpr auto banner = R"(rocBLAS version: 5.%1.0.synthetic
Query device success: there are 1 devices. (Target device ID is 0)
Device ID 0 : %2 %3
with %4 GB memory, max. SCLK %5 MHz, max. MCLK %6 MHz, memoryBusWidth %7 Bytes, compute capability 9.0

function,a_type,transA,transB,M,N,K,alpha,lda,beta,ldb,ldc,cold_iters,hot_iters,rocblas-Gflops,us
)";

struct Gemm {
    int bits;
    QStringView transposes;
    int size;

    double flops() const { return 2.0 * size * size * size; }
};

/// The latest release gains in half and double precision, and loses on large NT products in single.
double speedupOfLatest(const Gemm& gemm)
{
    if (gemm.bits == 16)
        return 1.15 + 0.2 * gemm.size / (gemm.size + 1024);
    if (gemm.bits == 32)
        return gemm.transposes == u"N,T" && gemm.size >= 2048 ? 0.82 : 1;
    return 1.12;
}

/// Small matrices leave most compute units idle.
double gemmSeconds(const Gpu& gpu, const Gemm& gemm, int release)
{
    const int wideFlops = gemm.bits == 32 ? 256 : gpu.doubleFlopsPerCycle;
    const double peak = gpu.unitCyclesPerSecond() * (gemm.bits == 16 ? 1024 : wideFlops);
    const double tiles = gemm.size / 64.0 * gemm.size / 64.0;
    const double occupancy = tiles / (tiles + gpu.computeUnits);
    const double efficiency = (gemm.bits == 16 ? 0.62 : 0.85) * (gemm.transposes.startsWith('T') ? 0.9 : 1) *
                              (gemm.transposes.endsWith('T') ? 1.03 : 1);
    const double time = gpu.launchSeconds + gemm.flops() / (peak * occupancy * efficiency);
    return release == Latest ? time / speedupOfLatest(gemm) : time;
}

QString rows(const Gemm& gemm, double typicalSeconds, Noise& noise)
{
    const QString problem = QString("gemm,f%1_r,%2,%3,%3,%3,1,%3,0,%3,%3,2,10, ")
                                .arg(gemm.bits)
                                .arg(gemm.transposes)
                                .arg(gemm.size);
    QString text;
    for (int sample = 0; sample < 8; ++sample) {
        const double time = typicalSeconds * noise.factor(0.005);
        text +=
            problem + QString::number(gemm.flops() / time / 1e9) + ", " + QString::number(time * 1e6) + '\n';
    }
    return text;
}

QString gemmLog(const Gpu& gpu, int release)
{
    Noise noise(releaseFolder(gpu, release) + "gemm");
    QString text = QString(banner)
                       .arg(release)
                       .arg(gpu.name, gpu.architecture)
                       .arg(gpu.gibibytes * 0x1p30 / 1e9, 0, 'f', 1)
                       .arg(gpu.megahertz)
                       .arg(gpu.memoryMegahertz)
                       .arg(gpu.busBits / 8);
    for (const int bits : {16, 32, 64}) {
        for (const QStringView transposes : {u"N,N", u"N,T", u"T,N", u"T,T"}) {
            for (const int size : {128, 256, 512, 768, 1024, 1536, 2048, 3072, 4096, 8192}) {
                const Gemm gemm{bits, transposes, size};
                text += rows(gemm, gemmSeconds(gpu, gemm, release), noise);
            }
        }
    }
    return text;
}

} // namespace

void addBlasResults(Files& files)
{
    for (const Gpu& gpu : gpus) {
        for (const int release : {Previous, Latest})
            files[releaseFolder(gpu, release) + "/gemm.log"] = gemmLog(gpu, release);
    }
}

} // namespace benchlens::examples
