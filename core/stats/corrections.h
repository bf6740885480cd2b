#pragma once

#include <span>
#include <vector>

/// Adjusts p-values for the number of tests. A missing p is no test, and stays missing.
namespace benchlens::stats {

/// Bounds the expected share of false alarms among the alarms.
std::vector<double> benjaminiHochberg(std::span<const double> p);
/// These two bound the chance of any false alarm.
std::vector<double> holm(std::span<const double> p);
std::vector<double> bonferroni(std::span<const double> p);

} // namespace benchlens::stats
