#include "core/judge/analysis.h"

#include "core/judge/judge.h"
#include "core/judge/lines.h"
#include "core/judge/narrowing.h"
#include "core/judge/sidenotes.h"
#include "core/model/derivedfields.h"
#include "core/model/parallel.h"
#include "core/select/library.h"
#include "core/select/metriclist.h"
#include "core/select/sidelabels.h"
#include "core/select/sides.h"

#include <algorithm>

namespace benchlens {

namespace {

void styleSides(Selection& reference, std::vector<Selection>& candidates, const QStringList& labels)
{
    std::vector<Selection*> sides = {&reference};
    for (Selection& candidate : candidates)
        sides.push_back(&candidate);
    labelSides(sides);
    int spareColor = std::ranges::max(sides, {}, &Selection::color)->color + 1;
    for (int index = 0; std::cmp_less(index, sides.size()); ++index) {
        Selection& side = *sides[index];
        side.color = side.color < 0 ? spareColor++ : side.color;
        if (const QString given = labels.value(index, side.name); !given.isEmpty())
            side.label = given;
    }
}

Note leftOut(const QString& side, const Diagnostic& reason)
{
    if (reason.notes.isEmpty())
        return {NoteKind::SideLeftOut, {side, reason.message}};
    const Note& cause = reason.notes.front();
    return {NoteKind::SideLeftOut, {side, QVariant::fromValue(cause)}};
}

QString briefName(const Query& query)
{
    QStringList values;
    for (const Filter& filter : query.filters) {
        if (filter.field != fields::project)
            values << filter.values.join('|');
    }
    return values.join(" / ");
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
    std::vector<const Measured*> measured;
    measured.reserve(analysis.alone.size());
    for (const CaseSeries& series : analysis.alone)
        measured.push_back(&series.measured);
    analysis.cautions = notesOnSide(analysis.reference, measured);
    return {};
}

Result<void> compareAll(Analysis& analysis, const std::vector<Selection>& candidates,
                        const Progress& progress)
{
    std::optional<Diagnostic> firstProblem;
    for (const Selection& candidate : candidates) {
        if (progress.cancelled())
            return failure("cancelled");
        auto comparison =
            compare(analysis.settings.chained ? analysis.side(analysis.sideCount() - 1) : analysis.reference,
                    candidate, analysis.settings, progress);
        if (comparison) {
            analysis.comparisons.push_back(std::move(*comparison));
            continue;
        }
        firstProblem = firstProblem.value_or(comparison.error());
        analysis.leftOut << leftOut(candidate.label, comparison.error());
    }
    if (analysis.comparisons.empty())
        return Failure(*firstProblem);
    for (const auto [metric, reason] : analysis.comparisons.front().lacking.asKeyValueRange()) {
        const auto lacks = [&name = metric](const Comparison& comparison) {
            return comparison.lacking.contains(name);
        };
        if (std::ranges::all_of(analysis.comparisons, lacks))
            return Failure(reason);
    }
    const Settings& applied = analysis.comparisons.front().applied;
    if (std::ranges::count(analysis.comparisons, applied, &Comparison::applied) ==
        std::ssize(analysis.comparisons))
        analysis.settings = applied;
    return {};
}

Result<void> checkGroups(const Analysis& analysis)
{
    for (const Field& field : analysis.settings.groupBy) {
        const auto lacks = [&](const Selection* side) {
            return side->allCases([&](const Case* item) { return valuesIn(*item, field).isEmpty(); });
        };
        if (field.kind() >= Field::Kind::Part && std::ranges::all_of(analysis.sides(), lacks))
            return failure("nothing can be grouped by " + field.name() + ": " +
                           whatThereIs(analysis.reference, field));
    }
    return {};
}

/// The analysis comes with its settings and its reference.
Result<AnalysisPtr> complete(const std::shared_ptr<Analysis>& analysis,
                             const std::vector<Selection>& candidates, const QStringList& labels,
                             const AnalysisOptions& options, const Progress& progress)
{
    auto expanded = expandCandidates(analysis->reference, candidates);
    if (!expanded)
        return Failure(expanded.error());
    styleSides(analysis->reference, *expanded, labels);
    const auto done =
        expanded->empty() ? describeAlone(*analysis) : compareAll(*analysis, *expanded, progress);
    if (const auto narrowed = done.and_then([&] { return narrow(*analysis); }); !narrowed)
        return Failure(narrowed.error());
    if (const auto known = options.forgiving ? Result<void>() : checkGroups(*analysis); !known)
        return Failure(known.error());
    if (options.withLines || !analysis->settings.groupBy.empty())
        analysis->lines = linesOf(*analysis);
    return analysis;
}

} // namespace

const Selection& Analysis::side(int index) const
{
    return index == 0 ? reference : comparisons[index - 1].candidate;
}

std::vector<const Selection*> Analysis::sides() const
{
    std::vector<const Selection*> all = {&reference};
    for (const Comparison& comparison : comparisons)
        all.push_back(&comparison.candidate);
    return all;
}

const Measured* Analysis::measured(const Line& line, int side) const
{
    if (side == 0)
        return line.reference;
    const Row* row = side < sideCount() ? line.rows[side - 1] : nullptr;
    return row && row->candidate.hasValues() ? &row->candidate : nullptr;
}

const std::vector<Dimension>& Analysis::dimensions() const
{
    std::call_once(m_indexed, [this] {
        std::vector<const Case*> cases(lines.size());
        std::ranges::transform(lines, cases.begin(), &Line::item);
        m_dimensions = indexCases(cases);
    });
    return m_dimensions;
}

Result<AnalysisPtr> analyse(const Request& request, Library& library, const AnalysisOptions& options,
                            const Progress& progress)
{
    if (!request.reference)
        return failure("there is no reference");
    const auto analysis = std::make_shared<Analysis>();
    analysis->settings = request.settings;
    const std::vector<Side> sides = request.sides();
    std::vector<Result<Selection>> selected = library.selectAll(request.queries(), Use::Side, progress);
    std::vector<Selection> candidates;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        Result<Selection>& side = selected[index];
        if (side) {
            side->color = sides[index].color;
            side->name = sides[index].name;
            (index == 0 ? analysis->reference : candidates.emplace_back()) = std::move(*side);
        } else if (index > 0 && options.forgiving) {
            analysis->leftOut << leftOut(briefName(sides[index].query), side.error());
        } else {
            return Failure(side.error());
        }
    }
    if (options.prefersRates && request.settings.metric.isEmpty()) {
        std::vector<const Selection*> all = {&analysis->reference};
        std::ranges::transform(candidates, std::back_inserter(all),
                               [](const Selection& side) { return &side; });
        analysis->settings.metric = customaryMetric(all);
    }
    return complete(analysis, candidates, request.labels, options, progress);
}

