#pragma once

#include "core/model/diagnostic.h"

#include <memory>

struct gzFile_s; // NOLINT(readability-identifier-naming): zlib's name.

namespace benchlens {

/// A file's bytes from its start, expanded if it is compressed with gzip.
class ByteStream {
public:
    static Result<ByteStream> open(const QString& path);

    /// Adds up to `count` bytes, and fewer only at the end. Fails past the limit on a file's size.
    Result<void> appendTo(QByteArray& bytes, qint64 count);
    bool atEnd() const { return m_atEnd; }
    /// Whether it ended in the middle of compressed data.
    bool isCutOff() const;
    /// How far it is in the file as stored.
    qint64 offset() const;

private:
    ByteStream(QString path, gzFile_s* file);

    QString m_path;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    qint64 m_delivered = 0;
    bool m_atEnd = false;
};

} // namespace benchlens
