#pragma once

#include <set>
#include <string_view>
#include <utility>

namespace benchlens::harness {

/// Tells the processor count that ends a Go benchmark's name from a number that is part of it: on one
/// processor Go adds none, so "Hash/size-64" can be either.
class GoNames {
public:
    /// From all the names that have results in one package.
    explicit GoNames(std::set<std::string_view> names = {});

    /// The name, and the processor count.
    std::pair<std::string_view, std::string_view> split(std::string_view name) const;
    /// Whether numbers that were taken for counts could as well be parts of the names.
    bool isDoubtful() const { return m_doubtful; }

private:
    std::set<std::string_view> m_names;
    bool m_ranOnOne = false;
    std::set<std::string_view> m_otherCounts; ///< Beside 1, if the benchmarks ran on one processor.
    bool m_doubtful = false;
};

} // namespace benchlens::harness
