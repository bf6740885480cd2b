#pragma once

#include "core/runner/commandline.h"

#include <functional>

namespace benchlens {

struct Launch {
    CommandLine command;
    QString directory;
    QString outputFile; ///< For its standard output, as is the next for its standard error. Files need no
                        ///< reader meanwhile.
    QString errorFile;
    double limit = 0; ///< Seconds.
};

struct Ending {
    enum class Kind { Done, Failed, TimedOut, Cancelled };
    Kind kind = Kind::Done;
    double seconds = 0;
    QString message; ///< Why it gave no result, if it did not, and the last that it wrote.
};

/// Waits for the process. At its limit, or once `cancelled`, ends it with all that it has started.
Ending runProcess(const Launch& launch, const std::function<bool()>& cancelled);

/// ": " and the end of its standard error, or else of its standard output; empty if it wrote nothing.
QString lastWords(const Launch& launch);

} // namespace benchlens
