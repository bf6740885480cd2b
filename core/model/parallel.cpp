#include "core/model/parallel.h"

#include <QThread>

#include <atomic>
#include <future>
#include <vector>

namespace benchlens {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain)
{
    const int requested = qEnvironmentVariableIntValue("BENCHLENS_THREADS");
    const std::size_t cores = requested > 0 ? requested : QThread::idealThreadCount();
    const std::size_t threads = std::min(cores, (count + grain - 1) / grain);

    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t first = next.fetch_add(grain); first < count; first = next.fetch_add(grain)) {
            for (std::size_t index = first; index < std::min(count, first + grain); ++index)
                work(index);
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t thread = 1; thread < threads; ++thread)
        others.push_back(std::async(std::launch::async, drain));
    drain();
    for (auto& other : others)
        other.get();
}

} // namespace benchlens
