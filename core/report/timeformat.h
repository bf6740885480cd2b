#pragma once

#include "core/model/units.h"
#include "core/report/table.h"

#include <cmath>

namespace benchlens {

/// One unit and one number of decimals for a whole table of times, so that its digits line up.
class TimeFormat {
public:
    explicit TimeFormat(double largest) : m_scale(scaleFor(largest, "s"))
    {
        const double shown = largest / m_scale.factor;
        m_decimals = shown < 100 ? (shown < 10 ? 3 : 2) : 1;
    }

    QString titled(const QString& title) const { return title + " (" + m_scale.unit + ')'; }

    Cell cell(double seconds, bool withSign = false) const
    {
        if (std::isnan(seconds))
            return {QStringLiteral("–")};
        const QString digits = QString::number(std::abs(seconds) / m_scale.factor, 'f', m_decimals);
        const char* sign = !withSign || digits.toDouble() == 0 ? "" : seconds > 0 ? "+" : "-";
        return {sign + digits, seconds};
    }

private:
    Scale m_scale;
    int m_decimals = 0;
};

} // namespace benchlens
