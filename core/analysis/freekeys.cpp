#include "core/analysis/freekeys.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace benchlens {

namespace {

/// Every parameter key, with its value if it has only one.
using ParameterValues = QMap<QString, std::optional<QString>>;

ParameterValues parameterValues(const Selection& selection)
{
    ParameterValues values;
    for (const Pick& pick : selection.picks) {
        for (const Case* item : pick.cases) {
            for (const Parameter parameter : item->parameters) {
                const auto found = values.find(parameter.key.toString());
                if (found == values.end())
                    values.insert(parameter.key.toString(), parameter.value.toString());
                else if (*found && **found != parameter.value)
                    found->reset();
            }
        }
    }
    return values;
}

/// The key as the cases spell it, since a filter may be typed in another letter case.
QString recordedSpelling(const Selection& selection, const QString& key)
{
    const Parameters& parameters = selection.picks.front().cases.front()->parameters;
    for (const Parameter parameter : parameters) {
        if (!parameters.contains(key) && parameter.key.compare(key, Qt::CaseInsensitive) == 0)
            return parameter.key.toString();
    }
    return key;
}

QStringList fixedDifferently(const Selection& reference, const Selection& candidate)
{
    QStringList keys;
    for (const Filter& ours : reference.query.filters) {
        for (const Filter& theirs : candidate.query.filters) {
            if (isRunKey(ours.key) || ours.key == u"metric" ||
                ours.key.compare(theirs.key, Qt::CaseInsensitive) != 0)
                continue;
            const bool shareValue = std::ranges::any_of(
                ours.values, [&](const QString& value) { return theirs.values.contains(value); });
            if (!shareValue && std::min(ours.values.size(), theirs.values.size()) == 1)
                keys << recordedSpelling(reference, ours.key) << recordedSpelling(candidate, theirs.key);
        }
    }
    keys.removeDuplicates();
    return keys;
}

QStringList recordedByOneSide(const ParameterValues& ours, const ParameterValues& theirs)
{
    QStringList keys = ours.keys() + theirs.keys();
    keys.removeIf([&](const QString& key) { return ours.contains(key) && theirs.contains(key); });
    return keys;
}

/// Whether the selection is one suite that was picked by name, or that is only named after its file or
/// folder.
bool namesOneSuite(const Selection& selection)
{
    const QStringList suites = selection.suites();
    const QString fileAndFolder = selection.picks.front().cases.front()->file.section('/', -2);
    const QRegularExpression asWord(R"((^|[/_. -]))" + QRegularExpression::escape(suites.front()) +
                                    R"(($|[/_. -]))");
    return suites.size() == 1 &&
           (!selection.query.values("suite").isEmpty() || fileAndFolder.contains(asWord));
}

bool shareSuite(const Selection& reference, const Selection& candidate)
{
    const QStringList theirs = candidate.suites();
    return std::ranges::any_of(reference.suites(),
                               [&](const QString& suite) { return theirs.contains(suite); });
}

/// Equal names show that a parameter in which the sides differ is a setting, not part of what is measured.
bool shareCaseName(const Selection& reference, const Selection& candidate)
{
    QSet<QString> names;
    for (const Pick& pick : reference.picks) {
        for (const Case* item : pick.cases)
            names << item->name;
    }
    return std::ranges::any_of(candidate.picks, [&](const Pick& pick) {
        return std::ranges::any_of(pick.cases, [&](const Case* item) { return names.contains(item->name); });
    });
}

} // namespace

QStringList freeKeys(const Selection& reference, const Selection& candidate)
{
    QStringList keys = fixedDifferently(reference, candidate);
    if (keys.contains(u"case") && !shareSuite(reference, candidate))
        keys << "suite";
    if (reference.runValues("toolkit") != candidate.runValues("toolkit"))
        keys << recordedByOneSide(parameterValues(reference), parameterValues(candidate));
    return keys;
}

QStringList impliedFreeKeys(const Selection& reference, const Selection& candidate)
{
    QStringList keys;
    if (namesOneSuite(reference) && namesOneSuite(candidate) && reference.suites() != candidate.suites())
        keys << "suite";
    const bool anyKey = !keys.isEmpty() || !fixedDifferently(reference, candidate).isEmpty() ||
                        shareCaseName(reference, candidate);

    const ParameterValues ours = parameterValues(reference);
    const ParameterValues theirs = parameterValues(candidate);
    for (const QString& key : ours.keys() + theirs.keys()) {
        const auto ourValue = ours.value(key, QString());
        const auto theirValue = theirs.value(key, QString());
        if (ourValue && theirValue && ourValue != theirValue && (anyKey || configurationKeys.contains(key)))
            keys << key;
    }
    keys.removeDuplicates();
    const QStringList free = freeKeys(reference, candidate);
    keys.removeIf([&](const QString& key) { return free.contains(key); });
    return keys;
}

} // namespace benchlens
