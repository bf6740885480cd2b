#pragma once

#include <QString>

#include <limits>
#include <optional>
#include <string_view>

namespace benchlens {

/// Stands for a number that does not exist; JSON shows it as null.
constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// The whole text as a number in the C locale, "nan" and "inf" included. Spaces are not skipped.
std::optional<double> parseNumber(std::string_view text);
std::optional<double> parseNumber(QStringView text);

/// The shortest text that reads back as the same number; whole numbers have no exponent.
QString exactNumber(double value);

/// The value of the last digit that a file wrote; infinite for 0. Units differ by powers of ten, so the
/// digits survive them.
double lastDigitOf(double value);

/// Orders runs of digits by value, so that "3.10" follows "3.9".
bool naturalLess(QStringView a, QStringView b);

} // namespace benchlens
