#include "core/select/reruns.h"

#include "core/model/content.h"
#include "core/model/key.h"
#include "core/model/serving.h"
#include "core/model/units.h"
#include "core/readers/folders.h"
#include "core/readers/tables/tablereaders.h"
#include "core/select/namewords.h"

namespace benchlens {
namespace {

using Picks = std::vector<Pick*>;

const QString variantTrait = QStringLiteral("variant");

const QString& projectTrait()
{
    static const QString name = fields::project.name();
    return name;
}

/// One that a run may leave unsaid.
bool isSpec(const QString& trait)
{
    return trait == spec::gpu || trait == spec::cpu || trait == spec::buildType;
}

/// What is recorded about each run, as parameters.
class Traits {
public:
    Traits(std::span<Selection* const> selections, std::span<const RunInfo* const> around, Use use)
    {
        const QHash<QString, NameWords> words = tellingWords(around);
        for (const Selection* selection : selections) {
            for (const Pick& pick : selection->picks)
                m_traits.insert(pick.run.get(),
                                traitsOf(pick.run->info, words.value(pick.run->info.id), use));
        }
        addRequestLengths(0, "mean_input");
        addRequestLengths(1, "mean_output");
    }

    const Parameters& of(const Pick& pick) const { return *m_traits.constFind(pick.run.get()); }

    QStringList namesIn(const Picks& picks) const
    {
        QStringList names;
        for (const Pick* pick : picks) {
            for (const Parameter trait : of(*pick))
                names << trait.key.toString();
        }
        names.removeDuplicates();
        return names;
    }

    /// To lack a trait is a value of its own only among runs of one format.
    QSet<QString> valuesIn(const Picks& picks, const QString& name) const
    {
        QSet<QString> values;
        QSet<QString> recording;
        QSet<QString> silent;
        for (const Pick* pick : picks) {
            const QStringView value = of(*pick).value(name);
            (value.isEmpty() ? silent : recording) << pick->run->info.format;
            values << value.toString();
        }
        if (isSpec(name) || !silent.intersects(recording))
            values.remove(QString());
        return values;
    }

    QStringList varying(const Picks& picks, QStringList names) const
    {
        names.removeIf([&](const QString& name) { return valuesIn(picks, name).size() < 2; });
        return names;
    }

private:
    /// Load tests record no workload but the lengths of their requests. Like lengths get one value.
    void addRequestLengths(std::size_t which, const QString& name)
    {
        std::vector<std::pair<double, Parameters*>> lengths;
        for (auto run = m_traits.begin(); run != m_traits.end(); ++run) {
            const std::vector<Case>& cases = run.key()->cases;
            if (const double length =
                    cases.size() == 1 ? serving::requestLengths(cases.front()).at(which) : missing;
                std::isnormal(length))
                lengths.emplace_back(length, &*run);
        }
        std::ranges::sort(lengths);
        for (auto first = lengths.begin(); first != lengths.end();) {
            auto last = std::adjacent_find(first, lengths.end(), [](const auto& a, const auto& b) {
                return b.first > serving::likeLengths * a.first;
            });
            last += last == lengths.end() ? 0 : 1;
            const QString value = exactNumber(std::round(first[(last - first) / 2].first));
            for (; first != last; ++first)
                first->second->set(name, value);
        }
    }

    static Parameters traitsOf(const RunInfo& run, const NameWords& words, Use use)
    {
        Parameters traits = run.settings;
        const auto add = [&](const QString& name, const QString& value) {
            if (!value.isEmpty())
                traits.set(traits.contains(name) ? name + "_in_name" : name, value);
        };
        add("precision", words.precision);
        add(variantTrait, words.variant);
        traits.set(projectTrait(), run.project);
        // A history has its own way with machines and set-ups.
        for (const QString& key :
             use == Use::Side ? QStringList{spec::gpu, spec::cpu, spec::buildType} : QStringList()) {
            if (const QString value = run.specs.value(key); !value.isEmpty() && !traits.contains(key))
                traits.set(key, value);
        }
        return traits;
    }

