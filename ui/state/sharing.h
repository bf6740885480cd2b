#pragma once

#include "ui/state/workspace.h"

namespace benchlens {

/// Tabs on their way to another catalogue, where their runs may have other ids, projects and names.

QStringList runsOf(const PageState& page, const Snapshot& catalogue);

/// With only the folders that its tabs draw on, and with anchors.
Workspace forOthers(Workspace workspace, const Snapshot& catalogue);
/// Each side that picks nothing here takes the names of the runs that it is anchored to.
Request withAnchorsFound(Request request, const std::vector<QStringList>& anchors, const Snapshot& catalogue);

/// A bundle's content: these runs, and those of the tabs that draw on no others.
Result<QByteArray> bundleOf(const Catalogue& catalogue, const QStringList& runIds,
                            const std::vector<PageState>& tabs, const Progress& progress = {});
std::vector<PageState> tabsWithin(std::vector<PageState> tabs, const QStringList& runIds,
                                  const Snapshot& catalogue);
/// Its tabs, whose sides pick exactly the runs that they did for the sender.
Result<std::vector<PageState>> tabsOf(const JoinedBundle& bundle, const Snapshot& catalogue);

} // namespace benchlens
