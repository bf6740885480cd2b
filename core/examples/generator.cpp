#include "core/examples/generator.h"

namespace benchlens::examples {

namespace {

std::mt19937 engineFor(const QString& name)
{
    std::seed_seq seed(name.utf16(), name.utf16() + name.size());
    return std::mt19937(seed);
}

} // namespace

Noise::Noise(const QString& name) : m_engine(engineFor(name)) {}

double Noise::uniform()
{
    return static_cast<double>(m_engine()) * 0x1p-32;
}

double Noise::factor(double deviation)
{
    // The sum of three uniform values has a mean of 1.5 and a deviation of 0.5.
    double sum = uniform();
    sum += uniform();
    sum += uniform();
    return 1 + deviation * (sum - 1.5) / 0.5;
}

double Noise::timing(double deviation)
{
    const double delay = uniform() < 0.06 ? 6 * deviation * uniform() : 0;
    return factor(deviation) + delay;
}

QString number(double value)
{
    return QString::number(value, 'g', 5);
}

} // namespace benchlens::examples
