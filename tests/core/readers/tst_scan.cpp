#include "core/model/limits.h"
#include "core/readers/json.h"
#include "core/readers/scan.h"
#include "tests/support/checks.h"
#include "tests/support/fftfiles.h"
#include "tests/support/ordinaryuser.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <thread>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

using namespace benchlens;

namespace {

/// What the scan said about one file or folder.
QString remarkOn(const Scan& scan, const QString& path)
{
    for (const auto* list : {&scan.problems, &scan.skipped}) {
        if (const auto found = std::ranges::find(*list, path, &Diagnostic::file); found != list->end())
            return found->toString();
    }
    return "nothing was said about " + path;
}

std::size_t caseCount(const Scan& scan)
{
    std::size_t count = 0;
    for (const Run& run : scan.runs)
        count += run.cases.size();
    return count;
}

} // namespace

/// Each test puts something hostile beside one good file of two cases, which must still load.
class TestScan : public QObject {
    Q_OBJECT

    QString at(const QString& relative) const { return m_folder->filePath("opened/" + relative); }
    Scan scan() const { return scanPath(at("")).value(); }

    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void initTestCase()
    {
#ifndef Q_OS_UNIX
        QSKIP("these tests need symbolic links, pipes and sparse files");
#endif
    }

    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        test::writeFftSuite(at("run/good.dat"), 2);
    }

    void linksAreFollowedOnce()
    {
        QVERIFY(QFile::link("..", at("run/up")) && QFile::link("run", at("again")));
        QVERIFY(QFile::link("good.dat", at("run/copy.dat")) && QFile::link("gone", at("broken")));
        QVERIFY(QFile::link("pong", at("ping")) && QFile::link("ping", at("pong")));
        const Scan found = scan();
        QCOMPARE(caseCount(found), 2U);
        QCOMPARE(found.runs[0].info.sources, QStringList(at("run/good.dat")));
        for (const QString name : {"run/up", "again", "run/copy.dat"})
            VERIFY_CONTAINS(remarkOn(found, at(name)), "read already");
        for (const QString name : {"broken", "ping", "pong"})
            VERIFY_CONTAINS(remarkOn(found, at(name)), "broken link");
    }

    void linkToTheParentDoesNotWidenTheScan()
    {
        test::writeFftSuite(m_folder->filePath("neighbour/other.dat"), 5);
        QVERIFY(QFile::link("..", at("parent")));
        QCOMPARE(caseCount(scan()), 2U);
    }

    void pipesAreNotOpened()
    {
#ifdef Q_OS_UNIX
        for (const QString name : {"pipe.json", "run/specs.txt"})
            QCOMPARE(mkfifo(QFile::encodeName(at(name)).constData(), 0600), 0);
        const Scan found = scan();
        QCOMPARE(caseCount(found), 2U);
        VERIFY_CONTAINS(remarkOn(found, at("pipe.json")), "not a regular file");
        VERIFY_CONTAINS(remarkOn(scanPath(at("pipe.json")).value(), at("pipe.json")), "not a regular file");
#endif
    }

    void hugeUnrelatedFileIsSkippedUnread()
    {
        QVERIFY(QFile::resize(test::writeFile(at("disk.img"), "\x7f"), qint64(200) << 30));
        const Scan found = scan();
        QCOMPARE(caseCount(found), 2U);
        QVERIFY(found.problems.empty());
        VERIFY_CONTAINS(remarkOn(found, at("disk.img")), "binary");
    }

    void resultsPastTheSizeLimitAreRefused()
    {
        QVERIFY(QFile::resize(test::writeFftSuite(at("run/huge.dat"), 4000), limits::fileBytes + 1));
        const Scan found = scan();
        QCOMPARE(caseCount(found), 2U);
        VERIFY_CONTAINS(remarkOn(found, at("run/huge.dat")), "limit of 4 GiB");
    }

    void foldersPastTheNestingLimitAreRefused()
    {
        const QString deepest = QString("d/").repeated(limits::nesting);
        test::writeFftSuite(at(deepest + "within.dat"), 1);
        test::writeFftSuite(at(deepest + "d/beyond.dat"), 5);
        const Scan found = scan();
        QCOMPARE(caseCount(found), 3U);
        VERIFY_CONTAINS(remarkOn(found, at(deepest + "d")), "limit of 256 levels");
    }

    void namedFilesStayInsideTheOpenedFolder()
    {
        const QString secret = test::writeFile(m_folder->filePath("opened-too/secret"), "secret");
        test::writeFile(at("beside"), "fine");
        QVERIFY(QFile::link(secret, at("run/link")) && QFile::link(m_folder->path(), at("run/out")));
        Source source = Source::open(at("run/good.dat"), m_folder->filePath("opened")).value();
        QCOMPARE(source.readNamedFile("../beside").value(), "fine");
        for (const QString& name :
             QStringList{secret, "../../opened-too/secret", "link", "out/opened-too/secret"}) {
            const auto bytes = source.readNamedFile(name);
            QVERIFY2(!bytes, qPrintable(name));
            VERIFY_CONTAINS(bytes.error().message, "outside the opened folder");
        }
    }

    void unreadableFilesAreReported()
    {
        test::writeFftSuite(at("run/locked.dat"), 5);
        test::writeFftSuite(at("shut/a.dat"), 5);
        const test::OrdinaryUser user(m_folder->path());
        if (!user.isActive())
            QSKIP("file permissions do not bind this process");
        const auto permissions = QFile::permissions(at("shut"));
        QVERIFY(QFile::setPermissions(at("run/locked.dat"), {}) && QFile::setPermissions(at("shut"), {}));
        const Scan found = scan();
        QFile::setPermissions(at("shut"), permissions);
        QCOMPARE(caseCount(found), 2U);
        VERIFY_CONTAINS(remarkOn(found, at("run/locked.dat")), "cannot be read");
        VERIFY_CONTAINS(remarkOn(found, at("shut")), "cannot be read");
    }

    void fileThatIsStillBeingWrittenGivesItsRowsSoFar()
    {
        QFile growing(test::writeFftSuite(at("run/growing.dat"), 1));
        QVERIFY(growing.open(QIODevice::Append | QIODevice::Unbuffered));
        const std::jthread writer([&](const std::stop_token& stop) {
            for (int length = 2; !stop.stop_requested(); ++length) {
                growing.write(test::fftRow(length, 1));
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        });
        std::size_t seen = 3;
        while (seen < 50) {
            const std::size_t now = caseCount(scan());
            QVERIFY(now >= seen);
            seen = now;
        }
    }

    void linesPastTheLimitAreRefused()
    {
        test::writeFile(at("run/long.dat"),
                        "# title: long\n" + test::fftRow(1, 1) + QByteArray(limits::lineBytes + 1, '7'));
        const Scan found = scan();
        QCOMPARE(caseCount(found), 2U);
        VERIFY_CONTAINS(remarkOn(found, at("run/long.dat")), "long.dat:3: longer than the limit of 64 MiB");
    }

    void jsonPastTheNestingLimitIsRefused()
    {
        const auto nested = [](int levels) {
            return json::parse(
                Source::fromBytes("a.json", QByteArray(levels, '[') + QByteArray(levels, ']')));
        };
        QVERIFY(nested(limits::nesting));
        for (const int levels : {limits::nesting + 1, 1'000'000})
            VERIFY_CONTAINS(nested(levels).error().message, "256");
    }
};

QTEST_GUILESS_MAIN(TestScan)
#include "tst_scan.moc"
