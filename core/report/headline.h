#pragma once

#include "core/judge/analysis.h"

namespace benchlens {

/// The parts of the summary sentence of one section of a comparison.
struct Headline {
    struct Count {
        Verdict verdict = Verdict::Inconclusive;
        int cases = 0;
        QString text; ///< "154 improved".
    };

    QString finding; ///< "rocm3.9 is 1.40× faster than rocm3.6".
    QString change;  ///< "1.40× faster", or "level"; empty without a mean.
    QString metric;  ///< Where there are several.
    QString scope;   ///< "over 264 cases".
    std::vector<Count> counts;
    QString interval; ///< "1.27× to 1.54× faster"; empty if there is none.
    bool isSure = false;
    Verdict tone = Verdict::Inconclusive; ///< Of the change, where it is sure and beyond the threshold.
};
Headline headlineOf(const Comparison& comparison, std::size_t section = 0);
/// "rocm3.9 is 1.40× faster than rocm3.6 over 264 cases: 154 improved, 36 regressed, 8 added." A sentence
/// follows for each further metric, and for each that regressed and is not shown.
QString summarySentence(const Comparison& comparison);
/// Those that it does not mention.
QStringList cautionsBesideSummary(const Comparison& comparison);

/// All its cautions, the gravest first. One that holds for only some comparisons names its side.
Notes notesOn(const Analysis& analysis);

} // namespace benchlens
