#pragma once

#include "ui/state/workspace.h"

namespace benchlens {

/// The file beside the catalogue in which its windows keep their tabs. No window loses another's.
class Autosave {
public:
    explicit Autosave(const QString& cataloguePath) : m_path(cataloguePath + workspaceSuffix) {}

    /// Empty when there is no file. One that cannot be read is never written over.
    Result<Workspace> load();
    /// Keeps the tabs that other windows have added or changed since this one last loaded or saved.
    Result<void> save(const Workspace& ours);

private:
    QString m_path;
    Workspace m_base;
    bool m_isUnreadable = false;
};

} // namespace benchlens
