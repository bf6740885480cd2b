#pragma once

#include "core/model/progress.h"

#include <QObject>

#include <future>
#include <list>
#include <memory>

namespace benchlens {

/// Runs one job at a time off the GUI thread. A new job cancels the one before, whose result is dropped.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// Tests of the window wait for the runners that they find among its children.
    explicit JobRunner(QObject* parent = nullptr);
    ~JobRunner() override;

    /// `work(const Progress&)` runs on another thread, so it captures values and never `this`.
    /// `done(result)` runs on the GUI thread, unless the job was cancelled.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> Delivery {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            return [done, result] { done(std::move(*result)); };
        });
    }

    void cancel();
    /// Cancels, and waits for its jobs to end.
    void finish();
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);
    void progressed(double fraction, const QString& stage);
    /// The job threw, for instance for lack of memory.
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;
    void launch(std::function<Delivery(const Progress&)> job);
    void post(const std::stop_token& stop, Delivery delivery);
    Q_INVOKABLE void deliver();
    void setBusy(bool busy);

    std::stop_source m_stop;
    std::list<std::future<void>> m_jobs;
    std::mutex m_mutex;
    std::vector<std::pair<std::stop_token, Delivery>> m_inbox;
    bool m_busy = false;
};

} // namespace benchlens
