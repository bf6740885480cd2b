#include "core/analysis/casekey.h"

#include <QHash>

namespace benchlens {

CaseKey::CaseKey(const Case& item)
    : CaseKey(item.suiteFamily.isEmpty() ? item.suite : item.suiteFamily, item.family, item.parameters)
{
}

CaseKey::CaseKey(QString suite, QString family, Parameters parameters)
    : m_suite(std::move(suite)), m_family(std::move(family)), m_parameters(std::move(parameters)),
      m_hash(qHashMulti(0, m_suite, m_family))
{
    for (const Parameter parameter : m_parameters)
        m_hash += qHash(parameter.value, qHash(parameter.key));
}

CaseKey CaseKey::without(const QStringList& keys) const
{
    if (keys.isEmpty())
        return *this;
    if (keys.contains(u"case"))
        return {{}, {}, {}};
    Parameters kept;
    for (const Parameter parameter : m_parameters) {
        if (!keys.contains(parameter.key))
            kept.append(parameter.key, parameter.value);
    }
    return {keys.contains(u"suite") ? QString() : m_suite, m_family, kept};
}

CaseKey CaseKey::replaced(const QString& from, const QString& to) const
{
    Parameters parameters;
    for (const Parameter parameter : m_parameters)
        parameters.append(parameter.key, parameter.value.toString().replace(from, to));
    return {QString(m_suite).replace(from, to), QString(m_family).replace(from, to), parameters};
}

bool CaseKey::operator==(const CaseKey& other) const
{
    if (m_hash != other.m_hash || m_suite != other.m_suite || m_family != other.m_family ||
        m_parameters.packed().size() != other.m_parameters.packed().size())
        return false;
    if (m_parameters == other.m_parameters)
        return true;
    for (const Parameter parameter : m_parameters) {
        if (!other.m_parameters.contains(parameter.key) ||
            other.m_parameters.value(parameter.key) != parameter.value)
            return false;
    }
    return true;
}

} // namespace benchlens
