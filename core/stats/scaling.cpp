#include "core/stats/scaling.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <set>

namespace benchlens::stats {

namespace {

/// Least squares in two unknowns, gathered a point at a time.
class LeastSquares {
public:
    void add(const Eigen::Vector2d& terms, double target)
    {
        m_normal += terms * terms.transpose();
        m_targets += terms * target;
    }

    Eigen::Vector2d solve() const { return m_normal.ldlt().solve(m_targets); }

    /// With one unknown held at zero if it would be negative.
    Eigen::Vector2d solveNonNegative() const
    {
        Eigen::Vector2d solution = solve();
        if (solution[0] < 0)
            return {0, m_targets[1] / m_normal(1, 1)};
        if (solution[1] < 0)
            return {m_targets[0] / m_normal(0, 0), 0};
        return solution;
    }

private:
    Eigen::Matrix2d m_normal = Eigen::Matrix2d::Zero();
    Eigen::Vector2d m_targets = Eigen::Vector2d::Zero();
};

bool isPositive(double value)
{
    return value > 0 && std::isfinite(value);
}

} // namespace

double ScalingFit::linearAt(double size) const
{
    return overhead + perElement * size;
}

double ScalingFit::powerAt(double size) const
{
    return coefficient * std::pow(size, exponent);
}

std::optional<ScalingFit> fitScaling(std::span<const double> sizes, std::span<const double> costs)
{
    std::vector<std::pair<double, double>> points;
    std::set<double> distinct;
    LeastSquares linear;
    LeastSquares power;
    for (std::size_t index = 0; index < std::min(sizes.size(), costs.size()); ++index) {
        const double size = sizes[index];
        const double cost = costs[index];
        if (!isPositive(size) || !isPositive(cost))
            continue;
        points.emplace_back(size, cost);
        distinct.insert(size);
        linear.add({1 / cost, size / cost}, 1);
        power.add({1, std::log(size)}, std::log(cost));
    }
    if (distinct.size() < 3)
        return std::nullopt;

    const Eigen::Vector2d line = linear.solveNonNegative();
    const Eigen::Vector2d law = power.solve();
    ScalingFit fit{.overhead = line[0],
                   .perElement = line[1],
                   .coefficient = std::exp(law[0]),
                   .exponent = law[1],
                   .sizes = {*distinct.begin(), *distinct.rbegin()}};
    for (const auto& [size, cost] : points) {
        fit.linearError += std::pow(fit.linearAt(size) / cost - 1, 2);
        fit.powerError += std::pow(fit.powerAt(size) / cost - 1, 2);
    }
    fit.linearError = std::sqrt(fit.linearError / static_cast<double>(points.size()));
    fit.powerError = std::sqrt(fit.powerError / static_cast<double>(points.size()));
    return fit;
}

std::optional<double> crossover(const ScalingFit& a, const ScalingFit& b)
{
    const double size = (b.overhead - a.overhead) / (a.perElement - b.perElement);
    if (size >= std::max(a.sizes.low, b.sizes.low) && size <= std::min(a.sizes.high, b.sizes.high))
        return size;
    return std::nullopt;
}

} // namespace benchlens::stats
