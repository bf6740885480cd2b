#include "core/readers/scan.h"

#include "core/model/content.h"
#include "core/model/limits.h"
#include "core/model/parallel.h"
#include "core/readers/folders.h"
#include "core/readers/projectfolders.h"
#include "core/readers/tables/resultlines.h"
#include "core/readers/text.h"

#include <QFileInfo>
#include <QSet>

#include <atomic>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace benchlens {

namespace {

Result<void> checkLineLengths(const Source& source)
{
    if (source.text().size() <= limits::lineBytes)
        return {};
    for (const auto [line, number] : text::Lines(source.text())) {
        if (line.size() > limits::lineBytes)
            return source.fail(number, "longer than the limit of 64 MiB a line");
    }
    return {};
}

Result<void> prepare(Source& source, Reader::Needs needs)
{
    switch (needs) {
    case Reader::Needs::Lines: return source.load().and_then([&] { return checkLineLengths(source); });
    case Reader::Needs::Text: return source.load();
    case Reader::Needs::Stream: return source.prepareStreaming();
    case Reader::Needs::Head: break;
    }
    return {};
}

QString whyUnrecognised(const Source& source)
{
    if (text::trimmed(source.head()).empty())
        return "empty";
    if (const char first = text::trimmed(source.head()).front();
        QFileInfo(source.path()).suffix().startsWith(u"json") && first != '{' && first != '[')
        return "not JSON, which starts with { or [";
    return source.head().find('\0') == std::string_view::npos ? "not in a known result format"
                                                              : "binary, and not a known model format";
}

struct FileOutcome {
    Result<Parsed> parsed;
    QStringList companions;
};

FileOutcome readFile(const QString& path, const QString& root, const ReadOptions& options,
                     const Progress& progress)
{
    try {
        auto source = Source::open(path, root, options, progress);
        if (!source)
            return {Failure(source.error()), {}};
        auto parsed = readSource(*source);
        return {std::move(parsed), source->companions()};
    } catch (const std::bad_alloc&) {
        return {failure(path, 0, "there is not enough memory to read it"), {}};
    }
}

template <typename T>
void moveInto(std::vector<T>& whole, std::vector<T>& part)
{
    whole.insert(whole.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
    part = std::vector<T>();
}

void complete(RunInfo& whole, const RunInfo& part)
{
    for (const auto field : {&RunInfo::project, &RunInfo::folder, &RunInfo::toolkit, &RunInfo::target,
                             &RunInfo::version, &RunInfo::label, &RunInfo::format, &RunInfo::round}) {
        if ((whole.*field).isEmpty())
            whole.*field = part.*field;
    }
    if (!whole.date.isValid())
        whole.date = part.date;
    whole.specs.add(part.specs);
    if (whole.settings.isEmpty())
        whole.settings = part.settings;
    whole.sources << part.sources;
    unite(whole.caveats, part.caveats);
    whole.laidOut = whole.laidOut || part.laidOut;
}

Run merged(const std::vector<Run*>& parts, std::vector<Diagnostic>& problems)
{
    Run run;
    run.info.key = parts.front()->info.key;
    run.info.id = runIdForKey(run.info.key);
    std::size_t caseCount = 0;
    QSet<QString> formats;
    for (const Run* part : parts) {
        caseCount += part->cases.size();
        formats << part->info.format;
        complete(run.info, part->info);
    }
    run.cases.reserve(caseCount);
    for (Run* part : parts)
        moveInto(run.cases, part->cases);
    run.info.sources.removeDuplicates();

    std::vector<decltype(Reader::join)> joined;
    for (const Reader& reader : allReaders()) {
        if (reader.join && formats.contains(reader.name) && std::ranges::count(joined, reader.join) == 0) {
            reader.join(run, problems);
            joined.push_back(reader.join);
        }
    }
    if (run.info.target.isEmpty())
        run.info.target = defaultTarget;
    if (run.info.label.isEmpty())
        run.info.label = QFileInfo(run.info.sources.front()).completeBaseName();
    return run;
}

std::vector<Run> mergedByKey(std::vector<Run>& parts, std::vector<Diagnostic>& problems)
{
    std::vector<std::vector<Run*>> groups;
    QHash<QString, std::size_t> groupOfKey;
    for (Run& part : parts) {
        const std::size_t group = groupOfKey.value(part.info.key, groups.size());
        if (group == groups.size()) {
            groupOfKey.insert(part.info.key, group);
            groups.emplace_back();
        }
        groups[group].push_back(&part);
    }
    std::vector<Run> runs;
    for (const auto& group : groups) {
        if (Run run = merged(group, problems); !run.cases.empty())
            runs.push_back(std::move(run));
    }
    return runs;
}

/// The files' own lists of cases lay between samples that live on, so the allocator would keep their pages.
void returnFreedMemory([[maybe_unused]] const std::vector<Run>& runs)
{
#ifdef __GLIBC__
    constexpr std::size_t worthIt = 100'000;
    if (std::ranges::any_of(runs, [](const Run& run) { return run.cases.size() > worthIt; }))
        malloc_trim(0);
#endif
}

/// What a result file says itself comes first, then the captures from the nearest folder outwards.
void attachCaptures(Scan& scan)
{
    QHash<QString, Specs> byFolder;
    for (const SpecCapture& capture : scan.captures)
        byFolder[capture.file.section('/', 0, -2)].add(capture.specs);
    for (Run& run : scan.runs) {
        for (QString path = run.info.sources.front(); path.contains('/');) {
            path.truncate(path.lastIndexOf('/'));
            run.info.specs.add(byFolder.value(path));
        }
    }
}

void place(std::vector<Run>& runs, const Listing& listing)
{
    parallelFor(runs.size(), [&](std::size_t index) {
        RunInfo& info = runs[index].info;
        if (info.project.isEmpty())
            info.project = listing.project;
        if (info.folder.isEmpty())
            info.folder = listing.folderOf(info.sources);
        info.content = contentOf(runs[index]);
    });
}

void foldRepeats(std::vector<Run>& runs)
{
    std::vector<const Run*> all;
    std::ranges::transform(runs, std::back_inserter(all), [](const Run& run) { return &run; });
    const std::vector<Repeat> repeats = findRepeats(all);
    for (const Repeat& repeat : repeats)
        absorb(runs[repeat.original], runs[repeat.copy]);
    for (const Repeat& repeat : repeats)
        runs[repeat.copy].cases.clear();
    std::erase_if(runs, [](const Run& run) { return run.cases.empty(); });
}

/// Specs and models are used wherever they lie, and what `run` measured describes itself, so only other
/// results have to fit.
void layOut(Result<Parsed>& parsed, const QString& path, const Listing& listing, Scan& scan)
{
    if (parsed && !parsed->runs.empty() && !parsed->runs.front().info.round.isEmpty())
        return;
    const QString below = listing.below(path);
    if (listing.layout.match(below)) {
        if (parsed)
            listing.layout.apply(parsed->runs, below);
    } else if (!parsed || !parsed->runs.empty() || !parsed->problems.empty() || !parsed->question.isEmpty()) {
        parsed = Parsed{.skipped = "does not fit the layout " + listing.layout.text()};
        scan.unfit << path;
    }
}

} // namespace

void Scan::add(Scan other)
{
    moveInto(runs, other.runs);
    moveInto(captures, other.captures);
    moveInto(models, other.models);
    moveInto(problems, other.problems);
    moveInto(skipped, other.skipped);
    companions.insert(other.companions);
    unfit << other.unfit;
}

Result<Parsed> readSource(Source& source)
{
    const auto reader =
        std::ranges::find_if(allReaders(), [&](const Reader& r) { return r.recognises(source); });
    if (reader == allReaders().end())
        return Parsed{.skipped = whyUnrecognised(source)};

    if (const auto ready = prepare(source, reader->needs); !ready)
        return Failure(ready.error());

    auto parsed = reader->read(source);
    if (!parsed)
        return parsed;
    // A script often prints the machine's specs, and then its timings.
    if (const auto unread = parsed->runs.empty() && !parsed->specs.isEmpty()
                                ? tables::unreadResults(source.path(), source.text(), true)
                                : std::nullopt)
        parsed->problems.push_back(*unread);
    for (Run& run : parsed->runs) {
        if (run.info.format.isEmpty())
            run.info.format = reader->name;
        run.info.sources = QStringList(source.path());
        if (run.info.key.isEmpty())
            run.info.key = source.path();
        for (Case& item : run.cases) {
            if (item.file.isEmpty())
                item.file = source.path();
        }
    }
    return parsed;
}

Scan scanFiles(const Listing& listing, const ReadOptions& options, const Progress& progress)
{
    const auto count = static_cast<double>(listing.files.size());
    std::vector<FileOutcome> outcomes(listing.files.size());
    std::atomic<int> done = 0;
    ReadOptions described = options;
    described.formats = listing.formats;
    parallelFor(outcomes.size(), [&](std::size_t index) {
        if (progress.cancelled())
            return;
        const QString& path = listing.files[static_cast<qsizetype>(index)];
        const QString stage = "Reading " + folderName(path, 0);
        const Progress withinFile{progress.stop, [&](double fraction, const QString&) {
                                      progress.report(std::min(1.0, (done + fraction) / count), stage);
                                  }};
        outcomes[index] = readFile(path, listing.root, described, withinFile);
        progress.report(++done / count, stage);
    });

    QSet<QString> companions;
    for (const FileOutcome& outcome : outcomes)
        companions.unite({outcome.companions.begin(), outcome.companions.end()});

    Scan scan{.skipped = listing.skipped};
    std::vector<Run> parts;
    for (qsizetype index = 0; index < listing.files.size(); ++index) {
        const QString& path = listing.files[index];
        Result<Parsed>& parsed = outcomes[index].parsed;
        if (!outcomes[index].companions.isEmpty())
            scan.companions.insert(path, outcomes[index].companions);
        layOut(parsed, path, listing, scan);
        if (!parsed) {
            scan.problems.push_back(parsed.error());
            continue;
        }
        if (!parsed->skipped.isEmpty() && !companions.contains(path))
            scan.skipped.push_back({path, 0, parsed->skipped, parsed->question});
        if (!parsed->specs.isEmpty())
            scan.captures.push_back({path, parsed->specs});
        moveInto(parts, parsed->runs);
        moveInto(scan.models, parsed->models);
        moveInto(scan.problems, parsed->problems);
    }
    scan.runs = mergedByKey(parts, scan.problems);
    returnFreedMemory(scan.runs);
    attachCaptures(scan);
    place(scan.runs, listing);
    foldRepeats(scan.runs);
    return scan;
}

Result<Scan> scanPath(const QString& path, const ReadOptions& options, const Progress& progress)
{
    return listProjects(path, options, {}, progress).map([&](const std::vector<ProjectListing>& parts) {
        Scan all;
        for (const ProjectListing& part : parts)
            all.add(scanFiles(part.listing, options, progress));
        return all;
    });
}

} // namespace benchlens
