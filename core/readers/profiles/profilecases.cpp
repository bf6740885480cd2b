#include "core/readers/profiles/profilecases.h"

#include "core/model/kernelnames.h"
#include "core/readers/profiles/walltime.h"

#include <map>
#include <set>

namespace benchlens::profiles {

namespace {

double secondsOf(double nanoseconds)
{
    return nanoseconds / 1e9;
}

double secondsOf(const TimeSpan& span)
{
    return secondsOf(static_cast<double>(span.length()));
}

std::vector<KernelTotal> summedByName(const std::vector<KernelTotal>& totals)
{
    std::vector<KernelTotal> summed;
    QHash<QString, std::size_t> places;
    for (const KernelTotal& total : totals) {
        const std::size_t place = *places.insert(total.name, places.value(total.name, summed.size()));
        if (place == summed.size())
            summed.push_back({total.name});
        summed[place].calls += total.calls;
        summed[place].nanoseconds += total.nanoseconds;
    }
    std::ranges::stable_sort(summed, std::greater(), &KernelTotal::nanoseconds);
    return summed;
}

/// The time of a step and that of a whole file are different metrics, so that one is never set against the
/// other.
Case caseOf(Recording recording, std::vector<Part> parts, std::vector<double> workInSteps)
{
    const QString work = recording.onGpu ? "kernel_time" : "operator_time";
    Case item{.suite = "profile", .name = "profile", .parts = std::move(parts)};
    if (recording.stepsUsed > 0) {
        item.series.push_back({metrics::time()});
        for (const TimeSpan& step : std::span(recording.steps).first(recording.stepsUsed))
            item.series.back().samples.push_back(secondsOf(step));
        item.series.push_back({Metric(work, "s", Better::Lower), std::move(workInSteps)});
    }
    const double total = sumOf(recording.kernels).nanoseconds;
    item.series.push_back({Metric("total_" + work, "s", Better::Lower), {secondsOf(total)}});
    if (recording.stepsUsed == 0 && !std::isnan(recording.span))
        item.series.push_back({Metric("span", "s", Better::Lower), {recording.span}});
    item.recording = std::make_shared<const Recording>(std::move(recording));
    return item;
}

/// The last step is often a stub, which the profiler's end cut off before it did anything.
int stepsWithWork(const EventLog& log)
{
    qint64 lastLaunch = never;
    for (const Work& work : log.work)
        lastLaunch = std::max(lastLaunch, work.launched == never ? work.start : work.launched);
    // The host's events come first in a file, so its later steps outlive their kernels.
    if (log.isCutOff)
        return static_cast<int>(std::ranges::upper_bound(log.steps, lastLaunch, {}, &TimeSpan::end) -
                                log.steps.begin());
    const auto count = std::ssize(log.steps);
    const bool isStub = count > 1 && lastLaunch < log.steps.back().start &&
                        log.steps.back().length() < log.steps[count - 2].length() / 2;
    return static_cast<int>(count) - (isStub ? 1 : 0);
}

/// Turns one device's work into a case.
class DeviceCase {
public:
    DeviceCase(const EventLog& log, std::span<const Work> work, Recording recording)
        : m_log(log), m_work(work), m_recording(std::move(recording)),
          m_steps(std::span(log.steps).first(m_recording.stepsUsed)), m_workInSteps(m_steps.size())
    {
    }

    Case build()
    {
        for (const Work& work : m_work)
            add(work);
        addHostLanes();
        for (auto& [stream, activities] : m_streams) {
            const QString name = m_log.names.text(stream).remove("stream ");
            m_recording.lanes.push_back(
                {((m_recording.onGpu ? "Stream " : "Thread ") + name).trimmed(), std::move(activities)});
        }
        std::vector<KernelTotal> totals;
        for (const Tally& tally : m_tallies) {
            if (tally.whole.calls > 0)
                totals.push_back(tally.whole);
        }
        m_recording.kernels = summedByName(totals);
        divideTime();
        std::vector<Part> parts = partsInSteps();
        return caseOf(std::move(m_recording), std::move(parts), std::move(m_workInSteps));
    }

private:
    /// What is known of one label.
    struct Tally {
        qsizetype kernelClass = 0;
        KernelTotal whole;
        double callsInSteps = 0;
        std::map<std::size_t, double> byStep; ///< Nanoseconds. Without steps, all are in step 0.
        std::set<qint32> shapes;
    };

