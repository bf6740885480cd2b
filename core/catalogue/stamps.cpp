#include "core/catalogue/stamps.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDataStream>
#include <QFile>

#include <algorithm>

namespace benchlens::store {

namespace {

QByteArray digestOf(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1);
}

qint64 milliseconds(const QDateTime& time)
{
    return time.isValid() ? time.toMSecsSinceEpoch() : 0;
}

/// The metadata time also moves on a change of permissions, and on a copy that keeps the old date.
void describe(QDataStream& out, const QFileInfo& file)
{
    out << file.filePath() << file.size() << milliseconds(file.lastModified())
        << milliseconds(file.metadataChangeTime());
}

} // namespace

Stamp::Stamp(const Listing& listing, const ReadOptions& options)
{
    static const QString program =
        QCoreApplication::instance() ? QCoreApplication::applicationFilePath() : "";
    QByteArray facts;
    QDataStream out(&facts, QIODevice::WriteOnly);
    describe(out, QFileInfo(program));
    out << options.tableMappings;
    for (const Diagnostic& skipped : listing.skipped)
        out << skipped.toString();
    for (const QString& path : listing.files) {
        const QFileInfo file(path);
        describe(out, file);
        m_sizes.insert(path, file.size());
        m_settled = m_settled && !changedJustNow(file);
    }
    m_digest = digestOf(facts);
}

QByteArray Stamp::with(const QStringList& companions) const
{
    QByteArray facts;
    QDataStream out(&facts, QIODevice::WriteOnly);
    out << m_digest;
    for (const QString& path : companions)
        describe(out, QFileInfo(path));
    return digestOf(facts);
}

bool Stamp::isSettled(const QStringList& companions) const
{
    return m_settled && std::ranges::none_of(
                            companions, [&](const QString& path) { return changedJustNow(QFileInfo(path)); });
}

bool Stamp::changedJustNow(const QFileInfo& file) const
{
    const qint64 changedAt = milliseconds(file.metadataChangeTime());
    const qint64 clockTick = changedAt % 1000 == 0 ? 2000 : 20; // Some file systems keep whole seconds.
    return changedAt > m_madeAt - clockTick;
}

Fingerprint Fingerprint::of(const QString& path, qint64 size)
{
    const qint64 endBytes = std::min<qint64>(size, 4096);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return {};
    const QByteArray start = file.read(endBytes);
    file.seek(size - endBytes);
    return {size, digestOf(start + file.read(endBytes))};
}

} // namespace benchlens::store
