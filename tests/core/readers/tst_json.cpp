#include "core/readers/json.h"
#include "tests/support/checks.h"
#include "tests/support/paths.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace benchlens;

namespace {

struct Rows {
    QList<double> ids;
    QList<int> lines;
    QList<int> problemLines;
    bool cutOff = false;
    QString error;
    QString after;
};

Rows visit(const QByteArray& text, std::string_view member = {})
{
    Rows rows;
    const Source source = Source::fromBytes("/rows.json", text);
    const auto visited = json::visitRows(source, member, [&](const json::Value& row, int line) {
        rows.ids << row["id"].toNumber();
        rows.lines << line;
    });
    if (!visited)
        return {.error = visited.error().message};
    for (const Diagnostic& problem : visited->problems)
        rows.problemLines << problem.line;
    rows.cutOff = visited->cutOff;
    rows.after = visited->rest.root()["after"].toString();
    return rows;
}

/// One row a line, from line 2. Rows hold text that looks like the start of another row.
QByteArray manyRows(int count, int broken = -1)
{
    QByteArrayList rows;
    for (int id = 0; id < count; ++id) {
        rows << R"({"id": )" + QByteArray::number(id) + (id == broken ? " oops" : "") +
                    ", \"text\": \"}],\\\"{\", \"inner\": [{\"id\": -1},{\"id\": -2}]}";
    }
    return "[\n" + rows.join(",\n") + "\n]";
}

} // namespace

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryType()
    {
        const Source source =
            Source::fromBytes("/a.json", "{\"s\" : \"a\\n\\u00b5\\\"\" , \"k\\\"ey\": -1.5e3, \"b\": true, "
                                         "\"z\": null, \"a\": [1, [], {}], \"n\": \"12\"}");
        const auto document = json::parse(source);
        VERIFY_OK(document);
        const json::Value& root = document->root();
        QCOMPARE(root["s"].toString(), "a\nµ\"");
        QCOMPARE(root["k\"ey"].toNumber(), -1500.0);
        QVERIFY(root["b"].isTrue());
        QCOMPARE(root["z"].type, json::Type::Null);
        QCOMPARE(root["a"].children.size(), 3U);
        QCOMPARE(root["n"].toNumber(), 12.0);
        QVERIFY(std::isnan(root["none"]["deeper"].toNumber()));
    }

    void readsNonFiniteNumbers()
    {
        const Source source =
            Source::fromBytes("/a.json", R"([NaN, nan, -nan, Infinity, inf, 1e999, -Infinity, "NaN"])");
        const auto document = json::parse(source);
        VERIFY_OK(document);
        const auto values = document->root().children;
        for (const json::Value& value : values.first(3))
            QVERIFY(value.type == json::Type::Number && std::isnan(value.numeric));
        for (const json::Value& value : values.subspan(3, 3))
            QCOMPARE(value.numeric, qInf());
        QCOMPARE(values[6].numeric, -qInf());
        QCOMPARE(values[7].type, json::Type::String);
    }

    void forgivesWritersSlips_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("value");
        QTest::newRow("stray commas") << QByteArray("{\"a\": [1, 2, ], \"v\": \"x,]\",}") << "x,]";
        QTest::newRow("missing comma") << QByteArray("{\"a\": \"b\"\n  \"v\": \"x\"}") << "x";
        QTest::newRow("Windows path") << QByteArray("{\"v\": \"C:\\Users\\bin\"}") << "C:\\Users\\bin";
        QTest::newRow("not UTF-8") << QByteArray("{\"v\": \"\xb5s\"}") << "\uFFFDs";
        QTest::newRow("tab") << QByteArray("{\"v\": \"a\tb\"}") << "a b";
    }

    void forgivesWritersSlips()
    {
        QFETCH(QByteArray, text);
        const Source source = Source::fromBytes("/a.json", text);
        const auto document = json::parse(source);
        VERIFY_OK(document);
        QTEST(document->root()["v"].toString(), "value");
    }

    void readsDocumentsBackToBack()
    {
        const Source source = Source::fromBytes("/a.json", "{\"v\": 1}{\"v\": 2}\r\n[3]\n");
        const auto document = json::parse(source);
        VERIFY_OK(document);
        QCOMPARE(document->roots().size(), 3U);
        QCOMPARE(document->roots()[1]["v"].toNumber(), 2.0);
    }

    void errorsHaveLines_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("bad value") << QByteArray("{\n\"a\": 1,\n\"b\": tru}") << 3 << "'tru'";
        QTest::newRow("no comma") << QByteArray("[\n1\n2]") << 2 << "comma";
        QTest::newRow("key in array") << QByteArray("[\n[\"a\": 1], 2]") << 2 << "colon";
        QTest::newRow("wrong bracket") << QByteArray("[\n[1}]") << 2 << "bracket";
        QTest::newRow("open string") << QByteArray("[\n\"a,\n1]") << 2 << "quote";
        QTest::newRow("trailing text") << QByteArray("{}\n\ndone") << 3 << "after";
        QTest::newRow("cut off") << QByteArray("[1,\n2") << 2 << "cut off";
        QTest::newRow("deep") << QByteArray(257, '[') + QByteArray(257, ']') << 1 << "256 levels";
        QTest::newRow("empty") << QByteArray(" ") << 0 << "empty";
    }

    void errorsHaveLines()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const auto document = json::parse(Source::fromBytes("/a.json", text));
        QVERIFY(!document);
        QTEST(document.error().line, "line");
        VERIFY_CONTAINS(document.error().message, cause);
    }

    void acceptsNestingAtTheLimit()
    {
        VERIFY_OK(json::parse(Source::fromBytes("/a.json", QByteArray(256, '[') + QByteArray(256, ']'))));
    }

    void visitsAMemberAndKeepsTheRest()
    {
        const Rows rows =
            visit("{\"before\": {\"rows\": []},\n\"rows\": [{\"id\": 1},\n{\"id\": 2},], \"after\": \"x\"}",
                  "rows");
        QCOMPARE(rows.ids, (QList<double>{1, 2}));
        QCOMPARE(rows.lines, (QList<int>{2, 3}));
        QCOMPARE(rows.after, "x");
        QVERIFY(rows.problemLines.isEmpty() && !rows.cutOff);
        VERIFY_CONTAINS(visit("{}", "rows").error, "no array");
    }

    void aBadRowLosesNoOther_data()
    {
        QTest::addColumn<QByteArray>("bad");
        QTest::newRow("bad value") << QByteArray(R"({"id": 2%},)");
        QTest::newRow("no closing brace") << QByteArray(R"({"id": 2, )"
                                                        R"({"id": 3},)");
        QTest::newRow("odd quote") << QByteArray("{\"id\": \"2\"\"\n},");
        QTest::newRow("program's output") << QByteArray("warming up the cache");
    }

    void aBadRowLosesNoOther()
    {
        QFETCH(QByteArray, bad);
        const Rows rows = visit("[{\"id\": 1},\n" + bad + "\n{\"id\": 4}]");
        QCOMPARE(rows.ids.first(), 1.0);
        QCOMPARE(rows.ids.last(), 4.0);
        QVERIFY(!rows.ids.contains(2.0));
        QCOMPARE(rows.problemLines, QList<int>{2});
        QVERIFY(!rows.cutOff);
    }

    void reportsTextAroundTheDocument()
    {
        const Rows rows = visit("[info] start\n{\"rows\": [{\"id\": 1}]}\ndone", "rows");
        QCOMPARE(rows.ids, QList<double>{1});
        QCOMPARE(rows.problemLines, (QList<int>{1, 3}));
    }

    void batchesGiveEveryRowOnce()
    {
        constexpr int count = 4000;
        constexpr int broken = 1500;
        const Rows rows = visit(manyRows(count, broken));
        QCOMPARE(rows.problemLines, QList<int>{broken + 2});
        QCOMPARE(rows.ids.size(), count - 1);
        for (int index = 0; index < rows.ids.size(); ++index) {
            const int id = index < broken ? index : index + 1;
            QCOMPARE(rows.ids[index], double(id));
            QCOMPARE(rows.lines[index], id + 2);
        }
        QCOMPARE(visit(manyRows(count).replace('\n', "")).ids.size(), count);
    }

    void aCutKeepsTheCompleteRows()
    {
        const QByteArray whole = manyRows(3);
        for (qsizetype length = 1; length < whole.size(); ++length) {
            const QByteArray text = whole.first(length);
            const Rows rows = visit(text);
            QVERIFY(rows.cutOff);
            QCOMPARE(rows.ids.size(), text.count("}]}"));
            QCOMPARE(rows.problemLines.size(), 1);
        }
    }

    void damageCostsOnlyNearbyRows()
    {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 200; ++trial) {
            QByteArray text = manyRows(20);
            text[random.bounded(text.indexOf("\"id\": 10"), text.size())] =
                "{}[]\",:\\x\n"[random.bounded(10)];
            QVERIFY2(visit(text).ids.contains(9.0), text.constData());
        }
    }

    void stopsWhenCancelled()
    {
        QTemporaryDir folder;
        std::stop_source stop;
        auto source = Source::open(test::writeFile(folder.filePath("a.json"), manyRows(100)), folder.path(),
                                   {}, {stop.get_token(), {}});
        VERIFY_OK(source);
        int visits = 0;
        QVERIFY(!json::visitRows(*source, {}, [&](const json::Value&, int) {
            ++visits;
            stop.request_stop();
        }));
        QCOMPARE(visits, 1);
    }
};

QTEST_GUILESS_MAIN(JsonTest)
#include "tst_json.moc"
