#include "core/readers/projectfile.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

using namespace benchlens;

class PathLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void matches_data()
    {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* layout, const char* path, const char* values) {
            QTest::addRow("%s %s", layout, path) << layout << path << values;
        };
        row("{target}/{version}/{suite}.dat", "gpu/3.9/fft.1d.DAT", "target=gpu version=3.9 suite=fft.1d");
        row("{target}/{version}/{suite}.dat", "gpu/3.9/more/fft.dat", "no match");
        row("**/{Version}/*.csv", "v1/t.csv", "version=v1");
        row("./**/{version}/*.csv", "a/b/v1/t.csv", "version=v1");
        row("{version}/**", "v1/a/b.json", "version=v1");
        row("*/bench/{target}_r*_rep{run}.json", "x/bench/radeon_vii_r12_rep3.json",
            "target=radeon_vii run=3");
        row("{target}/{target}_{precision}.csv", "a_b/a_b_half.csv", "target=a_b precision=half");
        row("{target}/{target}_{precision}.csv", "a/b_half.csv", "no match");
        row("c++ (new)/{network}.csv", "c++ (new)/n.csv", "suite=n");
    }

    void matches()
    {
        QFETCH(QString, layout);
        QFETCH(QString, path);
        const auto values = PathLayout::parse(layout).value().match(path);
        QStringList found;
        for (const auto& [field, value] : values.value_or(PathLayout::Values()))
            found << field.name() + '=' + value;
        QTEST(values ? found.join(' ') : "no match", "values");
    }

    void whatAFileRecordsStillTellsItsRunsAndCasesApart()
    {
        std::vector<Run> runs(2, {{.key = "/r/x/y.csv", .sources = {"/r/x/y.csv"}},
                                  {{.suite = "sort", .name = "8"}, {.suite = "scan", .name = "8"}}});
        runs[0].info.version = "1";
        runs[1].info.version = "2";
        PathLayout::parse("{version}/{suite}.csv").value().apply(runs, "x/y.csv");
        QCOMPARE(runs[0].info.version + runs[1].info.version, "12");
        QCOMPARE(runs[0].cases[0].suite + ' ' + runs[0].cases[0].family + ' ' + runs[0].cases[1].family,
                 "y sort scan");
    }

    void savingALayoutKeepsTheOtherLines()
    {
        const QTemporaryDir folder;
        const QString path = test::writeFile(folder.filePath(projectFileName),
                                             "# Ours.\nlayout = \"\"\"\nold\"\"\"\nname = 'x'");
        VERIFY_OK(saveLayout(folder.path(), "it's/{version}/é\\*"));
        QCOMPARE(readProjectFile(folder.path()).value().layout.text(), "it's/{version}/é\\*");
        VERIFY_OK(saveLayout(folder.path(), {}));
        QCOMPARE(test::readFile(path), "# Ours.\nname = 'x'\n");
    }
};

QTEST_GUILESS_MAIN(PathLayoutTest)
#include "tst_pathlayout.moc"
