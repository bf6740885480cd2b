#include "core/model/units.h"
#include "core/readers/folders.h"
#include "core/readers/gpu/gpulibraryreaders.h"
#include "core/readers/gpu/nccllog.h"
#include "core/readers/gpu/repeatedcases.h"
#include "core/readers/specs/facts.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

using namespace nccl;

constexpr double giga = 1e9;

QString collectiveOfPath(const QString& file)
{
    static const QRegularExpression gaps("[-_ ]");
    // A name comes before those that are a part of it.
    static const QStringList known = {"all_reduce", "all_gather", "reduce_scatter", "alltoallv",
                                      "alltoall",   "broadcast",  "sendrecv",       "hypercube",
                                      "scatter",    "gather",     "reduce"};
    for (QString name : nearbyNames(file)) {
        name.remove(gaps);
        for (const QString& collective : known) {
            if (name.contains(QString(collective).remove('_'), Qt::CaseInsensitive))
                return collective;
        }
    }
    return "collective";
}

QString versionOfPath(const QString& file)
{
    static const QRegularExpression release(R"(^[nr]ccl[-_]?v?\d)",
                                            QRegularExpression::CaseInsensitiveOption);
    for (const QString& folder : nearbyNames(file).mid(1)) {
        if (folder.contains(release) || looksLikeVersion(folder))
            return folder;
    }
    return versionFromFolder(file);
}

/// Bus bandwidth over algorithm bandwidth.
double busFactor(const QString& collective, double ranks)
{
    if (collective == "broadcast" || collective == "reduce" || collective == "sendrecv")
        return 1;
    if (collective == "collective" || !(ranks >= 1))
        return missing;
    return (collective == "all_reduce" ? 2 : 1) * (ranks - 1) / ranks;
}

double derivedRate(const Timing& timing, double factor)
{
    return timing.parameters.number(u"size").value_or(missing) / timing.seconds * factor;
}

/// The factor, if it gives every rate that the table prints. A file's name can mislead.
double confirmed(const Execution& test, std::size_t rate, double factor)
{
    const auto contradicts = [&](const Timing& timing) {
        const double printed = timing.printedRates[rate];
        return std::abs(derivedRate(timing, factor) - printed) > 0.006 * giga + 0.01 * printed;
    };
    return test.columns.contains("cputime") || std::ranges::any_of(test.timings, contradicts) ? missing
                                                                                              : factor;
}

void addSeries(Case& item, const Timing& timing, const Metric& time, const std::array<double, 2>& factors)
{
    static const std::array rates = {Metric("algorithm_bandwidth", "B/s", Better::Higher, {"algbw"}),
                                     Metric("bus_bandwidth", "B/s", Better::Higher, {"busbw"})};
    item.series.push_back({time, {timing.seconds}});
    for (std::size_t rate = 0; rate < rates.size(); ++rate) {
        // Two decimals leave too little of a rate below 1 GB/s.
        const double printed = timing.printedRates[rate] >= giga ? timing.printedRates[rate] : missing;
        const double value = std::isnan(factors[rate]) ? printed : derivedRate(timing, factors[rate]);
        if (std::isfinite(value) && value > 0)
            item.series.push_back({rates[rate], {value}});
    }
}

