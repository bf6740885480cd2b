#include "ui/common/jobrunner.h"

#include "core/model/parallel.h"

#include <QPointer>

#include <atomic>

namespace benchlens {

JobRunner::JobRunner(QObject* parent) : QObject(parent) {}

JobRunner::~JobRunner()
{
    finish();
}

void JobRunner::finish()
{
    m_stop.request_stop();
    for (const auto& job : m_jobs)
        job.wait();
}

void JobRunner::cancel()
{
    m_stop.request_stop();
    setBusy(false);
}

void JobRunner::launch(std::function<Delivery(const Progress&)> job)
{
    m_stop.request_stop();
    m_stop = {};
    m_jobs.remove_if([](const auto& earlier) {
        return earlier.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    setBusy(true);

    // `this` outlives the job, since the destructor waits for it.
    const auto ended = std::make_shared<std::promise<void>>();
    m_jobs.push_back(ended->get_future());
    runInBackground([this, ended, job = std::move(job), stop = m_stop.get_token()]() mutable {
        std::atomic<int> lastPercent = -1;
        const Progress progress{stop, [&](double fraction, const QString& stage) {
                                    const int percent = qRound(fraction * 100);
                                    if (lastPercent.exchange(percent) != percent)
                                        post(stop, [=, this] { emit progressed(fraction, stage); });
                                }};
        Delivery delivery;
        try {
            delivery = job(progress);
        } catch (const std::exception& error) {
            delivery = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        post(stop, [this, delivery = std::move(delivery)] {
            setBusy(false);
            delivery();
        });
        job = nullptr;
        ended->set_value();
    });
}

void JobRunner::post(const std::stop_token& stop, Delivery delivery)
{
    // Results cross threads under our own lock, which ThreadSanitizer can see; Qt's it cannot.
    const std::scoped_lock lock(m_mutex);
    m_inbox.emplace_back(stop, std::move(delivery));
    QMetaObject::invokeMethod(this, "deliver", Qt::QueuedConnection);
}

void JobRunner::deliver()
{
    decltype(m_inbox) arrived;
    {
        const std::scoped_lock lock(m_mutex);
        arrived.swap(m_inbox);
    }
    const QPointer<JobRunner> alive(this);
    for (const auto& [stop, delivery] : arrived) {
        if (alive && !stop.stop_requested())
            delivery();
    }
}

void JobRunner::setBusy(bool busy)
{
    if (std::exchange(m_busy, busy) != busy)
        emit busyChanged(busy);
}

} // namespace benchlens
