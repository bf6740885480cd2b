#pragma once

#include <cstddef>
#include <functional>

namespace benchlens {

/// All of the program's threads are one pool.

/// Runs the job on the pool, and returns at once. The job must not throw.
void runInBackground(std::function<void()> job);

/// Calls `work` for each index below `count`, on this thread and on idle cores (BENCHLENS_THREADS limits
/// them), and waits. Threads take `grain` indices at a time. An exception is thrown again in the calling
/// thread.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain = 1);

/// Likewise for a few tasks of different kinds.
inline void inParallel(std::initializer_list<std::function<void()>> tasks)
{
    parallelFor(tasks.size(), [&](std::size_t index) { tasks.begin()[index](); });
}

} // namespace benchlens
