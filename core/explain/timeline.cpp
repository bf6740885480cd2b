#include "core/explain/timeline.h"

#include "core/judge/trust.h"
#include "core/select/versionorder.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace benchlens {

namespace {

void sortRuns(std::vector<const Run*>& runs)
{
    std::vector<const RunInfo*> infos;
    std::ranges::transform(runs, std::back_inserter(infos), [](const Run* run) { return &run->info; });
    const bool dated = std::ranges::all_of(infos, [](const RunInfo* run) { return run->date.isValid(); });
    // Each sort decides only where the next finds a tie.
    std::ranges::stable_sort(runs, {}, [](const Run* run) {
        return std::pair(run->info.overwritten == 0, run->info.overwritten);
    });
    std::ranges::stable_sort(runs, naturalLess, [](const Run* run) { return QStringView(run->info.key); });
    if (lacksOrder(runs)) {
        std::ranges::stable_sort(runs, {}, [](const Run* run) { return run->cases.front().line; });
        std::ranges::stable_sort(runs, naturalLess,
                                 [](const Run* run) { return QStringView(run->cases.front().file); });
        return;
    }
    if (dated)
        std::ranges::stable_sort(runs, std::less(),
                                 [](const Run* run) { return run->info.date.toMSecsSinceEpoch(); });
    // A branch that is measured again and again, among commits, stays where each of its runs was made.
    if (!dated || std::ranges::all_of(infos, nameHasOrder, &RunInfo::version))
        std::ranges::stable_sort(runs, {}, [order = versionOrder(infos)](const Run* run) {
            return order.value(run->info.version.toLower());
        });
}

/// A run of no known commit keeps to the one before it.
void sortByCommit(std::vector<const Run*>& runs, const Commits& commits)
{
    QHash<const Run*, int> places;
    int place = std::numeric_limits<int>::min();
    for (const Run* run : runs)
        places.insert(run, place = commits.value(run->info.version, {place}).place);
    std::ranges::stable_sort(runs, {}, [&](const Run* run) { return places.value(run); });
}

QString recordedMessage(const RunInfo& run)
{
    static const QRegularExpression key("commit.?(message|msg|subject|title|description)$",
                                        QRegularExpression::CaseInsensitiveOption);
    for (const Spec& fact : run.specs) {
        if (fact.key.contains(key))
            return fact.value.section('\n', 0, 0);
    }
    return {};
}

/// By the first property that tells most of the runs apart.
QStringList labelsOf(const std::vector<const Run*>& runs)
{
    QStringList versions;
    QStringList dates;
    QStringList labels;
    for (const Run* run : runs) {
        versions << run->info.version;
        dates << run->info.date.toString(u"yyyy-MM-dd HH:mm");
        labels << run->info.label;
    }
    const auto distinct = [](const QStringList& texts) {
        return texts.contains(QString()) ? 0 : QSet<QString>(texts.begin(), texts.end()).size();
    };
    if (distinct(versions) > 1 || distinct(versions) == versions.size())
        return versions;
    return distinct(dates) >= distinct(labels) ? dates : labels;
}

/// The hardware facts that every run records and on which they differ. One that some lack decides nothing.
QStringList tellingKeys(const std::vector<const Run*>& runs)
{
    QStringList keys;
    for (const spec::Term& term : spec::vocabulary()) {
        QSet<QString> values;
        for (const Run* run : runs)
            values << run->info.specs.value(term.key);
        if (term.role == spec::Role::Hardware && values.size() > 1 && !values.contains(QString()))
            keys << term.key;
    }
    return keys;
}

QString machineNameOf(const RunInfo& run)
{
    return (run.toolkit + ' ' + run.target).trimmed();
}

} // namespace

bool lacksOrder(const std::vector<const Run*>& runs)
{
    QSet<QString> versions;
    for (const Run* run : runs)
        versions << run->info.version;
    const auto unordered = std::ranges::count_if(std::as_const(versions), std::not_fn(nameHasOrder));
    return unordered > 2 && 2 * unordered > versions.size() &&
           !std::ranges::all_of(runs, [](const Run* run) { return run->info.date.isValid(); });
}

void arrangeRuns(History& history, const Commits& commits)
{
    for (const Pick& pick : history.selection.picks)
        history.runs.push_back(pick.run.get());
    sortRuns(history.runs);
    sortByCommit(history.runs, commits);
    history.runLabels = labelsOf(history.runs);
    for (const Run* run : history.runs)
        history.messages << commits.value(run->info.version, {0, recordedMessage(run->info)}).subject;

    const QStringList keys = tellingKeys(history.runs);
    const bool oneOrigin = std::ranges::all_of(history.runs, [&](const Run* run) {
        return machineNameOf(run->info) == machineNameOf(history.runs.front()->info);
    });
    QHash<QString, int> known;
    for (const Run* run : history.runs) {
        QStringList parts;
        if (!oneOrigin || keys.isEmpty())
            parts << machineNameOf(run->info);
        for (const QString& key : keys)
            parts << spec::term(key).title + ' ' + spec::displayValue(key, run->info.specs.value(key));
        const QString machine = parts.join("; ");
        if (!known.contains(machine)) {
            known.insert(machine, static_cast<int>(history.machines.size()));
            history.machines << machine;
        }
        history.machineOfRun.push_back(known.value(machine));
    }
}

QVariantList differenceBetween(const RunInfo& before, const RunInfo& after, spec::Role role)
{
    std::vector<SpecDifference> differences;
    for (const Spec& fact : before.specs) {
        if (const QString other = after.specs.value(fact.key); other != fact.value && !other.isEmpty())
            differences.push_back(
                {fact.key, spec::displayValue(fact.key, fact.value), spec::displayValue(fact.key, other)});
    }
    QVariantList values = differencesIn(differences, role);
    if (values.isEmpty() && role == spec::Role::Hardware && machineNameOf(before) != machineNameOf(after))
        return {QString(), machineNameOf(before), machineNameOf(after)};
    return values;
}

} // namespace benchlens
