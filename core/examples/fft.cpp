#include "core/examples/generator.h"
#include "core/examples/gpus.h"

#include <QStringList>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace benchlens::examples {

namespace {

constexpr int batch = 32;
constexpr int samples = 12;

struct Suite {
    int dimensions;
    bool isDouble;
    bool inPlace;
    int since = Oldest;

    const char* precision() const { return isDouble ? "double" : "single"; }
    double points(unsigned length) const { return dimensions == 1 ? length : double(length) * length; }
    QString name() const
    {
        return QString("example_%1D_%2_%3")
            .arg(dimensions)
            .arg(precision(), inPlace ? "in-place" : "out-of-place");
    }
};

constexpr std::array suites = {Suite{1, false, true}, Suite{1, false, false}, Suite{1, true, true},
                               Suite{1, true, false}, Suite{2, false, true},  Suite{2, true, true, Previous}};

/// Powers of two and the lengths halfway between them. The latest release adds one.
std::vector<unsigned> lengthsOf(const Suite& suite, int release)
{
    const unsigned longest = suite.dimensions == 1 ? 1U << 22 : 4096;
    std::vector<unsigned> lengths;
    for (unsigned length = suite.dimensions == 1 ? 128 : 16; length < longest; length *= 2)
        lengths.insert(lengths.end(), {length, length * 3 / 2});
    lengths.push_back(longest);
    if (release == Latest && &suite == &suites.front())
        lengths.push_back(longest * 2);
    return lengths;
}

/// The latest release leaves the shortest transforms alone, and gains on the rest but for one band.
double latestSpeedup(const Suite& suite, unsigned length)
{
    const double bits = std::log2(suite.points(length));
    if (bits <= 9)
        return 1;
    if (suite.dimensions == 1 && length >= 32768 && length <= 98304)
        return (suite.isDouble ? 0.70 : 0.76) + 0.08 * std::abs(bits - 15.8);
    const double gain = (suite.isDouble ? 0.62 : 0.48) * (suite.inPlace ? 1 : 0.8);
    return 1.1 + gain * std::min((bits - 9) / 11, 1.0);
}

/// A launch, and passes over the data whose number grows with log N.
double transformSeconds(const Gpu& gpu, const Suite& suite, unsigned length, int release)
{
    const double points = suite.points(length);
    const double bytes = 2 * batch * points * (suite.isDouble ? 16 : 8);
    double passes = (1 + std::log2(points) / 12) * (suite.inPlace ? 1 : 1.08);
    if (!std::has_single_bit(length))
        passes *= 1.07;
    if (suite.isDouble && release < Previous)
        passes *= 1.18;
    const double launch = gpu.launchSeconds * suite.dimensions * (release == Oldest ? 1.35 : 1);
    const double time = launch + passes * bytes / (0.8 * gpu.bytesPerSecond());
    return release == Latest ? time / latestSpeedup(suite, length) : time;
}

QString token(const Suite& suite, unsigned length)
{
    const bool square = suite.dimensions == 2;
    const QString side = QString::number(length);
    return QString("complex_forward_len_%1_%2_%3_batch_%4_istride_%5_CI_ostride_%5_CI_idist_%6_odist_%6"
                   "_ioffset_0_0_ooffset_0_0")
        .arg(square ? side + '_' + side : side, suite.precision(), suite.inPlace ? "ip" : "op",
             QString::number(batch), square ? side + "_1" : QString("1"),
             QString::number(suite.points(length), 'f', 0));
}

QString timings(const Gpu& gpu, const Suite& suite, int release, Noise noise)
{
    QString text = "# title: " + suite.name() + "\n# caption: synthetic example data\n";
    for (const unsigned length : lengthsOf(suite, release)) {
        const double milliseconds = 1e3 * transformSeconds(gpu, suite, length, release) * noise.factor(0.004);
        const bool startsCold = noise.uniform() < 0.3;
        text += token(suite, length) + '\t' + QString::number(samples);
        for (int sample = 0; sample < samples; ++sample) {
            const double cold = startsCold && sample == 0 ? 2.5 : 1;
            text += '\t' + number(milliseconds * cold * noise.timing(0.008));
        }
        text += '\n';
    }
    return text;
}

/// Only reruns can show that a case is unchanged, so the last two releases have them.
QStringList runFolders(const Gpu& gpu, int release)
{
    const QString folder = releaseFolder(gpu, release);
    if (release < Previous)
        return {folder};
    QStringList folders;
    for (int rerun = 1; rerun <= reruns; ++rerun)
        folders << folder + "/run" + QString::number(rerun);
    return folders;
}

} // namespace

void addFftResults(Files& files)
{
    for (const Gpu& gpu : gpus) {
        for (const Suite& suite : suites) {
            for (int release = suite.since; release <= Latest; ++release) {
                for (const QString& folder : runFolders(gpu, release)) {
                    const QString path = folder + '/' + suite.name() + ".dat";
                    files[path] = timings(gpu, suite, release, Noise(path));
                }
            }
        }
    }
}

} // namespace benchlens::examples
