#include "core/model/parallel.h"

#include <QThread>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace benchlens {

namespace {

boost::asio::thread_pool& pool()
{
    // A window's jobs get threads beyond the cores, so that a click need not wait for an import.
    constexpr int jobThreads = 6;
    static boost::asio::thread_pool threads(QThread::idealThreadCount() + jobThreads);
    return threads;
}

/// The threads that are helping with loops, nested ones included.
std::atomic<int> helpers = 0;

/// Helpers that start after the loop has ended find nothing to do, so its caller never waits for the pool.
class Loop : public std::enable_shared_from_this<Loop> {
public:
    Loop(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain)
        : m_count(count), m_grain(grain), m_work(work)
    {
        const int requested = qEnvironmentVariableIntValue("BENCHLENS_THREADS");
        m_mostHelpers = (requested > 0 ? requested : QThread::idealThreadCount()) - 1;
    }

    void run()
    {
        drain();
        std::unique_lock lock(m_mutex);
        m_idle.wait(lock, [this] { return m_working == 0; });
        if (m_error)
            std::rethrow_exception(std::exchange(m_error, {}));
    }

private:
    void drain()
    {
        try {
            for (std::size_t first = m_next.fetch_add(m_grain); first < m_count;
                 first = m_next.fetch_add(m_grain)) {
                if (first + m_grain < m_count)
                    recruit();
                for (std::size_t index = first; index < std::min(m_count, first + m_grain); ++index)
                    m_work(index);
            }
        } catch (...) {
            const std::scoped_lock lock(m_mutex);
            m_error = std::current_exception();
            m_next = m_count;
        }
    }

    /// Asked again for each share, since a core can fall idle while the loop runs.
    void recruit()
    {
        if (int busy = helpers; busy < m_mostHelpers && helpers.compare_exchange_strong(busy, busy + 1))
            runInBackground([loop = shared_from_this()] { loop->help(); });
    }

    void help()
    {
        std::unique_lock lock(m_mutex);
        ++m_working;
        lock.unlock();
        drain();
        --helpers;
        lock.lock();
        --m_working;
        m_idle.notify_one();
    }

    const std::size_t m_count;
    const std::size_t m_grain;
    const std::function<void(std::size_t)>& m_work;
    int m_mostHelpers;
    std::atomic<std::size_t> m_next = 0;
    std::mutex m_mutex;
    std::condition_variable m_idle;
    int m_working = 0;
    std::exception_ptr m_error;
};

} // namespace

void runInBackground(std::function<void()> job)
{
    boost::asio::post(pool(), std::move(job));
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain)
{
    std::make_shared<Loop>(count, work, grain)->run();
}

} // namespace benchlens
