#include "core/model/units.h"

#include "core/model/numbers.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

/// `prefixes[unscaled]` is the empty one, and each next one is `step` times larger.
Scale prefixed(double typical, const QString& unit, double step, const QStringList& prefixes, int unscaled)
{
    const int wanted = static_cast<int>(std::floor(std::log(typical) / std::log(step) + 1e-9));
    const int power = std::clamp(wanted, -unscaled, static_cast<int>(prefixes.size()) - 1 - unscaled);
    return {std::pow(step, power), prefixes[power + unscaled] + unit};
}

} // namespace

Scale scaleFor(double typical, const QString& baseUnit)
{
    static const QStringList small = {"p", "n", "µ", "m", ""};
    static const QStringList large = {"", "k", "M", "G", "T", "P"};
    static const QStringList spaced = {"", "k ", "M ", "G ", "T ", "P "};
    static const QStringList binary = {"", "Ki", "Mi", "Gi", "Ti"};

    typical = std::abs(typical);
    if (!std::isfinite(typical) || typical == 0)
        return {1, baseUnit};
    if (baseUnit == u"s" || baseUnit == u"J" || baseUnit == u"W")
        return prefixed(typical, baseUnit, 1000, small, 4);
    if (baseUnit == u"B")
        return prefixed(typical, baseUnit, 1024, binary, 0);
    if (baseUnit == u"B/s" || baseUnit == u"FLOP/s" || baseUnit == u"FLOP" || baseUnit == u"Hz")
        return prefixed(typical, baseUnit, 1000, large, 0);
    if (baseUnit.endsWith(u"/s") && typical >= 1e5)
        return prefixed(typical, baseUnit, 1000, spaced, 0);
    return {1, baseUnit};
}

QString formatNumber(double value, int digits)
{
    if (std::isnan(value))
        return {};
    const double size = std::abs(value);
    if (size >= std::pow(10, digits) - 0.5 && size < 1e9)
        return QString::number(value, 'f', 0);
    return QString::number(value, 'g', digits);
}

QString formatValue(double value, const QString& baseUnit)
{
    return formatValueLike(value, value, baseUnit);
}

QString formatValueLike(double value, double typical, const QString& baseUnit)
{
    if (std::isnan(value))
        return {};
    const Scale scale = scaleFor(typical == 0 ? value : typical, baseUnit);
    return (formatNumber(value / scale.factor) + ' ' + scale.unit).trimmed();
}

QString formatSpeedup(double speedup)
{
    if (std::isnan(speedup))
        return {};
    if (std::isinf(speedup))
        return QStringLiteral("∞");
    const bool everyday = speedup >= 0.1 && speedup < 100;
    return (everyday ? QString::number(speedup, 'f', 2) : formatNumber(speedup, speedup < 1 ? 2 : 3)) +
           QStringLiteral("×");
}

QString formatProbability(double p)
{
    return std::isnan(p) ? QString() : QString::number(p, 'g', 2);
}

QString formatSize(double size)
{
    QString suffix;
    for (const char* next : {"Ki", "Mi", "Gi", "Ti"}) {
        if (size == 0 || std::fmod(size, 1024) != 0)
            break;
        size /= 1024;
        suffix = next;
    }
    return exactNumber(size) + suffix;
}

std::optional<double> parseSize(QStringView text)
{
    text = text.trimmed();
    const bool isBinary = text.size() > 2 && text.endsWith(u'i');
    const QStringView digits = isBinary ? text.chopped(1) : text;
    const qsizetype power = digits.isEmpty() ? 0 : QStringView(u"KMGT").indexOf(digits.back().toUpper()) + 1;
    const bool isMilli = digits.endsWith(u'm') && !isBinary;
    const double size = parseNumber(power > 0 && !isMilli ? digits.chopped(1) : text).value_or(missing) *
                        std::pow(isBinary ? 1024 : 1000, power);
    return std::isfinite(size) ? std::optional(size) : std::nullopt;
}

QString counted(qint64 count, const QString& noun)
{
    return QString::number(count) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace benchlens
