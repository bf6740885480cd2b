#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace benchlens {

/// A problem with its place. The message gives the cause and, where there is one, the remedy.
struct Diagnostic {
    QString file;
    int line = 0; ///< From 1; 0 when the problem has no line.
    QString message;

    /// "file:line: message", without the parts that are absent.
    QString toString() const;
    bool operator==(const Diagnostic&) const = default;
};

template <typename T>
using Result = tl::expected<T, Diagnostic>;
using Failure = tl::unexpected<Diagnostic>;

Failure failure(const QString& message);
Failure failure(const QString& file, int line, const QString& message);

} // namespace benchlens