    qint32 labelOf(qint32 name, qint32 launcher, const std::function<QString(const Part&)>& categoryOf)
    {
        const auto [entry, isNew] =
            m_labels.try_emplace(qint64(name) << 32 | launcher, static_cast<qint32>(m_tallies.size()));
        if (isNew) {
            Part& label = m_recording.labels.emplace_back(m_log.names.text(name), m_log.names.text(launcher));
            label.category = categoryOf(label);
            m_tallies.push_back({kernels::classes().indexOf(label.category), {label.name}});
        }
        return entry->second;
    }

    qint32 labelOf(const Work& work)
    {
        return labelOf(work.name, work.launcher, [&](const Part& label) {
            return work.isCopy ? kernels::memoryCopy : kernels::classOf(label.name, label.type);
        });
    }

    /// The one that holds its launch.
    std::optional<std::size_t> stepOf(const Work& work) const
    {
        if (m_steps.empty())
            return 0;
        const qint64 time = work.launched == never ? work.start : work.launched;
        const auto step = std::ranges::upper_bound(m_steps, time, {}, &TimeSpan::end);
        if (work.isEarlier || step == m_steps.end() || time < step->start)
            return std::nullopt;
        return step - m_steps.begin();
    }

    void add(const Work& work)
    {
        constexpr std::size_t mostShapes = 64;
        const qint32 label = labelOf(work);
        m_streams[work.stream].push_back({work, label});
        if (work.isCopy)
            return;
        Tally& tally = m_tallies[label];
        tally.whole.calls += work.isCall ? 1 : 0;
        tally.whole.nanoseconds += static_cast<double>(work.length());
        const auto step = stepOf(work);
        if (!step)
            return;
        tally.callsInSteps += work.isCall ? 1 : 0;
        tally.byStep[*step] += static_cast<double>(work.length());
        if (work.shapes != 0 && tally.shapes.size() < mostShapes)
            tally.shapes.insert(work.shapes);
        if (!m_steps.empty())
            m_workInSteps[*step] += secondsOf(work);
    }

    /// Only the outermost operators, which is what the host was busy with.
    void addHostLanes()
    {
        const auto activityOf = [&](const HostRange& range) {
            return Activity{range, labelOf(range.name, range.name, [](const Part&) { return QString(); })};
        };
        std::map<qint32, std::vector<Activity>> threads;
        for (const HostRange& range : m_log.operators) {
            std::vector<Activity>& lane = threads[range.thread];
            if (lane.empty() || range.start >= lane.back().end)
                lane.push_back(activityOf(range));
        }
        if (!m_log.loading.empty()) {
            Lane& lane = m_recording.lanes.emplace_back("Data loading");
            std::ranges::transform(m_log.loading, std::back_inserter(lane.activities), activityOf);
            std::ranges::sort(lane.activities, {}, &Activity::start);
        }
        for (int number = 0; auto& [thread, activities] : threads)
            m_recording.lanes.push_back(
                {threads.size() > 1 ? "Host " + QString::number(++number) : "Host", std::move(activities)});
    }

    void divideTime()
    {
        const TimeSpan extent = extentOf(m_work);
        m_recording.span = secondsOf(extent);
        m_recording.busy = secondsOf(static_cast<double>(busyTime(m_work)));
        const std::span<const TimeSpan> windows = m_steps.empty() ? std::span(&extent, 1) : m_steps;
        const auto classOf = [&](const Work& work) {
            return std::max<qsizetype>(0, m_tallies[labelOf(work)].kernelClass);
        };
        m_recording.breakdown = divideWallTime(m_work, windows, classOf, m_recording.onGpu);
        const auto count = static_cast<double>(windows.size());
        for (TimeShare& share : m_recording.breakdown)
            share.seconds /= count;
        for (const HostRange& range : m_log.loading) {
            const TimeSpan inside{std::max(range.start, windows.front().start),
                                  std::min(range.end, windows.back().end)};
            m_recording.loading += std::max(0.0, secondsOf(inside)) / count;
        }
    }

