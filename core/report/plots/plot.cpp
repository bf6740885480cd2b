#include "core/report/plots/plot.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

double Axis::position(double value) const
{
    return log ? std::log10(value) : value;
}

double Axis::valueAt(double position) const
{
    return log ? std::pow(10, position) : position;
}

bool Plot::isEmpty() const
{
    return std::ranges::all_of(traces, [](const Trace& trace) { return trace.points.empty(); });
}

const Point* Plot::find(int line) const
{
    for (const Trace& trace : traces) {
        const auto found = std::ranges::find(trace.points, line, &Point::line);
        if (line >= 0 && found != trace.points.end())
            return &*found;
    }
    return nullptr;
}

QByteArray Plot::csv() const
{
    return tabulate ? toCsv(tabulate(*this)) : QByteArray();
}

std::vector<Column> plotColumns(const QStringList& texts, const QStringList& numbers)
{
    std::vector<Column> columns;
    for (const QString& key : texts + numbers)
        columns.push_back({key, key, std::ssize(columns) >= texts.size()});
    return columns;
}

} // namespace benchlens
