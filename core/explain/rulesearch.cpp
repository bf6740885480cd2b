#include "core/explain/rulesearch.h"

#include "core/model/derivedfields.h"
#include "core/model/parallel.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

constexpr std::size_t mostConditions = 3;
constexpr std::size_t mostResults = 4;
/// A rule and its opposite split the cases alike. This prefers the one whose cases moved.
constexpr double bonusForMoving = 5;

struct Sums {
    double count = 0;
    double sum = 0;

    Sums operator-(const Sums& other) const { return {count - other.count, sum - other.sum}; }
};

/// From one value up to, but without, another.
using ValueRange = std::pair<std::size_t, std::size_t>;

/// Drops repeats, and all but the best.
void keepBest(std::vector<RankedRule>& rules, std::size_t most)
{
    std::ranges::sort(rules, [](const RankedRule& a, const RankedRule& b) {
        return std::tie(b.merit, a.rule) < std::tie(a.merit, b.rule);
    });
    rules.erase(std::ranges::unique(rules, {}, &RankedRule::rule).begin(), rules.end());
    rules.resize(std::min(rules.size(), most));
}

class Search {
public:
    Search(const RuleSpace& space, const std::vector<int>& pool, const std::vector<double>& scores)
        : m_space(space), m_pool(pool), m_scores(scores), m_size(static_cast<double>(pool.size())),
          m_width(std::clamp<std::size_t>(2'000'000 / (pool.size() * space.dimensions().size() + 1), 3, 24))
    {
        for (const int line : pool)
            m_mean += scores[line] / m_size;
        for (const int line : pool)
            m_squares += std::pow(scores[line] - m_mean, 2);
    }

    std::vector<RankedRule> run() const
    {
        std::vector<RankedRule> best;
        std::vector<RankedRule> beam(m_squares > 1e-18 ? 1 : 0);
        for (std::size_t level = 0; level < mostConditions; ++level) {
            beam = widened(beam);
            best.insert(best.end(), beam.begin(), beam.end());
        }
        keepBest(best, std::min(m_width, 2 * mostResults));
        parallelFor(best.size(), [&](std::size_t index) { refit(best[index]); });
        keepBest(best, mostResults);
        return best;
    }

private:
    std::vector<RankedRule> widened(const std::vector<RankedRule>& beam) const
    {
        std::vector<RankedRule> all;
        for (const RankedRule& parent : beam) {
            const std::vector<int> cases = m_space.casesOf(parent.rule, m_pool);
            std::vector<std::vector<RankedRule>> found(m_space.dimensions().size());
            constexpr std::size_t worthAThread = 5000;
            parallelFor(
                found.size(),
                [&](std::size_t index) {
                    if (const auto dimension = static_cast<int>(index);
                        std::ranges::count(parent.rule, dimension, &Condition::dimension) == 0)
                        found[index] = narrowed(parent.rule, cases, dimension);
                },
                cases.size() < worthAThread ? found.size() : 1);
            for (std::vector<RankedRule>& some : found)
                std::ranges::move(some, std::back_inserter(all));
        }
        keepBest(all, m_width);
        return all;
    }

    /// A bound that was set before the other conditions were known may lie a little off.
    void refit(RankedRule& ranked) const
    {
        for (std::size_t turn = 0; ranked.rule.size() > 1 && turn < ranked.rule.size() + 1; ++turn) {
            Rule others = ranked.rule;
            const auto freed = others.begin() + static_cast<std::ptrdiff_t>(turn % others.size());
            const int dimension = freed->dimension;
            others.erase(freed);
            const auto rivals = m_space.rangeOf(dimension) > 0
                                    ? narrowed(others, m_space.casesOf(others, m_pool), dimension)
                                    : std::vector<RankedRule>();
            if (!rivals.empty() && rivals.front().merit > ranked.merit)
                ranked = rivals.front();
        }
    }

    /// The sum of squares that a mean of their own explains, with the sign of their difference from the rest.
    double gainOf(const Sums& sums) const
    {
        if (sums.count < RuleSpace::fewestCases || m_size - sums.count < RuleSpace::fewestCases)
            return 0;
        return sums.sum * std::abs(sums.sum) * m_size / (sums.count * (m_size - sums.count));
    }

    double meritOf(const Rule& rule, const Sums& sums) const
    {
        const double left = std::max(1e-6, 1 - std::abs(gainOf(sums)) / m_squares);
        const bool moved =
            std::abs(m_mean + sums.sum / sums.count) > std::abs(m_mean - sums.sum / (m_size - sums.count));
        return -m_size / 2 * std::log(left) - m_space.costOf(rule) + (moved ? bonusForMoving : 0);
    }

    /// The best rules with one more condition, on this dimension.
    std::vector<RankedRule> narrowed(const Rule& parent, const std::vector<int>& cases, int index) const
    {
        const Dimension& dimension = m_space.dimensions()[index];
        std::vector<Sums> byValue(dimension.values.size());
        for (const int line : cases) {
            Sums& sums = byValue[dimension.valueOf[line]];
            ++sums.count;
            sums.sum += m_scores[line] - m_mean;
        }
        std::vector<int> present;
        std::vector<Sums> below(1);
        for (int value = 0; value < std::ssize(byValue); ++value) {
            if (byValue[value].count > 0 && !dimension.values[value].isEmpty()) {
                present.push_back(value);
                below.push_back(
                    {below.back().count + byValue[value].count, below.back().sum + byValue[value].sum});
            }
        }
        std::vector<RankedRule> rules;
        const auto add = [&](ValueRange stretch, bool mayBeOpen) {
            const Sums sums = below[stretch.second] - below[stretch.first];
            if (gainOf(sums) == 0 || sums.count == static_cast<double>(cases.size()))
                return;
            Rule rule = parent;
            rule.push_back({index, mayBeOpen && stretch.first == 0 ? 0 : present[stretch.first],
                            mayBeOpen && stretch.second == present.size() ? m_space.rangeOf(index) - 1
                                                                          : present[stretch.second - 1]});
            std::ranges::sort(rule);
            rules.push_back({rule, meritOf(rule, sums)});
        };
        for (const ValueRange& value : bestValues(below))
            add(value, false);
        for (const double sign : m_space.rangeOf(index) > 0 && !present.empty() ? std::vector{-1.0, 1.0}
                                                                                : std::vector<double>()) {
            const ValueRange all(0, present.size());
            add(withBestStart(below, all, sign), true);
            add(withBestEnd(below, all, sign), true);
            add(bestBand(below, sign), true);
        }
        keepBest(rules, m_width);
        return rules;
    }

