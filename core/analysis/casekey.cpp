#include "core/analysis/casekey.h"

#include <QHash>

namespace benchlens {

CaseKey::CaseKey(const Case& item) : CaseKey(std::shared_ptr<const Case>(std::shared_ptr<void>(), &item)) {}

CaseKey::CaseKey(std::shared_ptr<const Case> item)
    : m_item(std::move(item)), m_hash(qHashMulti(m_item->parameters.unorderedHash(), suite(), m_item->family))
{
}

CaseKey CaseKey::madeOf(QString suite, QString family, Parameters parameters)
{
    return CaseKey(std::make_shared<const Case>(
        Case{.suite = std::move(suite), .family = std::move(family), .parameters = std::move(parameters)}));
}

const QString& CaseKey::suite() const
{
    return m_item->suiteFamily.isEmpty() ? m_item->suite : m_item->suiteFamily;
}

CaseKey CaseKey::without(const QStringList& keys) const
{
    if (keys.isEmpty())
        return *this;
    Parameters kept;
    for (const Parameter parameter : m_item->parameters) {
        if (!keys.contains(parameter.key))
            kept.append(parameter.key, parameter.value);
    }
    return madeOf(keys.contains(u"suite") ? QString() : suite(),
                  keys.contains(u"case") ? QString() : m_item->family, kept);
}

CaseKey CaseKey::replaced(const QString& from, const QString& to) const
{
    Parameters parameters;
    for (const Parameter parameter : m_item->parameters)
        parameters.append(parameter.key, parameter.value.toString().replace(from, to));
    return madeOf(QString(suite()).replace(from, to), QString(m_item->family).replace(from, to), parameters);
}

bool CaseKey::operator==(const CaseKey& other) const
{
    const Parameters& ours = m_item->parameters;
    const Parameters& theirs = other.m_item->parameters;
    if (m_hash != other.m_hash || suite() != other.suite() || m_item->family != other.m_item->family ||
        ours.packed().size() != theirs.packed().size())
        return false;
    if (ours == theirs)
        return true;
    for (const Parameter parameter : ours) {
        if (!theirs.contains(parameter.key) || theirs.value(parameter.key) != parameter.value)
            return false;
    }
    return true;
}

} // namespace benchlens
