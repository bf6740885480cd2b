#pragma once

#include <QList>
#include <QStringList>
#include <QVariant>

#include <optional>

namespace benchlens {

/// Each kind's comment lists its values.
enum class NoteKind {
    // On a run, from its reader. These are stored by name.
    IncompleteRun,
    IncompleteTrace,
    UnreadablePart, ///< File, line, message.
    EnergyAssumed,
    BlankNames,
    AmbiguousDate, ///< The date as written.
    OneFork,
    DividedThreadTime,
    OverlappingRequests,
    MeasuredTwice, ///< Suite.
    MislabelledRate,
    UnnamedRows,     ///< File name.
    OtherGpu,        ///< The GPU described, and the one measured on.
    GraphReplay,     ///< Kernels that graphs launched, and all kernels.
    GraphsNotTraced, ///< Launches.
    EarlierKernels,  ///< Count, seconds.
    LateKernels,     ///< Count, seconds.
    CutNames,        ///< Count.
    FailedRequests,  ///< Count, all requests, the run's label.
    StoredText,      ///< A sentence from a catalogue of version 1.

    // On the runs of a side.
    Copies,           ///< Their files, and those of their originals.
    SameMeasurements, ///< A file of each side.
    RerunsDisagree,   ///< Case, unit, then a `RunGroup` for each level.
    KeptApart,        ///< Field, its values.
    UnlikeRuns,       ///< Likewise, where the runs had to be pooled all the same.
    Overwritten,      ///< Count.
    Superseded,       ///< File.
    DocumentsLeftOut, ///< Files.

    // On the pairing.
    FieldsIgnored,     ///< For each field: its name, the reference's values and the candidate's.
    AmbiguousPairs,    ///< Fields.
    MetricSubstituted, ///< Metric.
    MetricLacking,     ///< Metric.
    ColumnsDiffer,     ///< Two headers.
    DuplicateNames,    ///< Count.
    NothingPairs,      ///< Candidate, reference, then `UnpairedCases` notes.
    UnpairedCases,     ///< Count, verdict; case, suite, parameters and notes of one.
    SideLeftOut,       ///< Side, then a message or a note.

    // On how far to trust the verdicts. A share is a count, the number of pairs, and one case's name.
    HardwareDiffers,  ///< Key, before and after of each spec.
    SetupDiffers,     ///< Likewise.
    BusyMachine,      ///< Runs, highest load.
    FrequencyScaling, ///< Runs.
    AbovePeak,        ///< Count; the case, metric and percent of the highest.
    SingleSamples,    ///< A share, as have the next six.
    MissingSpread,
    OnlySummaries,
    FewSamples,
    PooledSamples,
    Drift,
    TwoModes,
    WarmUp,               ///< A share, then the samples left out.
    CoarseTimers,         ///< A share.
    Preempted,            ///< A share, then the metric that does not suffer from it.
    OtherMetricRegressed, ///< Metric, count, the worst case, and its candidate / reference.
    OwnThreshold,         ///< File, percent.
    CaseThresholds,       ///< File, count.
    OneRun,
    Sensitivity, ///< Percent, and the reruns that would help or 0.

    // On two profiles.
    OtherProfiler, ///< Each side's tool.
    OtherShapes,   ///< The share of the reference's kernel time.
    OtherLaunches, ///< Kernel; each side's launches; each side's seconds for one.
    PartNotFound,  ///< The name as given.

    // On load tests and their frontiers.
    BelowSaturation,   ///< A share.
    FlatteredLatency,  ///< The share of the requests that failed.
    LimitNotAlwaysMet, ///< The reruns that break a limit, and all reruns.
    BestAtEdge,
    LeftOutForFailures, ///< Count.
    LimitNotMeasured,   ///< Metric, count.
    UnlikeWorkloads,    ///< That of each side's best point.

    BeforeFilter, ///< The cases that the other notes count.

    // Why a gate fails. Each has a count and one case's name.
    GateRegressions, ///< Then its speedup.
    GateParts,       ///< Likewise.
    GateFailures,
    GateCutOff, ///< Of runs, and one file.
    GateRemoved,
    GateInconclusive,
    GateOverBudget, ///< Then its value, the budget, and their unit.

    // On a history, and the causes of its steps.
    NoHistory,
    MixedHardware,   ///< Count.
    HardwareChanged, ///< As `HardwareDiffers`.
    SetupChanged,    ///< Likewise.
    HardwareChangedToo,
    NotInRepository, ///< The count of such versions.
    UnknownOrder,
    LatestStrays, ///< Count, the worst case, its speedup, and the run.

    // On one row.
    NewlyFailing, ///< The case's message, as have the next four.
    StillFailing,
    SkippedNow,
    FailedBefore,
    SkippedBefore,
    OnlyInReference,
    OnlyInCandidate,
    ReferenceLacksMetric,
    CandidateLacksMetric,
    FailedInSomeRuns, ///< Failures, runs.
    CoarseTimer,      ///< One tick, as a share of the value.
    ThinTail,         ///< The samples that the percentile needs.
    FewButApart,      ///< The direction, and the p under the usual noise.
    FarApart,         ///< The direction.
    RoundsUnsettled,  ///< Pairs.
    NoCommonCentre,
    OneSample,
    NoDeviation,
    NeedsSamples,
    TooFewSamples, ///< The two counts, alpha, and the count needed.
    MedianMoved,
    TailMoved,
    WithinNoise, ///< The reruns that would settle it, as have the next two; 0 if none would, -1 for samples.
    AmongManyCases,
    NearThreshold,
    NoRatio,
    ShiftOnly,
};

enum class Severity { Remark, Caution, Grave };

/// Something that a reader of the numbers should know. Only core/report/wording puts it into words.
struct Note {
    NoteKind kind = NoteKind::StoredText;
    QVariantList values;
    QString side; ///< The label of the side that it concerns, if it concerns one.

    /// Its kind in JSON and in the catalogue.
    QString kindName() const;
    Severity severity() const;
    static std::optional<NoteKind> kindNamed(const QString& name);

    bool operator==(const Note&) const = default;
};

using Notes = QList<Note>;

/// Appends those that the list lacks.
void unite(Notes& notes, const Notes& more);

/// Runs that agree with each other on a case's level.
struct RunGroup {
    double level = 0;
    QStringList runIds;
    QStringList files;

    bool operator==(const RunGroup&) const = default;
};

} // namespace benchlens