    /// `below` has the sums of the values before each.
    double gainOf(const std::vector<Sums>& below, ValueRange stretch) const
    {
        return gainOf(below[stretch.second] - below[stretch.first]);
    }

    std::vector<ValueRange> bestValues(const std::vector<Sums>& below) const
    {
        std::vector<ValueRange> values;
        for (std::size_t value = 0; value + 1 < below.size(); ++value) {
            if (gainOf(below, {value, value + 1}) != 0)
                values.emplace_back(value, value + 1);
        }
        const auto kept = static_cast<std::ptrdiff_t>(std::min(values.size(), m_width));
        std::ranges::partial_sort(values, values.begin() + kept, std::greater(),
                                  [&](ValueRange value) { return std::abs(gainOf(below, value)); });
        values.resize(kept);
        return values;
    }

    ValueRange withBestStart(const std::vector<Sums>& below, ValueRange best, double sign) const
    {
        double most = sign * gainOf(below, best);
        for (std::size_t start = 0; start < best.second; ++start) {
            if (const double gain = sign * gainOf(below, {start, best.second}); gain > most) {
                most = gain;
                best.first = start;
            }
        }
        return best;
    }

    ValueRange withBestEnd(const std::vector<Sums>& below, ValueRange best, double sign) const
    {
        double most = sign * gainOf(below, best);
        for (std::size_t end = best.first + 1; end < below.size(); ++end) {
            if (const double gain = sign * gainOf(below, {best.first, end}); gain > most) {
                most = gain;
                best.second = end;
            }
        }
        return best;
    }

    /// Every band of a coarse grid is tried, and the best one's ends are then moved in turn.
    ValueRange bestBand(const std::vector<Sums>& below, double sign) const
    {
        constexpr std::size_t gridSize = 48;
        const std::size_t count = below.size() - 1;
        const std::size_t step = count / gridSize + 1;
        ValueRange best(0, count);
        double most = 0;
        for (std::size_t start = 0; start < count; start += step) {
            for (std::size_t end = start + step; end < count + step; end += step) {
                if (const double gain = sign * gainOf(below, {start, std::min(end, count)}); gain > most) {
                    most = gain;
                    best = {start, std::min(end, count)};
                }
            }
        }
        for (int turn = 0; step > 1 && turn < 2; ++turn)
            best = withBestEnd(below, withBestStart(below, best, sign), sign);
        return best;
    }

    const RuleSpace& m_space;
    const std::vector<int>& m_pool;
    const std::vector<double>& m_scores;
    double m_size;
    std::size_t m_width;
    double m_mean = 0;
    double m_squares = 0;
};

int numbersIn(const Dimension& dimension)
{
    const auto count = static_cast<int>(
        std::ranges::count_if(dimension.numbers, [](double number) { return !std::isnan(number); }));
    const auto isShape = [](const QString& value) { return value.contains('x'); };
    return count > 2 && count + 1 == dimension.values.size() &&
                   std::ranges::none_of(dimension.values, isShape)
               ? count
               : 0;
}

} // namespace

RuleSpace::RuleSpace(std::vector<Dimension> dimensions) : m_dimensions(std::move(dimensions))
{
    std::erase_if(m_dimensions, [](const Dimension& dimension) {
        return std::ranges::adjacent_find(dimension.valueOf, std::not_equal_to()) == dimension.valueOf.end();
    });
    std::ranges::transform(m_dimensions, std::back_inserter(m_ranges), numbersIn);
}

double RuleSpace::costOf(const Rule& rule) const
{
    double cost = 0;
    for (const auto& [index, low, high] : rule) {
        const Dimension& dimension = m_dimensions[index];
        const auto values = static_cast<double>(std::max<qsizetype>(2, dimension.values.size() - 1));
        const bool isOpen = low == 0 || high == m_ranges[index] - 1;
        const double choices = low == high ? values
                               : isOpen    ? 2 * values
                                           : values * std::max(2.5, values / 2);
        // Of two ways to name the same cases, a parameter says more than a word.
        cost += std::log(choices * static_cast<double>(m_dimensions.size())) +
                (dimension.field == fields::word ? 1 : 0);
    }
    return cost;
}

std::vector<int> RuleSpace::casesOf(const Rule& rule, const std::vector<int>& among) const
{
    std::vector<int> cases = among;
    for (const Condition& condition : rule) {
        const std::vector<int>& valueOf = m_dimensions[condition.dimension].valueOf;
        std::erase_if(
            cases, [&](int line) { return valueOf[line] < condition.low || valueOf[line] > condition.high; });
    }
    return cases;
}

std::vector<RankedRule> searchRules(const RuleSpace& space, const std::vector<int>& pool,
                                    const std::vector<double>& scores)
{
    return Search(space, pool, scores).run();
}

} // namespace benchlens
