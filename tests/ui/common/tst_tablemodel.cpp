#include "ui/common/tablemodel.h"

#include <QAbstractItemModelTester>
#include <QTest>

using namespace benchlens;

class TableModelTest : public QObject {
    Q_OBJECT

private slots:
    void sorts_data()
    {
        QTest::addColumn<int>("rows");
        QTest::newRow("at once") << 20;
        QTest::newRow("in the background") << 12'000;
    }

    void sorts()
    {
        QFETCH(const int, rows);
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTable(
            {"", {{"name", "Name"}}, static_cast<std::size_t>(rows), [](std::size_t row, std::size_t) {
                 return Cell{"case" + QString::number(row)};
             }});
        const QPersistentModelIndex current = model.index(1, 0);
        model.sort(0, Qt::DescendingOrder);
        QTRY_COMPARE_WITH_TIMEOUT(current.row(), rows - 2, 60'000);

        // A new table's rows must win over a sort that is still under way.
        model.sort(0, Qt::AscendingOrder);
        model.sort(0, Qt::DescendingOrder);
        Table half = model.table();
        half.rowCount /= 2;
        model.setTable(half);
        QTRY_VERIFY_WITH_TIMEOUT(!model.isSorting(), 60'000);
        QCOMPARE(model.rowCount(), rows / 2);
        QCOMPARE(model.index(0, 0).data().toString(), "case" + QString::number(rows / 2 - 1));
    }
};

QTEST_MAIN(TableModelTest)
#include "tst_tablemodel.moc"
