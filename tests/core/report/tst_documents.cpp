#include "core/report/table.h"
#include "core/report/workspace.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QTemporaryDir>

using namespace benchlens;

namespace {

Table awkwardTable()
{
    return Table::fromRows("t", {{"name", "Name"}, {"time", "Time", true}},
                           {{{"=1+1"}, {"2 ms", 0.002}},
                            {{"sort<a, \"b\">|*x*"}, {"", missing}},
                            {{"two\nlines\x1b"}, {"-3", -3}}});
}

void checkVersion1(const Workspace& workspace)
{
    QCOMPARE(workspace.pages.size(), 2U);
    QCOMPARE(std::pair(workspace.currentPage, workspace.secondPage), std::pair(1, 0));
    QCOMPARE(workspace.grouping, Grouping::Suite);
    QCOMPARE(workspace.folders, QStringList({"results/new", "results/old"}));
    QCOMPARE(workspace.watchedFolders, QStringList("results/new"));
    QCOMPARE(workspace.window["theme"], "dark");

    const Query reference{.filters = {{"toolkit", {"gbench"}}, {"target", {"default"}}, {"version", {"v1"}}}};
    const Query pooled{.filters = {{"run", {"0a1b2c3d4e5f", "5f4e3d2c1b0a"}}}, .pooled = true};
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
                            {{"sort_ints", "sort<int>"}}};
    QVERIFY(workspace.pages[0].request ==
            Request({Side{reference, 2}, {{pooled, 5}}, {"sort<int>"}, settings}));
    QCOMPARE(workspace.pages[0].dockLayout, QByteArray("\0\1\2", 3));
    QCOMPARE(workspace.pages[0].panes["significance"]["filter"], "1024");
    QVERIFY(workspace.pages[1].request == Request());
}

} // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

private slots:
    void namesStayTextInCsv()
    {
        QCOMPARE(toCsv(awkwardTable()),
                 "name,time\n'=1+1,0.002\n\"sort<a, \"\"b\"\">|*x*\",\n\"two\nlines\x1b\",-3\n");
        for (const char* formula : {"+cmd", "-2+3", "@SUM(A1)", " =1", "\t=1"})
            QCOMPARE(spreadsheetSafe(formula), '\'' + QString(formula));
        QCOMPARE(spreadsheetSafe("-1.5"), "-1.5");
    }

    void namesStayTextForPeople()
    {
        QCOMPARE(toText(awkwardTable()).split('\n'),
                 QStringList({"Name              Time", "=1+1              2 ms", "sort<a, \"b\">|*x*",
                              "two lines           -3", ""}));
        VERIFY_CONTAINS(toMarkdown(awkwardTable()), "| sort&lt;a, \"b\"&gt;\\|\\*x\\* |  |\n");
        QCOMPARE(markdownEscaped("radix2_dim1 _x_"), "radix2_dim1 \\_x\\_");
        VERIFY_CONTAINS(toHtml(awkwardTable()), ">sort&lt;a, &quot;b&quot;&gt;|*x*</td>");
    }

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
        QTest::newRow("newer") << QByteArray("{\"format\":\"benchlens-workspace\",\"format_version\":2}")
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
};

QTEST_GUILESS_MAIN(DocumentsTest)
#include "tst_documents.moc"