std::vector<Case> casesOf(const Execution& test, const QString& collective, const Parameters& common)
{
    const Metric time =
        test.columns.contains("cputime") ? Metric("cpu_time", "s", Better::Lower) : metrics::time();
    const std::array factors = {
        confirmed(test, 0, 1),
        confirmed(test, 1, busFactor(collective, common.number(u"ranks").value_or(missing)))};
    RepeatedCases gathered;
    QHash<QString, QString> failures;
    for (const Timing& timing : test.timings) {
        const QString size = formatSize(timing.parameters.number(u"size").value_or(0));
        Case item{.suite = collective,
                  .name = (size + ' ' + timing.parameters.value(u"placement").toString()).trimmed(),
                  .parameters = timing.parameters,
                  .line = timing.line};
        for (const Parameter parameter : common)
            item.parameters.set(parameter.key, parameter.value);
        // Less than one element a rank is printed as size 0, and moves nothing.
        item.supplementary = size == "0";
        addSeries(item, timing, time, factors);
        if (timing.wrong > 0)
            failures.insert(item.parameters.packed(), "wrong elements: " + exactNumber(timing.wrong));
        gathered.add(std::move(item));
    }
    std::vector<Case> cases = gathered.take();
    for (Case& item : cases) {
        // Old versions do not say which rows were wrong.
        item.message = failures.isEmpty() ? test.failure : failures.value(item.parameters.packed());
        if (!item.message.isEmpty()) {
            item.status = Status::Failed;
            item.series.clear();
        }
    }
    return cases;
}

Parameters layoutOf(const Preamble& preamble)
{
    Parameters layout;
    if (preamble.gpus.isEmpty())
        return layout;
    layout.set("ranks",
               static_cast<double>(preamble.gpus.size()) / static_cast<double>(preamble.groups.size()));
    layout.set("nodes", static_cast<double>(preamble.hosts.size()));
    if (preamble.groups.size() > 1)
        layout.set("groups", static_cast<double>(preamble.groups.size()));
    return layout;
}

RunInfo infoOf(const Execution& test, const QString& file, bool isRccl)
{
    static const QRegularExpression numbered(R"(\.[A-Za-z]+\.(\d+)(?:\.gz)?$)");
    const Preamble& preamble = test.preamble;
    QStringList models = preamble.gpus;
    models.removeDuplicates();
    RunInfo info{.toolkit = isRccl ? "rccl" : "nccl",
                 .target = models.join(" + "),
                 .version = preamble.version.isEmpty() ? versionOfPath(file) : preamble.version,
                 .settings = preamble.settings};
    // Scripts number their sweeps of network settings like this, and the log records none of those.
    if (const auto suffix = numbered.match(file); suffix.hasMatch()) {
        info.settings.set("file_suffix", suffix.captured(1));
        info.label = folderName(file, 0);
    }
    info.specs.add({spec::gpu, info.target});
    info.specs.add({spec::gpuCount, models.isEmpty() ? QString() : QString::number(preamble.gpus.size())});
    info.specs.add({spec::host, preamble.hosts.size() == 1 ? *preamble.hosts.begin() : QString()});
    info.specs.add({spec::libraryVersion, preamble.version});
    if (!test.ended)
        info.caveats << Note{NoteKind::IncompleteRun};
    return info;
}

Result<Parsed> read(Source& source)
{
    Parsed parsed;
    const std::vector<Execution> tests = readTests(source, parsed.problems);
    const bool isRccl =
        text::contains(source.text(), "rccl-tests") || text::contains(source.text(), "RCCL version");
    const auto isUnnamed = [](const Execution& test) { return test.preamble.collective.isEmpty(); };
    const bool needsParts = std::ranges::count_if(tests, isUnnamed) > 1;
    double part = 0;
    for (const Execution& test : tests) {
        ++part;
        if (test.timings.empty()) {
            parsed.problems.push_back(source.problem(test.line, "this test stops before its results"));
            continue;
        }
        Parameters common = layoutOf(test.preamble);
        // They may be different collectives.
        if (needsParts && isUnnamed(test))
            common.set("part", part);
        const QString collective =
            isUnnamed(test) ? collectiveOfPath(source.path()) : test.preamble.collective;
        parsed.runs.push_back({infoOf(test, source.path(), isRccl), casesOf(test, collective, common)});
        parsed.runs.back().info.key = source.path() + '#' + exactNumber(part);
    }
    if (tests.empty())
        return source.fail(1, "this log holds no results");
    return parsed;
}

} // namespace

Reader ncclLogReader()
{
    return {"nccl-tests log", nccl::isLog, read};
}

} // namespace benchlens
