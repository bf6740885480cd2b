#include "core/pair/partmatcher.h"

#include "core/model/disjointsets.h"
#include "core/model/kernelnames.h"
#include "core/pair/partnames.h"

#include <QHash>
#include <QSet>

#include <array>
#include <map>

namespace benchlens {

namespace {

/// Each tier looks only at the parts that those before it left open.
class Matcher {
public:
    Matcher(std::span<const Part> reference, std::span<const Part> candidate)
        : m_sets(reference.size() + candidate.size()), m_firstCandidate(static_cast<int>(reference.size()))
    {
        for (const std::span<const Part> side : {reference, candidate}) {
            for (const Part& part : side)
                m_entries.push_back({&part, part.isKernel() ? kernels::cleanName(part.name) : part.name,
                                     partnames::kindOf(part)});
        }
    }

    void matchEach(std::span<const Rename> byHand)
    {
        joinByHand(byHand);
        const bool areKernels = !m_entries.empty() && m_entries.front().part->isKernel();
        if (areKernels)
            matchKernels();
        else
            matchLayers();
    }

    void matchOperators()
    {
        // A profile without operators takes them from its namesakes on the other side.
        QHash<QString, QString> kindOfName;
        for (const Entry& entry : m_entries) {
            if (!entry.kind.isEmpty())
                kindOfName.insert(entry.name, entry.kind);
        }
        gather(PartMatch::Operator, [&](const Entry& entry) {
            return entry.kind.isEmpty() ? kindOfName.value(entry.name) : entry.kind;
        });
    }

    void matchClasses()
    {
        gather(PartMatch::Class, [](const Entry& entry) { return entry.part->category; });
    }

    std::vector<PartGroup> groups()
    {
        std::vector<PartGroup> all;
        QHash<int, std::size_t> places;
        for (int index = 0; index < count(); ++index) {
            const int root = m_sets.find(index);
            const std::size_t place = *places.insert(root, places.value(root, all.size()));
            if (place == all.size())
                all.push_back({.match = PartMatch::ByHand});
            PartGroup& group = all[place];
            (isCandidate(index) ? group.candidate : group.reference).push_back(m_entries[index].part);
            group.match = std::max(group.match, m_entries[index].match);
        }
        for (PartGroup& group : all)
            group.match = group.reference.empty() || group.candidate.empty() ? PartMatch::None : group.match;
        return all;
    }

private:
    struct Entry {
        const Part* part;
        QString name;
        QString kind;
        PartMatch match = PartMatch::None;

        bool isOpen() const { return match == PartMatch::None; }
    };
    using KeysOf = std::function<QStringList(const Entry&)>;

    int count() const { return static_cast<int>(m_entries.size()); }
    int indexOf(const Entry& entry) const { return static_cast<int>(&entry - m_entries.data()); }
    bool isCandidate(int index) const { return index >= m_firstCandidate; }

    void join(int anchor, int index, PartMatch match)
    {
        m_sets.join(anchor, index);
        if (m_entries[index].isOpen())
            m_entries[index].match = match;
    }

    /// Joins all that have a key, on one side or both.
    void gather(PartMatch match, const std::function<QString(const Entry&)>& keyOf)
    {
        QHash<QString, int> firsts;
        for (int index = 0; index < count(); ++index) {
            const QString key = keyOf(m_entries[index]);
            join(*firsts.insert(key, firsts.value(key, index)), index, match);
        }
    }

    /// Joins the open parts that share a key, where both sides have it. With `widens`, an open part also
    /// joins those that are paired already.
    void joinBy(PartMatch match, const KeysOf& keysOf, bool widens = false)
    {
        QHash<QString, std::vector<int>> holders;
        for (const Entry& entry : m_entries) {
            const bool takesPart = entry.isOpen() || (widens && entry.match != PartMatch::ByHand);
            for (const QString& key : takesPart ? keysOf(entry) : QStringList())
                holders[key].push_back(indexOf(entry));
        }
        holders.removeIf([&](const auto& key) {
            const std::vector<int>& members = key.value();
            return isCandidate(members.front()) == isCandidate(members.back()) ||
                   std::ranges::none_of(members, [&](int index) { return m_entries[index].isOpen(); });
        });
        for (const std::vector<int>& members : std::as_const(holders)) {
            for (const int index : members)
                join(members.front(), index, match);
        }
    }

