#pragma once

#include "ui/state/runtree.h"

#include <QJsonObject>

namespace benchlens {

/// One tab of the window.
struct PageState {
    Request request;
    QByteArray dockLayout;
    QJsonObject panes;         ///< Each pane's own state, by its id.
    bool namesProjects = true; ///< False for a tab of format 1.
    QString id;   ///< Stays with the tab, through Undo, restarts and other windows; empty for a new one.
    QString name; ///< That the user gave it.
    QString memo;
    QString title;                    ///< As it was last shown.
    std::vector<QStringList> anchors; ///< For each side, its runs by their content; see sharing.h.
};

/// What the window shows. Its sides are queries on the catalogue.
struct Workspace {
    std::vector<PageState> pages;
    int currentPage = 0;
    int secondPage = -1; ///< Shown beside the current one.
    Grouping grouping = Grouping::Toolkit;
    QStringList folders; ///< Opened in this workspace, the latest first.
    QStringList watchedFolders;
    QJsonObject window; ///< Geometry and theme.
};

constexpr int workspaceFormatVersion = 2;
inline const QString workspaceSuffix = QStringLiteral(".benchlens");

QByteArray workspaceJson(const Workspace& workspace);
/// `path` is for messages.
Result<Workspace> parseWorkspace(const QByteArray& bytes, const QString& path);

Result<void> saveWorkspace(const Workspace& workspace, const QString& path);
/// Refuses a file that is damaged, is no workspace, or was written by a newer release.
Result<Workspace> loadWorkspace(const QString& path);

} // namespace benchlens
