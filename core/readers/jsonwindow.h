#pragma once

#include "core/readers/bytestream.h"
#include "core/readers/jsonscanner.h"
#include "core/readers/source.h"

namespace benchlens::json {

/// A scanner over the whole of a loaded source, or else over a stretch that slides through its file.
class Window {
public:
    explicit Window(const Source& source);

    /// Its text and positions hold until the next call of `reach` or `measure`.
    Scanner& scanner() { return m_scanner; }
    /// The bytes before the scanner's text.
    std::size_t passed() const { return m_passed; }
    /// Brings this many bytes after the scanner's position into view, if the file has them.
    void reach(std::size_t bytes);
    /// The value at the scanner, wholly in view.
    Extent measure();
    double fractionRead() const;
    /// Why the text stops early.
    const std::optional<Diagnostic>& error() const { return m_error; }

private:
    const Source& m_source;
    std::optional<ByteStream> m_stream; ///< Absent once the end is in view.
    QByteArray m_bytes;
    Scanner m_scanner;
    std::size_t m_passed = 0;
    std::optional<Diagnostic> m_error;
};

} // namespace benchlens::json
