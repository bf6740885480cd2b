#pragma once

#include "core/judge/comparison.h"
#include "core/pair/pairing.h"
#include "core/select/dimensions.h"
#include "core/select/request.h"

#include <mutex>

namespace benchlens {

class Library;

/// One case across all the comparisons of an analysis: a table's row, a chart's point.
struct Line {
    const Case* item = nullptr;
    Metric metric;
    QString label; ///< The case's name, with parameters where names repeat in its suite.
    const Measured* reference = nullptr; ///< Null when only candidates have the case.
    std::vector<const Row*> rows;        ///< One for each comparison; null where it does not have the case.
};

/// A reference, and what was compared with it. The window and the command line both render this.
/// It points into itself, so it is shared and never copied.
struct Analysis {
    Analysis() = default;
    Q_DISABLE_COPY_MOVE(Analysis)

    Settings settings;
    Selection reference;
    std::vector<Comparison> comparisons; ///< Empty when the reference is shown alone.
    std::vector<CaseSeries> alone;       ///< The reference's estimates, when it is.
    std::vector<Line> lines;
    std::size_t unfiltered = 0; ///< The number of lines before the settings' `where`, if they have one.
    Notes leftOut;              ///< Candidates that were left out, and why.
    Notes cautions;             ///< On the reference, when it is shown alone.

    /// Side 0 is the reference, and side i the candidate of comparison i - 1.
    int sideCount() const { return static_cast<int>(comparisons.size()) + 1; }
    const Selection& side(int index) const;
    std::vector<const Selection*> sides() const;
    /// Null when that side has no value for the line.
    const Measured* measured(const Line& line, int side) const;
    /// The index of its lines' cases, made on first use.
    const std::vector<Dimension>& dimensions() const;

private:
    mutable std::once_flag m_indexed;
    mutable std::vector<Dimension> m_dimensions;
};

using AnalysisPtr = std::shared_ptr<const Analysis>;

struct AnalysisOptions {
    /// A candidate that selects nothing is left out with a note, and is no error.
    bool forgiving = false;
    /// Where no metric is asked for, the customary one outranks the primary one.
    bool prefersRates = false;
    bool withLines = true; ///< Output that goes by comparisons alone can save their cost.
};

/// Compares each candidate with the reference; one with several targets or versions gives a comparison for
/// each. Fails when there is no reference or it is ambiguous, a run is on both sides or picked twice, or
/// nothing pairs at all.
Result<AnalysisPtr> analyse(const Request& request, Library& library, const AnalysisOptions& options = {},
                            const Progress& progress = {});
/// The same for sides that are selected already.
Result<AnalysisPtr> analyse(Selection reference, const std::vector<Selection>& candidates,
                            const Settings& settings, const QStringList& labels = {});

/// The labelled sides of a request, uncompared. The reference too gives one for each target and version.
Result<std::vector<Selection>> selectSides(const Request& request, Library& library,
                                           const Progress& progress = {});

/// The request with two sides in the place of each whose runs disagree; absent if none does.
std::optional<Request> withDisagreeingRunsSplit(Request request, const Analysis& analysis);

/// Those of its lines, in the order first met.
std::vector<Metric> metricsShown(const Analysis& analysis);

} // namespace benchlens
