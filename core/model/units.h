#pragma once

#include <QString>

#include <optional>

namespace benchlens {

/// A unit for display: a base value divided by `factor` is in `unit`.
struct Scale {
    double factor = 1;
    QString unit;
};

/// The scale in which a value of this size reads best: µs, GFLOP/s, MiB. Values read together share one.
Scale scaleFor(double typical, const QString& baseUnit);

/// At most `digits` significant digits, without an exponent at everyday sizes. A missing number is empty.
QString formatNumber(double value, int digits = 4);
/// "41.81 µs".
QString formatValue(double value, const QString& baseUnit);
/// In the unit that suits `typical`, for values that are read together.
QString formatValueLike(double value, double typical, const QString& baseUnit);
/// "1.54×".
QString formatSpeedup(double speedup);
/// "0.0046", or "1.4e-14".
QString formatProbability(double p);
/// "4Ki" for a multiple of 1024, otherwise the plain number.
QString formatSize(double size);
/// A finite number, which may end in k, M, G, T, or Ki, Mi, Gi, Ti.
std::optional<double> parseSize(QStringView text);
/// "1 case", "2 cases".
QString counted(qint64 count, const QString& noun);

} // namespace benchlens
