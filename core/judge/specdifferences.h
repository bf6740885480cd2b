#pragma once

#include "core/judge/comparison.h"

namespace benchlens {

/// One fact across several sides.
struct SpecLine {
    QString key;
    QStringList values;  ///< For people, one for each side; empty where it is not recorded.
    QStringList rawKeys; ///< What the sources call it.
    bool differs = false;
};

/// Differences first; then the vocabulary in its order, then the sources' own keys.
std::vector<SpecLine> alignSpecs(const std::vector<Specs>& sides);

/// The facts that both sides record and that differ. Momentary readings, such as the load, are no difference.
std::vector<SpecDifference> specDifferences(const Specs& reference, const Specs& candidate);

} // namespace benchlens
