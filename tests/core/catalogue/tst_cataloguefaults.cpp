#include "core/catalogue/catalogue.h"
#include "core/catalogue/schema.h"
#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "tests/support/ordinaryuser.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QTest>
#include <QThread>

#include <sqlite3.h>

#include <array>
#include <cerrno>
#include <iostream>
#include <numeric>
#include <thread>

using namespace benchlens;

namespace {

Result<ImportReport> importInto(const QString& catalogue, const QString& folder)
{
    return Catalogue::open(catalogue, Catalogue::Access::Write).and_then([&](Catalogue opened) {
        return opened.import({folder});
    });
}

/// Each run's label, case count and sum of samples; or what is wrong with the catalogue.
QString stateOf(const QString& path)
{
    const auto catalogue = Catalogue::open(path, Catalogue::Access::Read);
    const auto entries = catalogue.and_then([](const Catalogue& opened) { return opened.snapshot(); })
                             .map([](const Snapshot& all) { return all.runs; });
    if (!entries)
        return entries.error().toString();
    QStringList state;
    for (const RunEntry& entry : *entries) {
        const auto run = catalogue->load(entry.info.id);
        if (!run)
            return run.error().toString();
        double sum = 0;
        for (const Case& item : run->cases)
            sum = std::accumulate(item.series.at(0).samples.begin(), item.series.at(0).samples.end(), sum);
        state << QString("%1:%2:%3").arg(run->info.label).arg(run->cases.size()).arg(sum);
    }
    return state.join(' ');
}

const QString stateBefore = "earlier:10:0.03 growing:20:0.06";
const QString stateOfFolder = "growing:60:0.36 new:60:0.54";
const QString stateAfter = stateBefore + ' ' + stateOfFolder;

/// This program again, as a process that imports a folder and can be killed.
int runAsImporter(const QString& catalogue, const QString& folder)
{
    std::cout << "started\n" << std::flush;
    const bool imported = importInto(catalogue, folder).has_value();
    std::cout << "finished\n" << std::flush;
    return imported ? 0 : 1;
}

#ifdef Q_OS_LINUX
/// While it lives, SQLite's writes fail as they do on a full disk once this many have succeeded.
class FillingDisk {
public:
    explicit FillingDisk(int writes)
    {
        writesLeft = writes;
        m_vfs->xSetSystemCall(m_vfs, "pwrite64", reinterpret_cast<sqlite3_syscall_ptr>(write));
    }
    ~FillingDisk() { m_vfs->xSetSystemCall(m_vfs, "pwrite64", nullptr); }
    Q_DISABLE_COPY_MOVE(FillingDisk)

    static inline int writesLeft = 0;

private:
    static ssize_t write(int file, const void* bytes, size_t count, off64_t offset)
    {
        if (--writesLeft >= 0)
            return pwrite64(file, bytes, count, offset);
        errno = ENOSPC;
        return -1;
    }

    sqlite3_vfs* m_vfs = sqlite3_vfs_find(nullptr);
};
#endif

} // namespace

class TestCatalogueFaults : public QObject {
    Q_OBJECT

    QString at(const QString& relative) const { return m_folder->filePath(relative); }
    QString path() const { return at("store/catalogue.sqlite"); }

    /// Puts these bytes, or no file when there are none, in the catalogue's place.
    void resetCatalogue(const QByteArray& bytes) const
    {
        QDir(at("store")).removeRecursively();
        if (!bytes.isEmpty())
            test::writeFile(path(), bytes);
    }

    void startImporter(QProcess& process) const
    {
        process.start(QCoreApplication::applicationFilePath(), {"--import", path(), at("results")});
        process.waitForReadyRead();
    }

    /// The catalogue's bytes after some SQL.
    QByteArray altered(const QByteArray& sql) const
    {
        store::Database(path(), SQLITE_OPEN_READWRITE).runScript(sql);
        return test::readFile(path());
    }

