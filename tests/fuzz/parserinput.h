#pragma once

#include "core/catalogue/catalogue.h"
#include "core/explain/frontier.h"
#include "core/model/files.h"
#include "core/readers/projectfile.h"
#include "core/readers/records/sources.h"
#include "core/readers/scan.h"
#include "core/readers/tables/resultlines.h"
#include "ui/state/workspace.h"

#include <QCryptographicHash>
#include <QTemporaryDir>

#include <array>

/// The parsers of what is no result file. Each is given the fixtures of one folder.
namespace benchlens::fuzz {

struct Trial {
    bool accepted = false;
    QString broken; ///< The promise that the parser broke, if any.
};

inline Trial refused(const Diagnostic& error)
{
    return {false, error.message.isEmpty() ? "an error has no message" : ""};
}

inline Trial promised(bool holds, const char* otherwise)
{
    return {true, holds ? "" : otherwise};
}

inline QString lineOf(const QByteArray& bytes)
{
    return QString::fromUtf8(bytes.endsWith('\n') ? bytes.chopped(1) : bytes);
}

inline Trial trySelection(const QByteArray& bytes)
{
    const Case item{
        .suite = "a", .name = "sort/64", .parameters = {{"size", "8192"}, {"precision", "single"}}};
    if (const auto filters = parseCaseFilters(lineOf(bytes)))
        (void)passes(item, *filters);
    const auto query = Query::parse(lineOf(bytes));
    if (!query)
        return refused(query.error());
    (void)query->matches(item);
    (void)query->matches(RunInfo{.target = "CPU", .version = "rocm3.9"});
    const auto again = Query::parse(query->toString());
    return promised(again && *again == *query, "a selection changes when it is written and read");
}

inline Trial tryLayout(const QByteArray& bytes)
{
    const auto layout = PathLayout::parse(lineOf(bytes));
    if (!layout)
        return refused(layout.error());
    std::vector<Run> runs(1);
    runs[0].cases.push_back({.suite = "a", .name = "sort/64"});
    runs[0].info.sources << "/a.csv";
    for (const QString& path : {QString("a/CPU/1.0/sort_x_rep2.csv"), layout->text()}) {
        if (layout->match(path))
            layout->apply(runs, path);
    }
    return promised(runs.size() == 1 && runs[0].cases.size() == 1, "a layout loses a case");
}

inline Trial tryLimit(const QByteArray& bytes)
{
    const auto limit = Limit::parse(lineOf(bytes));
    if (!limit)
        return refused(limit.error());
    return promised(!std::isnan(limit->value) && limit->admits(limit->value),
                    "a limit is not met by its own value");
}

/// Marks each of the log's first numbers, as a click does.
inline Trial tryLog(const QByteArray& bytes)
{
    constexpr int mostClicks = 12;
    static const QRegularExpression digits(R"(\d+)");
    const std::string_view content(bytes.constData(), static_cast<std::size_t>(bytes.size()));
    (void)tables::unreadResults("a.log", content, true);
    Trial trial{.accepted = tables::unreadResults("a.log", content).has_value()};
    const QString log = tables::logText(content);
    auto numbers = digits.globalMatch(log);
    for (int click = 0; click < mostClicks && numbers.hasNext(); ++click) {
        if (!QRegularExpression(tables::patternForNumber(log, numbers.next().capturedStart())).isValid())
            trial.broken = "a pattern is no regular expression";
    }
    return trial;
}

/// Its formats and layout are also used, on files that the seeds describe.
inline Trial tryProject(const QByteArray& bytes)
{
    const QTemporaryDir folder;
    (void)saveFile(folder.filePath(projectFileName), bytes);
    const auto project = readProjectFile(folder.path());
    if (!project)
        return refused(project.error());
    (void)saveFile(folder.filePath("a.json"),
                   R"({"tilebench": 2, "op": "blur", "ts": 32, "t": {"avg": 41.5, "p99": 47}, "bw": 812})");
    (void)saveFile(folder.filePath("b.txt"), "== Result ==\nKernel: blur\nMean time (ms): 2.5\n=====\n");
    (void)saveFile(folder.filePath("c.log"), "blur took 1.5\nscan took 2.5\n");
    return promised(scanPath(folder.path()).has_value(), "a valid project file stops the scan");
}

inline Trial tryWorkspace(const QByteArray& bytes)
{
    const auto workspace = parseWorkspace(bytes, "a.benchlens");
    if (!workspace)
        return refused(workspace.error());
    const auto again = parseWorkspace(workspaceJson(*workspace), "a.benchlens");
    return promised(again && again->pages.size() == workspace->pages.size(),
                    "a saved workspace does not open");
}

/// The checksum is made right, as any sender can, or no change would get past it.
inline Trial tryBundle(const QByteArray& bytes)
{
    constexpr auto algorithm = QCryptographicHash::Sha256;
    const QByteArray head = bytes.left(bytes.indexOf('\n') + 1);
    const QByteArray image = bytes.mid(head.size() + QCryptographicHash::hashLength(algorithm));
    const QTemporaryDir folder;
    const QString path = folder.filePath("a" + bundleSuffix);
    (void)saveFile(path, head + QCryptographicHash::hash(image, algorithm) + image);

    auto catalogue = Catalogue::open(folder.filePath("catalogue"), Catalogue::Access::Scratch);
    const auto report = catalogue.and_then([&](Catalogue& opened) { return opened.import({path}); });
    if (!report)
        return refused(report.error());
    if (report->bundles.empty())
        return {false, report->problems.empty() ? "a bundle is dropped in silence" : ""};
    (void)parseWorkspace(report->bundles.front().tabs, path);
    const auto loads = [&](const QString& id) { return catalogue->load(id).has_value(); };
    return promised(catalogue->snapshot() && std::ranges::all_of(report->runIds, loads),
                    "a bundle leaves the catalogue unreadable");
}

struct Parser {
    const char* name; ///< Of its target.
    const char* folder;
    Trial (*attempt)(const QByteArray&);
};

inline constexpr std::array parsers{Parser{"bundle", "bundle/", tryBundle},
                                    Parser{"layout", "parsers/layout/", tryLayout},
                                    Parser{"limit", "parsers/limit/", tryLimit},
                                    Parser{"log-pattern", "parsers/log/", tryLog},
                                    Parser{"project-file", "parsers/project/", tryProject},
                                    Parser{"selection", "parsers/selection/", trySelection},
                                    Parser{"workspace", "workspace/", tryWorkspace}};

/// For a path below the fixtures; null if the file is for the readers.
inline const Parser* parserOf(const QString& relative)
{
    for (const Parser& parser : parsers) {
        if (relative.startsWith(parser.folder))
            return &parser;
    }
    return nullptr;
}

} // namespace benchlens::fuzz
