#include "core/analysis/comparison.h"

#include "core/analysis/judge.h"
#include "core/analysis/pairing.h"
#include "core/analysis/specdifferences.h"
#include "core/model/units.h"

#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

qint64 failureCount(const Measured& side)
{
    return std::ranges::count(side.observations, Status::Failed,
                              [](const Observation& o) { return o.item->status; });
}

QString whyNothingPairs(const Comparison& comparison)
{
    const auto example = [&](Verdict verdict) -> QString {
        const auto found = std::ranges::find(comparison.rows, verdict, &Row::verdict);
        if (found == comparison.rows.end())
            return {};
        const QString parameters = found->item->parameters.toString();
        return QString("\n  %1 %2, such as %3 in suite %4%5: %6")
            .arg(counted(comparison.count(verdict), "case"), verdictName(verdict), found->item->name,
                 found->item->suite, parameters.isEmpty() ? QString() : " (" + parameters + ')', found->note);
    };
    return QString("no case of %1 pairs with one of %2.")
               .arg(comparison.candidate.label, comparison.reference.label) +
           example(Verdict::Removed) + example(Verdict::Added) + example(Verdict::Failed) +
           example(Verdict::Skipped) +
           "\nPair renamed cases with --rename OLD=NEW, or fix the key that differs in both selections.";
}

/// Only of the runs that the rows draw on, and about energy only where it is compared.
void addCaveats(Comparison& comparison, const Selection& side, Measured Row::*measured)
{
    QSet<const Run*> waiting;
    for (const Pick& pick : side.picks) {
        if (!pick.run->info.caveats.isEmpty())
            waiting << pick.run.get();
    }
    const bool energy =
        !waiting.isEmpty() && std::ranges::count(comparison.rows, metrics::energy(), &Row::metric) > 0;
    for (auto row = comparison.rows.begin(); row != comparison.rows.end() && !waiting.isEmpty(); ++row) {
        for (const Observation& observation : ((*row).*measured).observations) {
            for (const QString& caveat :
                 waiting.remove(observation.run) ? observation.run->info.caveats : QStringList()) {
                if (energy || !caveat.startsWith(u"Energy "))
                    comparison.warnings << side.label + ": " + caveat;
            }
        }
    }
    comparison.warnings.removeDuplicates();
}

void notePartialFailures(Comparison& comparison)
{
    for (Row& row : comparison.rows) {
        const qint64 failures = row.isPaired() ? failureCount(row.candidate) : 0;
        if (failures > 0) {
            const QString note =
                QString("failed in %1 of %2 runs").arg(failures).arg(row.candidate.observations.size());
            row.note = row.note.isEmpty() ? note : note + "; " + row.note;
        }
    }
}

} // namespace

const QString& verdictName(Verdict verdict)
{
    static const QStringList names = {"regressed", "failed", "changed", "improved", "inconclusive",
                                      "unchanged", "added",  "removed", "skipped"};
    return names[static_cast<qsizetype>(verdict)];
}

bool Measured::hasValues() const
{
    return std::ranges::any_of(observations, [](const Observation& o) { return o.series != nullptr; });
}

bool Row::isNewlyFailing() const
{
    return failureCount(candidate) > 0 && failureCount(reference) == 0;
}

int Comparison::count(Verdict verdict) const
{
    return static_cast<int>(std::ranges::count(rows, verdict, &Row::verdict));
}

int Comparison::pairCount() const
{
    return static_cast<int>(std::ranges::count_if(rows, &Row::isPaired));
}

Result<Comparison> compare(const Selection& reference, const Selection& candidate, const Settings& settings,
                           const Progress& progress)
{
    auto pairing = pairCases(reference, candidate, settings);
    if (!pairing)
        return Failure(pairing.error());
    Comparison comparison{.reference = reference,
                          .candidate = candidate,
                          .rows = std::move(pairing->rows),
                          .warnings = pairing->warnings,
                          .specDifferences = specDifferences(reference.specs(), candidate.specs())};
    if (comparison.pairCount() == 0)
        return failure((QStringList(whyNothingPairs(comparison)) + comparison.warnings).join('\n'));
    addCaveats(comparison, reference, &Row::reference);
    addCaveats(comparison, candidate, &Row::candidate);
    judge(comparison, settings, progress);
    notePartialFailures(comparison);
    return comparison;
}

} // namespace benchlens
