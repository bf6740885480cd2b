#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "ui/common/cataloguestore.h"

#include <QSignalSpy>
#include <QTemporaryDir>

#include <latch>
#include <thread>

using namespace benchlens;

namespace {

constexpr int patienceMs = 60'000;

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

    void importsJoinAndWatchedFoldersRefresh()
    {
        const QTemporaryDir folder;
        test::writeFftSuite(folder.filePath("a/one.dat"), 50);
        test::writeFftSuite(folder.filePath("b/one.dat"), 50, 2);
        CatalogueStore store(folder.filePath("catalogue"), {});
        store.import({folder.filePath("a")});
        store.import({folder.filePath("b")});
        QTRY_VERIFY_WITH_TIMEOUT(store.tree(), patienceMs);
        QCOMPARE(store.tree()->entries.size(), 2U);

        store.setWatchedFolders({folder.filePath("a"), folder.filePath("gone")});
        test::writeFftSuite(folder.filePath("a/two.dat"), 5);
        const auto suiteCount = [&] {
            return store.tree()->entries[0].suites.size() + store.tree()->entries[1].suites.size();
        };
        QTRY_COMPARE_WITH_TIMEOUT(suiteCount(), 3U, patienceMs);
    }
};

QTEST_GUILESS_MAIN(JobsTest)
#include "tst_jobs.moc"
