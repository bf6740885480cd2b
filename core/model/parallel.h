#pragma once

#include <cstddef>
#include <functional>

namespace benchlens {

/// Calls `work` for each index below `count` on every core (or BENCHLENS_THREADS of them), and waits.
/// Threads take `grain` indices at a time. An exception is thrown again in the calling thread.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain = 1);

} // namespace benchlens
