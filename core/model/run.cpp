#include "core/model/run.h"

#include <QCryptographicHash>

#include <algorithm>

namespace benchlens {

const Series* Case::find(const Metric& metric) const
{
    const auto found = std::ranges::find(series, metric, &Series::metric);
    return found == series.end() ? nullptr : &*found;
}

bool overwrites(const RunInfo& later, const RunInfo& earlier)
{
    return earlier.overwritten != 0 && (later.overwritten == 0 || later.overwritten > earlier.overwritten) &&
           std::ranges::any_of(earlier.sources,
                               [&](const QString& file) { return later.sources.contains(file); });
}

QString runIdForKey(const QString& key)
{
    constexpr int idBytes = 6;
    return QString::fromLatin1(
        QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256).first(idBytes).toHex());
}

} // namespace benchlens