    QHash<const Run*, Parameters> m_traits;
};

/// Runs that would be pooled, and the traits in which they differ.
struct Pool {
    Picks picks;
    QStringList varying;
};

/// A history spans projects only where each of them is a single version.
bool holdsSeveralHistories(const Picks& picks)
{
    QHash<QString, QSet<QString>> versions;
    for (const Pick* pick : picks)
        versions[pick->run->info.project] << pick->run->info.version;
    return std::ranges::count_if(versions, [](const QSet<QString>& names) { return names.size() > 1; }) > 1;
}

std::vector<Pool> poolsOf(std::span<Selection* const> selections, const Traits& traits, Use use)
{
    std::vector<Pool> pools;
    for (Selection* selection : selections) {
        std::map<QStringList, Picks> byOrigin;
        Picks all;
        for (Pick& pick : selection->picks)
            byOrigin[originOf(pick.run->info)].push_back(all.emplace_back(&pick));
        for (const auto& [origin, picks] : byOrigin)
            pools.push_back({picks, selection->query.pooled ? QStringList()
                                                            : traits.varying(picks, traits.namesIn(picks))});
        if (use == Use::Listing && !selection->query.pooled && holdsSeveralHistories(all))
            pools.push_back({all, {projectTrait()}});
    }
    return pools;
}

/// Where each side has several projects or CPUs and shares none, nothing could pair if they were kept apart.
void poolWhereNothingWouldPair(std::vector<Pool>& pools, const Traits& traits, const QString& name)
{
    const auto varies = [&](const Pool& pool) { return pool.varying.contains(name); };
    if (std::ranges::count_if(pools, varies) < 2)
        return;
    QSet<QString> seen;
    for (const Pool& pool : pools) {
        const QSet<QString> values = traits.valuesIn(pool.picks, name);
        if (seen.intersects(values))
            return;
        seen.unite(values);
    }
    for (Pool& pool : pools) {
        if (pool.varying.removeAll(name) > 0)
            pool.picks.front()->notes << Note{
                NoteKind::UnlikeRuns, {name, QStringList(traits.valuesIn(pool.picks, name).values())}};
    }
}

using Conflicts = std::unordered_map<Key, QStringList, Key::Hash>;

void findConflicts(const Pool& pool, const Traits& traits, Conflicts& conflicts)
{
    std::unordered_map<Key, Picks, Key::Hash> holders;
    for (Pick* pick : pool.picks) {
        for (const Case& item : pick->run->cases)
            holders[Key(item)].push_back(pick);
    }
    std::map<Picks, QStringList> varyingAmong;
    for (const auto& [key, picks] : holders) {
        const auto [names, isNew] = varyingAmong.try_emplace(picks);
        if (isNew)
            names->second = traits.varying(picks, pool.varying);
        if (!names->second.isEmpty())
            (conflicts[key] += names->second).removeDuplicates();
    }
}

/// Null when no case of the run gains a parameter.
RunPtr withTraits(const Run& run, const Parameters& traits, const Conflicts& conflicts,
                  const Fields& filtered, Fields& separated)
{
    std::shared_ptr<Run> changed;
    for (std::size_t index = 0; index < run.cases.size(); ++index) {
        const Case& item = run.cases[index];
        const auto set = [&](const QString& name, QStringView value) {
            const QString text =
                name == variantTrait
                    ? withoutWordsOf(value.toString(), item.suite + '/' + item.parameters.toString())
                    : value.toString();
            if (text.isEmpty())
                return;
            changed = changed ? changed : std::make_shared<Run>(run);
            changed->cases[index].parameters.set(name, text);
        };
        if (const auto conflict = conflicts.find(Key(item)); conflict != conflicts.end()) {
            for (const QString& trait : conflict->second) {
                const QString name = item.parameters.contains(trait) ? trait + "_of_run" : trait;
                unite(separated, {Field::parameter(name)});
                set(name, traits.value(trait));
            }
        }
        for (const Field& field : filtered) {
            if (const auto trait = field.findIn(traits); trait && !field.findIn(item.parameters))
                set(trait->key.toString(), trait->value);
        }
    }
    return changed;
}

/// Files can be moved or renamed after they were overwritten, so the successor is also known by its cases.
bool remeasures(const Run& later, const Run& earlier)
{
    if (later.info.project != earlier.info.project || earlier.cases.empty() ||
        (later.info.overwritten != 0 && later.info.overwritten <= earlier.info.overwritten))
        return false;
    return later.info.settings == earlier.info.settings &&
           std::ranges::any_of(later.cases, [first = Key(earlier.cases.front())](const Case& item) {
               return Key(item) == first;
           });
}

/// Beside a tool's own files, a table in a document is taken to sum them up. So is a README beside anything.
void dropDocuments(std::vector<Pick>& picks)
{
    const auto rankOf = [](const Pick& pick) {
        const RunInfo& run = pick.run->info;
        if (!tables::isDocumentFormat(run.format))
            return run.format == tables::plainTableFormat ? 1 : 2;
        return folderName(run.sources.value(0), 0).startsWith(u"readme", Qt::CaseInsensitive) ? 0 : 1;
    };
    const int highest = picks.empty() ? 0 : rankOf(std::ranges::max(picks, {}, rankOf));
    const auto documents = std::ranges::stable_partition(picks, [&](const Pick& pick) {
        return rankOf(pick) == highest || !tables::isDocumentFormat(pick.run->info.format);
    });
    QStringList files;
    for (const Pick& document : documents)
        files << document.run->info.sources;
    picks.erase(documents.begin(), documents.end());
    if (!files.isEmpty())
        picks.front().notes << Note{NoteKind::DocumentsLeftOut, {files}};
}

} // namespace

void dropRepeats(Selection& selection, Use use)
{
    std::vector<Pick>& picks = selection.picks;
    if (use == Use::Side)
        dropDocuments(picks);
    std::vector<const Run*> runs;
    for (Pick& pick : picks) {
        runs.push_back(pick.run.get());
        if (const RunInfo& run = pick.run->info; !run.copies.isEmpty())
            pick.notes << Note{NoteKind::Copies, {run.copies, run.sources}};
    }
    QSet<const Run*> dropped;
    for (const auto [copy, original] : findRepeats(runs)) {
        if (use == Use::Listing && runs[copy]->info.project != runs[original]->info.project)
            continue;
        dropped << runs[copy];
        picks[original].notes << Note{NoteKind::Copies,
                                      {runs[copy]->info.sources, runs[original]->info.sources}};
    }
    const bool keepsOverwritten = use == Use::Listing || selection.query.pooled;
    for (std::size_t index = 0; index < runs.size() && !keepsOverwritten; ++index) {
        const RunInfo& earlier = runs[index]->info;
        const auto succeeds = [&](const Pick& pick) {
            const RunInfo& later = pick.run->info;
            return originOf(later) == originOf(earlier) &&
                   (overwrites(later, earlier) || remeasures(*pick.run, *runs[index]));
        };
        if (earlier.overwritten == 0)
            continue;
        if (std::ranges::none_of(picks, succeeds)) {
            picks[index].notes << Note{NoteKind::Superseded, {earlier.sources.value(0)}};
            continue;
        }
        dropped << runs[index];
        std::ranges::max_element(
            picks, {},
            [&](const Pick& pick) {
                return std::tuple(succeeds(pick), pick.run->info.overwritten == 0,
                                  pick.run->info.overwritten);
            })->notes
            << Note{NoteKind::Overwritten, {1}};
    }
    std::erase_if(picks, [&](const Pick& pick) { return dropped.contains(pick.run.get()); });
}

void keepApart(std::span<Selection* const> selections, std::span<const RunInfo* const> around, Use use)
{
    Fields filtered;
    bool hasSeveralRuns = false;
    for (const Selection* selection : selections) {
        hasSeveralRuns = hasSeveralRuns || selection->picks.size() > 1;
        for (const Filter& filter : selection->query.filters) {
            if (filter.field.kind() == Field::Kind::Parameter)
                unite(filtered, {filter.field});
        }
    }
    if (!hasSeveralRuns && filtered.empty())
        return;

    const Traits traits(selections, around, use);
    std::vector<Pool> pools = poolsOf(selections, traits, use);
    for (const QString& name : {projectTrait(), spec::cpu})
        poolWhereNothingWouldPair(pools, traits, name);
    Conflicts conflicts;
    for (const Pool& pool : pools) {
        if (!pool.varying.isEmpty())
            findConflicts(pool, traits, conflicts);
    }

    const Conflicts none;
    std::vector<RunPtr> replaced; // The conflicts' keys point into them.
    for (Selection* selection : selections) {
        for (Pick& pick : selection->picks) {
            const Parameters& own = traits.of(pick);
            const bool isFiltered = std::ranges::any_of(
                filtered, [&](const Field& field) { return field.findIn(own).has_value(); });
            if (selection->query.pooled ? !isFiltered : conflicts.empty() && !isFiltered)
                continue;
            if (RunPtr run = withTraits(*pick.run, own, selection->query.pooled ? none : conflicts, filtered,
                                        selection->separated))
                replaced.push_back(std::exchange(pick.run, std::move(run)));
        }
    }
}

} // namespace benchlens
