#include "core/analysis/analysis.h"

#include "core/analysis/judge.h"
#include "core/analysis/lines.h"
#include "core/analysis/sidelabels.h"
#include "core/analysis/sides.h"
#include "core/model/parallel.h"

#include <algorithm>

namespace benchlens {

namespace {

void styleSides(Selection& reference, std::vector<Selection>& candidates, const SideStyles& styles)
{
    std::vector<Selection*> sides = {&reference};
    for (Selection& candidate : candidates)
        sides.push_back(&candidate);
    labelSides(sides);
    for (int index = 0; std::cmp_less(index, sides.size()); ++index) {
        Selection& side = *sides[index];
        side.color = styles.colorOf ? styles.colorOf(side) : index;
        if (!styles.labels.value(index).isEmpty())
            side.label = styles.labels[index];
    }
}

Result<void> describeAlone(Analysis& analysis)
{
    auto cases = groupCases(analysis.reference, analysis.settings);
    if (!cases)
        return Failure(cases.error());
    analysis.alone = std::move(*cases);
    constexpr std::size_t grain = 16;
    parallelFor(
        analysis.alone.size(),
        [&](std::size_t index) {
            estimate(analysis.alone[index].measured, analysis.alone[index].metric, analysis.settings);
        },
        grain);

    return {};
}

Result<void> compareAll(Analysis& analysis, const std::vector<Selection>& candidates,
                        const Progress& progress)
{
    std::optional<Diagnostic> firstProblem;
    for (const Selection& candidate : candidates) {
        if (progress.cancelled())
            return failure("cancelled");
        auto comparison = compare(analysis.reference, candidate, analysis.settings, progress);
        if (comparison) {
            analysis.comparisons.push_back(std::move(*comparison));
            continue;
        }
        firstProblem = firstProblem.value_or(comparison.error());
        analysis.notes << candidate.label + " is left out: " + comparison.error().message.section('\n', 0, 0);
    }
    if (analysis.comparisons.empty())
        return Failure(*firstProblem);
    return {};
}

} // namespace

const Selection& Analysis::side(int index) const
{
    return index == 0 ? reference : comparisons[index - 1].candidate;
}

const Measured* Analysis::measured(const Line& line, int side) const
{
    if (side == 0)
        return line.reference;
    const Row* row = side < sideCount() ? line.rows[side - 1] : nullptr;
    return row && row->candidate.hasValues() ? &row->candidate : nullptr;
}

Result<AnalysisPtr> analyse(Selection reference, const std::vector<Selection>& candidates,
                            const Settings& settings, const SideStyles& styles, const Progress& progress)
{
    auto expanded = expandCandidates(reference, candidates);
    if (!expanded)
        return Failure(expanded.error());
    styleSides(reference, *expanded, styles);

    auto analysis = std::make_shared<Analysis>();
    analysis->settings = settings;
    analysis->notes = styles.notes;
    analysis->reference = std::move(reference);
    const auto done =
        expanded->empty() ? describeAlone(*analysis) : compareAll(*analysis, *expanded, progress);
    if (!done)
        return Failure(done.error());
    if (styles.withLines)
        analysis->lines = linesOf(*analysis);
    return analysis;
}

} // namespace benchlens
