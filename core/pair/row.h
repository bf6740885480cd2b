#pragma once

#include "core/select/derived.h"

namespace benchlens {

enum class Verdict { Regressed, Failed, Changed, Improved, Inconclusive, Unchanged, Added, Removed, Skipped };

/// "regressed", "improved" and so on.
const QString& verdictName(Verdict verdict);

/// One case in one run.
struct Observation {
    const Run* run = nullptr;
    const Case* item = nullptr;
    SeriesPtr series; ///< Null when the case failed or was skipped.
};

/// One side of a row: its reruns, and what they come to.
struct Measured {
    std::vector<Observation> observations;
    qint64 n = 0;   ///< Samples used.
    int runs = 0;   ///< Reruns used.
    int warmup = 0; ///< Samples dropped from the fronts of its runs, in all.
    double center = missing;
    double low = missing;
    double high = missing;
    /// A case that was left out, and the one whose samples it repeats.
    std::pair<const Case*, const Case*> copy;

    bool hasValues() const;
    int failures() const;
};

/// One case compared.
struct Row {
    const Case* item = nullptr; ///< The candidate's case where there is one.
    Metric metric;
    Measured reference;
    Measured candidate;
    double speedup = missing; ///< Above 1 is better; with no known direction it is candidate / reference.
    double speedupLow = missing;
    double speedupHigh = missing;
    double p = missing;
    double pAdjusted = missing;
    double detectable = missing; ///< The smallest change, as a fraction, that these data could confirm.
    int rerunsNeeded = 0; ///< About how many more a side would settle an inconclusive case; 0 if unknown.
    double threshold = 0; ///< The smallest change that counts here, as a fraction.
    /// What a mean of rows needs: the standard error of the speedup's logarithm, its degrees of freedom, and
    /// the timer's tick as a share of the value.
    float error = missing;
    float freedom = 0;
    float tick = 0;
    Verdict verdict = Verdict::Inconclusive;
    /// Of an inconclusive case: the verdict that its few samples plainly point to, if they do.
    Verdict likely = Verdict::Inconclusive;
    QString method; ///< The test and centre used, in a few words.
    Notes notes;

    bool isPaired() const { return reference.hasValues() && candidate.hasValues(); }
    /// It fails now, and did not in the reference.
    bool isNewlyFailing() const;
};

} // namespace benchlens
