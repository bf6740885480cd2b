#include "core/pair/renamesuggestions.h"

#include "core/pair/pairing.h"

#include <QMap>
#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

/// Every name is scored against every other, so their number is bounded.
constexpr qsizetype mostNames = 300;

/// An unpaired suite or case.
struct Orphan {
    QSet<QString> letterPairs;
    QSet<QString> parameterSets;
};
using Orphans = QMap<QString, Orphan>;

/// Dice's coefficient.
double overlap(const QSet<QString>& a, const QSet<QString>& b)
{
    return a.isEmpty() || b.isEmpty() ? 0 : 2.0 * double((a & b).size()) / double(a.size() + b.size());
}

Orphans orphans(const std::vector<Row>& rows, Verdict verdict, const QSet<QString>& sharedSuites)
{
    Orphans found;
    for (const Row& row : rows) {
        const QString& name = sharedSuites.contains(row.item->suite) ? row.item->name : row.item->suite;
        if (row.verdict != verdict || (found.size() >= mostNames && !found.contains(name)))
            continue;
        Orphan& orphan = found[name];
        if (!row.item->parameters.isEmpty())
            orphan.parameterSets << row.item->parameters.packed();
        for (qsizetype at = 1; at < name.size(); ++at)
            orphan.letterPairs << name.sliced(at - 1, 2).toLower();
    }
    return found;
}

QSet<QString> suitesOnBothSides(const std::vector<Row>& rows)
{
    QSet<QString> ours;
    QSet<QString> theirs;
    for (const Row& row : rows) {
        if (row.verdict != Verdict::Added)
            ours << row.item->suite;
        if (row.verdict != Verdict::Removed)
            theirs << row.item->suite;
    }
    return ours & theirs;
}

} // namespace

std::vector<Rename> suggestRenames(const std::vector<Row>& rows)
{
    constexpr double leastScore = 0.5;
    constexpr double parameterWeight = 0.4;
    const QSet<QString> sharedSuites = suitesOnBothSides(rows);
    const Orphans removed = orphans(rows, Verdict::Removed, sharedSuites);
    const Orphans added = orphans(rows, Verdict::Added, sharedSuites);

    std::vector<std::pair<double, Rename>> scored;
    for (auto from = removed.begin(); from != removed.end(); ++from) {
        for (auto to = added.begin(); to != added.end(); ++to) {
            const double score = overlap(from->letterPairs, to->letterPairs) +
                                 parameterWeight * overlap(from->parameterSets, to->parameterSets);
            if (score >= leastScore && from.key() != to.key())
                scored.emplace_back(score, Rename{from.key(), to.key()});
        }
    }
    std::ranges::stable_sort(scored, std::greater(), &std::pair<double, Rename>::first);

    std::vector<Rename> renames;
    QSet<QString> used;
    for (const auto& [score, rename] : scored) {
        if (!used.contains(rename.from) && !used.contains(rename.to)) {
            used << rename.from << rename.to;
            renames.push_back(rename);
        }
    }
    return renames;
}

std::vector<Rename> suggestRenames(const Request& request, Library& library, const Progress& progress)
{
    if (!request.reference || request.candidates.empty())
        return {};
    const auto sides = library.selectAll(
        {request.narrowed(*request.reference), request.narrowed(request.candidates.front())}, Use::Side,
        progress);
    if (!sides[0] || !sides[1])
        return {};
    const auto pairing = pairCases(*sides[0], *sides[1], inferPlan(*sides[0], *sides[1], request.settings));
    return pairing ? suggestRenames(pairing->rows) : std::vector<Rename>();
}

} // namespace benchlens
