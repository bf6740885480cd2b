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

Stamper::Stamper(const Listing& listing, const ReadOptions& options)
{
    static const QString program =
        QCoreApplication::instance() ? QCoreApplication::applicationFilePath() : "";
    QByteArray facts;
    QDataStream out(&facts, QIODevice::WriteOnly);
    describe(out, QFileInfo(program));
    out << options.tableMappings << listing.root << listing.layout.text() << listing.formatsText;
    m_common = digestOf(facts);
}

QByteArray Stamper::stamp(const QString& path, const QStringList& companions)
{
    QByteArray bytes = m_common;
    for (const QString& file : QStringList(path) + companions) {
        const Facts& facts = factsOf(file);
        if (!facts.settled)
            return {};
        bytes += facts.bytes;
    }
    return digestOf(bytes);
}

const Stamper::Facts& Stamper::factsOf(const QString& path)
{
    Facts& facts = m_facts[path];
    if (facts.bytes.isEmpty()) {
        const QFileInfo file(path);
        QDataStream out(&facts.bytes, QIODevice::WriteOnly);
        describe(out, file);
        const qint64 changedAt = milliseconds(file.metadataChangeTime());
        const qint64 clockTick = changedAt % 1000 == 0 ? 2000 : 20; // Some file systems keep whole seconds.
        facts.size = file.size();
        facts.settled = changedAt <= m_madeAt - clockTick;
    }
    return facts;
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
