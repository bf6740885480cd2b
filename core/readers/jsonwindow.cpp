#include "core/readers/jsonwindow.h"

#include "core/model/limits.h"
#include "core/readers/text.h"

#include <algorithm>

namespace benchlens::json {

Window::Window(const Source& source)
    : m_source(source), m_scanner(source.isWhole() ? source.text() : std::string_view())
{
    if (source.isWhole())
        return;
    if (auto stream = ByteStream::open(source.path()))
        m_stream = std::move(*stream);
    else
        m_error = stream.error();
}

void Window::reach(std::size_t bytes)
{
    // Stays in the processor's cache until it is parsed.
    constexpr std::size_t stride = std::size_t(256) << 10;
    if (!m_stream || m_scanner.text().size() - m_scanner.position() >= bytes)
        return;
    m_passed += m_scanner.position();
    // Moved to the front by hand: removing them would give up the buffer's room.
    const auto used = static_cast<qsizetype>(m_scanner.position());
    std::shift_left(m_bytes.begin(), m_bytes.end(), used);
    m_bytes.chop(used);
    if (const auto read = m_stream->appendTo(m_bytes, static_cast<qint64>(std::max(bytes, stride))); !read)
        m_error = read.error();
    if (m_error || m_stream->atEnd())
        m_stream.reset();
    m_scanner = Scanner(text::view(m_bytes), m_scanner.line());
}

Extent Window::measure()
{
    Extent extent = m_scanner.measure();
    while (m_stream && extent.end == m_scanner.text().size() && extent.fault != Extent::Fault::TooDeep) {
        const std::size_t seen = extent.end - m_scanner.position();
        if (seen > limits::lineBytes) {
            m_error = m_source.problem(m_scanner.line(), "a value is longer than the limit of 64 MiB");
            m_stream.reset();
        }
        reach(seen + 1);
        extent = m_scanner.measure();
    }
    return extent;
}

double Window::fractionRead() const
{
    if (m_stream)
        return static_cast<double>(m_stream->offset()) / static_cast<double>(m_source.size());
    return static_cast<double>(m_passed + m_scanner.position()) /
           static_cast<double>(m_passed + m_scanner.text().size());
}

} // namespace benchlens::json
