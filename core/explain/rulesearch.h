#pragma once

#include "core/select/dimensions.h"

namespace benchlens {

/// The values of one dimension from `low` to `high`, as indices.
struct Condition {
    int dimension = 0;
    int low = 0;
    int high = 0;

    auto operator<=>(const Condition&) const = default;
};

/// Up to three conditions on different dimensions, which all hold.
using Rule = std::vector<Condition>;

/// The rules that can be made of some dimensions.
class RuleSpace {
public:
    static constexpr int fewestCases = 4;

    explicit RuleSpace(std::vector<Dimension> dimensions);

    const std::vector<Dimension>& dimensions() const { return m_dimensions; }
    /// How many of the dimension's first values are numbers, if it has no others; else 0.
    int rangeOf(int dimension) const { return m_ranges[dimension]; }
    /// The logarithm of the number of rules that are as simple: what finding this one by luck would take.
    double costOf(const Rule& rule) const;
    std::vector<int> casesOf(const Rule& rule, const std::vector<int>& among) const;

private:
    std::vector<Dimension> m_dimensions;
    std::vector<int> m_ranges;
};

struct RankedRule {
    Rule rule;
    double merit = 0; ///< The log-likelihood that it gains over one mean for all, less its cost.
};

/// The few rules that best set the scores of their cases apart from those of the rest of the pool, the best
/// first. A beam search: each level adds a condition, and the best rules' bounds are then fitted again.
std::vector<RankedRule> searchRules(const RuleSpace& space, const std::vector<int>& pool,
                                    const std::vector<double>& scores);

} // namespace benchlens
