#include "core/readers/source.h"

#include "core/model/limits.h"
#include "core/readers/text.h"

#include <QDir>
#include <QStringConverter>
#include <QTextStream>

#include <cstring>

#ifdef Q_OS_LINUX
#include "core/readers/bytestream.h"
#include <sys/mman.h>
#endif

namespace benchlens {

namespace {

Result<qint64> regularFileSize(const QString& path)
{
    const QFileInfo info(path);
    if (!info.exists())
        return failure(path, 0, "no such file");
    if (!info.isFile())
        return failure(path, 0, "not a regular file");
    return info.size();
}

/// Filling a large buffer in small pages costs more than parsing it.
void preferLargePages([[maybe_unused]] QByteArray& buffer)
{
#ifdef Q_OS_LINUX
    constexpr std::size_t page = std::size_t(2) << 20;
    void* start = buffer.data();
    std::size_t size = buffer.size();
    if (std::align(page, page, start, size))
        madvise(start, size / page * page, MADV_HUGEPAGE);
#endif
}

Failure tooLarge(const QString& path)
{
    return failure(path, 0, "larger than the limit of 4 GiB a file");
}

Result<QByteArray> readWhole(const QString& path, qint64 size, const Progress& progress)
{
    constexpr qint64 chunk = qint64(32) << 20;
    if (size > limits::fileBytes)
        return tooLarge(path);
    auto stream = ByteStream::open(path);
    if (!stream)
        return Failure(stream.error());
    QByteArray bytes(size + Source::padding, Qt::Uninitialized);
    preferLargePages(bytes);
    bytes.resize(0);
    while (!stream->atEnd()) {
        if (progress.cancelled())
            return failure(path, 0, "cancelled");
        // One byte more than a plain file has shows that it ends there.
        const qint64 wanted = bytes.size() <= size ? size + 1 - bytes.size() : bytes.size();
        if (const auto read = stream->appendTo(bytes, std::min(chunk, wanted)); !read)
            return Failure(read.error());
    }
    if (stream->isCutOff())
        return failure(path, 0, "the gzip data stop before their end: the file was cut off");
    return bytes;
}

} // namespace

Result<Source> Source::open(const QString& path, const QString& root, const ReadOptions& options,
                            const Progress& progress)
{
    const auto size = regularFileSize(path);
    if (!size)
        return Failure(size.error());
    Source source;
    source.m_path = path;
    source.m_root = root;
    source.m_size = *size;
    source.m_options = options;
    source.m_progress = progress;
    if (const auto read = source.readHead(); !read)
        return Failure(read.error());
    return source;
}

Source Source::fromBytes(const QString& path, QByteArray bytes, const ReadOptions& options)
{
    Source source;
    source.m_path = path;
    source.m_root = QFileInfo(path).path();
    source.m_size = bytes.size();
    source.m_options = options;
    source.m_whole = true;
    source.m_onDisk = false;
    source.setBytes(std::move(bytes));
    return source;
}

std::string_view Source::head() const
{
    return text().substr(0, headBytes);
}

std::string_view Source::text() const
{
    return text::view(m_text);
}

Result<void> Source::load()
{
    if (m_whole)
        return {};
    return readWhole(m_path, m_size, m_progress).map([&](QByteArray bytes) {
        m_whole = true;
        setBytes(std::move(bytes));
    });
}

Result<void> Source::prepareStreaming()
{
    if (m_size > limits::fileBytes)
        return tooLarge(m_path);
    return m_converted ? load() : Result<void>();
}

Result<Source> Source::openCompanion(const QString& path)
{
    m_companions << QDir::cleanPath(path);
    auto companion = open(m_companions.back(), m_root, m_options, m_progress);
    if (!companion)
        return companion;
    if (const auto loaded = companion->load(); !loaded)
        return Failure(loaded.error());
    return companion;
}

Result<QByteArray> Source::readNamedFile(const QString& name)
{
    const QString path = QDir::cleanPath(QFileInfo(m_path).dir().filePath(name));
    if (path.startsWith(m_root))
        m_companions << path;
    const QString real = QFileInfo(path).canonicalFilePath();
    if (real.isEmpty())
        return failure(path, 0, "no such file");
    const QString fromRoot = QDir(QFileInfo(m_root).canonicalFilePath()).relativeFilePath(real);
    if (fromRoot.startsWith("../") || QDir::isAbsolutePath(fromRoot))
        return failure(path, 0, "lies outside the opened folder");
    const auto size = regularFileSize(real);
    if (!size)
        return Failure(size.error());
    return readWhole(real, *size, m_progress);
}

Result<void> Source::readHead()
{
    return ByteStream::open(m_path).and_then([&](ByteStream stream) {
        QByteArray bytes;
        return stream.appendTo(bytes, headBytes).map([&] {
            m_whole = stream.atEnd() && !stream.isCutOff();
            setBytes(std::move(bytes));
        });
    });
}

void Source::setBytes(QByteArray bytes)
{
    // Without a byte order mark the bytes are UTF-8 already, and a large file is spared two copies.
    m_converted = QStringConverter::encodingForData(bytes).has_value();
    m_text = m_converted ? QTextStream(bytes).readAll().toUtf8() : std::move(bytes);
    m_text.reserve(m_text.size() + padding);
    std::memset(m_text.data() + m_text.size(), 0, padding);
}

} // namespace benchlens
