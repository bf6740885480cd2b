#include "core/pair/plan.h"

#include "core/model/key.h"
#include "core/readers/folders.h"
#include "core/select/metriclist.h"

namespace benchlens {
namespace {

void forEachCase(const Selection& side, const std::function<void(const Case&)>& visit)
{
    for (const Pick& pick : side.picks) {
        for (const Case* item : pick.cases)
            visit(*item);
    }
}

bool anyCase(const Selection& side, const std::function<bool(const Case&)>& holds)
{
    return std::ranges::any_of(side.picks, [&](const Pick& pick) {
        return std::ranges::any_of(pick.cases, [&](const Case* item) { return holds(*item); });
    });
}

QString renamed(QString text, const std::vector<Rename>& renames)
{
    for (const Rename& rename : renames)
        text.replace(rename.from, rename.to);
    return text;
}

/// The value that all of the side's main cases have, or lack. Cases without a configuration agree with any.
std::optional<QString> onlyValue(const Selection& side, const Field& field)
{
    const bool isConfiguration = contains(fields::configuration(), field);
    const bool hasMain = anyCase(side, [](const Case& item) { return !item.supplementary; });
    std::optional<QString> first;
    const bool varies = anyCase(side, [&](const Case& item) {
        const QStringView value = field.findIn(item.parameters).value_or(Parameter()).value;
        if ((item.supplementary && hasMain) || (isConfiguration && value.isEmpty()))
            return false;
        first = first ? first : value.toString();
        return *first != value;
    });
    return varies ? std::nullopt : std::optional(first.value_or(QString()));
}

Fields parametersOf(const Case& item)
{
    Fields all;
    for (const Parameter parameter : item.parameters)
        all.push_back(Field::parameter(parameter.key.toString()));
    return all;
}

const Case& firstMainCase(const Selection& side)
{
    const Case* found = side.picks.front().cases.front();
    anyCase(side, [&](const Case& item) { return !item.supplementary && (found = &item); });
    return *found;
}

Fields fixedDifferently(const Selection& reference, const Selection& candidate)
{
    Fields fixed;
    for (const Filter& ours : reference.query.filters) {
        for (const Filter& theirs : candidate.query.filters) {
            if (ours.op != Filter::Op::Equals || theirs.op != Filter::Op::Equals || ours.field.isOfRun() ||
                ours.field == fields::metric ||
                ours.field.name().compare(theirs.field.name(), Qt::CaseInsensitive) != 0)
                continue;
            const bool shareValue = std::ranges::any_of(
                ours.values, [&](const QString& value) { return theirs.values.contains(value); });
            if (!shareValue && std::min(ours.values.size(), theirs.values.size()) == 1)
                unite(fixed, {ours.field});
        }
    }
    return fixed;
}

Fields recordedByOneSide(const Selection& reference, const Selection& candidate)
{
    QMap<QStringView, int> recorders;
    for (const int side : {1, 2}) {
        forEachCase(side == 1 ? reference : candidate, [&](const Case& item) {
            for (const Parameter parameter : item.parameters)
                recorders[parameter.key] |= side;
        });
    }
    Fields found;
    for (const auto [key, sides] : recorders.asKeyValueRange()) {
        if (sides != 3)
            found.push_back(Field::parameter(key.toString()));
    }
    return found;
}

/// Whether the selection is one suite that was picked by name, or that is only named after its file or
/// folder.
bool namesOneSuite(const Selection& side)
{
    const Case& first = *side.picks.front().cases.front();
    if (anyCase(side, [&](const Case& item) { return item.suite != first.suite; }))
        return false;
    const QRegularExpression asWord(R"((^|[/_. -]))" + QRegularExpression::escape(first.suite) +
                                    R"(($|[/_. -]))");
    return !side.query.values(fields::suite).isEmpty() || nearbyNames(first.file).join('/').contains(asWord);
}

/// Whether a case on one side and a case on the other have the same value.
template <typename Value>
bool share(const Selection& reference, const Selection& candidate, Value valueOf)
{
    QSet<decltype(valueOf(Case()))> ours;
    forEachCase(reference, [&](const Case& item) { ours << valueOf(item); });
    return anyCase(candidate, [&](const Case& item) { return ours.contains(valueOf(item)); });
}

Fields impliedFields(const Selection& reference, const Selection& candidate, const Plan& plan)
{
    Fields implied;
    const Case& ours = firstMainCase(reference);
    const Case& theirs = firstMainCase(candidate);
    const bool twoSuites = renamed(ours.suite, plan.renames) != theirs.suite && namesOneSuite(reference) &&
                           namesOneSuite(candidate);
    if (twoSuites && ours.plainSuite() != theirs.plainSuite())
        implied.push_back(fields::suite);

    const bool askedAcross = !fixedDifferently(reference, candidate).empty();
    Fields suspects = parametersOf(ours);
    unite(suspects, parametersOf(theirs));
    std::optional<bool> anyField;
    for (const Field& field : suspects) {
        if (field.valueIn(ours) == field.valueIn(theirs))
            continue;
        const auto ourValue = onlyValue(reference, field);
        const auto theirValue = ourValue ? onlyValue(candidate, field) : std::nullopt;
        if (!theirValue || renamed(*ourValue, plan.renames) == *theirValue)
            continue;
        // Equal names show that a parameter in which the sides differ is a setting, not part of what is
        // measured.
        if (!anyField)
            anyField = twoSuites || askedAcross ||
                       share(reference, candidate, [](const Case& item) { return item.name; });
        if (*anyField || contains(fields::configuration(), field))
            implied.push_back(field);
    }
    Fields separated = reference.separated;
    unite(separated, candidate.separated);
    std::erase_if(separated, [&](const Field& field) {
        return share(reference, candidate, [&](const Case& item) { return field.valueIn(item); });
    });
    unite(implied, separated);

    const auto isIgnored = [&](const Field& field) {
        return std::ranges::any_of(plan.ignored, [&](const Field& known) {
            return known.name().compare(field.name(), Qt::CaseInsensitive) == 0;
        });
    };
    std::erase_if(implied, isIgnored);
    // A smaller problem is no improvement, unless the selections themselves name two different things.
    if (!askedAcross)
        std::erase_if(implied, fields::isProblemSize);
    return implied;
}

bool needsSupplementary(const Selection& reference, const Selection& candidate, const Fields& ignored)
{
    const auto isSupplementary = [](const Case& item) { return item.supplementary; };
    if (!anyCase(reference, isSupplementary) && !anyCase(candidate, isSupplementary))
        return false;
    const auto counts = [](const Case& item) {
        return !item.supplementary && item.status == Status::Measured;
    };
    QSet<Key> ours;
    forEachCase(reference, [&](const Case& item) {
        if (counts(item))
            ours << Key(item).without(ignored);
    });
    return !anyCase(candidate, [&](const Case& item) {
        return counts(item) && ours.contains(Key(item).without(ignored));
    });
}

} // namespace

Plan inferPlan(const Selection& reference, const Selection& candidate, const Settings& settings)
{
    Plan plan{.ignored = fixedDifferently(reference, candidate),
              .renames = settings.renames,
              .referenceMetric = metricAskedFor(reference, settings),
              .candidateMetric = metricAskedFor(candidate, settings),
              .filter = settings.filter};
    if (contains(plan.ignored, fields::caseName) &&
        !share(reference, candidate, [](const Case& item) { return item.suite; }))
        unite(plan.ignored, {fields::suite});
    if (!settings.ignored) {
        if (reference.runValues(fields::toolkit) != candidate.runValues(fields::toolkit))
            unite(plan.ignored, recordedByOneSide(reference, candidate));
        plan.inferred = impliedFields(reference, candidate, plan);
    }
    unite(plan.ignored, settings.ignored.value_or(plan.inferred));
    plan.withSupplementary = !plan.referenceMetric.isEmpty() || !plan.candidateMetric.isEmpty() ||
                             (plan.renames.empty() && needsSupplementary(reference, candidate, plan.ignored));
    return plan;
}

} // namespace benchlens
