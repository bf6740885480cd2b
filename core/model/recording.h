#pragma once

#include "core/model/part.h"

#include <span>

namespace benchlens {

/// Nanoseconds on the clock of one file. Half open.
struct TimeSpan {
    qint64 start = 0;
    qint64 end = 0;

    qint64 length() const { return end - start; }
    bool operator==(const TimeSpan&) const = default;
};

/// All launches of one kernel in a file.
struct KernelTotal {
    QString name;
    double calls = 0;
    double nanoseconds = 0;

    bool operator==(const KernelTotal&) const = default;
};

inline KernelTotal sumOf(std::span<const KernelTotal> kernels)
{
    KernelTotal sum;
    for (const KernelTotal& kernel : kernels) {
        sum.calls += kernel.calls;
        sum.nanoseconds += kernel.nanoseconds;
    }
    return sum;
}

/// A kernel, a copy or a range of the host's work.
struct Activity : TimeSpan {
    qint32 label = 0; ///< Its place in `Recording::labels`.
};

/// A stream of the GPU, or a thread of the host.
struct Lane {
    QString name;
    std::vector<Activity> activities; ///< By their start.
};

/// One of the things that a step's wall time consists of.
struct TimeShare {
    QString name; ///< A kernel class, or one of `shares::`.
    double seconds = 0;

    bool operator==(const TimeShare&) const = default;
};

namespace shares {
inline const QString communication = QStringLiteral("exposed communication");
inline const QString copies = QStringLiteral("exposed copies");
inline const QString earlier = QStringLiteral("launched before recording");
inline const QString hostWait = QStringLiteral("waiting for the host");
inline const QString hostEnds = QStringLiteral("host before and after the GPU");
inline const QString otherIdle = QStringLiteral("other idle");
inline const QString idle =
    QStringLiteral("idle"); ///< The three before it, where launches were not recorded.
inline const QString outsideOperators = QStringLiteral("outside operators");
} // namespace shares

/// What a profiler recorded of one device, beyond the case's series and parts. Without a GPU, operators and
/// their self times take the place of kernels.
struct Recording {
    QString tool;
    bool onGpu = true;
    std::vector<KernelTotal> kernels; ///< The largest first.
    double busy = missing;            ///< Seconds in the whole file. A summary has neither this nor the span.
    double span = missing;
    std::vector<TimeSpan> steps; ///< On the host, in order.
    /// Those of the first steps that hold work, which the parts and the breakdown are means of. With none,
    /// they are totals of the whole file.
    int stepsUsed = 0;
    std::vector<TimeShare> breakdown; ///< Sums to the wall time. Empty for a summary.
    double loading = 0;               ///< Seconds in PyTorch's DataLoader.
    std::vector<Part> labels;         ///< Without times.
    std::vector<Lane> lanes;
};

} // namespace benchlens
