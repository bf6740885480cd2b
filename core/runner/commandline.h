#pragma once

#include "core/model/diagnostic.h"

#include <QStringList>

namespace benchlens {

/// A command as an argument list. No shell ever sees it.
struct CommandLine {
    QStringList environment; ///< "NAME=value".
    QStringList words;       ///< The program first.

    /// Splits at spaces, with a POSIX shell's quotes and backslashes. Fails on what only a shell could do.
    static Result<CommandLine> parse(const QString& text);

    bool mentions(const QString& text) const;
    /// The path of the program, as it would be found from `directory`; empty if there is none.
    QString findProgram(const QString& directory) const;
    /// Changes when a program or script that it names does.
    QString digestOfPrograms(const QString& directory) const;
};

} // namespace benchlens
