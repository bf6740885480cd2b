#pragma once

#include "core/readers/scan.h"

#include <QFileInfo>
#include <QHash>

namespace benchlens::store {

/// A digest of what the file system says about files. While it stays the same, they need not be read again.
class Stamp {
public:
    /// Covers the listing, the options and this program, whose readers change with it.
    Stamp(const Listing& listing, const ReadOptions& options);

    /// The digest, with these further files covered. They need not exist.
    QByteArray with(const QStringList& companions) const;
    /// False when a file changed so near the stamp's making that a second change could bear the same time.
    bool isSettled(const QStringList& companions) const;
    /// The size that a listed file had.
    qint64 size(const QString& path) const { return m_sizes.value(path); }

private:
    bool changedJustNow(const QFileInfo& file) const;

    qint64 m_madeAt = QDateTime::currentMSecsSinceEpoch();
    bool m_settled = true;
    QByteArray m_digest;
    QHash<QString, qint64> m_sizes;
};

/// Tells a file that is unchanged, or still being written, from one that was written anew.
struct Fingerprint {
    qint64 size = 0;
    QByteArray digest; ///< Of both ends of its first `size` bytes.

    static Fingerprint of(const QString& path, qint64 size);
    bool stillStarts(const QString& path) const { return size > 0 && of(path, size) == *this; }
    bool operator==(const Fingerprint&) const = default;
};

using Fingerprints = QHash<QString, Fingerprint>;

} // namespace benchlens::store
