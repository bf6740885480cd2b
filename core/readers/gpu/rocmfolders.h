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

/// What one execution wrote.
enum class RunScope { File, Folder };

/// In a hardware/version tree the folders name its target and version;
/// elsewhere the file does, then the specs.txt beside it, then the folder.
RunInfo rocmRunInfo(Source& source, const RocmOrigin& origin, RunScope scope);

/// Whether the file lies in blas1, blas2 or blas3/TAG, where the tag is the run.
bool isInMultiplotFolder(const Source& source);

/// The file's name less its extension.
QString fileStem(const Source& source);

} // namespace benchlens
