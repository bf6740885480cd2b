#include "core/readers/tables/cellnumber.h"

#include "core/model/numbers.h"
#include "core/readers/tables/tableunit.h"
#include "core/readers/text.h"

#include <QVarLengthArray>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

namespace benchlens::tables {

namespace {

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

std::string_view takeDigits(std::string_view& rest)
{
    const std::string_view digits = rest.substr(0, std::ranges::find_if_not(rest, isDigit) - rest.begin());
    rest.remove_prefix(digits.size());
    return digits;
}

bool take(std::string_view& rest, std::string_view prefix)
{
    const bool found = rest.starts_with(prefix);
    if (found)
        rest.remove_prefix(prefix.size());
    return found;
}

bool takeSpace(std::string_view& rest)
{
    return take(rest, " ") || take(rest, "\u00a0") || take(rest, "\u202f") || take(rest, "\u2009");
}

/// Digits, and the mark before them: '.', ',', or ' ' for one that only ever sets off thousands.
struct Group {
    char mark = 0;
    std::string_view digits;
};

std::optional<Group> takeGroup(std::string_view& rest)
{
    std::string_view after = rest;
    Group group{.mark = ' '};
    if (take(after, ".") || take(after, ","))
        group.mark = rest.front();
    else if (!takeSpace(after) && !take(after, "'") && !take(after, "\u2019"))
        return std::nullopt;
    group.digits = takeDigits(after);
    if (group.digits.empty())
        return std::nullopt;
    rest = after;
    return group;
}

bool areThousands(std::string_view leading, std::span<const Group> groups)
{
    return !leading.empty() && leading.size() <= 3 && leading.front() != '0' &&
           std::ranges::all_of(groups, [&](const Group& group) {
               return group.digits.size() == 3 && group.mark == groups.front().mark;
           });
}

std::string_view takeExponent(std::string_view& rest)
{
    std::string_view after = rest;
    if (!take(after, "e") && !take(after, "E"))
        return {};
    if (!take(after, "-"))
        take(after, "+");
    if (takeDigits(after).empty())
        return {};
    const std::string_view exponent = rest.substr(0, rest.size() - after.size());
    rest = after;
    return exponent;
}

DecimalMark markShownBy(char last, bool isDecimal)
{
    if (last == ' ')
        return DecimalMark::Automatic;
    return (last == '.') == isDecimal ? DecimalMark::Point : DecimalMark::Comma;
}

/// "1m30s" and "0m1.250s", as Go and the shell's `time` write them.
std::optional<double> compoundSeconds(std::string_view cell)
{
    static const QRegularExpression parts(R"(^(?:(\d{1,6})h)?(\d{1,6})m(\d{1,6}(?:\.\d+)?)s$)");
    if (!cell.ends_with('s') || cell.ends_with("ms") || !text::contains(cell, "m"))
        return std::nullopt;
    const QRegularExpressionMatch match = parts.match(text::toQString(cell));
    return match.hasMatch() ? std::optional(3600 * match.captured(1).toDouble() +
                                            60 * match.captured(2).toDouble() + match.captured(3).toDouble())
                            : std::nullopt;
}

/// The unit of "1.5 ± 0.1 ms" is that of both.
void takeSpread(CellNumber& number)
{
    for (const std::string_view sign : {"±", "+/-", "+-"}) {
        const std::size_t at = number.suffix.find(sign);
        if (at == std::string_view::npos)
            continue;
        number.spread = text::trimmed(number.suffix.substr(at + sign.size()));
        number.suffix = text::trimmed(number.suffix.substr(0, at));
        if (number.suffix.empty() && !number.spread.ends_with('%'))
            number.suffix = number.spread.substr(
                std::min(number.spread.find_first_not_of("0123456789.,e+- "), number.spread.size()));
        return;
    }
}

} // namespace

double CellNumber::valueUnder(DecimalMark decimal) const
{
    return doubtful && decimal != mark ? std::round(value * 1000) : value;
}

std::optional<CellNumber> parseCellNumber(std::string_view cell)
{
    // What scripts write mostly has too many digits to be doubtful, and needs no copy.
    constexpr std::size_t longestDoubtful = std::string_view("-123.456").size();
    if (cell.size() > longestDoubtful) {
        if (const auto value = parseNumber(cell); value && std::isfinite(*value))
            return CellNumber{*value,
                              text::contains(cell, ".") ? DecimalMark::Point : DecimalMark::Automatic};
    }

    if (const auto seconds = compoundSeconds(cell))
        return CellNumber{.value = *seconds, .suffix = "s"};

    const bool negative = take(cell, "-") || take(cell, "\u2212");
    if (!negative)
        take(cell, "+");
    const std::string_view leading = takeDigits(cell);
    QVarLengthArray<Group, 8> groups;
    while (const auto group = takeGroup(cell))
        groups.push_back(*group);
    if (groups.empty() && cell == ".")
        cell = {};
    const std::string_view exponent = takeExponent(cell);

    CellNumber number;
    std::string plain(leading);
    if (!groups.empty()) {
        const Group last = groups.back();
        const bool hasFraction = last.mark != ' ' && (groups.size() == 1 || last.mark != groups.front().mark);
        const std::span<const Group> thousands(groups.data(), groups.size() - (hasFraction ? 1 : 0));
        if (!thousands.empty() && !areThousands(leading, thousands))
            return std::nullopt;
        for (const Group& group : thousands)
            plain += group.digits;
        if (hasFraction)
            plain.append(".").append(last.digits);
        number.mark = markShownBy(last.mark, hasFraction);
        number.doubtful = thousands.empty() && exponent.empty() && areThousands(leading, {&last, 1});
    }
    const auto value = parseNumber(plain.append(exponent));
    if (!value || !std::isfinite(*value))
        return std::nullopt;
    number.value = negative ? -*value : *value;
    takeSpace(cell);
    number.suffix = text::trimmed(cell);
    takeSpread(number);
    return number;
}

bool isNumberCell(std::string_view cell)
{
    const auto number = parseCellNumber(cell);
    return number && (number->suffix.empty() || isUnit(number->suffix));
}

std::optional<std::vector<double>> parseListCell(std::string_view cell)
{
    if (!cell.starts_with('[') || !cell.ends_with(']'))
        return std::nullopt;
    std::vector<double> numbers;
    for (const std::string_view item : text::split(cell.substr(1, cell.size() - 2), ',')) {
        const auto number = parseNumber(item);
        if (!number || !std::isfinite(*number))
            return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

bool isFailureCell(std::string_view cell)
{
    static const QRegularExpression failed(
        "^(fail|error|time[d ]*out|oom|out of memory|crash|abort|segfault|sig[a-z]{3,4}$|killed|incorrect)",
        QRegularExpression::CaseInsensitiveOption);
    return text::toQString(cell).contains(failed);
}

bool isBlankCell(std::string_view cell)
{
    static constexpr std::array<std::string_view, 10> blanks = {"",   "-",   "--",   "\u2013", "\u2014",
                                                                "na", "n/a", "#n/a", "null",   "none"};
    return std::ranges::any_of(blanks, [&](auto blank) { return text::equalsIgnoringCase(cell, blank); });
}

} // namespace benchlens::tables
