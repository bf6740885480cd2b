#include "core/select/axes.h"

#include "core/select/metriclist.h"

namespace benchlens {

std::vector<FieldValues> comparableAxes(const Selection& selection)
{
    std::map<QStringView, QSet<QStringView>> parameters;
    QSet<QStringView> names;
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            names << item->name;
            for (const Parameter parameter : item->parameters)
                parameters[parameter.key] << parameter.value;
        }
    }
    std::vector<FieldValues> axes;
    const auto add = [&axes](const Field& field, const auto& values) {
        FieldValues axis{field, {}};
        for (const QStringView value : values)
            axis.values << value.toString();
        std::ranges::sort(axis.values, naturalLess);
        if (axis.values.size() > 1)
            axes.push_back(axis);
    };
    for (const auto& [key, values] : parameters)
        add(Field::parameter(key.toString()), values);
    std::ranges::stable_sort(axes, {}, [](const FieldValues& axis) { return axis.values.size(); });
    const std::vector<Metric> metrics = metricsOf(selection);
    FieldValues alike{fields::metric, {}};
    for (const Metric& metric : metrics) {
        if (metric.unit() == metrics.front().unit() && !alike.values.contains(metric.name()))
            alike.values << metric.name();
    }
    if (alike.values.size() > 1)
        axes.push_back(alike);
    const QStringList suites = selection.suites();
    add(fields::suite, suites);
    if (suites.size() == 1)
        add(fields::caseName, names);
    return axes;
}

} // namespace benchlens