    void joinByHand(std::span<const Rename> pairs)
    {
        joinBy(PartMatch::ByHand, [&](const Entry& entry) {
            QStringList keys;
            for (const Rename& pair : pairs) {
                if (partnames::answersTo(*entry.part, isCandidate(indexOf(entry)) ? pair.to : pair.from))
                    keys << QString::number(&pair - pairs.data());
            }
            return keys;
        });
    }

    /// A name counts apart for each operator that launches it, unless some of its launches have none.
    void joinByName(PartMatch match, const std::function<QString(const Entry&)>& nameOf)
    {
        QSet<QString> withoutOperator;
        for (const Entry& entry : m_entries) {
            if (entry.isOpen() && entry.kind.isEmpty())
                withoutOperator << nameOf(entry);
        }
        joinBy(match, [&](const Entry& entry) {
            const QString name = nameOf(entry);
            return QStringList(withoutOperator.contains(name) ? name : entry.kind + '\n' + name);
        });
    }

    void matchKernels()
    {
        joinCutNames();
        joinByName(PartMatch::Name, &Entry::name);
        joinByName(PartMatch::BaseName,
                   [](const Entry& entry) { return kernels::baseName(entry.part->name); });
        joinBy(PartMatch::Shapes, [&](const Entry& entry) {
            QStringList keys;
            for (const QString& shapes : entry.part->sources)
                keys << entry.kind + '\n' + shapes;
            return keys;
        });
        joinBy(PartMatch::Operator, [](const Entry& entry) {
            return entry.kind.isEmpty() ? QStringList() : QStringList(entry.kind);
        });
        // The same kernel can be launched from another operator.
        joinBy(PartMatch::Name, [](const Entry& entry) { return QStringList(entry.name); });
        // Kernels of no known class have in common at most how often they ran.
        joinBy(PartMatch::Class, [](const Entry& entry) {
            const Part& part = *entry.part;
            return QStringList(part.category == kernels::other ? QString::number(part.calls, 'g', 12)
                                                               : part.category);
        });
    }

    /// A name that its tool cut short stands for all that start with it.
    void joinCutNames()
    {
        QSet<QString> starts;
        QSet<qsizetype> lengths;
        for (const Entry& entry : m_entries) {
            if (entry.isOpen() && !entry.name.isEmpty() && kernels::isCut(entry.part->name)) {
                starts << entry.name;
                lengths << entry.name.size();
            }
        }
        joinBy(PartMatch::Name, [&](const Entry& entry) {
            QStringList keys;
            for (const qsizetype length : std::as_const(lengths)) {
                if (const QString start = entry.name.left(length); starts.contains(start))
                    keys << start;
            }
            return keys;
        });
    }

    void matchLayers()
    {
        for (Entry& entry : m_entries)
            entry.kind = partnames::fusedKindOf(entry.kind);
        joinBy(PartMatch::Name, [](const Entry& entry) { return QStringList(entry.name); });
        // An optimiser names a fused convolution after its activation, which is still no activation.
        joinByName(PartMatch::BaseName, [](const Entry& entry) { return partnames::baseName(entry.name); });
        joinBy(
            PartMatch::Sources,
            [](const Entry& entry) {
                QStringList keys = entry.part->sources;
                std::ranges::transform(keys, keys.begin(), partnames::unquantised);
                return keys;
            },
            true);
        fillRegions();
        joinByPlace();
        absorbFollowers();
    }

