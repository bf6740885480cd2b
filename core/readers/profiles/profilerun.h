#pragma once

#include "core/readers/reader.h"

namespace benchlens::profiles {

namespace tools {
inline const QString pytorch = QStringLiteral("pytorch");
inline const QString nsightSystems = QStringLiteral("nsight-systems");
inline const QString nsightCompute = QStringLiteral("nsight-compute");
inline const QString rocprof = QStringLiteral("rocprof");
} // namespace tools

/// Completes a profile's run from its GPU and its file's name, and adds it. A run without cases is skipped.
void addProfile(Parsed& parsed, Run run, const Source& source, const QString& gpu, QString rank = {});

/// A tool's several exports of one recording share a key. This keeps the one that says most.
void keepFullestExport(Run& run, std::vector<Diagnostic>& problems);

Reader pyTorchTraceReader();
Reader kernelTableReader();
Reader profileDatabaseReader();
Reader unreadProfileReader();

} // namespace benchlens::profiles