Result<std::vector<Selection>> selectSides(const Request& request, Library& library, const Progress& progress)
{
    std::vector<Selection> given;
    for (Result<Selection>& side : library.selectAll(request.queries(), Use::Side, progress)) {
        if (!side)
            return Failure(side.error());
        given.push_back(std::move(*side));
    }
    std::vector<Selection> parts = splitByOrigin(given.front());
    Selection first = parts.front();
    given.erase(given.begin());
    given.insert(given.begin(), parts.begin() + 1, parts.end());
    return expandCandidates(first, given).map([&](std::vector<Selection> sides) {
        styleSides(first, sides, request.labels);
        sides.insert(sides.begin(), std::move(first));
        return sides;
    });
}

std::optional<Request> withDisagreeingRunsSplit(Request request, const Analysis& analysis)
{
    Notes notes = analysis.cautions;
    for (const Comparison& comparison : analysis.comparisons)
        notes << comparison.cautions;
    std::vector<Side> sides;
    for (int index = 0; index < analysis.sideCount(); ++index) {
        const Selection& side = analysis.side(index);
        const auto note = std::ranges::find_if(notes, [&](const Note& each) {
            return each.kind == NoteKind::RerunsDisagree && each.side == side.label;
        });
        if (note == notes.end()) {
            sides.push_back({side.query, side.color});
            continue;
        }
        const QStringList upper = note->values.back().value<RunGroup>().runIds;
        QStringList others = side.runValues(fields::run);
        others.removeIf([&](const QString& id) { return upper.contains(id); });
        sides.push_back({side.query.with(fields::run, others), side.color});
        sides.push_back({side.query.with(fields::run, upper)});
    }
    if (std::ssize(sides) == analysis.sideCount())
        return std::nullopt;
    request.reference = sides.front();
    request.candidates.assign(sides.begin() + 1, sides.end());
    return request;
}

Result<AnalysisPtr> analyse(Selection reference, const std::vector<Selection>& candidates,
                            const Settings& settings, const QStringList& labels)
{
    const auto analysis = std::make_shared<Analysis>();
    analysis->settings = settings;
    analysis->reference = std::move(reference);
    return complete(analysis, candidates, labels, {}, {});
}

std::vector<Metric> metricsShown(const Analysis& analysis)
{
    std::vector<Metric> metrics;
    for (const Line& line : analysis.lines) {
        if (std::ranges::find(metrics, line.metric.name(), &Metric::name) == metrics.end())
            metrics.push_back(line.metric);
    }
    return metrics;
}

} // namespace benchlens
