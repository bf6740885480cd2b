#pragma once

#include <QMap>
#include <QString>

#include <random>

namespace benchlens::examples {

/// Content by path, relative to the examples' folder.
using Files = QMap<QString, QString>;

/// Enough for a firm verdict.
inline constexpr int reruns = 5;

/// Random factors that depend on a name alone. The standard library's distributions are avoided, as they
/// differ between platforms. Draw once in an expression: the order of its operands is not defined.
class Noise {
public:
    explicit Noise(const QString& name);

    /// From 0 up to 1.
    double uniform();
    /// Bell-shaped around 1, with this standard deviation.
    double factor(double deviation);
    /// Like `factor`, but now and then a sample is interrupted, which only ever adds time.
    double timing(double deviation);

private:
    std::mt19937 m_engine;
};

/// Five significant digits.
QString number(double value);

void addGpuSpecs(Files& files);
void addFftResults(Files& files);
void addBlasResults(Files& files);
void addRandResults(Files& files);
void addMeasurementFolders(Files& files);
void addProfiledNetwork(Files& files);
void addGoogleBenchmarks(Files& files);

} // namespace benchlens::examples
