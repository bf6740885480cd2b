#pragma once

#include "core/model/run.h"

#include <span>

namespace benchlens::stats {

/// What does not exist, such as the deviation of one value, is `missing`.
struct Description {
    qint64 n = 0;
    double mean = missing;
    double median = missing;
    double stddev = missing;           ///< Divided by n - 1.
    double stddevPopulation = missing; ///< Divided by n.
    double min = missing;
    double max = missing;
};

struct Range {
    double low = missing;
    double high = missing;
};

/// Values are finite, here and everywhere in `stats`.
Description describe(std::span<const double> values);
Description describeSorted(std::span<const double> sorted);
Description describe(const Summary& summary);
/// All the parts' values together. The median is that of the parts' medians, which is only an estimate.
Description pool(std::span<const Description> parts);

/// Interpolates linearly between ranks, as NumPy does. `fraction` is from 0 to 1.
double percentileOfSorted(std::span<const double> sorted, double fraction);
/// The same in linear time, for values in any order. It reorders them.
double selectPercentile(std::span<double> values, double fraction);
double median(std::vector<double> values);
double mean(std::span<const double> values);

/// Quicker than std::sort on many values.
void sortValues(std::span<double> values);

} // namespace benchlens::stats
