#include "core/report/plots/figure.h"

#include "core/select/selection.h"

#include <algorithm>

namespace benchlens {

namespace {

const QString slicePrefix = QStringLiteral("slice:");

Failure notOffered(const QString& key, const std::vector<Control>& controls)
{
    if (!key.startsWith(slicePrefix))
        return failure(QString("this plot has no choice of %1").arg(key));
    QStringList keys;
    for (const Control& control : controls) {
        if (control.key.startsWith(slicePrefix) && control.values.size() > 1)
            keys << control.title;
    }
    return failure(QString("this plot cannot be sliced by '%1'%2")
                       .arg(key.mid(slicePrefix.size()), keys.isEmpty() ? "" : ", only by " + listed(keys)));
}

} // namespace

QString sliceKey(const QString& dimension)
{
    return slicePrefix + dimension;
}

QString Control::titleAt(qsizetype index) const
{
    const QString& text = (titles.isEmpty() ? values : titles)[index];
    return text.isEmpty() ? QStringLiteral("(none)") : text;
}

QString Figure::offer(Control control, const PlotChoices& choices)
{
    const QStringList chosen = choices.value(control.key);
    if (chosen.size() == 1 &&
        (control.form == Control::Form::Text || control.values.contains(chosen.first())))
        control.current = chosen;
    return controls.emplace_back(std::move(control)).current.value(0);
}

void Figure::offerScale(Axis& axis, const QString& key, const PlotChoices& choices)
{
    if (axis.isNames())
        return;
    axis.log = offer({key,
                      "Scale of " + axis.title,
                      Control::Form::Menu,
                      {"linear", "log"},
                      {"Linear", "Logarithmic"},
                      {axis.log ? "log" : "linear"}},
                     choices) == u"log";
}

Result<void> Figure::check(const PlotChoices& choices) const
{
    for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
        const auto control = std::ranges::find(controls, choice.key(), &Control::key);
        if (control == controls.end())
            return notOffered(choice.key(), controls);
        for (const QString& value : choice.value()) {
            if (!control->current.contains(value)) {
                return failure(QString("this plot has no %1 '%2'; choose from %3")
                                   .arg(choice.key().split(':').last(), value, listed(control->values)));
            }
        }
    }
    return {};
}

void choose(PlotChoices& choices, const QString& key, const QStringList& values)
{
    choices[key] = values;
    if (key == u"x")
        choices.remove("limit");
    if (key == u"x" || key == u"series")
        choices.remove(sliceKey(values.value(0)));
}

void reveal(PlotChoices& choices, const PlotSource& source, int line)
{
    for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
        if (!choice.key().startsWith(slicePrefix) || choice->isEmpty())
            continue;
        const Dimension* dimension = source.dimension(choice.key().mid(slicePrefix.size()));
        if (dimension && !choice->contains(dimension->text(line)))
            *choice = {dimension->text(line)};
    }
}

} // namespace benchlens
