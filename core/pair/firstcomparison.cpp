#include "core/pair/firstcomparison.h"

#include "core/pair/pairing.h"
#include "core/select/sides.h"
#include "core/select/versionorder.h"

namespace benchlens {
namespace {

/// Each try loads two sides.
constexpr std::size_t mostTries = 12;

/// In descending order of preference.
enum class Kinship { Versions, Targets, Projects, Runs };

struct Proposal {
    Kinship kinship = Kinship::Versions;
    int distance = 0; ///< How many versions lie between the two.
    qint64 sharedCases = 0;
    Query before;
    Query after;
};

qint64 sharedCaseCount(const Entries& a, const Entries& b)
{
    QHash<QString, qint64> sizes;
    for (const RunEntry* run : a) {
        for (const SuiteEntry& suite : run->suites)
            sizes.insert(suite.name, suite.caseCount);
    }
    qint64 shared = 0;
    for (const RunEntry* run : b) {
        for (const SuiteEntry& suite : run->suites)
            shared += std::min(sizes.take(suite.name), suite.caseCount);
    }
    return shared;
}

const RunInfo& infoOf(const Origin& origin)
{
    return origin.runs.front()->info;
}

/// A side that is called "baseline" is the reference, even if it was measured last. So is the one that `run`
/// measured as such.
Proposal propose(Kinship kinship, const Origin& before, const Origin& after, const Field& naming,
                 int distance = 0)
{
    const auto isBaseline = [&](const RunInfo& run) {
        return namesBaseline(run.round.isEmpty() ? naming.valueIn(run) : run.folder);
    };
    const bool swapped = isBaseline(infoOf(after)) && !isBaseline(infoOf(before));
    return {kinship, distance, sharedCaseCount(before.runs, after.runs), (swapped ? after : before).query,
            (swapped ? before : after).query};
}

/// The versions of each project, toolkit and target.
std::vector<std::vector<Origin>> lineagesOf(const Entries& runs)
{
    std::vector<std::vector<Origin>> lineages;
    for (const Origin& origin : originsOf(runs)) {
        if (lineages.empty() ||
            lineages.back().front().query.with(fields::version, {}) != origin.query.with(fields::version, {}))
            lineages.emplace_back();
        lineages.back().push_back(origin);
    }
    return lineages;
}

void proposeWithin(const std::vector<Origin>& versions, std::vector<Proposal>& proposals)
{
    const Origin& latest = versions.back();
    for (int distance = 0; distance + 1 < std::ssize(versions); ++distance)
        proposals.push_back(propose(Kinship::Versions, versions[versions.size() - 2 - distance], latest,
                                    fields::version, distance));

    const Entries runs = inOrderOfTime(latest.runs);
    if (runs.size() == 2 || (runs.size() > 2 && overwrites(runs.back()->info, runs[runs.size() - 2]->info))) {
        const auto alone = [](const RunEntry* run) {
            return Origin{narrowedTo({}, fields::run, run->info.id), {run}};
        };
        proposals.push_back(
            propose(Kinship::Runs, alone(runs[runs.size() - 2]), alone(runs.back()), fields::label));
    }
}

void proposeAcross(const Origin& a, const Origin& b, std::vector<Proposal>& proposals)
{
    if (infoOf(a).toolkit != infoOf(b).toolkit)
        return;
    if (infoOf(a).project == infoOf(b).project) {
        proposals.push_back(propose(Kinship::Targets, a, b, fields::target));
        return;
    }
    const QHash<QString, int> order = versionOrder(std::array{&infoOf(a), &infoOf(b)});
    const bool inOrder = order.size() == 2 ? order.value(infoOf(a).version.toLower()) == 0
                                           : nameComesBefore(infoOf(a).project, infoOf(b).project);
    proposals.push_back(propose(Kinship::Projects, inOrder ? a : b, inOrder ? b : a, fields::project));
}

bool pairs(const Proposal& proposal, const PairSelector& select)
{
    const auto sides = select({proposal.before, proposal.after});
    if (!sides[0] || !sides[1] || !expandCandidates(*sides[0], {*sides[1]}))
        return false;
    const auto pairing = pairCases(*sides[0], *sides[1], inferPlan(*sides[0], *sides[1], {}));
    return pairing && std::ranges::any_of(pairing->rows, &Row::isPaired);
}

} // namespace

std::vector<Query> firstComparison(const Entries& runs, const PairSelector& select)
{
    const auto lineages = lineagesOf(runs);
    if (lineages.empty())
        return {};
    std::vector<Proposal> proposals;
    for (std::size_t index = 0; index < lineages.size(); ++index) {
        proposeWithin(lineages[index], proposals);
        if (index > 0)
            proposeAcross(lineages[index - 1].back(), lineages[index].back(), proposals);
    }
    // Suites of different names can pair too, but seldom do.
    std::ranges::stable_sort(proposals, {}, [](const Proposal& proposal) {
        return std::tuple(proposal.sharedCases == 0, proposal.kinship, proposal.distance,
                          -proposal.sharedCases);
    });
    for (const Proposal& proposal : std::span(proposals).first(std::min(mostTries, proposals.size()))) {
        if ((proposal.sharedCases > 0 || proposal.kinship != Kinship::Runs) && pairs(proposal, select))
            return {proposal.before, proposal.after};
    }
    const auto size = [](const std::vector<Origin>& versions) {
        return sharedCaseCount(versions.back().runs, versions.back().runs);
    };
    return {std::ranges::max_element(lineages, {}, size)->back().query};
}

std::vector<Query> firstComparison(const QStringList& runIds, Library& library, const Progress& progress)
{
    const SnapshotPtr snapshot = library.snapshot().value_or(std::make_shared<const Snapshot>());
    const QSet<QString> wanted(runIds.begin(), runIds.end());
    QSet<QString> files;
    for (const RunEntry& entry : snapshot->runs) {
        if (wanted.contains(entry.info.id))
            files << entry.info.sources.value(0);
    }
    Entries runs;
    for (const RunEntry& entry : snapshot->runs) {
        if (wanted.contains(entry.info.id) ||
            (entry.info.overwritten != 0 && files.contains(entry.info.sources.value(0))))
            runs.push_back(&entry);
    }
    return firstComparison(runs, [&](const std::vector<Query>& queries) {
        return library.selectAll(queries, Use::Side, progress);
    });
}

} // namespace benchlens
