#include "core/judge/abovepeak.h"

#include "core/stats/descriptive.h"

#include <cmath>

namespace benchlens {

void AbovePeak::add(const Case& item, const Series& series)
{
    if (series.metric.unit() != u"%" || !series.metric.name().endsWith(u"_of_peak"))
        return;
    const auto values = series.summary ? stats::describe(*series.summary) : stats::describe(series.samples);
    const double value = std::isnan(values.median) ? values.mean : values.median;
    if (!(value > 100))
        return;
    m_cases << item.suite + '\n' + item.name + '\n' + item.parameters.packed();
    if (value > m_highest) {
        m_highestCase = &item;
        m_highestMetric = series.metric;
        m_highest = value;
    }
}

Notes AbovePeak::notes() const
{
    if (!m_highestCase)
        return {};
    return {{NoteKind::AbovePeak, {m_cases.size(), m_highestCase->name, m_highestMetric.name(), m_highest}}};
}

} // namespace benchlens
