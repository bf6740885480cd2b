#include "ui/state/workspace.h"

#include "core/judge/narrowing.h"
#include "core/model/files.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace benchlens {

namespace {

const QString formatName = QStringLiteral("benchlens-workspace");

QStringList strings(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

QJsonObject sideJson(const Side& side)
{
    return {{"selection", side.query.toString()}, {"color", side.color}, {"name", side.name}};
}

Result<Side> sideFrom(const QJsonValue& json)
{
    return Query::parse(json["selection"].toString()).map([&](const Query& query) {
        return Side{query, std::max(0, json["color"].toInt()), json["name"].toString()};
    });
}

QJsonObject pageJson(const PageState& page)
{
    QJsonArray candidates;
    for (const Side& side : page.request.candidates)
        candidates << sideJson(side);
    QJsonArray anchors;
    for (const QStringList& runs : page.anchors)
        anchors << QJsonArray::fromStringList(runs);
    return {
        {"id", page.id},
        {"name", page.name},
        {"note", page.memo},
        {"title", page.title},
        {"anchors", anchors},
        {"reference", page.request.reference ? QJsonValue(sideJson(*page.request.reference)) : QJsonValue()},
        {"candidates", candidates},
        {"suites", QJsonArray::fromStringList(page.request.suites)},
        {"settings", settingsJson(page.request.settings)},
        {"dock_layout", QString::fromLatin1(page.dockLayout.toBase64())},
        {"panes", page.panes}};
}

/// In format 1 the filter is the significance table's: words, and a verdict by its number.
Filters tableFilters(const QJsonObject& table)
{
    Filters filters;
    for (const QString& word : table["filter"].toString().simplified().split(' ', Qt::SkipEmptyParts))
        filters.push_back({fields::caseName, {word}, Filter::Op::Mentions});
    if (const int verdict = table["verdict"].toInt(-1);
        verdict >= 0 && verdict <= static_cast<int>(Verdict::Skipped))
        filters.push_back(verdictFilter(static_cast<Verdict>(verdict)));
    return filters;
}

Result<PageState> pageFrom(const QJsonValue& json)
{
    PageState page{.request = {.suites = strings(json["suites"]),
                               .settings = settingsFromJson(json["settings"].toObject())},
                   .dockLayout = QByteArray::fromBase64(json["dock_layout"].toString().toLatin1()),
                   .panes = json["panes"].toObject(),
                   .id = json["id"].toString(),
                   .name = json["name"].toString(),
                   .memo = json["note"].toString(),
                   .title = json["title"].toString()};
    for (const QJsonValue runs : json["anchors"].toArray())
        page.anchors.push_back(strings(runs));
    page.request.settings.where =
        narrowedBy(page.request.settings.where, tableFilters(page.panes["significance"].toObject()));
    if (json["reference"].isObject()) {
        const auto reference = sideFrom(json["reference"]);
        if (!reference)
            return Failure(reference.error());
        page.request.reference = *reference;
    }
    for (const QJsonValue candidate : json["candidates"].toArray()) {
        const auto side = sideFrom(candidate);
        if (!side)
            return Failure(side.error());
        page.request.candidates.push_back(*side);
    }
    return page;
}

Result<QJsonObject> readDocument(const QByteArray& bytes, const QString& path)
{
    QJsonParseError error{};
    QJsonObject json = QJsonDocument::fromJson(bytes, &error).object();
    if (error.error != QJsonParseError::NoError)
        return failure(path, int(bytes.left(error.offset).count('\n')) + 1,
                       "is not a workspace, or is damaged: " + error.errorString());
    if (json["format"] != formatName || json["format_version"].toInt() < 1)
        return failure(path, 0, "is not a BenchLens workspace");
    if (json["format_version"].toInt() > workspaceFormatVersion)
        return failure(path, 0, "was saved by a newer BenchLens; update BenchLens to open it");
    return json;
}

} // namespace

QByteArray workspaceJson(const Workspace& workspace)
{
    QJsonArray pages;
    for (const PageState& page : workspace.pages)
        pages << pageJson(page);
    const QJsonObject json = {{"format", formatName},
                              {"format_version", workspaceFormatVersion},
                              {"pages", pages},
                              {"current_page", workspace.currentPage},
                              {"second_page", workspace.secondPage},
                              {"grouping", choiceOf(workspace.grouping).name},
                              {"folders", QJsonArray::fromStringList(workspace.folders)},
                              {"watched_folders", QJsonArray::fromStringList(workspace.watchedFolders)},
                              {"window", workspace.window}};
    return QJsonDocument(json).toJson();
}

Result<void> saveWorkspace(const Workspace& workspace, const QString& path)
{
    return saveFile(path, workspaceJson(workspace));
}

Result<Workspace> loadWorkspace(const QString& path)
{
    constexpr qint64 largest = qint64(64) << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(path, 0, "cannot be read: " + file.errorString());
    return parseWorkspace(file.read(std::min(file.size(), largest)), path);
}

Result<Workspace> parseWorkspace(const QByteArray& bytes, const QString& path)
{
    const auto document = readDocument(bytes, path);
    if (!document)
        return Failure(document.error());
    const QJsonObject& json = *document;
    Workspace workspace{.currentPage = json["current_page"].toInt(),
                        .secondPage = json["second_page"].toInt(-1),
                        .folders = strings(json["folders"]),
                        .watchedFolders = strings(json["watched_folders"]),
                        .window = json["window"].toObject()};
    workspace.grouping = optionNamed<Grouping>(json["grouping"].toString()).value_or(workspace.grouping);
    for (const QJsonValue entry : json["pages"].toArray()) {
        auto page = pageFrom(entry);
        if (!page)
            return failure(path, 0, "is damaged: " + page.error().message);
        page->namesProjects = json["format_version"].toInt() > 1;
        if (page->id.isEmpty())
            page->id = QString::number(workspace.pages.size());
        workspace.pages.push_back(std::move(*page));
    }
    return workspace;
}

} // namespace benchlens
