#include "core/model/parameters.h"

#include "core/model/numbers.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr char16_t keyEnd = 0x1f;
constexpr char16_t valueEnd = 0x1e;

void appendField(QString& packed, QStringView text, char16_t terminator)
{
    const qsizetype start = packed.size();
    packed += text;
    std::replace_if(
        packed.begin() + start, packed.end(), [](QChar c) { return c == keyEnd || c == valueEnd; }, u' ');
    packed += QChar(terminator);
}

QStringView takeUpTo(QStringView& text, char16_t terminator)
{
    // Keys and values are too short for a library's search to pay.
    const qsizetype length = std::find(text.utf16(), text.utf16() + text.size(), terminator) - text.utf16();
    const QStringView taken = text.first(length);
    text = text.sliced(std::min(length + 1, text.size()));
    return taken;
}

} // namespace

std::optional<double> Parameter::number() const
{
    const auto parsed = parseNumber(value);
    return parsed && std::isfinite(*parsed) ? parsed : std::nullopt;
}

Parameter Parameters::Iterator::operator*() const
{
    QStringView rest = m_rest;
    const QStringView key = takeUpTo(rest, keyEnd);
    return {key, takeUpTo(rest, valueEnd)};
}

Parameters::Iterator& Parameters::Iterator::operator++()
{
    takeUpTo(m_rest, valueEnd);
    return *this;
}

Parameters::Parameters(std::initializer_list<std::pair<QString, QString>> pairs)
{
    for (const auto& [key, value] : pairs)
        set(key, value);
}

void Parameters::set(QStringView key, QStringView value)
{
    if (!contains(key)) {
        append(key, value);
        return;
    }
    Parameters changed;
    for (const Parameter parameter : *this)
        changed.append(parameter.key, parameter.key == key ? value : parameter.value);
    *this = std::move(changed);
}

void Parameters::set(const QString& key, double value)
{
    set(key, exactNumber(value));
}

void Parameters::append(QStringView key, QStringView value)
{
    appendField(m_packed, key, keyEnd);
    appendField(m_packed, value, valueEnd);
}

void Parameters::remove(QStringView key)
{
    if (const auto found = find(key))
        m_packed.remove(found->key.data() - m_packed.constData(), key.size() + found->value.size() + 2);
}

QStringView Parameters::value(QStringView key) const
{
    return find(key).value_or(Parameter()).value;
}

std::optional<double> Parameters::number(QStringView key) const
{
    return Parameter{key, value(key)}.number();
}

QString Parameters::toString() const
{
    QString text(m_packed.size() + std::ranges::count(m_packed, QChar(valueEnd)), u' ');
    QChar* next = text.data();
    for (const QChar character : m_packed) {
        *next = character == keyEnd ? QChar('=') : character == valueEnd ? QChar(',') : character;
        next += character == valueEnd ? 2 : 1;
    }
    text.chop(2);
    return text;
}

std::size_t Parameters::unorderedHash() const
{
    std::size_t hash = 0;
    for (QStringView rest = m_packed; !rest.isEmpty();) {
        const QStringView entry = takeUpTo(rest, valueEnd);
        hash += XXH3_64bits(entry.data(), entry.size() * sizeof(QChar));
    }
    return hash;
}

Parameters Parameters::fromPacked(QString packed)
{
    Parameters parameters;
    parameters.m_packed = std::move(packed);
    return parameters;
}

std::optional<Parameter> Parameters::find(QStringView key) const
{
    for (QStringView rest = m_packed; !rest.isEmpty();) {
        const QStringView entry = takeUpTo(rest, valueEnd);
        if (entry.size() > key.size() && entry[key.size()] == keyEnd && entry.first(key.size()) == key)
            return Parameter{entry.first(key.size()), entry.sliced(key.size() + 1)};
    }
    return std::nullopt;
}

} // namespace benchlens
