#pragma once

namespace benchlens::stats {

/// The chance that a standard normal variable is further from 0 than `z`.
double normalTwoSided(double z);
/// The value that a standard normal variable stays below with this probability.
double normalQuantile(double probability);

/// The chance that Student's t, with `freedom` degrees of freedom, is further from 0 than `t`.
double studentTwoSided(double t, double freedom);
/// The t at which that chance is `alpha`.
double studentCritical(double alpha, double freedom);

} // namespace benchlens::stats
