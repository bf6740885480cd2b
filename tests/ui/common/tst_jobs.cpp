#include "tests/support/checks.h"
#include "ui/common/jobrunner.h"

#include <QSignalSpy>
#include <QTemporaryDir>

#include <latch>
#include <thread>

using namespace benchlens;

namespace {

int untilCancelled(const Progress& progress)
{
    while (!progress.cancelled())
        std::this_thread::yield();
    return -1;
}

} // namespace

class JobsTest : public QObject {
    Q_OBJECT

private slots:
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
        std::latch finished(1);
        jobs.start([&](const Progress&) { return finished.count_down(), 1; }, keep);
        finished.wait();
        jobs.start(untilCancelled, keep);
        jobs.start([](const Progress&) { return 3; }, keep);
        QTRY_VERIFY(!jobs.isBusy());
        QCOMPARE(results, QList<int>({3}));
    }

    void cancellingOrClosingDeliversNothing()
    {
        bool delivered = false;
        {
            JobRunner jobs;
            jobs.start(untilCancelled, [&](int) { delivered = true; });
            jobs.cancel();
            QVERIFY(!jobs.isBusy());
            jobs.start(untilCancelled, [&](int) { delivered = true; });
        }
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
};

QTEST_GUILESS_MAIN(JobsTest)
#include "tst_jobs.moc"
