#pragma once

#include "core/readers/source.h"

#include <QDateTime>

#include <optional>

namespace benchlens::tables {

/// What the name of a file in a measurement folder says:
/// `<property>_<target>_<toolkit>_<mode>_<YYYY-MM-DD>_<H>-<M>.csv`.
struct CampaignFile {
    QString property; ///< In lower case.
    QString target;
    QString toolkit;
    QString mode;
    QDateTime date; ///< Invalid where the name has none.

    bool operator==(const CampaignFile&) const = default;
};

std::optional<CampaignFile> parseCampaignFile(const QString& path);

/// The inferences in each block of the campaign, from the measurements_conf/confs.txt beside its toolkit's
/// folder.
std::optional<double> blockLength(Source& source, const CampaignFile& campaign, const QString& toolkitFolder);

/// The seconds between two time stamps, which may lack their dates.
std::optional<double> secondsBetween(const QString& start, const QString& end);

} // namespace benchlens::tables
