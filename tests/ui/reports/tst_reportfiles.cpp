#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/pdftext.h"
#include "tests/support/sweeps.h"
#include "ui/reports/report.h"

#include <QTemporaryDir>

#include <future>

using namespace benchlens;
using namespace std::chrono_literals;

class ReportFilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void htmlIsWholeAndEscaped()
    {
        const QString html =
            renderReport(*test::sweepAnalysis(), "html",
                         {.moreTables = {Table::fromRows("Layers", {{"a", "a"}}, {{{"<b>conv"}}})}});
        for (const char* part :
             {"new against old", "sort&lt;int&gt;", "&lt;b&gt;conv", "Mann-Whitney", "benchlens compare"})
            QVERIFY2(html.contains(part), part);
        QCOMPARE(html.count("src=\"data:image/svg+xml"), html.count("src="));
        QCOMPARE(html.count("<img"), 4); // Overview, ranking and two suites.
    }

    void savesFromAnotherThread()
    {
        const AnalysisPtr analysis = test::sweepAnalysis();
        for (const auto& [name, part] : {std::pair("a.pdf", "%PDF"), {"a.HTML", "<img"}, {"a.md", "| "}}) {
            const QString path = m_folder.filePath(name);
            auto saved = std::async(std::launch::async, [&] { return saveReport(*analysis, path); });
            QTRY_VERIFY_WITH_TIMEOUT(saved.wait_for(0s) == std::future_status::ready, 120'000);
            QVERIFY(saved.get().has_value());
            QVERIFY2(test::readFile(path).contains(part), name);
        }
        QVERIFY(!saveReport(*analysis, m_folder.filePath("a.doc")));
        REQUIRE_PDF_TEXT();
        // The smallest size rises from 11.024 µs to 20.256 µs.
        VERIFY_CONTAINS(test::pdfText(m_folder.filePath("a.pdf")),
                        QRegularExpression(R"(256 +new +11\.02 µs +20\.26 µs +0\.54×)"));
    }

    void cancellingNeedsNoEventLoop()
    {
        const AnalysisPtr analysis = test::sweepAnalysis();
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&stop](double, const QString&) { stop.request_stop(); }};
        const QString path = m_folder.filePath("cancelled.html");
        std::async(std::launch::async, [&] { return saveReport(*analysis, path, {}, progress); }).wait();
        QCoreApplication::processEvents();
        QVERIFY(!QFileInfo::exists(path));
    }
};

QTEST_MAIN(ReportFilesTest)
#include "tst_reportfiles.moc"
