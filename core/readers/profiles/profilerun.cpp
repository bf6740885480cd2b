#include "core/readers/profiles/profilerun.h"

#include "core/readers/folders.h"

#include <QRegularExpression>

namespace benchlens {

namespace profiles {

namespace {

QRegularExpression anyCase(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// The name that the user gave the recording, without what the tool adds for each export.
QString stemOf(const QString& path)
{
    static const QRegularExpression suffixes =
        anyCase(R"((?:\.(?:gz|json|trace|pt|csv|tsv|txt|out|log|stats|sqlite3?|db|rpd))+$)");
    static const QRegularExpression report = anyCase(
        R"((?:^|_)(?:(?:cuda_)?gpu_?(?:kern_?sum|trace)|kernel_(?:trace|stats)|counter_collection|results)$)");
    return folderName(path, 0).remove(suffixes).remove(report);
}

const QRegularExpression& rankWord()
{
    static const QRegularExpression word = anyCase(R"((?:^|[-_.])rank[-_]?(\d+))");
    return word;
}

/// What tells the recording from others in its folder, less the number of a rank or a rerun.
QString ownWords(QString stem)
{
    static const QRegularExpression machineMade = anyCase(R"(\d{13}|^\d{3,}$|^(?:trace|profile|prof|)$)");
    static const QRegularExpression counter = anyCase(R"((?:^|[-_.])(?:run|rerun|rep|trial)[-_]?\d+$)");
    // A bare digit counts reruns, unless it follows a word that it could be the value of.
    static const QRegularExpression digit = anyCase(
        R"((?<!batch|size|bs|tp|pp|dp|gpus|threads|workers|streams|layers|\d|\b[a-z]|_[a-z])[-_]\d$)");
    static const QRegularExpression leftOver("^[-_.]+");
    stem.remove(rankWord()).remove(counter).remove(digit).remove(leftOver);
    return stem.contains(machineMade) ? QString() : stem;
}

QString versionOf(const QString& path)
{
    int levels = 1;
    while (isRerunFolder(folderName(path, levels)) || folderName(path, levels).indexOf(rankWord()) == 0)
        ++levels;
    const QString folder = folderName(path, levels);
    const QString own = ownWords(stemOf(path));
    return own.isEmpty() || own == folder ? folder : folder + '/' + own;
}

double kernelTimeOf(const Run& run, const QString& file)
{
    double nanoseconds = 0;
    for (const Case& item : run.cases)
        nanoseconds += item.file == file ? sumOf(item.recording->kernels).nanoseconds : 0;
    return nanoseconds;
}

} // namespace

void addProfile(Parsed& parsed, Run run, const Source& source, const QString& gpu, QString rank)
{
    if (run.cases.empty()) {
        parsed.skipped = "a profile in which no kernel or operator was recorded";
        return;
    }
    const QString& path = source.path();
    if (rank.isEmpty())
        rank = rankWord().match(stemOf(path) + '.' + folderName(path)).captured(1);
    for (Case& item : rank.isEmpty() ? std::span<Case>() : std::span(run.cases))
        item.parameters.set("rank", rank);
    const Recording& recording = *run.cases.front().recording;
    RunInfo& info = run.info;
    info.toolkit = recording.tool;
    info.key = path.section('/', 0, -2) + '/' + stemOf(path) + '#' + recording.tool;
    info.target = recording.onGpu ? gpu : "CPU";
    info.version = versionOf(path);
    info.label = stemOf(path).isEmpty() ? folderName(path) : stemOf(path);
    info.specs.add({spec::gpu, recording.onGpu ? gpu : QString()});
    parsed.runs.push_back(std::move(run));
}

void keepFullestExport(Run& run, std::vector<Diagnostic>& problems)
{
    const auto fullness = [](const Case& item) {
        const Recording& recording = *item.recording;
        return std::tuple(
            recording.lanes.size(), recording.breakdown.size(),
            std::ranges::none_of(item.parts, [](const Part& part) { return part.name.endsWith(u'…'); }));
    };
    const QString fullest = std::ranges::max_element(run.cases, {}, fullness)->file;
    const double kept = kernelTimeOf(run, fullest);
    for (const QString& file : std::as_const(run.info.sources)) {
        constexpr double rounding = 0.01;
        if (std::abs(kernelTimeOf(run, file) - kept) > rounding * kept)
            problems.push_back({file, 0,
                                "is named like an export of " + folderName(fullest, 0) +
                                    " but holds other kernel times, and was left out. Rename it to read it"});
    }
    std::erase_if(run.cases, [&](const Case& item) { return item.file != fullest; });
    if (std::get<2>(fullness(run.cases.front())))
        run.info.caveats.removeIf([](const Note& note) { return note.kind == NoteKind::CutNames; });
}

} // namespace profiles

std::vector<Reader> profileReaders()
{
    using namespace profiles;
    return {pyTorchTraceReader(), profileDatabaseReader(), kernelTableReader(), unreadProfileReader()};
}

} // namespace benchlens
