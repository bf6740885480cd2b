#pragma once

#include "core/catalogue/catalogue.h"

namespace benchlens::store {

/// Takes the paths of this machine out of what is sent to others.
class Scrubber {
public:
    explicit Scrubber(const std::vector<ProjectFolder>& folders);

    /// Project folders become their own names, and anybody's home becomes "~".
    QString scrubbed(QString text) const;
    /// From its project's folder down, or else its last part.
    QString relativePath(const QString& path) const;
    void scrub(Run& run) const;
    void scrub(RunEdit& edit) const;

private:
    void scrub(Specs& specs) const;
    void scrub(std::vector<Part>& parts) const;

    QStringList m_folders; ///< The longest first.
};

} // namespace benchlens::store
