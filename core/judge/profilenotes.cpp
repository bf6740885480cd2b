#include "core/judge/profilenotes.h"

#include "core/judge/partcomparison.h"
#include "core/model/kernelnames.h"
#include "core/pair/partnames.h"

#include <QSet>

namespace benchlens {

namespace {

/// Of the reference's time in operators for which both sides recorded shapes.
double shareOnOtherShapes(const Row& row)
{
    QHash<QString, QSet<QString>> shapes;
    for (const Part& part : typicalParts(row.candidate)) {
        for (const QString& source : part.sources)
            shapes[partnames::kindOf(part)] << source;
    }
    double all = 0;
    double other = 0;
    for (const Part& part : typicalParts(row.reference)) {
        const auto theirs = shapes.constFind(partnames::kindOf(part));
        const auto isShared = [&](const QString& source) { return theirs->contains(source); };
        all += part.seconds;
        if (theirs != shapes.cend() && !part.sources.isEmpty() &&
            std::ranges::none_of(part.sources, isShared))
            other += part.seconds;
    }
    return other / all;
}

bool dominates(const Recording& recording)
{
    return recording.kernels.front().nanoseconds > sumOf(recording.kernels).nanoseconds / 2;
}

/// Totals of whole files compare only if the files hold the same work, which the main kernel's count shows.
std::optional<Note> noteOnLaunches(const Recording& reference, const Recording& candidate)
{
    if ((reference.stepsUsed > 0 && candidate.stepsUsed > 0) || reference.kernels.empty() ||
        candidate.kernels.empty())
        return std::nullopt;
    const KernelTotal& ours = reference.kernels.front();
    auto theirs =
        std::ranges::find(candidate.kernels, kernels::cleanName(ours.name),
                          [](const KernelTotal& kernel) { return kernels::cleanName(kernel.name); });
    if (theirs == candidate.kernels.end() && dominates(reference) && dominates(candidate))
        theirs = candidate.kernels.begin();
    constexpr double alike = 1.05;
    if (theirs == candidate.kernels.end() ||
        !(std::max(ours.calls / theirs->calls, theirs->calls / ours.calls) > alike))
        return std::nullopt;
    return Note{NoteKind::OtherLaunches,
                {kernels::shortName(ours.name), qRound64(ours.calls), qRound64(theirs->calls),
                 ours.nanoseconds / ours.calls / 1e9, theirs->nanoseconds / theirs->calls / 1e9}};
}

Notes notesOnRecordings(const Row& row)
{
    const Recording* reference = recordingOf(row.reference);
    const Recording* candidate = recordingOf(row.candidate);
    if (!reference || !candidate)
        return {};
    Notes notes;
    if (reference->tool != candidate->tool)
        notes << Note{NoteKind::OtherProfiler, {reference->tool, candidate->tool}};
    constexpr double noticeable = 0.2;
    if (const double share = shareOnOtherShapes(row); share > noticeable)
        notes << Note{NoteKind::OtherShapes, {share}};
    if (const auto launches = noteOnLaunches(*reference, *candidate))
        notes << *launches;
    return notes;
}

bool hasPartNamed(const std::vector<const Row*>& rows, Measured Row::*side, const QString& name)
{
    return std::ranges::any_of(rows, [&](const Row* row) {
        return std::ranges::any_of(typicalParts(row->*side),
                                   [&](const Part& part) { return partnames::answersTo(part, name); });
    });
}

} // namespace

Notes profileNotes(const Comparison& comparison)
{
    const std::vector<const Row*> rows = profiledRows(comparison);
    Notes notes;
    for (const Row* row : rows) {
        if (notes.isEmpty())
            notes = notesOnRecordings(*row);
    }
    for (const Rename& pair : comparison.applied.pairedParts) {
        if (!hasPartNamed(rows, &Row::reference, pair.from))
            notes << Note{NoteKind::PartNotFound, {pair.from}};
        if (!hasPartNamed(rows, &Row::candidate, pair.to))
            notes << Note{NoteKind::PartNotFound, {pair.to}};
    }
    return notes;
}

} // namespace benchlens
