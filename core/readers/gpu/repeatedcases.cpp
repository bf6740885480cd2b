#include "core/readers/gpu/repeatedcases.h"

#include <algorithm>

namespace benchlens {

bool RepeatedCases::add(Case item)
{
    const QString key = item.suite + '\n' + item.parameters.packed();
    const std::size_t index = m_indexOfKey.value(key, m_cases.size());
    if (index == m_cases.size()) {
        m_indexOfKey.insert(key, index);
        m_cases.push_back(std::move(item));
        return false;
    }
    Case& first = m_cases[index];
    if (first.series.empty()) {
        first = std::move(item);
        return true;
    }
    for (Series& series : item.series) {
        const auto same = std::ranges::find(first.series, series.metric, &Series::metric);
        if (same == first.series.end())
            first.series.push_back(std::move(series));
        else
            same->samples.insert(same->samples.end(), series.samples.begin(), series.samples.end());
    }
    return true;
}

} // namespace benchlens
