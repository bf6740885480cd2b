#include "core/readers/scan.h"
#include "tests/core/readers/tables/tablechecks.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "ui/import/columneditor.h"
#include "ui/import/importdialog.h"
#include "ui/import/logview.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// The dialog as its user meets it.
struct Driver {
    explicit Driver(const QString& path, const ReadOptions& options = {}) : dialog(path, options)
    {
        dialog.show();
    }

    bool settle() { return QSignalSpy(&dialog, &ImportDialog::previewShown).wait(30'000); }
    ColumnEditor* editor() const { return dialog.findChild<ColumnEditor*>(); }
    QComboBox* control(ColumnEditor::Row row, int column) const
    {
        return qobject_cast<QComboBox*>(editor()->cellWidget(row, column));
    }
    QString label(const char* name) const { return dialog.findChild<QLabel*>(name)->text(); }
    QPushButton* importButton() const { return dialog.findChild<QPushButton*>("import"); }

    ImportDialog dialog;
};

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void oneClickOnANumberReadsALog()
    {
        const QString path =
            writeFile(m_folder.filePath("a.log"), "start\nblur took 1.5 ms\nscan took 2 ms\n");
        Driver user(path);
        QVERIFY(user.settle());
        QVERIFY(!user.importButton()->isEnabled());
        auto* log = user.dialog.findChild<LogView*>();
        QVERIFY(log->isVisible());
        QTextCursor cursor = log->document()->find("1.");
        cursor.clearSelection();
        QTest::mouseClick(log->viewport(), Qt::LeftButton, {}, log->cursorRect(cursor).center());
        QVERIFY(user.settle());
        QCOMPARE(log->extraSelections().size(), 4);
        QCOMPARE(user.editor()->item(ColumnEditor::FirstDataRow + 1, 0)->text(), "scan");
        QCOMPARE(user.dialog.arguments().value(0), "--pattern");

        const auto scan = scanPath(writeFile(m_folder.filePath("b.log"), "fill took 3 us\n"),
                                   {{{user.dialog.headerSignature(), user.dialog.mapping()}}});
        QCOMPARE(describeCases(scan->runs.at(0)), "fill time[s]=3e-06");

        QTest::keyClicks(user.dialog.findChild<QLineEdit*>("pattern"), "(");
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("problems"), "not a regular expression");
        QVERIFY(!user.importButton()->isEnabled());
    }

    void oneUnitSettlesAllColumnsAndEachHasItsReason()
    {
        Driver user(writeFile(m_folder.filePath("a.json"), R"([{"N": 8, "Triton": 2.5, "Torch": 1.5}])"));
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.editor()->item(ColumnEditor::ReasonRow, 1)->text(),
                        "named after implementations");
        user.dialog.findChild<QComboBox*>("unit")->setCurrentText("GB/s");
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("summary"),
                        "2 cases in 2 runs, with 2 values: bandwidth (B/s, higher is better)");
    }

    void settlesAnAmbiguousTableAndRemembersIt()
    {
        const QString path =
            writeFile(m_folder.filePath("a.csv"), "Test;Time;Score\nsort;1,234;7\nsort;2,345;8\n");
        Driver user(path);
        const QAbstractItemModelTester tester(user.editor()->model());
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("problems"), "Line 2: \"1,234\"");
        QVERIFY(!user.importButton()->isEnabled());
        QCOMPARE(user.editor()->item(ColumnEditor::FirstDataRow, 1)->text(), "1,234");
        QCOMPARE(user.control(ColumnEditor::RoleRow, 0)->count(), columnRoleNames().size());
        QCOMPARE(user.control(ColumnEditor::RoleRow, 0)->currentText(), "Auto: name");
        QVERIFY(!user.control(ColumnEditor::UnitRow, 0)->isEnabled());

        user.dialog.findChild<QComboBox*>("decimal")->setCurrentIndex(int(DecimalMark::Comma));
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("problems"), "\"Time\" has no unit");
        QTest::keyClicks(user.control(ColumnEditor::UnitRow, 1), "ms");
        user.control(ColumnEditor::DirectionRow, 2)->setCurrentText("Higher is better");
        QVERIFY(user.settle());
        QCOMPARE(user.label("problems"), "");
        QCOMPARE(user.label("summary"),
                 "1 case in 1 run, with 4 values: time (s, lower is better), score (higher is better).");
        QCOMPARE(user.dialog.findChild<QLineEdit*>("arguments")->text(),
                 "--column 'score=auto::higher' --column 'time=auto:ms' --decimal comma");
        const QStringList arguments = user.dialog.arguments();
        QCOMPARE(parseMappingArguments({arguments[1], arguments[3]}, arguments[5]).value(),
                 user.dialog.mapping());
        QTest::mouseClick(user.importButton(), Qt::LeftButton);
        QCOMPARE(user.dialog.result(), QDialog::Accepted);

        const ReadOptions remembered{{{user.dialog.headerSignature(), user.dialog.mapping()}}};
        const QString other = writeFile(m_folder.filePath("b.csv"), "score\tTIME\ttest\n9\t3,456\tsort\n");
        QCOMPARE(describeCases(scanPath(other, remembered)->runs.at(0)), "sort time[s]=0.003456 score[]=9");
        Driver again(other, remembered);
        QVERIFY(again.settle());
        QCOMPARE(again.control(ColumnEditor::UnitRow, 1)->currentText(), "ms");
        QCOMPARE(again.dialog.mapping(), user.dialog.mapping());
    }

    void changesARole()
    {
        Driver user(writeFile(m_folder.filePath("roles.csv"), "name,slot,time_ms\na,1,2.5\na,2,3.5\n"));
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("summary"), "2 cases");
        user.control(ColumnEditor::RoleRow, 1)->setCurrentText("Ignore");
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("summary"), "1 case ");
        user.control(ColumnEditor::RoleRow, 1)->setCurrentIndex(0);
        QVERIFY(user.settle());
        QCOMPARE(user.dialog.arguments(), QStringList());
    }

    void readsOnlyTheStartOfALargeFile()
    {
        Driver user(writeFile(m_folder.filePath("large.csv"),
                              "name,time_ms\n" + QByteArray("a_rather_long_name,1.5\n").repeated(50'000)));
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("summary"), "The start of the file");
        QCOMPARE(user.label("problems"), "");
    }

    void leavesTheColumnsOfAKnownFormatAlone()
    {
        Driver user(fixturePath("measurement-folders/OpenVINO-Measurements-old/avg_GPU_openvino_sync.csv"));
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.label("summary"), "Measurement folder");
        QVERIFY(!user.control(ColumnEditor::RoleRow, 0)->isEnabled());
    }

    void saysWhyAFileCannotBeRead()
    {
        Driver user(m_folder.filePath("absent.csv"));
        QVERIFY(user.settle());
        QCOMPARE(user.label("problems"), "No such file.");
        QVERIFY(!user.importButton()->isEnabled());
    }
};

QTEST_MAIN(ImportDialogTest)
#include "tst_importdialog.moc"
