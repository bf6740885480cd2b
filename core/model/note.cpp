#include "core/model/note.h"

#include <algorithm>
#include <array>

namespace benchlens {

namespace {

struct KindFacts {
    NoteKind kind;
    QStringView name;
    Severity severity;
};

using enum NoteKind;
using enum Severity;

constexpr auto kinds = std::to_array<KindFacts>({
    {IncompleteRun, u"incomplete_run", Grave},
    {IncompleteTrace, u"incomplete_trace", Caution},
    {UnreadablePart, u"unreadable_part", Caution},
    {EnergyAssumed, u"energy_assumed", Caution},
    {BlankNames, u"blank_names", Caution},
    {AmbiguousDate, u"ambiguous_date", Remark},
    {OneFork, u"one_fork", Caution},
    {DividedThreadTime, u"divided_thread_time", Caution},
    {OverlappingRequests, u"overlapping_requests", Caution},
    {MeasuredTwice, u"measured_twice", Remark},
    {MislabelledRate, u"mislabelled_rate", Remark},
    {UnnamedRows, u"unnamed_rows", Caution},
    {OtherGpu, u"other_gpu", Caution},
    {GraphReplay, u"graph_replay", Caution},
    {GraphsNotTraced, u"graphs_not_traced", Caution},
    {EarlierKernels, u"launched_before_recording", Caution},
    {LateKernels, u"kernels_after_steps", Caution},
    {CutNames, u"cut_names", Caution},
    {FailedRequests, u"failed_requests", Caution},
    {StoredText, u"stored_text", Caution},
    {Copies, u"duplicate_runs", Caution},
    {SameMeasurements, u"duplicate_runs", Grave},
    {RerunsDisagree, u"reruns_disagree", Grave},
    {KeptApart, u"kept_apart", Remark},
    {UnlikeRuns, u"unlike_runs", Grave},
    {Overwritten, u"overwritten_runs", Remark},
    {Superseded, u"superseded_run", Remark},
    {DocumentsLeftOut, u"documents_left_out", Remark},
    {FieldsIgnored, u"fields_ignored", Caution},
    {AmbiguousPairs, u"ambiguous_pairs", Caution},
    {MetricSubstituted, u"metric_substituted", Caution},
    {MetricLacking, u"metric_lacking", Caution},
    {ColumnsDiffer, u"columns_differ", Caution},
    {DuplicateNames, u"duplicate_names", Caution},
    {NothingPairs, u"nothing_pairs", Grave},
    {UnpairedCases, u"unpaired_cases", Remark},
    {SideLeftOut, u"side_left_out", Grave},
    {HardwareDiffers, u"hardware_differs", Caution},
    {SetupDiffers, u"setup_differs", Caution},
    {BusyMachine, u"busy_machine", Caution},
    {FrequencyScaling, u"frequency_scaling", Caution},
    {AbovePeak, u"above_peak", Caution},
    {SingleSamples, u"single_samples", Caution},
    {MissingSpread, u"missing_spread", Caution},
    {OnlySummaries, u"only_summaries", Caution},
    {FewSamples, u"few_samples", Caution},
    {PooledSamples, u"pooled_samples", Caution},
    {Drift, u"drift", Remark},
    {TwoModes, u"two_modes", Remark},
    {WarmUp, u"warm_up", Remark},
    {CoarseTimers, u"coarse_timer", Caution},
    {Preempted, u"preempted", Caution},
    {OtherMetricRegressed, u"other_metric_regressed", Grave},
    {OwnThreshold, u"own_threshold", Remark},
    {CaseThresholds, u"case_thresholds", Remark},
    {OneRun, u"one_run", Caution},
    {Sensitivity, u"sensitivity", Remark},
    {OtherProfiler, u"different_tools", Caution},
    {OtherShapes, u"different_shapes", Caution},
    {OtherLaunches, u"different_launches", Caution},
    {PartNotFound, u"part_not_found", Caution},
    {BelowSaturation, u"below_saturation", Caution},
    {FlatteredLatency, u"flattered_latency", Caution},
    {LimitNotAlwaysMet, u"limit_not_always_met", Caution},
    {BestAtEdge, u"best_at_highest_load", Caution},
    {LeftOutForFailures, u"left_out_for_failures", Caution},
    {LimitNotMeasured, u"limit_not_measured", Caution},
    {UnlikeWorkloads, u"unlike_workloads", Grave},
    {BeforeFilter, u"before_filter", Remark},
    {GateRegressions, u"regression", Grave},
    {GateParts, u"part", Grave},
    {GateFailures, u"failure", Grave},
    {GateCutOff, u"incomplete_run", Grave},
    {GateRemoved, u"removed", Grave},
    {GateInconclusive, u"inconclusive", Grave},
    {GateOverBudget, u"budget", Grave},
    {NoHistory, u"no_history", Caution},
    {MixedHardware, u"mixed_hardware", Caution},
    {HardwareChanged, u"hardware_changed", Remark},
    {SetupChanged, u"setup_changed", Remark},
    {HardwareChangedToo, u"hardware_changed_too", Remark},
    {NotInRepository, u"not_in_repository", Caution},
    {UnknownOrder, u"unknown_order", Grave},
    {LatestStrays, u"latest_strays", Grave},
    {NewlyFailing, u"newly_failing", Grave},
    {StillFailing, u"still_failing", Caution},
    {SkippedNow, u"skipped", Remark},
    {FailedBefore, u"failed_before", Remark},
    {SkippedBefore, u"skipped_before", Remark},
    {OnlyInReference, u"only_in_reference", Remark},
    {OnlyInCandidate, u"only_in_candidate", Remark},
    {ReferenceLacksMetric, u"reference_lacks_metric", Remark},
    {CandidateLacksMetric, u"candidate_lacks_metric", Remark},
    {FailedInSomeRuns, u"failed_in_some_runs", Grave},
    {CoarseTimer, u"coarse_timer", Remark},
    {ThinTail, u"thin_tail", Remark},
    {FewButApart, u"few_but_apart", Remark},
    {FarApart, u"far_apart", Remark},
    {RoundsUnsettled, u"rounds_unsettled", Remark},
    {NoCommonCentre, u"no_common_centre", Remark},
    {OneSample, u"one_sample", Remark},
    {NoDeviation, u"no_deviation", Remark},
    {NeedsSamples, u"needs_samples", Remark},
    {TooFewSamples, u"too_few_samples", Remark},
    {MedianMoved, u"median_moved", Remark},
    {TailMoved, u"tail_moved", Remark},
    {WithinNoise, u"within_noise", Remark},
    {AmongManyCases, u"among_many_cases", Remark},
    {NearThreshold, u"near_threshold", Remark},
    {NoRatio, u"no_ratio", Remark},
    {ShiftOnly, u"shift_only", Remark},
});

constexpr bool listsEveryKindInOrder()
{
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        if (kinds[index].kind != static_cast<NoteKind>(index))
            return false;
    }
    return kinds.back().kind == ShiftOnly;
}
static_assert(listsEveryKindInOrder());

} // namespace

QString Note::kindName() const
{
    return kinds[static_cast<std::size_t>(kind)].name.toString();
}

Severity Note::severity() const
{
    return kinds[static_cast<std::size_t>(kind)].severity;
}

std::optional<NoteKind> Note::kindNamed(const QString& name)
{
    const auto* const found = std::ranges::find(kinds, QStringView(name), &KindFacts::name);
    return found == kinds.end() ? std::nullopt : std::optional(found->kind);
}

void unite(Notes& notes, const Notes& more)
{
    for (const Note& note : more) {
        if (!notes.contains(note))
            notes << note;
    }
}

} // namespace benchlens
