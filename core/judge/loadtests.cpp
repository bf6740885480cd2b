#include "core/judge/loadtests.h"

#include "core/model/serving.h"

namespace benchlens {
namespace {

/// A run ends with its last answer, so even an idle server completes fewer requests a second than were
/// offered.
constexpr double keepsUpFrom = 0.9;
constexpr double muchMore = 1.25;

QHash<double, const Run*> runsByWorkload(const Measured& side)
{
    QHash<double, const Run*> runs;
    for (const Observation& observation : side.observations) {
        const double tokens = serving::countIn(*observation.item, serving::inputTokens());
        if (!observation.series || !(tokens > 0) || runs.contains(tokens))
            return {};
        runs.insert(tokens, observation.run);
    }
    return runs;
}

bool keepsUp(const Measured& side)
{
    return std::ranges::all_of(side.observations, [](const Observation& observation) {
        const Case& item = *observation.item;
        return serving::countIn(item, serving::requestThroughput()) >=
               keepsUpFrom * item.parameters.number(serving::requestRate).value_or(missing);
    });
}

} // namespace

double failedShareOf(const Measured& side)
{
    double sum = 0;
    for (const Observation& observation : side.observations)
        sum += observation.item->status == Status::Failed ? 1 : serving::failedShare(*observation.item);
    return side.observations.empty() ? 0 : sum / static_cast<double>(side.observations.size());
}

void discountFailures(Row& row)
{
    constexpr double tolerated = 0.01;
    if (row.metric.unit() != u"s" ||
        (row.verdict != Verdict::Improved && row.verdict != Verdict::Unchanged) ||
        !row.item->find(serving::failedRequests()))
        return;
    if (const double share = failedShareOf(row.candidate); share > failedShareOf(row.reference) + tolerated) {
        row.verdict = Verdict::Inconclusive;
        row.notes = {{NoteKind::FlatteredLatency, {share}}};
    }
}

Partners partnersByWorkload(const Row& row)
{
    if (row.reference.observations.size() < 3 ||
        row.reference.observations.size() != row.candidate.observations.size())
        return {};
    const auto ours = runsByWorkload(row.reference);
    const auto theirs = runsByWorkload(row.candidate);
    Partners partners;
    for (const auto [tokens, run] : ours.asKeyValueRange()) {
        if (!theirs.contains(tokens))
            return {};
        partners.insert(run, theirs[tokens]);
    }
    return partners;
}

std::optional<Note> findUnlikeRequests(std::span<Row* const> rows)
{
    for (const Row* row : rows) {
        const Case& reference = *row->reference.observations.front().item;
        if (!row->item || !reference.find(serving::completedRequests()))
            continue;
        const auto ours = serving::requestLengths(reference);
        const auto theirs = serving::requestLengths(*row->candidate.observations.front().item);
        for (const std::size_t which : {0U, 1U}) {
            const auto text = [&](double length) {
                return exactNumber(std::round(length)) + (which == 0 ? " input" : " output") +
                       " tokens a request";
            };
            if (ours.at(which) > serving::likeLengths * theirs.at(which) ||
                theirs.at(which) > serving::likeLengths * ours.at(which))
                return Note{NoteKind::UnlikeWorkloads, {text(ours.at(which)), text(theirs.at(which))}};
        }
    }
    return std::nullopt;
}

std::vector<const Row*> belowSaturation(std::span<Row* const> rows)
{
    std::vector<const Row*> rates;
    QHash<QString, std::pair<double, double>> most;
    for (const Row* row : rows) {
        if (!row->item || !row->metric.unit().endsWith(u"/s") || !serving::isLoadTest(*row->item) ||
            serving::loadOf(*row->item) != serving::loadOf(*row->reference.observations.front().item))
            continue;
        rates.push_back(row);
        auto& [reference, candidate] = most[serving::workloadOf(*row->item)];
        reference = std::fmax(reference, row->reference.center);
        candidate = std::fmax(candidate, row->candidate.center);
    }
    std::erase_if(rates, [&](const Row* row) {
        const auto [reference, candidate] = most.value(serving::workloadOf(*row->item));
        return !(keepsUp(row->reference) && keepsUp(row->candidate)) &&
               !(reference > muchMore * row->reference.center &&
                 candidate > muchMore * row->candidate.center);
    });
    return rates;
}

} // namespace benchlens
