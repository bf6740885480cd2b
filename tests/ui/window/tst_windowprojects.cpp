#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/ui/window/windowdriver.h"
#include "ui/charts/chartview.h"
#include "ui/import/folderdialog.h"

#include <QCheckBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTabBar>

using namespace benchlens;

class WindowProjectsTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    void writeVersions(const QString& folder, const QStringList& versions, double nanoseconds = 100) const
    {
        for (const QString& version : versions)
            test::writeGbench(
                path(folder + '/' + version + "/r.json"),
                {{"sort/8", nanoseconds *= 2}, {"sort/64", nanoseconds * 9}, {"sort/512", nanoseconds * 90}});
    }

    QStringList projects() const
    {
        QStringList names;
        for (const RunNode& project : m_ui->window.store()->tree()->root.children)
            names << project.label;
        return names;
    }

    void follow(const QString& link) const
    {
        emit m_ui->find<QLabel>("warnings")->linkActivated(link);
        m_ui->settle();
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<test::WindowDriver> m_ui;

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(path("catalogue"));
    }

    void cleanup() { m_ui.reset(); }

    void theEarlierSideIsTheFirstReference_data()
    {
        QTest::addColumn<QStringList>("versions");
        for (const char* pair : {"before after", "old new", "ref new", "main branch", "baseline avx512",
                                 "2.0.0-rc1 2.0.0", "3.9 3.10"})
            QTest::newRow(pair) << QString(pair).split(' ');
    }

    void theEarlierSideIsTheFirstReference()
    {
        QFETCH(QStringList, versions);
        writeVersions("results", versions);
        m_ui->open(path("results"));
        VERIFY_CONTAINS(m_ui->summary(), versions[1] + " is 2.00× slower than " + versions[0]);
    }

    void theLatestIsComparedWithTheLastThatPairsOrShownAlone()
    {
        writeVersions("results", {"v1", "v3"});
        test::writeGbench(path("results/v2/r.json"), {{"sort/7", 10}});
        m_ui->open(path("results"));
        QCOMPARE(m_ui->page()->title(), "v1 vs v3");

        test::writeGbench(path("mixed/v1/r.json"), {{"scan/8", 10}});
        test::writeGbench(path("mixed/v2/r.json"), {{"scan/9", 10}, {"hash/8", 10}});
        m_ui->open(path("mixed"));
        QCOMPARE(m_ui->summary(), "v2: 2 cases in 1 run.");
    }

    void openingAProjectShowsItAndLeavesTheOthersAlone()
    {
        writeVersions("first", {"v1", "v2"});
        writeVersions("second", {"v1", "v2", "v3"}, 7);
        m_ui->open(path("first"));
        AnalysisPage* first = m_ui->page();
        const AnalysisPtr before = first->analysis();
        m_ui->open(path("second"));
        QCOMPARE(m_ui->page()->title(), "v2 vs v3");
        m_ui->open(path("first"));
        QCOMPARE(m_ui->page(), first);
        QCOMPARE(first->analysis(), before);
    }

    void tabsOfTheSameTitleNameTheirProjects()
    {
        writeVersions("first", {"v1", "v2"});
        writeVersions("second", {"v1", "v2"}, 7);
        m_ui->open(path("first"));
        const auto* tabs = m_ui->window.findChild<QTabBar*>("analysisTabs");
        QCOMPARE(tabs->tabText(0), "v1 vs v2");
        m_ui->open(path("second"));
        QCOMPARE(tabs->tabText(0), "first: v1 vs v2");
        QCOMPARE(tabs->tabText(1), "second: v1 vs v2");
    }

    void theExamplesGoInOneClick()
    {
        writeVersions("results", {"v1", "v2"});
        m_ui->trigger("openExamplesAction");
        m_ui->open(path("results"));
        QCOMPARE(projects(), QStringList({"results", "Synthetic examples"}));
        QTest::mouseClick(m_ui->find<QToolButton>("removeExamples"), Qt::LeftButton);
        m_ui->settle();
        QCOMPARE(projects(), QStringList("results"));
        QCOMPARE(m_ui->window.workbench()->pages().size(), 1U);
        QVERIFY(!m_ui->find<QToolButton>("removeExamples")->isVisible());
    }

    void projectsAreRenamedMergedSearchedAndRemoved()
    {
        writeVersions("first", {"v1", "v2"});
        writeVersions("second", {"mi60/v3"}, 7);
        m_ui->open(path("second"));
        m_ui->open(path("first"));
        const auto rename = [&](const QString& from, const QString& to) {
            m_ui->click(from);
            m_ui->answer<QInputDialog>([to](QInputDialog* dialog) {
                dialog->setTextValue(to);
                dialog->accept();
            });
            m_ui->chooseInTreeMenu("Rename Project");
        };
        const auto confirm = [&] {
            m_ui->answer<QMessageBox>([](QMessageBox* box) { box->button(QMessageBox::Yes)->click(); });
        };
        rename("first", "<b>sorting");
        QCOMPARE(projects(), QStringList({"<b>sorting", "second"}));
        VERIFY_CONTAINS(m_ui->summary(), "v2 is 2.00× slower than v1");

        auto* filter = m_ui->find<QLineEdit>("runFilter");
        QTest::keyClicks(filter, "MI60\r");
        QVERIFY(m_ui->item("second").isValid() && !m_ui->item("<b>sorting").isValid());
        QTest::keyClicks(filter, "0\r");
        QVERIFY(m_ui->find<QLabel>("nothingFound")->isVisible());
        filter->clear();
        QTest::keyClick(filter, Qt::Key_Return);

        confirm();
        rename("second", "<B>SORTING");
        QCOMPARE(projects(), QStringList("<b>sorting"));
        m_ui->click("<b>sorting");
        confirm();
        m_ui->chooseInTreeMenu("Remove Project");
        QVERIFY(projects().isEmpty());
    }

    void aChangeFromOutsideKeepsZoomAndSelection()
    {
        writeVersions("results", {"v1", "v2"});
        m_ui->open(path("results"));
        m_ui->find<TableView>("significanceTable")->selectRow(1);
        const QString selected = m_ui->page()->analysis()->lines.at(m_ui->page()->docks()->line()).label;
        const QString item = m_ui->tree()->currentIndex().data().toString();
        auto* chart = m_ui->find<Pane>("performance")->findChild<ChartView*>();
        chart->zoomBy(2);

        test::writeGbench(path("results/v2/again.json"),
                          {{"sort/8", 401}, {"sort/64", 3601}, {"sort/512", 36001}});
        m_ui->window.store()->setWatchedFolders({});
        VERIFY_OK(
            Catalogue::open(path("catalogue"), Catalogue::Access::Write).value().import({path("results")}));
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->column("n").join(';').contains("2 runs"), test::patienceMs);
        QVERIFY(chart->state().zoom.has_value());
        QCOMPARE(m_ui->page()->analysis()->lines.at(m_ui->page()->docks()->line()).label, selected);
        QCOMPARE(m_ui->tree()->currentIndex().data().toString(), item);
    }

    void disagreeingRunsSplitInOneClick()
    {
        test::writeGbench(path("results/v1/run1.json"), {{"sort/8", 100}});
        test::writeGbench(path("results/v2/run1.json"), {{"sort/8", 50}});
        test::writeGbench(path("results/v2/run2.json"), {{"sort/8", 400}});
        m_ui->open(path("results"));
        VERIFY_CONTAINS(m_ui->notes(), "50 ns in run1.json, but 400 ns in run2.json");
        follow("split");
        VERIFY_CONTAINS(m_ui->summary(), "v2 run1 is 2.00× faster");
        VERIFY_CONTAINS(m_ui->summary(), "v2 run2 is 4.00× slower");
    }

    void aLayoutIsPreviewedAppliedAndSaved()
    {
        test::writeGbench(path("results/all/alpha_1.json"), {{"sort/8", 100}});
        test::writeGbench(path("results/all/alpha_2.json"), {{"sort/8", 300}});
        test::writeGbench(path("results/all/beta_1.json"), {{"sort/8", 50}});
        m_ui->open(path("results"));
        const auto says = [](const QString& text) {
            return [text](FolderDialog* dialog) {
                return dialog->findChild<QLabel*>("pairing")->text().contains(text);
            };
        };
        m_ui->answer<FolderDialog>(
            [](FolderDialog* dialog) {
                QCOMPARE(dialog->findChild<QLineEdit*>("layout")->placeholderText(),
                         "Guessed: {version}/*.json");
                dialog->findChild<QLineEdit*>("layout")->setText("*/{target}_{version}.json");
            },
            says("3 runs in 1 side"));
        m_ui->answer<FolderDialog>(
            [](FolderDialog* dialog) {
                dialog->findChild<QCheckBox*>("saveLayout")->setChecked(true);
                dialog->accept();
            },
            says("3 runs in 3 sides. 2 is compared with 1 first: 1 case paired."));
        m_ui->trigger("folderReading");
        VERIFY_CONTAINS(m_ui->summary(), "2 is 3.00× slower than 1");
        QVERIFY(m_ui->item("results > gbench > beta").isValid());
        VERIFY_CONTAINS(test::readFile(path("results/benchlens.toml")),
                        "layout = '*/{target}_{version}.json'");
    }
};

QTEST_MAIN(WindowProjectsTest)
#include "tst_windowprojects.moc"
