#pragma once

#include "core/catalogue/catalogue.h"
#include "core/select/query.h"

namespace benchlens {

/// What a selection picks from the catalogue. A path in it stands for what was imported from below that path,
/// which need not exist any longer.
class CatalogueMatch {
public:
    /// Fails, saying what there is, when nothing matches; "::" alone matches even an empty catalogue.
    static Result<CatalogueMatch> find(const QString& cataloguePath, const QString& selection);

    /// Their suites count only the picked cases.
    const std::vector<RunEntry>& runs() const { return m_runs; }
    QStringList runIds() const;
    const Snapshot& catalogue() const { return m_catalogue; }
    /// Whether any of the runs has cases that are not picked.
    bool isPartial() const { return m_partial; }
    bool picks(const Case& item) const
    {
        return (covers(item.file) || m_copied.contains(item.file)) && m_query.matches(item);
    }

private:
    bool covers(const QString& file) const;
    Result<void> add(const Catalogue& catalogue, RunEntry run);

    Query m_query;
    Snapshot m_catalogue;
    std::vector<RunEntry> m_runs;
    QSet<QString> m_copied; ///< The files of runs that the path holds a copy of.
    bool m_partial = false;
};

qint64 caseCount(const RunEntry& run);
/// "3f2a9c01b7de (rocfft, MI60, rocm3.9)".
QString runTitle(const RunInfo& run);

} // namespace benchlens
