#include "core/analysis/timeline.h"

#include "core/analysis/trust.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace benchlens {

namespace {

/// "3.10", "rocm3.9" and "b4521" have an order of their own; a commit's hash and "main" do not.
bool isOrderedVersion(const QString& version)
{
    static const QRegularExpression numbered(uR"(^\D*\d)"_s);
    static const QRegularExpression hash(uR"(^(?=.*[a-f])[0-9a-f]{7,}\b)"_s);
    return numbered.match(version).hasMatch() && !hash.match(version).hasMatch();
}

void sortRuns(std::vector<const Run*>& runs)
{
    const bool dated = std::ranges::all_of(runs, [](const Run* run) { return run->info.date.isValid(); });
    const bool numbered =
        std::ranges::all_of(runs, [](const Run* run) { return isOrderedVersion(run->info.version); });
    // Each sort decides only where the next finds a tie.
    std::ranges::stable_sort(runs, naturalLess, [](const Run* run) { return QStringView(run->info.key); });
    if (dated)
        std::ranges::stable_sort(runs, std::less(),
                                 [](const Run* run) { return run->info.date.toMSecsSinceEpoch(); });
    if (numbered)
        std::ranges::stable_sort(runs, naturalLess,
                                 [](const Run* run) { return QStringView(run->info.version); });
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

QString originOf(const RunInfo& run)
{
    return (run.toolkit + ' ' + run.target).trimmed();
}

} // namespace

void arrangeRuns(History& history)
{
    for (const Pick& pick : history.selection.picks)
        history.runs.push_back(pick.run.get());
    sortRuns(history.runs);
    history.runLabels = labelsOf(history.runs);

    const QStringList keys = tellingKeys(history.runs);
    const bool oneOrigin = std::ranges::all_of(history.runs, [&](const Run* run) {
        return originOf(run->info) == originOf(history.runs.front()->info);
    });
    QHash<QString, int> known;
    for (const Run* run : history.runs) {
        QStringList parts;
        if (!oneOrigin || keys.isEmpty())
            parts << originOf(run->info);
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

QString differenceBetween(const RunInfo& before, const RunInfo& after, spec::Role role)
{
    std::vector<SpecDifference> differences;
    for (const Spec& fact : before.specs) {
        if (const QString other = after.specs.value(fact.key); other != fact.value && !other.isEmpty())
            differences.push_back(
                {fact.key, spec::displayValue(fact.key, fact.value), spec::displayValue(fact.key, other)});
    }
    QString text = describeDifferences(differences, role);
    if (text.isEmpty() && role == spec::Role::Hardware && originOf(before) != originOf(after))
        return u"%1 → %2"_s.arg(originOf(before), originOf(after));
    return text;
}

} // namespace benchlens
