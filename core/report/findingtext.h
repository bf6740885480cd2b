#pragma once

#include "core/explain/findings.h"

#include <QJsonArray>

namespace benchlens {

/// "1.25× slower"; for rows that are not all speeds, "worse" or "lower".
QString changeInWords(std::span<const Row* const> rows, double speedup);
QString changeInWords(const Metric& metric, double speedup);
bool isLevel(double speedup);
/// "regressed", or between rivals "slower".
QString verdictWord(Verdict verdict, const Comparison& comparison, const Metric& metric);

/// "16Mi" for 16777216.
QString readableValue(const QString& value);
/// "radix 2 from 16Mi elements".
QString filtersInWords(const Filters& filters);
/// "elements ≥ 16Mi".
QString chipText(const Filter& filter);

/// The parts of a finding's sentence.
struct FindingText {
    QString subject; ///< "Radix 2 from 16Mi elements".
    QString change;  ///< "2.76× faster".
    QString scope;   ///< "(72 cases)", and what else there is to say.
    Verdict tone = Verdict::Unchanged;
};
FindingText textOf(const Finding& finding, const Comparison& comparison);
/// With the caution, where there is one.
QString findingSentence(const Finding& finding, const Comparison& comparison);
/// Empty when no finding needs it.
QString findingsCaution(const Explanation& explanation, const Comparison& comparison);
/// Empty without findings, or when they hold every case.
QString unexplainedSentence(const Explanation& explanation, const Comparison& comparison);
/// The cause where profiles show one, the findings, what is left unexplained, and the caution.
QStringList findingSentences(const Explanation& explanation, const Comparison& comparison);

QJsonArray findingsJson(const Explanation& explanation, const Comparison& comparison);
QJsonObject tallyJson(const Tally& tally);

} // namespace benchlens
