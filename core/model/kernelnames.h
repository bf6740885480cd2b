#pragma once

#include <QStringList>

/// What the name of a GPU kernel says, whichever tool printed it.
namespace benchlens::kernels {

inline const QString communication = QStringLiteral("communication");
inline const QString memoryCopy = QStringLiteral("memory copy");
inline const QString other = QStringLiteral("other");

/// The same for every tool's spelling of one kernel.
QString cleanName(const QString& name);
/// For people: without namespaces, arguments and templates, but for the part that says what it does.
QString shortName(const QString& name);
/// The same for a kernel's variants: the short name, less tile sizes, counters and source paths.
QString baseName(const QString& name);
/// Whether the tool printed only its start.
bool isCut(const QString& name);

/// "GEMM", "attention" and so on, in the order in which they are shown.
const QStringList& classes();
/// By its name and, where that misleads or says nothing, by the operator that launched it.
QString classOf(const QString& name, const QString& launchedBy = {});

} // namespace benchlens::kernels
