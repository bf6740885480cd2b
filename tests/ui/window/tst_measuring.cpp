#include "tests/support/checks.h"
#include "tests/support/fakebench.h"
#include "tests/support/gbenchfiles.h"
#include "tests/ui/window/windowdriver.h"
#include "ui/measure/measuredialog.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace benchlens;

class MeasuringTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    MeasureDialog* openDialog(const QString& action)
    {
        m_ui->find<QAction>(action)->trigger();
        std::ignore =
            QTest::qWaitFor([this] { return m_ui->window.findChild<MeasureDialog*>() != nullptr; }, 20000);
        return m_ui->window.findChild<MeasureDialog*>();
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

    void onlyTheInconclusiveCasesAreMeasuredAndOnlyOnceApproved()
    {
        test::writeGbench(path("p/main/r.json"), {{"plain", 100}, {"open", 100}});
        test::writeGbench(path("p/fix/r.json"), {{"plain", 300}, {"open", 103}});
        test::writeFakeGbench(path("p/old"), "plain=100 open=100");
        test::writeFakeGbench(path("p/new"), "plain=300 open=104");
        test::writeFile(path("p/benchlens.toml"),
                        "[measure]\nreference = './old'\ncandidate = './new'\nbudget = '10m'\n");
        m_ui->open(path("p"));
        VERIFY_CONTAINS(m_ui->find<QLabel>("warnings")->text(), "Settle");
        const MeasureDialog* dialog = openDialog("settle");
        QCOMPARE(dialog->findChild<QLineEdit*>("candidate")->text(), "./new");
        QCOMPARE(dialog->findChild<QPlainTextEdit*>("cases")->toPlainText(), "open");
        QVERIFY(!QFileInfo::exists(path("p/new.log")));

        dialog->findChild<QPushButton*>("start")->click();
        QTRY_COMPARE_WITH_TIMEOUT(dialog->findChild<QPushButton*>("close")->text(), "Show the Results",
                                  120'000);
        QVERIFY(!test::readFile(path("p/new.log")).contains("plain"));
        dialog->findChild<QPushButton*>("close")->click();
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->summary().contains("fix is 1.04× slower than main over 1 case"),
                                 60'000);
    }

    void cancelKeepsWhatWasMeasured()
    {
        test::writeFakeGbench(path("old"), "a=100 b=100");
        test::writeFakeGbench(path("new"), "a=100 b=hang");
        const MeasureDialog* dialog = openDialog("measure");
        for (const auto& [field, text] : {std::pair<QString, QString>("reference", "./old"),
                                          {"candidate", "./new"},
                                          {"directory", path("")},
                                          {"results", "r"},
                                          {"budget", "1h"}})
            dialog->findChild<QLineEdit*>(field)->setText(text);
        dialog->findChild<QPushButton*>("start")->click();
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(path("new.child")), 20000);
        dialog->findChild<QPushButton*>("close")->click();
        QTRY_COMPARE_WITH_TIMEOUT(dialog->findChild<QPushButton*>("start")->text(), "&Go On", 20000);
        VERIFY_CONTAINS(dialog->findChild<QLabel*>("state")->text(), "1 inconclusive, 1 skipped");
    }
};

QTEST_MAIN(MeasuringTest)
#include "tst_measuring.moc"
