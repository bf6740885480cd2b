#include "core/readers/delimited.h"
#include "core/readers/text.h"
#include "tests/support/checks.h"

using namespace benchlens;

class DelimitedTest : public QObject {
    Q_OBJECT

private slots:
    void splitsRows_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char* name, const char* content, const char* rows) {
            QTest::newRow(name) << QByteArray(content) << rows;
        };
        row("commas", "a,b\nx,1.5", "1:a|b 2:x|1.5");
        row("decimal commas", "a;b\nx;1,5\n", "1:a|b 2:x|1,5");
        row("title with a comma", "One, two\nThree, four\na;b\nx;1,5\n",
            "1:One, two 2:Three, four 3:a|b 4:x|1,5");
        row("semicolons in names", "a,b\n1;3;224,1.5\n", "1:a|b 2:1;3;224|1.5");
        row("tabs and empty cells", "a\tb\tc\n\t\t1,5\n", "1:a|b|c 2:||1,5");
        row("tabs as padding", "a,\tb\nx,\t1\n", "1:a|b 2:x|1");
        row("one column of decimals", "time\n0,5\n2\n1,5e-05\n", "1:time 2:0,5 3:2 4:1,5e-05");
        row("no header", "1,5\n2,6\n", "1:1|5 2:2|6");
        row("declared", "sep=;\na,b;c\n", "2:a,b|c");
        row("quotes", "a,b\n\"x,\n\"\"y\"\"\", \" 2 \"\nz,3\n", "1:a|b 2:x,\n\"y\"|2 4:z|3");
        row("empty rows", "\r\na,b\r\r\n,\r\nx,1\r\n", "2:a|b 4:x|1");
        row("carriage returns", "a,b\rx,1\r", "1:a|b 2:x|1");
        row("nothing", "", "");
    }

    void splitsRows()
    {
        QFETCH(QByteArray, content);
        const Source source = Source::fromBytes("/t.csv", content);
        QStringList found;
        VERIFY_OK(visitDelimited(source, detectSeparator(source.text()), [&](const DelimitedRow& row) {
            QStringList cells;
            for (const std::string& cell : row.cells)
                cells << text::toQString(cell);
            found << QString::number(row.line) + ':' + cells.join('|');
            return true;
        }));
        QTEST(found.join(' '), "rows");
    }

    void namesTheLineOfAnOpenQuote()
    {
        const Source source = Source::fromBytes("/t.csv", "a,b\n\"x,1\ny,2\n");
        const auto result = visitDelimited(source, ',', [](const DelimitedRow&) { return true; });
        QVERIFY(!result);
        QCOMPARE(result.error().line, 2);
    }

    void stopsWhenAsked()
    {
        int rows = 0;
        VERIFY_OK(visitDelimited(Source::fromBytes("/t.csv", "a\nb\nc\n"), ',',
                                 [&](const DelimitedRow&) { return ++rows < 2; }));
        QCOMPARE(rows, 2);
    }
};

QTEST_GUILESS_MAIN(DelimitedTest)
#include "tst_delimited.moc"
