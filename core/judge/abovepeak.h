#pragma once

#include "core/model/run.h"

#include <QSet>

namespace benchlens {

/// Gathers the cases whose share of the machine's peak is above 100%.
class AbovePeak {
public:
    /// Ignores a series of any other metric.
    void add(const Case& item, const Series& series);
    /// One caution, or none.
    Notes notes() const;

private:
    QSet<QString> m_cases;
    const Case* m_highestCase = nullptr;
    Metric m_highestMetric;
    double m_highest = 0;
};

} // namespace benchlens
