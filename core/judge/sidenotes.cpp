#include "core/judge/sidenotes.h"

#include "core/judge/abovepeak.h"
#include "core/judge/disagreement.h"
#include "core/model/content.h"
#include "core/model/files.h"

namespace benchlens {
namespace {

/// Notes on copies and on overwritten runs add up.
void gather(Notes& notes, const Note& note)
{
    const auto same = std::ranges::find(notes, note.kind, &Note::kind);
    if (same != notes.end() && note.kind == NoteKind::Overwritten) {
        same->values[0] = same->values[0].toInt() + note.values[0].toInt();
    } else if (same != notes.end() && note.kind == NoteKind::Copies) {
        for (const int index : {0, 1})
            same->values[index] = same->values[index].toStringList() + note.values[index].toStringList();
    } else {
        unite(notes, {note});
    }
}

Notes notesOnRuns(const Selection& side, const std::vector<const Measured*>& cases)
{
    if (std::ranges::all_of(side.picks, [](const Pick& pick) {
            return pick.notes.isEmpty() && pick.run->info.caveats.isEmpty();
        }))
        return {};
    QSet<const Run*> used;
    bool hasEnergy = false;
    for (const Measured* measured : cases) {
        for (const Observation& observation : measured->observations) {
            used << observation.run;
            hasEnergy = hasEnergy || (observation.series && observation.series->metric == metrics::energy());
        }
    }
    Notes notes;
    for (const Pick& pick : side.picks) {
        for (const Note& note :
             used.contains(pick.run.get()) ? pick.run->info.caveats + pick.notes : Notes()) {
            if (hasEnergy || note.kind != NoteKind::EnergyAssumed)
                gather(notes, note);
        }
    }
    return notes;
}

Notes notesOnPeaks(const std::vector<const Measured*>& cases)
{
    AbovePeak above;
    for (const Measured* measured : cases) {
        for (const Observation& observation : measured->observations) {
            if (observation.series)
                above.add(*observation.item, *observation.series);
        }
    }
    return above.notes();
}

} // namespace

Notes notesOnSide(const Selection& side, const std::vector<const Measured*>& cases)
{
    Notes notes = notesOnRuns(side, cases) + notesOnPeaks(cases);
    QMap<QString, QString> copies;
    for (const Measured* measured : cases) {
        if (const auto [copy, original] = measured->copy; copy)
            copies.insert(copy->file, original->file);
    }
    if (!copies.isEmpty())
        gather(notes, {NoteKind::Copies, {copies.keys(), copies.values()}});
    if (const auto disagreement = side.picks.size() > 1 && side.picks.front().run->info.round.isEmpty()
                                      ? findDisagreement(cases)
                                      : std::nullopt)
        notes << *disagreement;
    for (Note& note : notes)
        note.side = side.label;
    for (const Field& field : side.separated) {
        QSet<QString> values;
        for (const Measured* measured : cases) {
            if (!measured->observations.empty())
                values << field.valueIn(*measured->observations.front().item);
        }
        QStringList sorted = values.values();
        sorted.sort();
        if (sorted.size() > 1)
            notes << Note{NoteKind::KeptApart, {field.name(), sorted}};
    }
    return notes;
}

std::optional<Note> findSharedMeasurements(const Selection& reference, const Selection& candidate)
{
    QMultiHash<quint64, const Run*> byValues;
    for (const Pick& pick : reference.picks)
        byValues.insert(knownContent(*pick.run).values, pick.run.get());
    for (const Pick& pick : candidate.picks) {
        const RunInfo& theirs = pick.run->info;
        for (const Run* ours : byValues.values(knownContent(*pick.run).values)) {
            if (ours->info.id != theirs.id && holdSameMeasurements(*ours, *pick.run))
                return Note{NoteKind::SameMeasurements,
                            {commonPath(ours->info.sources), commonPath(theirs.sources)}};
        }
    }
    return std::nullopt;
}

} // namespace benchlens
