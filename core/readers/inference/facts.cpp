#include "core/readers/inference/facts.h"

#include "core/model/numbers.h"
#include "core/readers/json.h"
#include "core/readers/tables/tableunit.h"
#include "core/readers/text.h"

#include <cmath>

namespace benchlens::inference {

namespace {

QString normalised(const QString& key)
{
    return key.toLower().replace('_', ' ').simplified();
}

} // namespace

double numberIn(QStringView text)
{
    text = text.trimmed();
    const double value = parseNumber(text.left(text.indexOf(u' '))).value_or(missing);
    return std::isfinite(value) ? value : missing;
}

double millisecondsIn(const QString& text)
{
    const auto unit = tables::parseUnit(text.section(' ', 1, 1, QString::SectionSkipEmpty));
    const double number = numberIn(text);
    return unit && unit->base == u"s" && number >= 0 ? number * (unit->factor / 1e-3) : missing;
}

QString withDecimalPoint(const std::string& cell, char separator)
{
    QString value = QString::fromStdString(cell);
    const QString pointed = QString(value).replace(',', '.');
    return separator != ',' && parseNumber(pointed) ? pointed : value;
}

void Facts::add(const QString& key, const QString& value)
{
    const QString name = normalised(key);
    if (value.isEmpty() || m_values.contains(name))
        return;
    m_values.insert(name, value);
    m_keys << name;
}

void Facts::addLine(std::string_view line)
{
    if (const auto pair = text::keyValue(line))
        add(text::toQString(pair->first), text::toQString(pair->second));
}

void Facts::addMembers(const json::Value& object)
{
    for (const json::Value& member : object) {
        if (member.children.empty() && member.type != json::Type::Null)
            add(text::toQString(member.key), member.toString().trimmed());
    }
}

QString Facts::text(const QStringList& keys) const
{
    for (const QString& key : keys) {
        if (const auto found = m_values.constFind(normalised(key)); found != m_values.constEnd())
            return *found;
    }
    return {};
}

} // namespace benchlens::inference
