#include "core/explain/layers.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace benchlens {

namespace {

/// One side's layer, averaged over its reruns.
struct Entry {
    Layer layer;
    bool isCandidate = false;
};

bool isProfiled(const Observation& observation)
{
    return observation.item && !observation.item->layers.empty();
}

int profiledRuns(const Measured& side)
{
    return static_cast<int>(std::ranges::count_if(side.observations, isProfiled));
}

/// Disjoint sets of entries.
class Groups {
public:
    explicit Groups(std::size_t count) : m_parents(count)
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    std::size_t of(std::size_t entry)
    {
        while (m_parents[entry] != entry)
            entry = m_parents[entry] = m_parents[m_parents[entry]];
        return entry;
    }

    void join(std::size_t a, std::size_t b)
    {
        const std::size_t first = of(a);
        const std::size_t second = of(b);
        m_parents[std::max(first, second)] = std::min(first, second);
    }

    /// Joins the entries that have equal keys.
    template <typename Key>
    void joinBy(const std::vector<Entry>& entries, Key keyOf)
    {
        QHash<QString, std::size_t> firstWithKey;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const QString key = keyOf(entries[index].layer);
            join(index, firstWithKey.value(key, index));
            firstWithKey.insert(key, index);
        }
    }

    /// The members of each group, in order of appearance.
    std::vector<std::vector<std::size_t>> members()
    {
        std::vector<std::vector<std::size_t>> all(m_parents.size());
        for (std::size_t index = 0; index < all.size(); ++index)
            all[of(index)].push_back(index);
        std::erase_if(all, [](const auto& group) { return group.empty(); });
        return all;
    }

private:
    std::vector<std::size_t> m_parents;
};

/// Toolkits spell the same operator in different ways.
QString typeKey(const Layer& layer)
{
    static const QHash<QString, QString> synonyms = {
        {"conv", "convolution"},      {"conv2d", "convolution"},    {"fusedconv", "convolution"},
        {"maxpool", "pooling"},       {"maxpool2d", "pooling"},     {"averagepool", "pooling"},
        {"averagepool2d", "pooling"}, {"avgpool", "pooling"},       {"globalaveragepool", "pooling"},
        {"gemm", "fullyconnected"},   {"concatenation", "concat"},  {"reformat", "reorder"},
        {"reorderinput", "reorder"},  {"reorderoutput", "reorder"}, {"elementwise", "eltwise"}};
    const QString key = layer.type.toLower().remove('_');
    return synonyms.value(key, key);
}

/// Joins each layer that has no namesake on the other side with all layers that share a source with it.
void joinBySources(Groups& groups, const std::vector<Entry>& entries)
{
    QHash<QString, std::size_t> unmatchedWithSource;
    for (const std::vector<std::size_t>& members : groups.members()) {
        if (members.size() > 1)
            continue;
        for (const QString& source : entries[members.front()].layer.sources)
            unmatchedWithSource.insert(source, members.front());
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        for (const QString& source : entries[index].layer.sources)
            groups.join(index, unmatchedWithSource.value(source, index));
    }
}

void add(LayerPart& part, const Entry& entry)
{
    double& seconds = entry.isCandidate ? part.candidate : part.reference;
    seconds = (std::isnan(seconds) ? 0 : seconds) + entry.layer.seconds;
    (entry.isCandidate ? part.candidateLayers : part.referenceLayers) << entry.layer.name;
}

/// With the name and type of its slowest layer that has a type.
LayerPart partOf(const std::vector<Entry>& entries, std::span<const std::size_t> members)
{
    LayerPart part;
    for (const std::size_t index : members)
        add(part, entries[index]);
    const auto weight = [&](std::size_t index) {
        return std::pair(!entries[index].layer.type.isEmpty(), entries[index].layer.seconds);
    };
    const Layer& slowest = entries[*std::ranges::max_element(members, {}, weight)].layer;
    part.name = slowest.name;
    part.type = slowest.type;
    return part;
}

