#pragma once

#include <numeric>
#include <vector>

namespace benchlens {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : m_parents(size)
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    int find(int member)
    {
        while (m_parents[member] != member)
            member = m_parents[member] = m_parents[m_parents[member]];
        return member;
    }
    void join(int first, int second) { m_parents[find(second)] = find(first); }

private:
    std::vector<int> m_parents;
};

} // namespace benchlens
