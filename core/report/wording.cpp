#include "core/report/wording.h"

#include "core/model/field.h"
#include "core/model/files.h"
#include "core/model/units.h"
#include "core/select/selection.h"

namespace benchlens {

using namespace Qt::StringLiterals;

namespace {

QString textOf(const Note& note, qsizetype index)
{
    return note.values.value(index).toString();
}

/// "sort/1024", "all 12 cases" or "3 of 12 cases".
QString shareOf(const Note& note)
{
    if (!textOf(note, 2).isEmpty())
        return textOf(note, 2);
    return note.values.value(0) == note.values.value(1)
               ? u"all %1 cases"_s.arg(textOf(note, 1))
               : u"%1 of %2 cases"_s.arg(textOf(note, 0), textOf(note, 1));
}

/// "CPU count: 8 → 16; Driver: 1.2 → 1.3".
QString differencesOf(const Note& note)
{
    QStringList parts;
    for (qsizetype at = 0; at < note.values.size(); at += 3) {
        const QString change = textOf(note, at + 1) + " → " + textOf(note, at + 2);
        parts << (textOf(note, at).isEmpty() ? change : spec::term(textOf(note, at)).title + ": " + change);
    }
    return parts.join("; ");
}

QString fieldChangesOf(const Note& note)
{
    QStringList parts;
    for (qsizetype at = 0; at < note.values.size(); at += 3)
        parts << u"%1 (%2 → %3)"_s.arg(textOf(note, at), textOf(note, at + 1), textOf(note, at + 2));
    return parts.join(" and ");
}

/// The first few, each from the folder that holds all of `among`.
QString filesOf(QStringList files, const QStringList& among)
{
    constexpr qsizetype most = 3;
    files.removeDuplicates();
    const QString common = commonPath(among);
    const qsizetype start = (among.contains(common) ? common.lastIndexOf('/') : common.size()) + 1;
    QStringList names;
    for (const QString& file : files.mid(0, most))
        names << file.mid(start);
    return names.join(", ") + (files.size() > most ? u" and %1 more"_s.arg(files.size() - most) : QString());
}

QString onCopies(const Note& note)
{
    QStringList copies = note.values.value(0).toStringList();
    copies.removeDuplicates();
    const QStringList originals = note.values.value(1).toStringList();
    return u"%1 %2 the measurements of %3, which are counted once."_s.arg(
        filesOf(copies, copies + originals), copies.size() == 1 ? "repeats" : "repeat",
        filesOf(originals, copies + originals));
}

QString onDisagreement(const Note& note)
{
    const auto low = note.values.value(2).value<RunGroup>();
    const auto high = note.values.value(3).value<RunGroup>();
    const auto level = [&](const RunGroup& group) {
        return formatValueLike(group.level, low.level, textOf(note, 1));
    };
    const auto files = [&](const RunGroup& group) {
        return low.files == high.files
                   ? (group.runIds.size() == 1 ? "run " : "runs ") + group.runIds.mid(0, 3).join(", ")
                   : filesOf(group.files, low.files + high.files);
    };
    return u"These runs disagree far beyond their noise, so they may not be reruns: %1 gives %2 in %3, but "
           u"%4 in %5. "
           "If they measure different things, split them, or name what differs with a layout."_s.arg(
               textOf(note, 0), level(low), files(low), level(high), files(high));
}

bool isProject(const QString& name)
{
    return name == fields::project.name() || name == Field::parameter(fields::project.name()).name();
}

QString onKeptApart(const Note& note)
{
    QStringList names = note.values.value(1).toStringList();
    std::ranges::replace(names, QString(), u"none"_s);
    const QString values = listed(names);
    if (isProject(textOf(note, 0)))
        return u"Runs of different projects (%1) are not reruns, so their cases are kept apart. Select one project, or merge them."_s
            .arg(values);
    return u"Runs that differ in %1 (%2) are not taken for reruns, so their cases are kept apart. reruns=pooled in a selection pools them."_s
        .arg(textOf(note, 0), values);
}

QString onUnpaired(const Note& note)
{
    return u"%1 %2, such as %3 in suite %4%5: %6"_s.arg(
        counted(note.values.value(0).toInt(), "case"), textOf(note, 1), textOf(note, 2), textOf(note, 3),
        textOf(note, 4).isEmpty() ? QString() : " (" + textOf(note, 4) + ')',
        wordedInLine(note.values.value(5).value<Notes>()));
}

QString onSensitivity(const Note& note)
{
    const double percent = note.values.value(0).toDouble();
    const int reruns = note.values.value(1).toInt();
    return u"In a typical case, the smallest change that these data could confirm is %1%."_s.arg(
               formatNumber(percent, percent < 100 ? 2 : 3)) +
           (reruns > 0 ? u" About %1 a side would settle a third of the inconclusive cases."_s.arg(
                             counted(reruns, "more rerun"))
                       : QString());
}

QString onOtherMetric(const Note& note)
{
    const double ratio = note.values.value(3).toDouble();
    const QString change = ratio > 0 && std::isfinite(ratio)
                               ? (ratio > 1 ? "grew " : "fell ") + formatSpeedup(std::max(ratio, 1 / ratio))
                               : "got worse";
    const int others = note.values.value(1).toInt() - 1;
    return u"%1 %2 in %3"_s.arg(textOf(note, 0), change, textOf(note, 2)) +
           (others > 0 ? ", and regressed in " + counted(others, "more case") : QString()) + '.';
}

QString onExample(const Note& note)
{
    return (note.values.value(0) == 1 ? ": " : ", such as ") + textOf(note, 1);
}

QString onSpeedup(double speedup)
{
    return speedup > 0 ? " (" + formatSpeedup(speedup) + ')' : QString();
}

QString withRemedy(const QString& doubt, const Note& note)
{
    const int reruns = note.values.value(0).toInt();
    if (reruns > 0)
        return doubt + "; about " + counted(reruns, u"more rerun"_s) + " a side would settle it";
    return doubt + (reruns < 0 ? u"; more samples could settle it"_s
                               : u"; a quieter machine or a higher threshold could settle it"_s);
}

QString sentenceOf(const Note& note)
{
    using enum NoteKind;
    const auto text = [&](qsizetype index) { return textOf(note, index); };
    const auto count = [&](qsizetype index, const char* noun) {
        return counted(note.values.value(index).toLongLong(), noun);
    };
    const auto withCause = [&](const QString& lead) {
        return note.values.isEmpty() ? lead : lead + ": " + text(0);
    };
    const auto list = [&](const char* joint) { return note.values.value(0).toStringList().join(joint); };
    const auto seconds = [&](qsizetype index) {
        return formatValue(note.values.value(index).toDouble(), "s");
    };
    switch (note.kind) {
    case IncompleteRun: return u"The run is incomplete: it was cut off before its end."_s;
    case IncompleteTrace: return u"The trace stops early; its complete inferences are used."_s;
    case UnreadablePart: return Diagnostic{text(0), note.values.value(1).toInt(), text(2)}.toString();
    case EnergyAssumed:
        return u"Energy is the meter's reading, taken as mWh over a block of 8192 inferences."_s;
    case BlankNames: return u"Blank names were taken to continue the row above."_s;
    case AmbiguousDate:
        return u"The run is undated, since %1 is no unambiguous date; write it as 2024-01-31."_s.arg(text(0));
    case OneFork:
        return u"Benchmarks with one fork have only its iterations as samples, which is weaker evidence: run JMH with -f 5 or more."_s;
    case DividedThreadTime:
        return u"Google Benchmark before 1.9.0 divides the real time of a multi-threaded benchmark by its threads, so those times cannot be compared with a later version's."_s;
    case OverlappingRequests:
        return u"Several requests ran at once, so their time includes waiting for one another; throughput is the fairer metric."_s;
    case MeasuredTwice:
        return text(0) + " has problems that were measured twice or more; the last row of each counts.";
    case MislabelledRate:
        return u"The benchmark printed bytes per second under \"GB/s\" for some functions; they are read as such."_s;
    case UnnamedRows:
        return text(0) + " does not name the function and type of its rows, so rows with equal arguments "
                         "count as samples of one case.";
    case OtherGpu:
        return u"specs.txt describes the GPU %1, but the results were measured on %2."_s.arg(text(0),
                                                                                             text(1));
    case GraphReplay:
        return u"%1 of %2 kernels were replayed from graphs, which hide their operators. They are matched by name and class."_s
            .arg(text(0), text(1));
    case GraphsNotTraced:
        return count(0, "graph") +
               u" ran without their kernels being recorded, so that time is missing. Record with --cuda-graph-trace=node."_s;
    case EarlierKernels:
        return u"%1 (%2) were launched before recording began. They count in no step's kernel time."_s.arg(
            count(0, "kernel"), seconds(1));
    case LateKernels:
        return u"%1 (%2) ran after the last step had ended on the host, so the steps' wall time leaves them out. Synchronise in each step, or compare kernel_time."_s
            .arg(count(0, "kernel"), seconds(1));
    case CutNames:
        return u"The tool cut %1 short, and those that print alike are summed. Its CSV export has whole names."_s
            .arg(count(0, "kernel name"));
    case StoredText: return text(0);

    case Copies: return onCopies(note);
    case SameMeasurements:
        return u"Both sides hold the very same measurements, so one is a copy of the other: %1 and %2."_s.arg(
            filesOf({text(0)}, {text(0), text(1)}), filesOf({text(1)}, {text(0), text(1)}));
    case RerunsDisagree: return onDisagreement(note);
    case KeptApart: return onKeptApart(note);
    case UnlikeRuns:
        return u"Runs that differ in %1 (%2) are pooled as reruns, since the sides have none of those in common."_s
            .arg(text(0), listed(note.values.value(1).toStringList()));
    case Overwritten:
        return u"Left out %1 that a later run has replaced. The history has them all."_s.arg(
            count(0, "earlier run"));
    case Superseded:
        return u"This is an earlier run from %1. The run that replaced it is not on this side."_s.arg(
            text(0));

    case DocumentsLeftOut:
        return u"Left out %1, which may only sum up the other results. To use such a file, select it alone."_s
            .arg(filesOf(note.values.value(0).toStringList(), note.values.value(0).toStringList()));

    case FieldsIgnored:
        return u"The sides differ in %1, which is left out of the pairing."_s.arg(fieldChangesOf(note));
    case AmbiguousPairs:
        return u"Cases that differ only in %1 are unpaired where both sides have several: select one value on a side."_s
            .arg(list(" or "));
    case MetricSubstituted:
        return "The sides do not share their primary metric, so they are compared on " + text(0) + '.';
    case ColumnsDiffer:
        return u"Column \"%1\" is set against column \"%2\". If they measure different things, choose the metric."_s
            .arg(text(0), text(1));
    case DuplicateNames:
        return u"Duplicate names: %1 kept apart from a namesake and paired by order of appearance."_s.arg(
            count(0, "case"));
    case NothingPairs: return u"no case of %1 pairs with one of %2."_s.arg(text(0), text(1));
    case UnpairedCases: return onUnpaired(note);
    case SideLeftOut:
        return text(0) + " is left out: " +
               (note.values.value(1).canConvert<Note>() ? worded(note.values.value(1).value<Note>())
                                                        : text(1));

    case HardwareDiffers:
        return u"The hardware differs (%1), which can explain a change."_s.arg(differencesOf(note));
    case SetupDiffers:
        return u"The set-up differs (%1), which can explain a change."_s.arg(differencesOf(note)) +
               (note.values.contains(u"Data transfers"_s)
                    ? " The metric time includes the copies to and from the GPU on one side only; "
                      "compute_time leaves them out on both."
                    : "");
    case BusyMachine:
        return u"The machine was busy in %1 (load average up to %2)."_s.arg(
            count(0, "run"), formatNumber(note.values.value(1).toDouble(), 3));
    case FrequencyScaling:
        return u"CPU frequency scaling was on in %1, which adds noise."_s.arg(count(0, "run"));
    case AbovePeak:
        return u"The machine's peak is exceeded in %1, most by %2 (%3 is %4). Either the peak is wrong, or "
               u"the work "
               "is less than counted, as when data stay in a cache."_s.arg(
                   count(0, "case"), text(1), text(2), formatValue(note.values.value(3).toDouble(), "%"));
    case SingleSamples:
        return u"A single sample cannot be tested, in %1: add repetitions, or judge by threshold alone."_s
            .arg(shareOf(note));
    case MissingSpread:
        return u"A deviation or a count is missing for %1: add reruns, or judge by threshold alone."_s.arg(
            shareOf(note));
    case OnlySummaries:
        return u"A rank test cannot use the summaries of %1: choose auto or Welch's test."_s.arg(
            shareOf(note));
    case FewSamples:
        return u"With so few samples no result could be significant for %1."_s.arg(shareOf(note));
    case PooledSamples:
        return u"This test pools the samples of reruns for %1, which overstates the evidence; auto weighs whole runs."_s
            .arg(shareOf(note));
    case Drift: return u"Samples drift within a run in %1."_s.arg(shareOf(note));
    case TwoModes:
        return u"Samples fall into two modes in %1, so a centre tells only part."_s.arg(shareOf(note));
    case WarmUp: return u"Left out %1 in %2."_s.arg(count(3, "warm-up sample"), shareOf(note));
    case CoarseTimers:
        return u"The timer is too coarse to settle %1: time more calls in each sample."_s.arg(shareOf(note));
    case Preempted:
        return u"Wall time exceeds CPU time now and then in %1, so other programs took the processor. The metric %2 does not count that."_s
            .arg(shareOf(note), text(3));
    case OtherMetricRegressed: return onOtherMetric(note);
    case OwnThreshold: return u"The threshold is %2%, from %1."_s.arg(text(0), text(1));
    case CaseThresholds: return u"%1 sets the threshold of %2."_s.arg(text(0), count(1, "case"));
    case OneRun:
        return u"A side has only one run, so the noise between runs is estimated, not measured. Five reruns a side give firmer verdicts."_s;
    case Sensitivity: return onSensitivity(note);

    case FailedRequests:
        return u"%1 of %2 requests failed in %3, and are in none of its latencies."_s.arg(text(0), text(1),
                                                                                          text(2));
    case BelowSaturation:
        return u"Both sides are below saturation in %1, so the offered load sets their throughput. A frontier over higher loads shows what each can carry."_s
            .arg(shareOf(note));
    case FlatteredLatency:
        return u"%1% of the requests failed on the side that looks better, and are not in its latency"_s.arg(
            formatNumber(100 * note.values.value(0).toDouble(), 2));
    case LimitNotAlwaysMet:
        return u"The best point meets the limits in the median, but breaks one in %1 of its %2 reruns."_s.arg(
            text(0), text(1));
    case BestAtEdge: return u"The best point is the highest load that was measured, so it may carry more."_s;
    case LeftOutForFailures:
        return u"Left out %1 where so many requests failed that the latency would mislead."_s.arg(
            count(0, "point"));
    case LimitNotMeasured: return u"Left out %2 without %1."_s.arg(text(0), count(1, "point"));
    case UnlikeWorkloads:
        return u"The workloads differ (%1, against %2), which can explain a change. Select one workload throughout."_s
            .arg(text(0), text(1));

    case GateRegressions:
    case GateParts:
        return count(0, note.kind == GateParts ? "part" : "case") + " regressed" +
               (note.values.value(0) == 1 ? ": " : ", worst ") + text(1) +
               onSpeedup(note.values.value(2).toDouble());
    case GateFailures: return count(0, "case") + " newly failed" + onExample(note);
    case GateCutOff: return count(0, "run") + " of the candidate stopped early" + onExample(note);
    case GateRemoved: return u"the candidate lacks %1"_s.arg(count(0, "case")) + onExample(note);
    case GateInconclusive: return count(0, "case") + " stayed inconclusive" + onExample(note);
    case GateOverBudget:
        return count(0, "case") + " missed a budget" + onExample(note) +
               u" with %1 against %2"_s.arg(formatValue(note.values.value(2).toDouble(), text(4)),
                                            formatValue(note.values.value(3).toDouble(), text(4)));

    case MetricLacking: return u"Neither it nor the reference has %1."_s.arg(text(0));
    case OtherProfiler:
        return u"The profiles come from different tools, %1 and %2, which time and name kernels differently."_s
            .arg(text(0), text(1));
    case OtherShapes:
        return u"The input shapes differ: %1% of the reference's kernel time is on shapes that the other side does not have."_s
            .arg(qRound(100 * note.values.value(0).toDouble()));
    case OtherLaunches:
        return u"The profiles may hold different amounts of work: %1 ran %2 times in the reference, against %3. Compare one launch: %4 against %5."_s
            .arg(text(0), text(1), text(2), seconds(3), seconds(4));
    case PartNotFound:
        return u"No layer or kernel is named '%1', so it was not paired by hand."_s.arg(text(0));
    case BeforeFilter: return u"These notes are on all %1 rows, before the filter."_s.arg(text(0));
    case UnknownOrder:
        return u"The runs have no dates, and their versions' names no order, so they stand as their files list them. If they are commits, give their git repository."_s;
    case LatestStrays:
        return u"The latest run, %1, is far worse in %2, down to %3 in %4. Another run would confirm a step."_s
            .arg(text(3), counted(note.values.value(0).toLongLong(), "case"),
                 formatSpeedup(note.values.value(2).toDouble()), text(1));
    case NoHistory: return u"There is only one run. Select several versions or dates to see a history."_s;
    case MixedHardware:
        return u"The runs come from %1 kinds of hardware. Differences between those are not counted as regressions or improvements."_s
            .arg(text(0));
    case HardwareChanged: return u"hardware changed (%1)"_s.arg(differencesOf(note));
    case SetupChanged: return u"set-up changed (%1)"_s.arg(differencesOf(note));
    case HardwareChangedToo: return u"the hardware changed here too, but the step shows on equal hardware"_s;
    case NotInRepository:
        return u"The git repository has no commit for %1 of the versions. Each of those stays after the run that was measured before it."_s
            .arg(text(0));

    case NewlyFailing: return withCause(u"newly failing"_s);
    case StillFailing: return withCause(u"still failing"_s);
    case SkippedNow: return withCause(u"skipped"_s);
    case FailedBefore: return withCause(u"runs now, but failed in the reference"_s);
    case SkippedBefore: return withCause(u"runs now, but was skipped in the reference"_s);
    case OnlyInReference: return u"only in the reference"_s;
    case OnlyInCandidate: return u"only in the candidate"_s;
    case ReferenceLacksMetric: return u"the reference has no such metric"_s;
    case CandidateLacksMetric: return u"the candidate has no such metric"_s;
    case FailedInSomeRuns: return u"failed in %1 of %2 runs"_s.arg(text(0), text(1));
    case CoarseTimer:
        return u"one tick of the timer is %1% of the value; time more calls in each sample"_s.arg(
            formatNumber(100 * note.values.value(0).toDouble(), 2));
    case ThinTail:
        return u"this percentile needs %1 samples a side for an interval, or reruns"_s.arg(text(0));
    case FewButApart:
        return u"probably %1: the samples do not overlap, and under the usual noise between runs p would be %2"_s
            .arg(text(0), formatProbability(note.values.value(1).toDouble()));
    case FarApart: return u"probably %1: noise alone seldom sets two runs even 3× apart"_s.arg(text(0));
    case RoundsUnsettled: return u"not settled after %1; measure again to go on"_s.arg(count(0, "pair"));
    case NoCommonCentre: return u"the two summaries have no centre in common"_s;
    case OneSample:
        return u"no test is possible on one sample; repetitions are needed, or judge by threshold alone"_s;
    case NoDeviation:
        return u"no test is possible without a deviation and a count; add reruns, or judge by threshold alone"_s;
    case NeedsSamples:
        return u"a rank test needs raw samples, and there is only a summary; use Welch's test"_s;
    case TooFewSamples:
        return u"%1 against %2 samples cannot give p below %3; at least %4 a side are needed, or a t-test"_s
            .arg(text(0), text(1), text(2), text(3));
    case MedianMoved: return u"the fast end is steady, but the median moved; see the distribution"_s;
    case TailMoved: return u"the centre is steady, but the slow tail moved; see the distribution"_s;
    case WithinNoise: return withRemedy(u"within the noise"_s, note);
    case AmongManyCases: return withRemedy(u"not significant among so many cases"_s, note);
    case NearThreshold: return withRemedy(u"significant, but perhaps below the threshold"_s, note);
    case NoRatio: return u"no ratio: a value is zero or negative"_s;
    case ShiftOnly: return u"the test finds a shift, though the centre's own interval includes no change"_s;
    }
    return {};
}

} // namespace

QString worded(const Note& note)
{
    return note.side.isEmpty() ? sentenceOf(note) : note.side + ": " + sentenceOf(note);
}

QStringList worded(const Notes& notes)
{
    QStringList sentences;
    for (const Note& note : notes)
        sentences << worded(note);
    return sentences;
}

QString wordedInLine(const Notes& notes)
{
    return notes.size() == 1 ? worded(notes.front()) : worded(notes).join("; ");
}

QString worded(const Diagnostic& problem)
{
    QStringList lines;
    for (const Note& note : problem.notes) {
        lines << worded(note);
        if (note.kind != NoteKind::NothingPairs)
            continue;
        for (const QVariant& unpaired : note.values.mid(2))
            lines << "  " + worded(unpaired.value<Note>());
        lines
            << u"Pair renamed cases with --rename OLD=NEW, or across a key that differs with --ignore KEY."_s;
    }
    return lines.isEmpty() ? problem.toString() : lines.join('\n');
}

} // namespace benchlens