std::vector<LayerPart> partsByLayer(const std::vector<Entry>& entries)
{
    Groups groups(entries.size());
    groups.joinBy(entries, [](const Layer& layer) { return layer.name; });
    joinBySources(groups, entries);
    std::vector<LayerPart> parts;
    for (const std::vector<std::size_t>& members : groups.members()) {
        if (entries[members.front()].isCandidate == entries[members.back()].isCandidate) {
            for (const std::size_t& index : members)
                parts.push_back(partOf(entries, {&index, 1}));
            continue;
        }
        LayerPart part = partOf(entries, members);
        part.regrouped = part.referenceLayers != part.candidateLayers;
        // The side that fused more has the name that covers more.
        const bool candidateFused = part.candidateLayers.size() < part.referenceLayers.size();
        part.name = (candidateFused ? part.candidateLayers : part.referenceLayers).join("; ");
        parts.push_back(std::move(part));
    }
    return parts;
}

std::vector<LayerPart> partsByType(std::vector<Entry> entries)
{
    // A profile without types takes them from its namesakes on the other side.
    QHash<QString, QString> typeOfName;
    for (const Entry& entry : entries) {
        if (!entry.layer.type.isEmpty())
            typeOfName.insert(entry.layer.name, entry.layer.type);
    }
    for (Entry& entry : entries) {
        if (entry.layer.type.isEmpty())
            entry.layer.type = typeOfName.value(entry.layer.name);
    }
    Groups groups(entries.size());
    groups.joinBy(entries, typeKey);
    std::vector<LayerPart> parts;
    for (const std::vector<std::size_t>& members : groups.members()) {
        LayerPart part = partOf(entries, members);
        QStringList spellings;
        for (const std::size_t index : members)
            spellings << entries[index].layer.type;
        spellings.removeDuplicates();
        part.name = part.type.isEmpty() ? "(unknown)" : spellings.join(" / ");
        parts.push_back(std::move(part));
    }
    return parts;
}

} // namespace

double LayerPart::difference() const
{
    return (std::isnan(candidate) ? 0 : candidate) - (std::isnan(reference) ? 0 : reference);
}

bool hasLayers(const Measured& side)
{
    return std::ranges::any_of(side.observations, isProfiled);
}

std::vector<Layer> meanLayers(const Measured& side)
{
    const int runs = profiledRuns(side);
    std::vector<Layer> layers;
    QHash<QString, std::size_t> byName;
    for (const Observation& observation : side.observations) {
        if (!isProfiled(observation))
            continue;
        for (const Layer& layer : observation.item->layers) {
            const std::size_t index = byName.value(layer.name, layers.size());
            if (index == layers.size()) {
                byName.insert(layer.name, index);
                layers.push_back({layer.name, layer.type, 0, layer.sources});
            }
            layers[index].seconds += layer.seconds / runs;
        }
    }
    return layers;
}

LayerBreakdown compareLayers(const Measured& reference, const Measured& candidate, LayerGrouping grouping)
{
    std::vector<Entry> entries;
    for (const bool isCandidate : {false, true}) {
        for (Layer& layer : meanLayers(isCandidate ? candidate : reference))
            entries.push_back({std::move(layer), isCandidate});
    }
    LayerBreakdown breakdown{.referenceRuns = profiledRuns(reference),
                             .candidateRuns = profiledRuns(candidate)};
    breakdown.total.name = "Total";
    for (const Entry& entry : entries)
        add(breakdown.total, entry);
    breakdown.parts =
        grouping == LayerGrouping::ByLayer ? partsByLayer(entries) : partsByType(std::move(entries));
    std::ranges::stable_sort(breakdown.parts, std::greater(),
                             [](const LayerPart& part) { return std::abs(part.difference()); });
    return breakdown;
}

bool hasLayers(const Line& line)
{
    return (line.reference && hasLayers(*line.reference)) ||
           std::ranges::any_of(line.rows, [](const Row* row) { return row && hasLayers(row->candidate); });
}

} // namespace benchlens
