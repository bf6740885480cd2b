#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "ui/state/workspace.h"

using namespace benchlens;

namespace {

void checkVersion1(const Workspace& workspace)
{
    QCOMPARE(workspace.pages.size(), 2U);
    QCOMPARE(std::pair(workspace.currentPage, workspace.secondPage), std::pair(1, 0));
    QCOMPARE(workspace.grouping, Grouping::Suite);
    QCOMPARE(workspace.folders, QStringList({"results/new", "results/old"}));
    QCOMPARE(workspace.watchedFolders, QStringList("results/new"));
    QCOMPARE(workspace.window["theme"], "dark");

    const Query reference{
        .filters = {{fields::toolkit, {"gbench"}}, {fields::target, {"default"}}, {fields::version, {"v1"}}}};
    const Query pooled{.filters = {{fields::run, {"0a1b2c3d4e5f", "5f4e3d2c1b0a"}}}, .pooled = true};
    const Settings settings{"cpu_time",
                            Test::Welch,
                            Center::Mean,
                            Interval::Stdev,
                            Correction::Holm,
                            0.01,
                            7.5,
                            3,
                            false,
                            "^sort",
                            {{"sort_ints", "sort<int>"}},
                            {},
                            true,
                            parseCaseFilters("1024,verdict=regressed").value()};
    QVERIFY(workspace.pages[0].request ==
            Request({Side{reference, 2}, {{pooled, 5}}, {"sort<int>"}, settings}));
    QCOMPARE(workspace.pages[0].dockLayout, QByteArray("\0\1\2", 3));
    QCOMPARE(workspace.pages[0].panes["significance"]["filter"], "1024");
    QVERIFY(workspace.pages[1].request == Request());
}

} // namespace

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void aVersion1WorkspaceOpensWhole()
    {
        const auto workspace = loadWorkspace(test::fixturePath("workspace/version1.benchlens"));
        VERIFY_OK(workspace);
        checkVersion1(*workspace);

        const QTemporaryDir folder;
        VERIFY_OK(saveWorkspace(*workspace, folder.filePath("again")));
        checkVersion1(loadWorkspace(folder.filePath("again")).value());
    }

    void otherFilesAreRefusedByCause_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("newer") << QByteArray("{\"format\":\"benchlens-workspace\",\"format_version\":3}")
                               << "newer BenchLens";
        QTest::newRow("foreign") << QByteArray("{\"format_version\":1}") << "not a BenchLens workspace";
        QTest::newRow("cut off") << QByteArray("{\n\"format\":\n\"bench")
                                 << "w:3: is not a workspace, or is damaged";
    }

    void otherFilesAreRefusedByCause()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        VERIFY_CONTAINS(loadWorkspace(test::writeFile(folder.filePath("w"), content)).error().toString(),
                        cause);
    }

    void aVersion2WorkspaceOpensWhole()
    {
        const Workspace workspace = loadWorkspace(test::fixturePath("workspace/version2.benchlens")).value();
        QCOMPARE(workspace.grouping, Grouping::Folder);
        const PageState& page = workspace.pages.at(0);
        QVERIFY(page.namesProjects);
        QCOMPARE(page.request.reference->query.values(fields::project), QStringList("fft, nightly"));
        QCOMPARE(page.request.candidates.at(0).query.values(fields::folder), QStringList("gpu/v2"));
        QCOMPARE(namesOf(page.request.settings.ignored.value()), QStringList({"precision", "suite"}));
        QVERIFY(!loadWorkspace(test::fixturePath("workspace/version1.benchlens"))
                     .value()
                     .pages.at(0)
                     .namesProjects);
    }
};

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "tst_workspace.moc"
