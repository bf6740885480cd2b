#include "core/report/table.h"
#include "tests/support/checks.h"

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
        QByteArray csv = "a,";
        appendCsvText(csv, u"=µ;\"𝛼\"");
        QCOMPARE(csv, "a,\"'=µ;\"\"𝛼\"\"\"");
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
};

QTEST_GUILESS_MAIN(DocumentsTest)
#include "tst_documents.moc"
