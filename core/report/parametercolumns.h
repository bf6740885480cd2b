#pragma once

#include "core/model/parameters.h"
#include "core/report/table.h"

namespace benchlens {

/// A column of CSV for each parameter, in the order first met.
class ParameterColumns {
public:
    /// Cases with parameters of their own would otherwise make the table square. The rest stay in the packed
    /// column.
    static constexpr qsizetype most = 200;

    void add(const Parameters& parameters);
    void add(const ParameterColumns& other);
    const QStringList& keys() const { return m_keys; }
    /// One that is called like an earlier column gets "param_" in front.
    void appendTo(std::vector<Column>& columns) const;

private:
    QStringList m_keys;
};

} // namespace benchlens
