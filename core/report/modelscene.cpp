#include "core/report/modelscene.h"

#include "core/model/units.h"
#include "core/report/modeltables.h"

#include <QFileInfo>

#include <algorithm>

namespace benchlens {

using namespace graph;

namespace {

void markTimes(const Diagram& diagram, const Attribution& times, Overlay& overlay)
{
    const bool paired = times.totals.size() > 1;
    const auto format = [&](double seconds) {
        return paired ? formatTimeChange(seconds) : formatValue(seconds, "s");
    };
    std::vector<std::optional<double>> sums(diagram.boxes.size());
    for (const TimeGroup& group : times.groups) {
        auto& sum = sums[diagram.boxOf[group.lead]];
        if (std::ranges::max(group.seconds) > 0)
            sum = sum.value_or(0) + (paired ? group.seconds[1] - group.seconds[0] : group.seconds[0]);
    }
    double range = 0;
    for (const auto& sum : sums)
        range = std::max(range, std::abs(sum.value_or(0)));
    for (std::size_t box = 0; box < sums.size(); ++box) {
        if (const auto sum = sums[box])
            overlay.marks[box] = {format(*sum), range > 0 && std::isfinite(range) ? *sum / range : 0};
    }
    for (std::size_t box = 0; box < sums.size(); ++box) {
        const TimeGroup* group = sums[box] ? nullptr : times.groupOf(diagram.boxes[box].node);
        if (group && std::ranges::max(group->seconds) > 0)
            overlay.marks[box] = {"fused", overlay.marks[diagram.boxOf[group->lead]].level, true};
    }
    overlay.low = paired ? formatValue(range, "s") + " faster" : "0";
    overlay.high = formatValue(range, "s") + (paired ? " slower" : "");
    for (const TimeTotal& total : times.totals)
        overlay.notes << QString("%1: %2, unattributed: %3")
                             .arg(total.label, formatValue(total.total(), "s"), formatUnattributed(total));
}

void markChanges(const Diagram& diagram, const ModelDiff& diff, Overlay& overlay)
{
    std::vector<int> inside(diagram.boxes.size());
    for (const Change& change : diff.changes) {
        const int box = diagram.boxOf[change.node];
        if (diagram.boxes[box].node == change.node)
            overlay.marks[box] = {.text = change.aspects.value(0, changeName(change.kind)),
                                  .change = change.kind};
        else
            ++inside[box];
    }
    for (std::size_t box = 0; box < inside.size(); ++box) {
        if (inside[box] > 0 && !overlay.marks[box].change)
            overlay.marks[box] = {
                .text = QString("%1 inside").arg(inside[box]), .fused = true, .change = ChangeKind::Changed};
    }
}

} // namespace

const Attribution* Colouring::times(const ModelStudy& study) const
{
    if (by == By::Time)
        return &study.times[index];
    return by == By::Difference ? &study.differences[index] : nullptr;
}

std::vector<Colouring> colouringsOf(const ModelStudy& study)
{
    using enum Colouring::By;
    std::vector<Colouring> colourings;
    if (study.diff)
        colourings.push_back({Changes, 0, "Changes in " + QFileInfo(study.other->path).fileName()});
    for (std::size_t index = 0; index < study.differences.size(); ++index) {
        const auto& totals = study.differences[index].totals;
        colourings.push_back(
            {Difference, index, QString("Time: %1 − %2").arg(totals[1].label, totals[0].label)});
    }
    for (std::size_t index = 0; index < study.times.size(); ++index)
        colourings.push_back({Time, index, "Time: " + study.times[index].totals.front().label});
    colourings.push_back({Kind, 0, "Kind of node"});
    return colourings;
}

void ModelScene::colour(const Colouring& colouring)
{
    overlay = {colouring, std::vector<Mark>(diagram->boxes.size())};
    if (const Attribution* times = colouring.times(*study))
        markTimes(*diagram, *times, overlay);
    else if (colouring.by == Colouring::By::Changes)
        markChanges(*diagram, *study->diff, overlay);
}

int ModelScene::focus() const
{
    const auto prominence = [](const Mark& mark) {
        if (mark.change)
            return mark.fused ? 0.5 : 1.0;
        return mark.fused || std::isnan(mark.level) ? 0 : std::abs(mark.level);
    };
    const auto most = std::ranges::max_element(overlay.marks, {}, prominence);
    if (prominence(*most) > 0)
        return static_cast<int>(most - overlay.marks.begin());
    return graph->inputs.empty() ? 0 : diagram->boxOf[graph->tensors[graph->inputs.front()].producer];
}

Result<ModelScene> drawModel(const ModelStudyPtr& study, Arrangement arrangement, const Progress& progress)
{
    if (!arrangement.outline) {
        arrangement.outline = std::make_shared<Outline>(*study->drawn(), arrangement.foldConstants);
        arrangement.expansion = arrangement.outline->initialExpansion();
    }
    const Outline& outline = *arrangement.outline;
    auto diagram = layOut(diagramOf(*study->drawn(), outline, arrangement.expansion), outline,
                          arrangement.direction, progress);
    if (!diagram)
        return Failure(diagram.error());
    ModelScene scene{study, study->drawn(), std::move(arrangement),
                     std::make_shared<Diagram>(std::move(*diagram))};
    scene.colour(colouringsOf(*study).front());
    return scene;
}

} // namespace benchlens
