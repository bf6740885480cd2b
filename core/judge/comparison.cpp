#include "core/judge/comparison.h"

#include "core/judge/judge.h"
#include "core/judge/othermetrics.h"
#include "core/judge/sidenotes.h"
#include "core/judge/specdifferences.h"
#include "core/pair/pairing.h"
#include "core/readers/journal.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

Notes notesOn(const Comparison& comparison, const Selection& side, Measured Row::*measured)
{
    std::vector<const Measured*> cases;
    cases.reserve(comparison.rows.size());
    for (const Row& row : comparison.rows)
        cases.push_back(&(row.*measured));
    return notesOnSide(side, cases);
}

Result<ProjectFile> rulesFor(const Selection& reference, const Selection& candidate)
{
    const RunInfo& ours = candidate.picks.front().run->info;
    for (const QString& path : {ours.sources.value(0), reference.picks.front().run->info.sources.value(0),
                                ours.specs.value(measuredIn)}) {
        if (const QString folder = path.isEmpty() ? path : projectFolderAbove(path); !folder.isEmpty())
            return readProjectFile(folder);
    }
    return ProjectFile();
}

void notePartialFailures(Comparison& comparison)
{
    for (Row& row : comparison.rows) {
        if (const int failures = row.isPaired() ? row.candidate.failures() : 0; failures > 0)
            row.notes.prepend({NoteKind::FailedInSomeRuns,
                               {failures, static_cast<int>(row.candidate.observations.size())}});
    }
}

} // namespace

int Comparison::count(Verdict verdict) const
{
    return static_cast<int>(std::ranges::count(rows, verdict, &Row::verdict));
}

int Comparison::pairCount() const
{
    return static_cast<int>(std::ranges::count_if(rows, &Row::isPaired));
}

Failure nothingPairs(const Comparison& comparison)
{
    Note note{NoteKind::NothingPairs, {comparison.candidate.label, comparison.reference.label}};
    for (const Verdict verdict : {Verdict::Removed, Verdict::Added, Verdict::Failed, Verdict::Skipped}) {
        if (const auto row = std::ranges::find(comparison.rows, verdict, &Row::verdict);
            row != comparison.rows.end()) {
            note.values << QVariant::fromValue(
                Note{NoteKind::UnpairedCases,
                     {comparison.count(verdict), verdictName(verdict), row->item->name, row->item->suite,
                      row->item->parameters.toString(), QVariant::fromValue(row->notes)}});
        }
    }
    return Failure(Diagnostic{.message = "no case pairs", .notes = Notes{note} + comparison.cautions});
}

Result<Comparison> compare(const Selection& reference, const Selection& candidate, const Settings& settings,
                           const Progress& progress)
{
    const Plan plan = inferPlan(reference, candidate, settings);
    auto pairing = pairCases(reference, candidate, plan);
    if (!pairing)
        return Failure(pairing.error());
    if (pairing->rows.empty())
        return nothingSelected(reference, settings);
    Comparison comparison{.reference = reference,
                          .candidate = candidate,
                          .rows = std::move(pairing->rows),
                          .plan = plan,
                          .cautions = pairing->notes,
                          .specDifferences = specDifferences(reference.specs(), candidate.specs())};
    if (comparison.pairCount() == 0 && std::ranges::none_of(comparison.rows, &Row::isNewlyFailing))
        return nothingPairs(comparison);
    auto rules = rulesFor(reference, candidate);
    if (!rules)
        return Failure(rules.error());
    comparison.rules = std::move(*rules);

    if (const auto shared = findSharedMeasurements(reference, candidate))
        comparison.cautions << *shared;
    unite(comparison.cautions, notesOn(comparison, reference, &Row::reference));
    unite(comparison.cautions, notesOn(comparison, candidate, &Row::candidate));
    judge(comparison, settings, progress);
    notePartialFailures(comparison);
    comparison.cautions << regressionsInOtherMetrics(comparison, settings, progress);
    std::ranges::stable_partition(comparison.cautions,
                                  [](const Note& note) { return note.severity() == Severity::Grave; });
    return comparison;
}

} // namespace benchlens
