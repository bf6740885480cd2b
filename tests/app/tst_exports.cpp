#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/support/pdftext.h"
#include "tests/support/scratch.h"

#include <QXmlStreamReader>

using namespace benchlens;

class ExportsTest : public QObject {
    Q_OBJECT

    QString text(const QString& line) const { return m_scratch->run(line).text(); }

    std::optional<test::Scratch> m_scratch;

private slots:
    void init()
    {
        m_scratch.emplace();
        std::vector<test::Benchmark> before;
        std::vector<test::Benchmark> after;
        for (int size = 1; size <= 150; ++size) {
            before.push_back({QString("sort/size:%1/unit:2").arg(size), 100});
            after.push_back({before.back().name, size == 77 ? 300.0 : 50.0});
        }
        test::writeGbench("old/r.json", before);
        test::writeGbench("new/r.json", after);
    }

    void cleanup() { m_scratch.reset(); }

    void aPdfHasTheAnswerFirstAndNumberedPages()
    {
        const test::Outcome outcome =
            m_scratch->run("compare old new --sections cases --title Review --output r.pdf");
        QCOMPARE(outcome.text() + outcome.err, "");
        QVERIFY(test::readFile("r.pdf").startsWith("%PDF"));
        REQUIRE_PDF_TEXT();
        const QStringList pages = test::pdfText("r.pdf").split('\f', Qt::SkipEmptyParts);
        QVERIFY(pages.size() > 2);
        VERIFY_CONTAINS(pages.front(), QRegularExpression("Review.*gbench.*faster.*Regressions.*size:77",
                                                          QRegularExpression::DotMatchesEverythingOption));
        for (int page = 1; page < pages.size(); ++page) {
            VERIFY_CONTAINS(pages[page], QRegularExpression("Case +old +new +Speedup"));
            VERIFY_CONTAINS(pages[page], QString("Page %1 of %2").arg(page + 1).arg(pages.size()));
        }
        QCOMPARE(pages.join('\n').count(QRegularExpression("unit:2 +100 ns +50 ns .* improved")), 149);
    }

    void sectionsAreChosen()
    {
        const QString html = text("compare old new --format html --sections specs");
        QVERIFY(html.contains("CPU count") && html.contains("<h2>Regressions") && !html.contains("<img") &&
                !html.contains("size:78"));
        VERIFY_CONTAINS(text("compare old new --format html --sections spec"), "cannot hold 'spec'");
        VERIFY_CONTAINS(text("compare old new --sections specs"), "are for HTML and PDF");
    }

    void aSuffixThatCannotBeWrittenIsAnError()
    {
        for (const char* line : {"compare old new --output x.xlsx", "compare old new --output x.PNG",
                                 "stats old --output x.pdf"})
            VERIFY_CONTAINS(text(line), QRegularExpression("^exit 2: .*cannot write"));
        QCOMPARE(text("compare old new --output x.log"), "");
        QCOMPARE(text("compare old new --output x.xml --format csv"), "");
        QCOMPARE(QDir().entryList({"x.*"}), QStringList({"x.log", "x.xml"}));
    }

    void aFailedWriteNamesItsCause()
    {
        VERIFY_CONTAINS(text("compare old new --output nowhere/x.csv"), "No such file or directory");
    }

    void csvHasAColumnForEachParameter()
    {
        const QStringList lines = text("compare old new --format csv").split('\n');
        VERIFY_CONTAINS(lines[0], QRegularExpression(",verdict,note,size,param_unit$"));
        VERIFY_CONTAINS(lines[77], QRegularExpression(",77,2$"));
    }

    void controlCharactersLeaveAChartWellFormed()
    {
        test::writeGbench("coloured.json", {{"\x1b[32msort\x1b[0m", 5}, {"scan\x01", 7}});
        QXmlStreamReader svg(text("plot coloured.json --format svg"));
        while (!svg.atEnd())
            svg.readNext();
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
    }

    void aChartTakesATitleAndAFontSize()
    {
        const QString svg = text("plot old new --format svg --size 320x400 --font-size 17 --title \"A title "
                                 "that needs more than one line\"");
        QVERIFY(svg.contains("font-size=\"17\"") && svg.contains("A title") && svg.contains("line<"));
        VERIFY_CONTAINS(text("plot old --format svg --font-size big"), "--font-size must be from");
    }
};

QTEST_MAIN(ExportsTest)
#include "tst_exports.moc"
