#pragma once

#include "core/model/note.h"

#include <QString>

#include <tl/expected.hpp>

namespace benchlens {

/// A problem with its place. The message gives the cause and, where there is one, the remedy.
struct Diagnostic {
    QString file;
    int line = 0; ///< From 1; 0 when the problem has no line.
    QString message;
    /// The cause alone, where the user's word on a table's columns would settle it.
    QString question;
    Notes notes; ///< What stands for the message when an analysis fails; core/report/wording joins them.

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
