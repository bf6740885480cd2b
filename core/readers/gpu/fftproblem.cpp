#include "core/readers/gpu/fftproblem.h"

#include "core/readers/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>

namespace benchlens {

using namespace std::string_view_literals;

namespace {

struct KindWord {
    std::string_view word;
    std::string_view FftKind::*field;
    std::string_view value;
};

constexpr std::array kindWords = {
    KindWord{"complex", &FftKind::transform, "complex"},
    KindWord{"real", &FftKind::transform, "real"},
    KindWord{"forward", &FftKind::direction, "forward"},
    KindWord{"inverse", &FftKind::direction, "inverse"},
    KindWord{"single", &FftKind::precision, "single"},
    KindWord{"double", &FftKind::precision, "double"},
    KindWord{"half", &FftKind::precision, "half"},
    KindWord{"ip", &FftKind::placement, "in-place"},
    KindWord{"op", &FftKind::placement, "out-of-place"},
    KindWord{"c2c", &FftKind::transform, "complex"},
    KindWord{"r2c", &FftKind::transform, "real"},
    KindWord{"backward", &FftKind::direction, "inverse"},
    KindWord{"inv", &FftKind::direction, "inverse"},
    KindWord{"float", &FftKind::precision, "single"},
    KindWord{"inplace", &FftKind::placement, "in-place"},
    KindWord{"in-place", &FftKind::placement, "in-place"},
    KindWord{"outofplace", &FftKind::placement, "out-of-place"},
    KindWord{"out-of-place", &FftKind::placement, "out-of-place"},
};

std::string_view takeWord(std::string_view& text)
{
    const std::size_t length = std::ranges::find(text, '_') - text.begin();
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(std::min(length + 1, text.size()));
    return word;
}

bool isArrayType(std::string_view word)
{
    return word == "CI" || word == "HI" || word == "R" || word == "CP" || word == "HP" || word == "UN";
}

/// Whether the word goes on with the section that `keyword` opened.
bool continues(std::string_view keyword, std::string_view word)
{
    if (word.empty() || (word[0] >= '0' && word[0] <= '9'))
        return true;
    if (keyword == "ifield" || keyword == "ofield") {
        constexpr std::array brickWords = {"brick"sv, "lower"sv, "upper"sv, "stride"sv, "rank"sv, "dev"sv};
        return std::ranges::count(brickWords, word) > 0;
    }
    return keyword == "autoallocation" && (word == "on" || word == "off");
}

bool readNumbers(std::string_view arguments, std::vector<double>& numbers)
{
    numbers.clear();
    while (!arguments.empty()) {
        const auto number = parseWholeNumber(takeWord(arguments));
        if (!number)
            return false;
        numbers.push_back(*number);
    }
    return true;
}

void appendNumber(std::string& text, double number)
{
    std::array<char, 24> digits{};
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<qint64>(number));
    text.append(digits.data(), end.ptr);
}

void appendParameter(std::string& packed, std::string_view key, std::string_view value)
{
    if (value.empty())
        return;
    packed += key;
    packed += '\x1f';
    packed += value;
    packed += '\x1e';
}

double hermitianLength(double length)
{
    return std::floor(length / 2) + 1;
}

} // namespace

double fftDeviceCount(const Parameters& parameters)
{
    std::set<std::pair<int, int>> devices;
    for (const QStringView key : {u"ifield", u"ofield"}) {
        int rank = 0;
        QStringView previous;
        for (const QStringView word : parameters.value(key).tokenize(u'_')) {
            if (previous == u"rank")
                rank = word.toInt();
            else if (previous == u"dev")
                devices.emplace(std::exchange(rank, 0), word.toInt());
            previous = word;
        }
    }
    return std::max({1.0, double(devices.size()), parameters.number(u"multigpu").value_or(1)});
}

std::optional<double> parseWholeNumber(std::string_view text)
{
    constexpr quint64 largestExact = quint64(1) << 53;
    quint64 value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value > largestExact)
        return std::nullopt;
    return static_cast<double>(value);
}

bool FftKind::learn(std::string_view word)
{
    const auto* found = std::ranges::find(kindWords, word, &KindWord::word);
    if (found != kindWords.end())
        this->*found->field = found->value;
    return found != kindWords.end();
}

bool FftProblem::looksLikeToken(std::string_view text)
{
    return (text.starts_with("complex_") || text.starts_with("real_")) && text::contains(text, "_len_");
}

bool FftProblem::setToken(std::string_view token)
{
    m_kind = {};
    m_lengths.clear();
    m_batch = 0;
    m_sections.clear();
    if (!std::ranges::all_of(token, [](char c) { return c > ' '; }))
        return false;

    Section section{takeWord(token)};
    while (!token.empty()) {
        const std::string_view word = takeWord(token);
        if (continues(section.keyword, word)) {
            const char* start = section.arguments.empty() ? word.data() : section.arguments.data();
            section.arguments = {start, word.data() + word.size()};
        } else {
            readSection(section);
            section = isArrayType(word) ? Section{section.keyword == "istride" ? "itype" : "otype", word}
                                        : Section{word};
        }
    }
    readSection(section);
    return hasSize();
}

