#include "core/model/run.h"

#include <QCryptographicHash>

#include <algorithm>

namespace benchlens {

const Series* Case::find(const Metric& metric) const
{
    const auto found = std::ranges::find(series, metric, &Series::metric);
    return found == series.end() ? nullptr : &*found;
}

QString runIdForKey(const QString& key)
{
    constexpr int idBytes = 6;
    return QString::fromLatin1(
        QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256).first(idBytes).toHex());
}

} // namespace benchlens
