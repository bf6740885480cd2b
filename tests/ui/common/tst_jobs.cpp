#include "core/model/parallel.h"
#include "ui/common/jobrunner.h"

#include <QSignalSpy>
#include <QTest>

#include <atomic>
#include <thread>

using namespace benchlens;

namespace {

int untilCancelled(const Progress& progress)
{
    while (!progress.cancelled())
        std::this_thread::yield();
    return -1;
}

/// Runs a job until its result waits in the event queue. The runner lets go of the work only then.
void awaitPostedResult(JobRunner& jobs, const std::function<void(int)>& done)
{
    auto held = std::make_shared<int>(1);
    const std::weak_ptr<int> watched = held;
    jobs.start([value = std::move(held)](const Progress&) { return *value; }, done);
    while (!watched.expired())
        std::this_thread::yield();
}

} // namespace

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    /// Loops have helpers even on one core.
    void initTestCase() { qputenv("BENCHLENS_THREADS", "4"); }

    void workRunsElsewhereAndItsResultComesBack()
    {
        JobRunner jobs;
        QSignalSpy progressed(&jobs, &JobRunner::progressed);
        std::optional<std::pair<std::thread::id, std::thread::id>> threads;
        jobs.start(
            [](const Progress& progress) {
                progress.report(0.5, "half");
                return std::this_thread::get_id();
            },
            [&](std::thread::id worker) {
                threads = {worker, std::this_thread::get_id()};
            });
        QVERIFY(jobs.isBusy());
        QTRY_VERIFY(threads);
        QVERIFY(threads->first != std::this_thread::get_id());
        QVERIFY(threads->second == std::this_thread::get_id());
        QCOMPARE(progressed.value(0), QVariantList({0.5, "half"}));
        QVERIFY(!jobs.isBusy());
    }

    void aNewJobVoidsTheOldOne()
    {
        JobRunner jobs;
        QList<int> results;
        const auto keep = [&](int result) { results << result; };
        awaitPostedResult(jobs, keep);
        jobs.start(untilCancelled, keep);
        jobs.start([](const Progress&) { return 3; }, keep);
        QTRY_VERIFY(!jobs.isBusy());
        jobs.finish();
        QCoreApplication::processEvents();
        QCOMPARE(results, QList<int>({3}));
    }

    void cancellingDropsAResultOnItsWay()
    {
        JobRunner jobs;
        int deliveries = 0;
        const auto count = [&](int) { ++deliveries; };
        awaitPostedResult(jobs, count);
        QCoreApplication::processEvents();
        QCOMPARE(deliveries, 1);

        awaitPostedResult(jobs, count);
        jobs.cancel();
        QVERIFY(!jobs.isBusy());
        QCoreApplication::processEvents();
        QCOMPARE(deliveries, 1);
    }

    void closingStopsTheJobAndWaitsForIt()
    {
        bool ended = false;
        bool delivered = false;
        {
            JobRunner jobs;
            jobs.start([&](const Progress& progress) { return ended = untilCancelled(progress) < 0; },
                       [&](bool) { delivered = true; });
        }
        QVERIFY(ended);
        QCoreApplication::processEvents();
        QVERIFY(!delivered);
    }

    void anExceptionBecomesAMessage()
    {
        JobRunner jobs;
        QSignalSpy failed(&jobs, &JobRunner::failed);
        jobs.start([](const Progress&) -> int { throw std::runtime_error("no room"); }, [](int) {});
        QTRY_COMPARE(failed.value(0), QVariantList({"no room"}));
    }

    /// The first loop of the suite, so that no helper is still busy with another.
    void aLoopInAJobIsSharedAndReportsFromEveryThread()
    {
        JobRunner jobs;
        QSignalSpy progressed(&jobs, &JobRunner::progressed);
        std::vector<std::thread::id> threads;
        jobs.start(
            [](const Progress& progress) {
                std::vector<std::thread::id> ids(2);
                std::atomic<int> arrived = 0;
                parallelFor(2, [&](std::size_t index) {
                    ids[index] = std::this_thread::get_id();
                    progress.report(static_cast<double>(index), "meeting");
                    ++arrived;
                    while (arrived < 2 && !progress.cancelled())
                        std::this_thread::yield();
                });
                return ids;
            },
            [&](const std::vector<std::thread::id>& ids) { threads = ids; });
        QTRY_VERIFY_WITH_TIMEOUT(threads.size() == 2, 60'000);
        QVERIFY(threads[0] != threads[1]);
        QCOMPARE(progressed.size(), 2);
    }

    void aLoopVisitsEachIndexOnce()
    {
        constexpr std::size_t side = 50;
        for (const std::size_t grain : {1, 7, 100}) {
            std::vector<int> visits(side * side);
            parallelFor(side, [&](std::size_t row) {
                parallelFor(
                    side, [&](std::size_t column) { ++visits[row * side + column]; }, grain);
            });
            QCOMPARE(visits, std::vector<int>(side * side, 1));
        }
    }

    void aLoopThrowsInItsCaller()
    {
        const auto work = [](std::size_t index) {
            if (index % 10 == 9)
                throw std::runtime_error("no room");
        };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, parallelFor(100, work));
    }
};

QTEST_GUILESS_MAIN(JobsTest)
#include "tst_jobs.moc"