void FftProblem::readSection(const Section& section)
{
    if (section.keyword == "len") {
        if (!readNumbers(section.arguments, m_lengths))
            m_lengths.clear();
    } else if (section.keyword == "batch") {
        m_batch = parseWholeNumber(section.arguments).value_or(0);
    } else if (m_batch > 0 || !m_kind.learn(section.keyword)) {
        m_sections.push_back(section);
    }
}

bool FftProblem::setSizeLabel(const FftKind& kind, std::string_view label)
{
    const auto [size, batch] = text::keyValue(label, "b").value_or(std::pair(label, "1"sv));
    std::vector<double> lengths;
    for (const std::string_view length : text::split(size, 'x'))
        lengths.push_back(parseWholeNumber(length).value_or(0));
    setSize(kind, lengths, parseWholeNumber(batch).value_or(0));
    return hasSize();
}

bool FftProblem::hasSize() const
{
    return !m_lengths.empty() && std::ranges::count(m_lengths, 0) == 0 && m_batch > 0;
}

void FftProblem::setSize(const FftKind& kind, const std::vector<double>& lengths, double batch)
{
    m_kind = kind;
    m_lengths = lengths;
    m_batch = batch;
    m_sections.clear();
}

/// The fastest dimension of a packed buffer. Real data in place is padded to the size of its spectrum.
double FftProblem::storedLastLength(bool input) const
{
    const double last = m_lengths.back();
    if (m_kind.transform != "real")
        return last;
    if (input == (m_kind.direction == "inverse"))
        return hermitianLength(last);
    return m_kind.placement == "in-place" ? 2 * hermitianLength(last) : last;
}

/// Whether the section only says that the data are packed and interleaved.
bool FftProblem::isDefault(const Section& section)
{
    const bool input = section.keyword.starts_with('i');
    if (!input && !section.keyword.starts_with('o'))
        return false;
    const std::string_view property = section.keyword.substr(1);
    if (property == "type")
        return !section.arguments.ends_with('P');
    if (property == "offset")
        return section.arguments.find_first_not_of("0_") == std::string_view::npos;
    const bool isStride = property == "stride";
    if ((!isStride && property != "dist") || !readNumbers(section.arguments, m_numbers))
        return false;
    if (m_numbers.size() != (isStride ? m_lengths.size() : 1))
        return m_numbers.empty();

    double step = 1;
    for (std::size_t index = m_lengths.size(); index-- > 0;) {
        if (isStride && m_numbers[index] != step)
            return false;
        step *= index + 1 == m_lengths.size() ? storedLastLength(input) : m_lengths[index];
    }
    return isStride || m_numbers.front() == step;
}

void FftProblem::appendLengths(std::string& text) const
{
    for (const double length : m_lengths) {
        appendNumber(text, length);
        text += 'x';
    }
    text.pop_back();
}

QString FftProblem::sizeLabel() const
{
    std::string label;
    appendLengths(label);
    label += 'b';
    appendNumber(label, m_batch);
    return QString::fromStdString(label);
}

/// One read of the input and one write of the output, in place or not.
double FftProblem::idealBytes(double elements) const
{
    if (m_kind.precision.empty())
        return 0;
    const double scalar = m_kind.precision == "half" ? 2 : m_kind.precision == "single" ? 4 : 8;
    if (m_kind.transform == "complex")
        return 4 * scalar * elements;
    const double last = m_lengths.back();
    return scalar * (elements + 2 * elements / last * hermitianLength(last));
}

void FftProblem::describe(Case& item)
{
    m_packed = "length\x1f";
    appendLengths(m_packed);
    m_packed += "\x1e"
                "batch\x1f";
    appendNumber(m_packed, m_batch);
    m_packed += '\x1e';
    appendParameter(m_packed, "precision", m_kind.precision);
    appendParameter(m_packed, "direction", m_kind.direction);
    appendParameter(m_packed, "transform", m_kind.transform);
    appendParameter(m_packed, "placement", m_kind.placement);
    appendParameter(m_packed, "dimension", std::to_string(m_lengths.size()));
    for (const Section& section : m_sections) {
        if (!isDefault(section)) {
            appendParameter(m_packed, section.keyword == "CB" ? "callback" : section.keyword,
                            section.arguments.empty() ? "on" : section.arguments);
        }
    }
    item.parameters = Parameters::fromPacked(QString::fromLatin1(m_packed.data(), std::ssize(m_packed)));

    double points = 1;
    for (const double length : m_lengths)
        points *= length;
    const double flops = (m_kind.transform == "real" ? 2.5 : 5) * m_batch * points * std::log2(points);
    const double bytes = idealBytes(points * m_batch);
    if (!m_kind.transform.empty() && std::isfinite(flops + bytes)) {
        item.flops = flops;
        item.bytes = bytes;
    }
}

} // namespace benchlens
