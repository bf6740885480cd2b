#include "core/model/key.h"

#include <QHash>

#include <bit>

namespace benchlens {

Key::Key(const Case& item, const Metric& metric)
    : Key(std::shared_ptr<const Case>(std::shared_ptr<void>(), &item), metric)
{
}

Key::Key(std::shared_ptr<const Case> item, const Metric& metric)
    : m_item(std::move(item)), m_metric(metric),
      m_hash(qHashMulti(m_item->parameters.unorderedHash(), suite(), m_item->family))
{
}

Key Key::madeOf(QString suite, QString family, Parameters parameters, const Metric& metric)
{
    return {std::make_shared<const Case>(Case{
                .suite = std::move(suite), .family = std::move(family), .parameters = std::move(parameters)}),
            metric};
}

Key Key::without(const Fields& ignored) const
{
    if (ignored.empty())
        return *this;
    Parameters kept = m_item->parameters;
    for (const Field& field : ignored) {
        if (const auto parameter = field.findIn(m_item->parameters))
            kept.remove(parameter->key);
    }
    return madeOf(contains(ignored, fields::suite) ? QString() : suite(),
                  contains(ignored, fields::caseName) ? QString() : m_item->family, kept,
                  contains(ignored, fields::metric) ? Metric() : m_metric);
}

Key Key::replaced(const QString& from, const QString& to) const
{
    Parameters parameters;
    for (const Parameter parameter : m_item->parameters)
        parameters.append(parameter.key, parameter.value.toString().replace(from, to));
    return madeOf(QString(suite()).replace(from, to), QString(m_item->family).replace(from, to), parameters,
                  m_metric);
}

bool Key::operator==(const Key& other) const
{
    const Parameters& ours = m_item->parameters;
    const Parameters& theirs = other.m_item->parameters;
    if (m_hash != other.m_hash || m_metric != other.m_metric || suite() != other.suite() ||
        m_item->family != other.m_item->family || ours.packed().size() != theirs.packed().size())
        return false;
    if (ours == theirs)
        return true;
    for (const Parameter parameter : ours) {
        if (!theirs.contains(parameter.key) || theirs.value(parameter.key) != parameter.value)
            return false;
    }
    return true;
}

Numbering numbered(std::span<const Key> keys)
{
    // Four bytes a slot stay in the processor's cache, where a hash map's nodes do not.
    std::vector<quint32> table(std::bit_ceil(2 * keys.size())); // A key's index plus 1; 0 where free.
    const std::size_t mask = table.size() - 1;
    std::vector<std::size_t> numbers(keys.size());
    std::size_t distinct = 0;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        std::size_t slot = qHash(keys[index]) & mask;
        while (table[slot] != 0 && keys[table[slot] - 1] != keys[index])
            slot = (slot + 1) & mask;
        const bool isNew = table[slot] == 0;
        numbers[index] = isNew ? distinct++ : numbers[table[slot] - 1];
        if (isNew)
            table[slot] = static_cast<quint32>(index + 1);
    }
    return {std::move(numbers), distinct};
}

} // namespace benchlens