    std::vector<Part> partsInSteps() const
    {
        // Past this, a sample for each part in each step would outweigh the events themselves.
        constexpr std::size_t mostSamples = 10'000'000;
        const bool keepsSamples = m_tallies.size() * m_steps.size() <= mostSamples;
        const auto count = static_cast<double>(std::max<std::size_t>(1, m_steps.size()));
        std::vector<Part> parts;
        for (std::size_t label = 0; label < m_tallies.size(); ++label) {
            const Tally& tally = m_tallies[label];
            if (tally.byStep.empty())
                continue;
            Part& part = parts.emplace_back(m_recording.labels[label]);
            part.calls = tally.callsInSteps / count;
            part.samples.resize(keepsSamples ? m_steps.size() : 0);
            for (const auto& [step, nanoseconds] : tally.byStep) {
                part.seconds += secondsOf(nanoseconds) / count;
                if (!part.samples.empty())
                    part.samples[step] = secondsOf(nanoseconds);
            }
            for (const qint32 shapes : tally.shapes)
                part.sources << m_log.names.text(shapes);
        }
        return parts;
    }

    const EventLog& m_log;
    std::span<const Work> m_work;
    Recording m_recording;
    std::span<const TimeSpan> m_steps;
    std::vector<double> m_workInSteps;
    std::unordered_map<qint64, qint32> m_labels;
    std::vector<Tally> m_tallies; ///< One for each label.
    std::map<qint32, std::vector<Activity>> m_streams;
};

Notes cautionsOn(const EventLog& log, int stepsUsed)
{
    struct Count {
        qint64 kernels = 0;
        double seconds = 0;
    };
    const auto countOf = [&](const std::function<bool(const Work&)>& counts) {
        Count count;
        for (const Work& work : log.work) {
            if (!work.isCopy && counts(work))
                count = {count.kernels + 1, count.seconds + secondsOf(work)};
        }
        return count;
    };
    Notes notes;
    if (log.isCutOff)
        notes << Note{NoteKind::IncompleteRun};
    const Count all = countOf([](const Work&) { return true; });
    if (const Count replayed = countOf(&Work::isFromGraph); replayed.kernels > 0)
        notes << Note{NoteKind::GraphReplay, {replayed.kernels, all.kernels}};
    if (stepsUsed == 0)
        return notes;
    if (const Count earlier = countOf(&Work::isEarlier); earlier.kernels > 0)
        notes << Note{NoteKind::EarlierKernels, {earlier.kernels, earlier.seconds}};
    const qint64 end = log.steps[stepsUsed - 1].end;
    const Count late = countOf(
        [&](const Work& work) { return work.launched != never && work.launched < end && work.start >= end; });
    constexpr double negligible = 0.05;
    if (late.seconds > negligible * secondsOf(TimeSpan{log.steps.front().start, end}))
        notes << Note{NoteKind::LateKernels, {late.kernels, late.seconds}};
    return notes;
}

} // namespace

Run runOfEvents(EventLog log, const QString& tool)
{
    Recording common{.tool = tool, .onGpu = !log.work.empty()};
    log.link();
    common.steps = log.steps;
    common.stepsUsed = stepsWithWork(log);
    Run run;
    run.info.caveats = cautionsOn(log, common.stepsUsed);
    for (std::span<const Work> rest = log.work; !rest.empty();) {
        const auto own = std::ranges::equal_range(rest, rest.front().device, {}, &Work::device);
        rest = rest.subspan(own.size());
        if (std::ranges::all_of(own, &Work::isCopy))
            continue;
        run.cases.push_back(DeviceCase(log, own, common).build());
        run.cases.back().parameters.set("device", log.names.text(own.front().device));
    }
    if (run.cases.size() == 1)
        run.cases.front().parameters = {};
    return run;
}

Run runOfTotals(const std::vector<KernelTotal>& totals, const QString& tool)
{
    Recording recording{.tool = tool, .kernels = summedByName(totals)};
    std::vector<Part> parts;
    parts.reserve(recording.kernels.size());
    for (const KernelTotal& kernel : recording.kernels)
        parts.push_back({.name = kernel.name,
                         .seconds = secondsOf(kernel.nanoseconds),
                         .calls = kernel.calls,
                         .category = kernels::classOf(kernel.name)});
    Run run;
    if (const qint64 cut = std::ranges::count_if(parts, kernels::isCut, &Part::name); cut > 0)
        run.info.caveats << Note{NoteKind::CutNames, {cut}};
    if (!parts.empty())
        run.cases.push_back(caseOf(std::move(recording), std::move(parts), {}));
    return run;
}

} // namespace benchlens::profiles
