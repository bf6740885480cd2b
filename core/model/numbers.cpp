#include "core/model/numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <QVarLengthArray>

namespace benchlens {

namespace {

/// Takes the run of digits at `at`, less its leading zeros.
QStringView takeDigits(QStringView text, qsizetype& at)
{
    while (at < text.size() && text[at] == u'0')
        ++at;
    const qsizetype start = at;
    while (at < text.size() && text[at].isDigit())
        ++at;
    return text.sliced(start, at - start);
}

} // namespace

std::optional<double> parseNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(end - text.size(), end, value);
    // Beyond the range of a double the value is infinite or 0, which only later versions call an error.
    if (error == std::errc::invalid_argument || stop != end)
        return std::nullopt;
    return value;
}

std::optional<double> parseNumber(QStringView text)
{
    QVarLengthArray<char, 32> bytes(text.size());
    std::ranges::transform(text, bytes.begin(), &QChar::toLatin1);
    return parseNumber(std::string_view(bytes.constData(), bytes.size()));
}

QString exactNumber(double value)
{
    if (std::abs(value) < 1e15 && value == std::trunc(value))
        return QString::number(static_cast<qint64>(value));
    std::array<char, 32> buffer{};
    const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value);
    return QString::fromLatin1(buffer.data(), result.ptr - buffer.data());
}

double lastDigitOf(double value)
{
    constexpr int mostDecimals = 10;
    if (!std::isnormal(value))
        return std::numeric_limits<double>::infinity();
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific, mostDecimals)
            .ptr;
    const std::string_view written(text.data(), end);
    const std::size_t mark = written.find('e');
    const int decimals = std::max(0, static_cast<int>(written.find_last_not_of('0', mark - 1)) - 1);
    return std::pow(10.0, static_cast<int>(std::strtol(&text[mark + 1], nullptr, 10)) - decimals);
}

bool naturalLess(QStringView a, QStringView b)
{
    // Names often share a long start, which is skipped up to the number that the first difference is in.
    qsizetype i = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    while (i > 0 && a[i - 1].isDigit())
        --i;
    qsizetype j = i;
    while (i < a.size() && j < b.size()) {
        if (a[i].isDigit() && b[j].isDigit()) {
            const QStringView left = takeDigits(a, i);
            const QStringView right = takeDigits(b, j);
            if (left != right)
                return left.size() != right.size() ? left.size() < right.size() : left < right;
        } else if (a[i] == b[j] || a[i].toLower() == b[j].toLower()) {
            ++i;
            ++j;
        } else {
            return a[i].toLower() < b[j].toLower();
        }
    }
    if (i == a.size() && j == b.size())
        return a < b;
    return i == a.size();
}

} // namespace benchlens
