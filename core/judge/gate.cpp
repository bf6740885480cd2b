#include "core/judge/gate.h"

#include "core/judge/judge.h"
#include "core/judge/partcomparison.h"
#include "core/model/kernelnames.h"
#include "core/pair/casegroups.h"

namespace benchlens {
namespace {

void noteRows(Notes& reasons, NoteKind kind, const Comparison& comparison,
              const std::function<bool(const Row&)>& counts)
{
    const Row* worst = nullptr;
    int count = 0;
    for (const Row& row : comparison.rows) {
        if (counts(row) && (count++ == 0 || row.speedup < worst->speedup))
            worst = &row;
    }
    if (worst)
        reasons << Note{kind, {count, worst->item->name, worst->speedup}};
}

void noteCutOffRuns(Notes& reasons, const Selection& candidate)
{
    QStringList files;
    for (const Pick& pick : candidate.picks) {
        if (pick.run->info.caveats.contains({NoteKind::IncompleteRun}))
            files << QFileInfo(pick.run->info.sources.value(0)).fileName();
    }
    if (!files.isEmpty())
        reasons << Note{NoteKind::GateCutOff, {files.size(), files.front()}};
}

/// The candidate's value of the metric that the rule is about; absent if the case has none.
std::optional<std::pair<Metric, double>> valueFor(const CaseRule& rule, const Row& row,
                                                  const Settings& settings)
{
    const auto measured = std::ranges::find_if(row.candidate.observations,
                                               [](const Observation& one) { return one.series != nullptr; });
    if (measured == row.candidate.observations.end())
        return std::nullopt;
    std::vector<Metric> metrics = availableMetrics(measured->run->info, *measured->item);
    metrics.insert(metrics.begin(), row.metric);
    const auto metric = std::ranges::find_if(metrics, [&](const Metric& one) {
        return rule.metric.isEmpty()
                   ? one.unit() == rule.unit
                   : one.answersTo(rule.metric) && (rule.unit.isEmpty() || one.unit() == rule.unit);
    });
    if (metric == metrics.end())
        return std::nullopt;
    if (*metric == row.metric)
        return std::pair(*metric, row.candidate.center);
    Measured other;
    for (const auto& [run, item, series] : row.candidate.observations)
        other.observations.push_back({run, item, seriesFor(run->info, *item, *metric)});
    estimate(other, *metric, settings);
    return std::pair(*metric, other.center);
}

Result<void> noteBudgets(Notes& reasons, const Comparison& comparison, const Settings& settings)
{
    Note over{NoteKind::GateOverBudget};
    QSet<const Row*> failing;
    bool hasBudget = false;
    for (const CaseRule& rule : comparison.rules.cases) {
        if (std::isnan(rule.budget))
            continue;
        hasBudget = true;
        const NameFilter filter = NameFilter::compile(rule.pattern).value();
        bool applies = !settings.filter.isEmpty();
        for (const Row& row : comparison.rows) {
            const auto value = filter.accepts(*row.item) ? valueFor(rule, row, settings) : std::nullopt;
            applies = applies || value;
            if (!value || (value->first.better() == Better::Higher ? value->second >= rule.budget
                                                                   : value->second <= rule.budget))
                continue;
            failing << &row;
            over.values = {failing.size(), row.item->name, value->second, rule.budget, value->first.unit()};
        }
        if (!applies)
            return failure(comparison.rules.path, 0,
                           QString("the budget for '%1' cannot be checked: no measured case matches it and "
                                   "has a metric in its unit")
                               .arg(rule.pattern));
    }
    if (!hasBudget)
        return failure("--fail-on budget needs a [[case]] with a budget, in a " + projectFileName +
                       " above the results");
    if (!failing.isEmpty())
        reasons << over;
    return {};
}

Result<void> noteParts(Notes& reasons, const Comparison& comparison)
{
    const std::vector<const Row*> profiled = profiledRows(comparison);
    if (std::ranges::none_of(
            profiled, [](const Row* row) { return hasParts(row->reference) && hasParts(row->candidate); }))
        return failure("--fail-on part needs a case with layer or kernel times on both sides");
    std::vector<PartRow> regressed;
    const auto hasRegressed = [](const PartRow& part) { return part.verdict == Verdict::Regressed; };
    for (const Row* row : profiled) {
        PartComparison parts = compareParts(row->reference, row->candidate, comparison.applied);
        parts.total.name = "the total of all parts";
        if (std::ranges::none_of(parts.parts, hasRegressed))
            parts.parts = {parts.total};
        std::ranges::copy_if(parts.parts, std::back_inserter(regressed), hasRegressed);
    }
    if (const auto worst = std::ranges::max_element(regressed, {}, &PartRow::difference);
        worst != regressed.end())
        reasons << Note{NoteKind::GateParts,
                        {static_cast<qint64>(regressed.size()),
                         worst->category.isEmpty() ? worst->name : kernels::shortName(worst->name),
                         worst->speedup()}};
    return {};
}

} // namespace

Result<FailOn> FailOn::parse(const QStringList& lists)
{
    static const QMap<QString, bool FailOn::*> kinds = {{"regression", &FailOn::regression},
                                                        {"removed", &FailOn::removed},
                                                        {"inconclusive", &FailOn::inconclusive},
                                                        {"budget", &FailOn::budget},
                                                        {"part", &FailOn::part}};
    FailOn failOn;
    for (const QString& name : lists.isEmpty() ? lists : lists.join(',').split(',')) {
        const auto kind = kinds.value(name.trimmed().toLower());
        if (!kind)
            return failure(
                QString(
                    "--fail-on cannot be '%1'; choose from regression, removed, inconclusive, budget, part")
                    .arg(name));
        failOn.*kind = true;
    }
    return failOn;
}

Result<Notes> reasonsToFail(const Comparison& comparison, const FailOn& failOn, const Settings& settings)
{
    Notes reasons;
    if (failOn.regression) {
        noteRows(reasons, NoteKind::GateRegressions, comparison,
                 [](const Row& row) { return row.verdict == Verdict::Regressed; });
        noteRows(reasons, NoteKind::GateFailures, comparison, &Row::isNewlyFailing);
        noteCutOffRuns(reasons, comparison.candidate);
    }
    if (failOn.removed)
        noteRows(reasons, NoteKind::GateRemoved, comparison, [&](const Row& row) {
            return row.reference.hasValues() && !row.candidate.hasValues() &&
                   !(failOn.regression && row.isNewlyFailing());
        });
    if (failOn.inconclusive)
        noteRows(reasons, NoteKind::GateInconclusive, comparison,
                 [](const Row& row) { return row.verdict == Verdict::Inconclusive; });
    return (failOn.part ? noteParts(reasons, comparison) : Result<void>())
        .and_then([&] { return failOn.budget ? noteBudgets(reasons, comparison, settings) : Result<void>(); })
        .map([&] { return reasons; });
}

} // namespace benchlens
