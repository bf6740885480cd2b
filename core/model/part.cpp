#include "core/model/part.h"

#include <numeric>

namespace benchlens {

void addTimesOf(const Part& part, std::vector<double>& sum)
{
    if (sum.empty())
        sum.resize(std::max<std::size_t>(1, part.samples.size()));
    if (sum.size() == part.samples.size())
        std::ranges::transform(sum, part.samples, sum.begin(), std::plus());
    else
        sum = {std::reduce(sum.begin(), sum.end()) / static_cast<double>(sum.size()) + part.seconds};
}

} // namespace benchlens