    void verifyRefused(const QByteArray& bytes, const QString& cause, const QString& remedy) const
    {
        resetCatalogue(bytes);
        const auto report = importInto(path(), at("results"));
        QVERIFY(!report);
        QCOMPARE(report.error().file, path());
        VERIFY_CONTAINS(report.error().message, cause);
        VERIFY_CONTAINS(report.error().message, remedy);
        QCOMPARE(test::readFile(path()), bytes);
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    QByteArray m_before;

private slots:
    /// The catalogue has two runs. Importing "results" changes one of them and adds a third.
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        test::writeFftSuite(at("earlier/a.dat"), 10, 1);
        test::writeFftSuite(at("results/growing/a.dat"), 20, 1);
        VERIFY_OK(importInto(path(), at("earlier")));
        VERIFY_OK(importInto(path(), at("results")));
        test::writeFftSuite(at("results/growing/a.dat"), 60, 2);
        test::writeFftSuite(at("results/new/a.dat"), 60, 3);
        QCOMPARE(stateOf(path()), stateBefore);
        m_before = test::readFile(path());
    }

    void killedImportIsAllOrNothing()
    {
        QRandomGenerator random(8);
        int longestWait = 20'000; // Microseconds; it follows the import's duration, whatever the machine.
        for (int kills = 0, rounds = 0; kills < 200; ++rounds) {
            QVERIFY2(rounds < 2000, "the imports finish before they can be killed");
            const bool creating = rounds % 4 == 0;
            resetCatalogue(creating ? QByteArray() : m_before);
            QProcess importer;
            startImporter(importer);
            QThread::usleep(random.bounded(longestWait));
            importer.kill();
            QVERIFY(importer.waitForFinished());
            const bool finished = importer.readAll().contains("finished");
            longestWait = std::clamp(finished ? longestWait * 3 / 4 : longestWait * 21 / 20, 1000, 500'000);
            kills += finished ? 0 : 1;

            const QString after = creating ? stateOfFolder : stateAfter;
            const QString state = stateOf(path());
            QVERIFY2(state == after || (!finished && state == (creating ? "" : stateBefore)),
                     qPrintable(state));
            VERIFY_OK(importInto(path(), at("results")));
            QCOMPARE(stateOf(path()), after);
        }
    }

    void fullDiskIsAllOrNothing()
    {
#ifdef Q_OS_LINUX
        int refusals = 0;
        bool filledUp = true;
        for (int writes = 0; filledUp; writes += 3) {
            resetCatalogue(m_before);
            Result<ImportReport> report;
            {
                const FillingDisk disk(writes);
                report = importInto(path(), at("results"));
                filledUp = FillingDisk::writesLeft < 0;
            }
            QCOMPARE(stateOf(path()), report ? stateAfter : stateBefore);
            if (!report) {
                VERIFY_CONTAINS(report.error().message, "free some space");
                ++refusals;
            }
            VERIFY_OK(importInto(path(), at("results")));
            QCOMPARE(stateOf(path()), stateAfter);
        }
        QVERIFY(refusals > 5);
#else
        QSKIP("a full disk is simulated on Linux only");
#endif
    }

    void readerAndTwoWritersWorkAtOnce()
    {
        for (int round = 0; round < 12; ++round) {
            const bool creating = round % 2 == 0;
            resetCatalogue(creating ? QByteArray() : m_before);
            std::array<QProcess, 2> importers;
            for (QProcess& importer : importers)
                importer.start(QCoreApplication::applicationFilePath(), {"--import", path(), at("results")});
            const auto anyRunning = [&] {
                return std::ranges::count_if(importers, [](QProcess& importer) {
                    return importer.state() != QProcess::NotRunning && !importer.waitForFinished(1);
                });
            };
            while (anyRunning() > 0) {
                const auto runs = Catalogue::open(path(), Catalogue::Access::Read)
                                      .and_then([](const Catalogue& opened) { return opened.snapshot(); })
                                      .map([](const Snapshot& all) { return all.runs; });
                VERIFY_OK(runs);
                qint64 cases = 0;
                for (const RunEntry& run : *runs)
                    cases += run.suites.at(0).caseCount;
                QVERIFY2(creating ? cases == 0 || cases == 120 : cases == 30 || cases == 150,
                         qPrintable(QString::number(cases)));
            }
            for (const QProcess& importer : importers)
                QVERIFY(importer.exitStatus() == QProcess::NormalExit && importer.exitCode() == 0);
            QCOMPARE(stateOf(path()), creating ? stateOfFolder : stateAfter);
        }
    }

    void openWriteBlocksNoReaderAndCanBeCancelled()
    {
        const auto database = store::openForWriting(path());
        const store::Transaction held(*database, store::Transaction::Mode::Write);
        database->run("DELETE FROM runs");
        QCOMPARE(stateOf(path()), stateBefore);

        std::stop_source source;
        const std::jthread canceller([&] {
            QThread::msleep(200);
            source.request_stop();
        });
        auto waiting = Catalogue::open(path(), Catalogue::Access::Write).value();
        QVERIFY(!waiting.import({at("results")}, {}, {source.get_token(), {}}));
    }

    void damagedCatalogueIsLeftAlone()
    {
        constexpr qsizetype page = 4096;
        m_before = altered("VACUUM"); // A free page holds nothing that could be damaged.
        verifyRefused("some notes that are not a database\n", "damaged", "move it aside");
        verifyRefused(m_before.first(m_before.size() / 2), "damaged", "move it aside");
        for (qsizetype start = 0; start < m_before.size(); start += page)
            verifyRefused(QByteArray(m_before).replace(start, page, QByteArray(page, '\xa5')), "damaged",
                          "backup");
    }

    void damagedValuesAreNotLoaded_data()
    {
        QTest::addColumn<QByteArray>("sql");
        QTest::addRow("cut samples") << QByteArray("UPDATE series SET samples = x'0102'");
        QTest::addRow("NaN sample") << QByteArray("UPDATE series SET samples = x'000000000000f87f'");
        QTest::addRow("status") << QByteArray("UPDATE cases SET status = 9");
        QTest::addRow("metric") << QByteArray("DELETE FROM metrics");
        QTest::addRow("specs") << QByteArray("UPDATE runs SET specs = '[['");
        QTest::addRow("table") << QByteArray("DROP TABLE suites");
    }

    void damagedValuesAreNotLoaded()
    {
        QFETCH(QByteArray, sql);
        altered(sql);
        VERIFY_CONTAINS(stateOf(path()), "damaged");
    }

    void foreignOrNewerFileIsLeftAlone()
    {
        verifyRefused(altered("PRAGMA user_version = 99"), "newer BenchLens", "upgrade");
        VERIFY_CONTAINS(stateOf(path()), "newer BenchLens");
        verifyRefused(
            altered("PRAGMA application_id = 0; PRAGMA user_version = 0; PRAGMA journal_mode = DELETE"),
            "not a BenchLens catalogue", "--catalogue");
        verifyRefused("x", "not a BenchLens catalogue", "--catalogue");
        VERIFY_CONTAINS(stateOf(at("results")), "not a BenchLens catalogue");
    }

    void readOnlyCatalogueCanBeReadButNotWritten_data()
    {
        QTest::addColumn<QString>("locked");
        QTest::addRow("file") << "store/catalogue.sqlite";
        QTest::addRow("folder") << "store";
    }

    void readOnlyCatalogueCanBeReadButNotWritten()
    {
        QFETCH(QString, locked);
        const test::OrdinaryUser user(m_folder->path());
        if (!user.isActive())
            QSKIP("file permissions do not bind this process");
        const auto permissions = QFile::permissions(at(locked));
        QVERIFY(QFile::setPermissions(at(locked), QFile::ReadOwner | QFile::ExeOwner));
        QCOMPARE(stateOf(path()), stateBefore);
        const auto report = importInto(path(), at("results"));
        QVERIFY(!report);
        VERIFY_CONTAINS(report.error().message, "read-only. Make both writable");
        QCOMPARE(test::readFile(path()), m_before);

        QVERIFY(QFile::setPermissions(at(locked), permissions));
        VERIFY_OK(importInto(path(), at("results")));
    }
};

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList arguments = QCoreApplication::arguments(); arguments.value(1) == "--import")
        return runAsImporter(arguments.value(2), arguments.value(3));
    TestCatalogueFaults suite;
    return QTest::qExec(&suite, argc, argv);
}

#include "tst_cataloguefaults.moc"
