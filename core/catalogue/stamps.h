#pragma once

#include "core/readers/scan.h"

#include <QFileInfo>
#include <QHash>

namespace benchlens::store {

/// Digests of what the file system says about files. While a file's stays the same, it need not be read
/// again.
class Stamper {
public:
    /// Its stamps also cover the options, the listing's root and layout, and this program, whose readers
    /// change with it.
    Stamper(const Listing& listing, const ReadOptions& options);

    /// Of a file as it was when first asked about, and of its companions, which need not exist.
    /// Empty when one changed so lately that a second change could bear the same time.
    QByteArray stamp(const QString& path, const QStringList& companions);
    qint64 size(const QString& path) { return factsOf(path).size; }

private:
    struct Facts {
        QByteArray bytes;
        qint64 size = 0;
        bool settled = true;
    };
    const Facts& factsOf(const QString& path);

    qint64 m_madeAt = QDateTime::currentMSecsSinceEpoch();
    QByteArray m_common;
    QHash<QString, Facts> m_facts;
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
