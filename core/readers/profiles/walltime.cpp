#include "core/readers/profiles/walltime.h"

#include "core/model/kernelnames.h"

#include <queue>

namespace benchlens::profiles {

namespace {

/// Walks through time, and books each stretch under the names that it belongs to.
class Ledger {
public:
    Ledger(std::span<const TimeSpan> windows, bool onGpu) : m_windows(windows), m_names(kernels::classes())
    {
        m_communication = m_names.indexOf(kernels::communication);
        if (onGpu)
            m_names[m_communication] = shares::communication;
        m_copies = account(shares::copies);
    }

    qsizetype account(const QString& name)
    {
        if (!m_names.contains(name))
            m_names << name;
        m_running.resize(m_names.size());
        m_booked.resize(m_names.size());
        return m_names.indexOf(name);
    }

    qsizetype copies() const { return m_copies; }
    qint64 now() const { return m_now; }

    void begin(qsizetype account, qint64 end)
    {
        ++m_running[account];
        m_computing += isCompute(account) ? 1 : 0;
        m_ends.emplace(end, account);
    }

    /// Goes as far as the running work does, but no further than this.
    void workUntil(qint64 time)
    {
        while (!m_ends.empty()) {
            const auto [end, account] = m_ends.top();
            bookWork(advanceTo(std::min(end, time)));
            if (end > time)
                return;
            --m_running[account];
            m_computing -= isCompute(account) ? 1 : 0;
            m_ends.pop();
        }
    }

    void idleUntil(qint64 time, qsizetype account) { m_booked[account] += advanceTo(time); }

    std::vector<TimeShare> shares() const
    {
        std::vector<TimeShare> all;
        for (qsizetype account = 0; account < m_names.size(); ++account) {
            if (m_booked[account] > 0)
                all.push_back({m_names[account], m_booked[account] / 1e9});
        }
        return all;
    }

private:
    bool isCompute(qsizetype account) const { return account != m_communication && account != m_copies; }

    /// Returns how much of the way lay inside windows.
    double advanceTo(qint64 time)
    {
        qint64 inside = 0;
        for (; !m_windows.empty() && m_windows.front().start < time; m_windows = m_windows.subspan(1)) {
            const TimeSpan& window = m_windows.front();
            inside += std::max<qint64>(0, std::min(time, window.end) - std::max(m_now, window.start));
            if (window.end > time)
                break;
        }
        m_now = std::max(m_now, time);
        return static_cast<double>(inside);
    }

    void bookWork(double length)
    {
        if (m_computing == 0) {
            m_booked[m_running[m_communication] > 0 ? m_communication : m_copies] += length;
            return;
        }
        for (qsizetype account = 0; account < m_names.size(); ++account) {
            if (m_running[account] > 0 && isCompute(account))
                m_booked[account] += length * m_running[account] / m_computing;
        }
    }

    using End = std::pair<qint64, qsizetype>;

    std::span<const TimeSpan> m_windows;
    QStringList m_names;
    qsizetype m_communication = 0;
    qsizetype m_copies = 0;
    std::vector<int> m_running;
    std::vector<double> m_booked; ///< Nanoseconds.
    int m_computing = 0;
    qint64 m_now = never;
    std::priority_queue<End, std::vector<End>, std::greater<>> m_ends;
};

} // namespace

std::vector<TimeShare> divideWallTime(std::span<const Work> work, std::span<const TimeSpan> windows,
                                      const std::function<qsizetype(const Work&)>& classOf, bool onGpu)
{
    Ledger ledger(windows, onGpu);
    const bool knowsLaunches =
        onGpu && std::ranges::any_of(work, [](const Work& one) { return one.launched != never; });
    const auto idleAccount = [&](const QString& name) {
        return ledger.account(knowsLaunches ? name : onGpu ? shares::idle : shares::outsideOperators);
    };
    const qsizetype earlier = ledger.account(shares::earlier);
    const qsizetype hostWait = idleAccount(shares::hostWait);
    const qsizetype hostEnds = idleAccount(shares::hostEnds);
    const qsizetype otherIdle = idleAccount(shares::otherIdle);

    ledger.idleUntil(work.front().start, hostEnds);
    for (const Work& one : work) {
        ledger.workUntil(one.start);
        ledger.idleUntil(one.start, one.launched > ledger.now() ? hostWait : otherIdle);
        ledger.begin(one.isCopy ? ledger.copies() : one.isEarlier ? earlier : classOf(one), one.end);
    }
    ledger.workUntil(windows.back().end);
    ledger.idleUntil(windows.back().end, hostEnds);
    return ledger.shares();
}

qint64 busyTime(std::span<const Work> work)
{
    qint64 busy = 0;
    qint64 reached = never;
    for (const Work& one : work) {
        busy += std::max<qint64>(0, one.end - std::max(one.start, reached));
        reached = std::max(reached, one.end);
    }
    return busy;
}

TimeSpan extentOf(std::span<const Work> work)
{
    return {work.front().start, std::ranges::max(work, {}, &Work::end).end};
}

} // namespace benchlens::profiles