    /// A region also holds the open layers that ran just before its last one.
    void fillRegions()
    {
        std::array<QSet<int>, 2> regions;
        for (int index = 0; index < count(); ++index) {
            if (partnames::isRegion(*m_entries[index].part) && m_entries[index].match == PartMatch::Sources)
                regions[isCandidate(index) ? 1 : 0] << m_sets.find(index);
        }
        int region = -1;
        for (int index = count() - 1; index >= 0; --index) {
            const Entry& entry = m_entries[index];
            region = index == m_firstCandidate - 1 ? -1 : region;
            if (!entry.isOpen())
                region = regions[isCandidate(index) ? 0 : 1].contains(m_sets.find(index)) ? index : -1;
            else if (region >= 0 && !entry.part->sources.isEmpty())
                join(region, index, PartMatch::Sources);
        }
    }

    /// Between the same two paired layers of a kind, as many open ones of it on each side pair in order.
    void joinByPlace()
    {
        struct Stretch {
            int after = -1;
            std::vector<int> open;
        };
        QHash<int, QString> places;
        const auto close = [&](const QString& kind, const Stretch& stretch, int before) {
            for (std::size_t rank = 0; rank < stretch.open.size(); ++rank)
                places.insert(stretch.open[rank], QString("%1 %2 %3 %4 ")
                                                          .arg(stretch.after)
                                                          .arg(before)
                                                          .arg(rank)
                                                          .arg(stretch.open.size()) +
                                                      kind);
        };
        for (const auto& [first, end] : {std::pair(0, m_firstCandidate), {m_firstCandidate, count()}}) {
            std::map<QString, Stretch> stretches;
            for (int index = first; index < end; ++index) {
                const Entry& entry = m_entries[index];
                if (entry.kind.isEmpty() || partnames::isPlumbing(entry.kind))
                    continue;
                if (Stretch& stretch = stretches[entry.kind]; entry.isOpen())
                    stretch.open.push_back(index);
                else
                    close(entry.kind, std::exchange(stretch, {m_sets.find(index)}), m_sets.find(index));
            }
            for (const auto& [kind, stretch] : stretches)
                close(kind, stretch, -1);
        }
        joinBy(PartMatch::Place, [&](const Entry& entry) {
            const auto place = places.constFind(indexOf(entry));
            return place == places.cend() ? QStringList() : QStringList(*place);
        });
    }

    /// An activation of a kind that the other side has none left of was fused there, into the renamed layer
    /// before it.
    void absorbFollowers()
    {
        std::array<QSet<QString>, 2> kinds;
        for (int index = 0; index < count(); ++index) {
            if (m_entries[index].isOpen())
                kinds[isCandidate(index) ? 1 : 0] << m_entries[index].kind;
        }
        int host = -1;
        for (int index = 0; index < count(); ++index) {
            const Entry& entry = m_entries[index];
            host = index == m_firstCandidate ? -1 : host;
            const bool wasFused =
                partnames::isAbsorbed(entry.kind) && !kinds[isCandidate(index) ? 0 : 1].contains(entry.kind);
            if (entry.isOpen() && host >= 0 && (wasFused || partnames::isEpilogue(*entry.part)))
                join(host, index, m_entries[host].match);
            else if (!partnames::isPlumbing(entry.kind))
                host = partnames::absorbs(entry.kind) && !entry.isOpen() && entry.match > PartMatch::Name
                           ? index
                           : -1;
        }
    }

    std::vector<Entry> m_entries; ///< The reference's, then the candidate's.
    DisjointSets m_sets;
    int m_firstCandidate;
};

} // namespace

QString matchName(PartMatch match)
{
    static const QStringList names = {"by_hand", "name",     "base_name", "sources", "shapes",
                                      "place",   "operator", "class",     "none"};
    return names[static_cast<int>(match)];
}

std::vector<PartGroup> matchParts(std::span<const Part> reference, std::span<const Part> candidate,
                                  PartLevel level, std::span<const Rename> byHand)
{
    Matcher matcher(reference, candidate);
    switch (level) {
    case PartLevel::Part: matcher.matchEach(byHand); break;
    case PartLevel::Operator: matcher.matchOperators(); break;
    case PartLevel::Class: matcher.matchClasses(); break;
    }
    return matcher.groups();
}

} // namespace benchlens
