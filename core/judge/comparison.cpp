#include "core/judge/comparison.h"

#include "core/judge/judge.h"
#include "core/judge/othermetrics.h"
#include "core/judge/profilenotes.h"
#include "core/judge/sidenotes.h"
#include "core/judge/specdifferences.h"
#include "core/model/parallel.h"
#include "core/pair/pairing.h"
#include "core/readers/journal.h"
#include "core/select/metriclist.h"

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

Result<Comparison> paired(const Selection& reference, const Selection& candidate, const Settings& settings)
{
    const Plan plan = inferPlan(reference, candidate, settings);
    auto pairing = pairCases(reference, candidate, plan);
    if (!pairing)
        return Failure(pairing.error());
    if (pairing->rows.empty())
        return nothingSelected(reference, settings);
    return Comparison{.reference = reference,
                      .candidate = candidate,
                      .rows = std::move(pairing->rows),
                      .plan = plan,
                      .cautions = pairing->notes,
                      .specDifferences = specDifferences(reference.specs(), candidate.specs())};
}

bool hasOutcome(const Comparison& comparison)
{
    return std::ranges::any_of(comparison.rows,
                               [](const Row& row) { return row.isPaired() || row.isNewlyFailing(); });
}

void judgeAndNote(Comparison& comparison, const Settings& settings, const Progress& progress)
{
    if (const auto shared = findSharedMeasurements(comparison.reference, comparison.candidate))
        comparison.cautions << *shared;
    Notes ours;
    Notes theirs;
    inParallel({[&] { ours = notesOn(comparison, comparison.reference, &Row::reference); },
                [&] { theirs = notesOn(comparison, comparison.candidate, &Row::candidate); }});
    unite(comparison.cautions, ours);
    unite(comparison.cautions, theirs);
    judge(comparison, settings, progress);
    notePartialFailures(comparison);
    unite(comparison.cautions, profileNotes(comparison));
}

void append(Comparison& whole, Comparison part)
{
    // A case that failed has no metric, and has its row already.
    std::erase_if(part.rows,
                  [](const Row& row) { return !row.reference.hasValues() && !row.candidate.hasValues(); });
    Section& section = whole.sections.emplace_back(part.sections.front());
    section.first = whole.rows.size();
    section.count = part.rows.size();
    std::ranges::move(part.rows, std::back_inserter(whole.rows));
    const Notes known = whole.cautions;
    std::ranges::copy_if(part.cautions, std::back_inserter(whole.cautions), [&](const Note& note) {
        return std::ranges::count(known, note.kind, &Note::kind) == 0;
    });
}

} // namespace

std::vector<const Row*> Comparison::rowsOf(const Section& section) const
{
    std::vector<const Row*> own(section.count);
    std::ranges::transform(std::span(rows).subspan(section.first, section.count), own.begin(),
                           [](const Row& row) { return &row; });
    return own;
}

bool Comparison::isBetweenRivals() const
{
    return !reference.isEmpty() && !candidate.isEmpty() &&
           originOf(reference.picks.front().run->info).first(2) !=
               originOf(candidate.picks.front().run->info).first(2);
}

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
    const auto rules = rulesFor(reference, candidate);
    if (!rules)
        return Failure(rules.error());
    std::vector<Comparison> parts;
    QMap<QString, Diagnostic> lacking;
    const std::vector<Settings> asked = forEachMetric(std::array{&reference, &candidate}, settings);
    for (const Settings& one : asked) {
        auto part = paired(reference, candidate, one);
        if (!part) {
            lacking.insert(one.metric, part.error());
            continue;
        }
        if (!parts.empty() &&
            std::ranges::count(parts, part->rows.front().metric,
                               [](const Comparison& earlier) { return earlier.rows.front().metric; }) > 0)
            continue;
        part->rules = *rules;
        parts.push_back(std::move(*part));
    }
    if (parts.empty())
        return Failure(lacking.first());
    std::ranges::stable_partition(parts, hasOutcome);
    if (!hasOutcome(parts.front()))
        return nothingPairs(parts.front());
    for (Comparison& part : parts)
        judgeAndNote(part, settings, progress);
    Comparison comparison = std::move(parts.front());
    for (Comparison& part : std::span(parts).subspan(1))
        append(comparison, std::move(part));
    comparison.asksSeveralMetrics = asked.size() > 1;
    comparison.lacking = lacking;
    comparison.applied.metric = settings.metric;
    for (const QString& metric : lacking.keys())
        comparison.cautions << Note{NoteKind::MetricLacking, {metric}};
    comparison.cautions << regressionsInOtherMetrics(comparison, settings, progress);
    std::ranges::stable_partition(comparison.cautions,
                                  [](const Note& note) { return note.severity() == Severity::Grave; });
    return comparison;
}

} // namespace benchlens
