#pragma once

#include "core/model/run.h"
#include "core/readers/source.h"

namespace benchlens {

/// What a result file says about its own origin. Any of it may be empty.
struct RocmOrigin {
    QString toolkit;
    QString version;
    Specs specs;
};

/// The run of the file's whole folder. In a hardware/version tree the folders name its target and version;
/// elsewhere the file does, then the specs.txt beside it, then the folder.
RunInfo rocmRunInfo(Source& source, const RocmOrigin& origin);

/// The file's name less its extension.
QString fileStem(const Source& source);

} // namespace benchlens
