#include "core/readers/bytestream.h"

#include "core/model/limits.h"

#include <QFile>

#include <zlib.h>

namespace benchlens {

ByteStream::ByteStream(QString path, gzFile_s* file) : m_path(std::move(path)), m_file(file, gzclose) {}

Result<ByteStream> ByteStream::open(const QString& path)
{
    gzFile file = gzopen(QFile::encodeName(path).constData(), "rbe");
    if (!file)
        return failure(path, 0, "cannot be read: " + qt_error_string());
    return ByteStream(path, file);
}

Result<void> ByteStream::appendTo(QByteArray& bytes, qint64 count)
{
    const qsizetype filled = bytes.size();
    bytes.resize(filled + count);
    const int got = gzread(m_file.get(), bytes.data() + filled, static_cast<unsigned>(count));
    bytes.resize(filled + std::max(0, got));
    if (got < 0) {
        int code = 0;
        const QString cause = QString::fromUtf8(gzerror(m_file.get(), &code)).section(": ", -1);
        return failure(m_path, 0, (code == Z_ERRNO ? "cannot be read: " : "damaged gzip data: ") + cause);
    }
    m_atEnd = got < count;
    m_delivered += got;
    if (m_delivered > limits::fileBytes)
        return failure(m_path, 0, "expands to more than the limit of 4 GiB a file");
    return {};
}

bool ByteStream::isCutOff() const
{
    int code = 0;
    gzerror(m_file.get(), &code);
    return code == Z_BUF_ERROR;
}

qint64 ByteStream::offset() const
{
    return gzoffset(m_file.get());
}

} // namespace benchlens
