#include "core/report/parametercolumns.h"

namespace benchlens {

void ParameterColumns::add(const Parameters& parameters)
{
    for (const Parameter parameter : parameters) {
        if (m_keys.size() < most && !m_keys.contains(parameter.key))
            m_keys << parameter.key.toString();
    }
}

void ParameterColumns::add(const ParameterColumns& other)
{
    m_keys << other.m_keys;
    m_keys.removeDuplicates();
    m_keys.resize(std::min(m_keys.size(), most));
}

void ParameterColumns::appendTo(std::vector<Column>& columns) const
{
    for (QString key : m_keys) {
        while (std::ranges::count(columns, key, &Column::key) > 0)
            key.prepend("param_");
        columns.push_back({.key = key, .title = key, .group = "parameters"});
    }
}

} // namespace benchlens
