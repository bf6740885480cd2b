#pragma once

#include "core/model/part.h"

/// What stays the same in a part's names when a model is fused, quantised, laid out anew or run elsewhere.
namespace benchlens::partnames {

/// Its operator, the same for every toolkit's, precision's and vendor's spelling. Empty when unknown.
QString kindOf(const Part& part);
/// The same for kinds that an optimiser turns into each other: a product with its bias is a Gemm.
QString fusedKindOf(const QString& kind);
/// A node's name, less what a quantiser adds.
QString unquantised(QString name);
/// A layer's name, less what quantisers and optimisers add.
QString baseName(const QString& name);

/// It only moves data about, so its place says nothing about what it is.
bool isPlumbing(const QString& kind);
/// Runtimes fuse the cheap operators after one of these into it.
bool absorbs(const QString& kind);
bool isAbsorbed(const QString& kind);
/// What a quantiser split off the end of the operator before it.
bool isEpilogue(const Part& part);
/// A stretch of the network that TensorRT compiled as one, and named by its two ends.
bool isRegion(const Part& part);

/// Whether the user could mean it by this name.
bool answersTo(const Part& part, const QString& name);

} // namespace benchlens::partnames
