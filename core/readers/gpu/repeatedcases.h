#pragma once

#include "core/model/run.h"

#include <QHash>

namespace benchlens {

/// Gathers cases. One that is measured again adds its samples to the first.
class RepeatedCases {
public:
    /// Returns whether the case was there already.
    bool add(Case item);
    std::vector<Case> take() { return std::move(m_cases); }

private:
    std::vector<Case> m_cases;
    QHash<QString, std::size_t> m_indexOfKey;
};

} // namespace benchlens
