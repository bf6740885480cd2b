#include "core/catalogue/schema.h"
#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "ui/state/cataloguestore.h"

using namespace benchlens;

namespace {

constexpr int patienceMs = 60'000;

QString outline(const RunNode& node)
{
    QStringList children;
    for (const RunNode& child : node.children)
        children << outline(child);
    return node.label + (children.isEmpty() ? QString() : '(' + children.join(' ') + ')');
}

} // namespace

class CatalogueStoreTest : public QObject {
    Q_OBJECT

    QString at(const QString& name) const { return m_folder->filePath(name); }
    void settle() const { QTRY_VERIFY_WITH_TIMEOUT(!m_store->isBusy(), patienceMs); }
    const RunInfo& firstRun() const { return m_store->tree()->catalogue->runs.at(0).info; }

    std::optional<QTemporaryDir> m_folder;
    std::optional<CatalogueStore> m_store;

private slots:
    void aNewFileIsNotLeftToTheNextPoll()
    {
        const QTemporaryDir folder;
        WatchTimer timer;
        timer.listenTo({folder.path()});
        timer.lookEnded(1000); // The next poll is then 15 s away.
        QSignalSpy due(&timer, &WatchTimer::due);
        test::writeFile(folder.filePath("a.csv"), "time_s\n1\n");
        QVERIFY(due.wait(13'000));
    }

    void init()
    {
        m_store.reset();
        m_folder.emplace();
        test::writeFftSuite(at("a/gpu/rocm3.9/one.dat"), 5);
        test::writeFftSuite(at("a/gpu/rocm3.10/one.dat"), 5, 2);
        test::writeFftSuite(at("b/one.dat"), 5, 3);
        m_store.emplace(at("catalogue"), ReadOptions());
        m_store->import({{at("a")}});
        m_store->import({{at("b")}});
        settle();
    }

    void cleanup() { m_store.reset(); }

    void eachFolderIsAProjectWithAVersionLevelOnlyWhereNeeded()
    {
        QCOMPARE(outline(m_store->tree()->root),
                 "(a(rocfft(gpu(rocm3.9(one) rocm3.10(one)))) b(rocfft(default(one))))");
        m_store->setGrouping(Grouping::Folder);
        settle();
        QCOMPARE(outline(m_store->tree()->root),
                 "(a(gpu(rocm3.9(one) rocm3.10(one))) b(rocfft(default(one))))");
    }

    void watchedFoldersRefresh()
    {
        m_store->setWatchedFolders({at("b"), at("gone")});
        test::writeFftSuite(at("b/two.dat"), 5);
        QTRY_VERIFY_WITH_TIMEOUT(outline(m_store->tree()->root).contains("one two"), patienceMs);
    }

    void editsAreStoredInOrderAndAnnouncedAfterwards()
    {
        QStringList announced;
        connect(&*m_store, &CatalogueStore::changed, this, [&](const CatalogueChange& change) {
            const auto touches = [&](const QString& project) {
                return change.touches(Request::comparing({Query().with(fields::project, {project})}));
            };
            QVERIFY(touches("a") && !touches("b"));
            announced << Library(at("catalogue")).snapshot().value()->runs.at(0).info.label;
        });
        for (const QString label : {"1", "2", "3"})
            m_store->editRuns("Label", {firstRun().id}, {.label = label});
        settle();
        QCOMPARE(announced, QStringList({"1", "2", "3"}));
    }

    void anotherProgramsChangeIsFollowed()
    {
        Request request = Request::comparing({Query::parse("::project=a,version=rocm3.9").value()});
        connect(&*m_store, &CatalogueStore::changed, this,
                [&](const CatalogueChange& change) { request = change.followedBy(request); });
        Catalogue other = Catalogue::open(at("catalogue"), Catalogue::Access::Write).value();
        VERIFY_OK(other.renameProject("a", "fft"));
        VERIFY_OK(other.edit({firstRun().id}, {.version = "first"}));
        QTRY_COMPARE_WITH_TIMEOUT(request.reference->query.toString(), "::project=fft,version=first",
                                  patienceMs);
    }

    void quittingKeepsWaitingEditsButWaitsForNoLock()
    {
        const QString id = firstRun().id;
        m_store->editRuns("Label", {id}, {.label = "1"});
        m_store->editRuns("Label", {id}, {.label = "2"});
        m_store.emplace(at("catalogue"), ReadOptions());
        const auto label = [&] { return Library(at("catalogue")).snapshot().value()->runs.at(0).info.label; };
        QCOMPARE(label(), "2");

        const auto database = store::openForWriting(at("catalogue"));
        const store::Transaction lock(*database, store::Transaction::Mode::Write);
        m_store->editRuns("Label", {id}, {.label = "3"});
        m_store->editRuns("Label", {id}, {.label = "4"});
        m_store.reset();
        QCOMPARE(label(), "2");
    }

    void restoredSidesFindTheirProjects()
    {
        const auto found = [&](const QString& query, bool namesProjects) {
            return withProjectsFound(Request::comparing({Query::parse(query).value()}),
                                     *m_store->tree()->catalogue, namesProjects)
                .reference->query.toString();
        };
        QCOMPARE(found("::version=rocm3.9", false), "::project=a,version=rocm3.9");
        QCOMPARE(found("::version=rocm3.9", true), "::version=rocm3.9");
        QCOMPARE(found("::project=elsewhere,version=rocm3.9", true), "::project=a,version=rocm3.9");
        QCOMPARE(found("::project=b,version=rocm3.9", true), "::project=b,version=rocm3.9");
    }
};

QTEST_GUILESS_MAIN(CatalogueStoreTest)
#include "tst_cataloguestore.moc"
