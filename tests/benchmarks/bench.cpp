// Times whole processes on generated workloads, and prints a Markdown table. docs/performance.md gives the
// method.

#include "core/model/units.h"
#include "core/report/table.h"
#include "tests/benchmarks/process.h"
#include "tests/benchmarks/workload.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QThread>

#include <QStandardPaths>
#include <algorithm>
#include <iostream>

using namespace benchlens;
using namespace benchlens::bench;

namespace {

template <typename T>
T require(Result<T> result)
{
    if (!result)
        throw Diagnostic(result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

class Bench {
public:
    explicit Bench(const QCommandLineParser& parser)
        : m_baseline(parser.value("baseline")), m_only(parser.value("only")),
          m_repeats(parser.value("repeats").toInt()), m_scale(parser.value("scale").toDouble())
    {
        if (m_repeats < 1 || !(m_scale > 0 && m_scale <= 100) || !m_only.isValid())
            throw failure("--repeats and --scale must be above zero, and --only a regular expression")
                .value();
    }

    Table run()
    {
        compare("rocfft", 100'000);
        compare("gbench", 10'000);
        import();
        largeCatalogue();
        newFile();
        trace();
        torchTrace();
        models();
        if (wanted("charts"))
            recordFromInside("chart");
        if (wanted("findings"))
            recordFromInside("findings");
        return Table::fromRows({},
                               {{"work", "Work"},
                                {"time", "Time", true},
                                {"cpu", "CPU time", true},
                                {"memory", "Peak memory", true},
                                {"note", "Note"}},
                               m_rows);
    }

private:
    bool wanted(const QString& group) const { return m_only.match(group).hasMatch(); }
    int scaled(int size) const { return std::max(1, qRound(size * m_scale)); }
    QString at(const QString& name) const { return m_folder.filePath(name); }

    /// Only one workload is on disk at a time.
    void prepare(const QString& kind, int size) const
    {
        QDir(at("data")).removeRecursively();
        forgetCatalogue();
        require(generate(kind, size, at("data")));
        // An import reads files again if they were written just before it.
        QThread::msleep(100);
    }

    void forgetCatalogue() const { QDir(at("catalogue")).removeRecursively(); }

    QStringList benchlens(const QStringList& arguments) const
    {
        return QStringList(QCoreApplication::applicationDirPath() + "/benchlens") + arguments +
               QStringList{"--catalogue", at("catalogue/catalogue.sqlite")};
    }

    /// The run with the median time.
    Cost time(
        const QStringList& command, const std::function<void()>& beforeEach = [] {}) const
    {
        std::vector<Cost> costs;
        for (int repeat = 0; repeat < m_repeats; ++repeat) {
            beforeEach();
            costs.push_back(require(measure(command, at("output"))));
        }
        std::ranges::sort(costs, {}, &Cost::seconds);
        return costs[costs.size() / 2];
    }

    void record(const QString& work, const Cost& cost, const QString& note = {})
    {
        std::cerr << work.toStdString() << ": " << cost.seconds << " s\n";
        m_rows.push_back({{work},
                          {formatNumber(cost.seconds, 3) + " s"},
                          {formatNumber(cost.cpuSeconds, 3) + " s"},
                          {QString::number(qRound(cost.peakBytes / 1e6)) + " MB"},
                          {note}});
    }

    void compare(const QString& kind, int usualCases)
    {
        if (!wanted(kind))
            return;
        const QStringList command = benchlens({"compare", at("data/ref"), at("data/new"), "--format", "csv"});
        const int cases = scaled(usualCases);
        const QString work = QString("%1, %2 cases").arg(kind);
        prepare(kind, cases);
        const Cost cost = time(command);
        record("compare " + work.arg(cases), cost);
        QStringList asJson = command;
        const Cost json = time(asJson.replaceInStrings(QRegularExpression("^csv$"), "json"));
        record("the same as JSON", json, formatSpeedup(json.peakBytes / cost.peakBytes) + " the memory");
        if (!m_baseline.isEmpty()) {
            QStringList script = {m_baseline, at("data/ref"), at("data/new")};
            if (m_baseline.endsWith(".py") && !QFileInfo(m_baseline).isExecutable())
                script.prepend("python3");
            const Cost theirs = time(script);
            record("baseline " + work.arg(cases), theirs,
                   formatSpeedup(theirs.seconds / cost.seconds) + " the time");
        }
        prepare(kind, 10 * cases);
        const Cost large = time(command);
        record("compare " + work.arg(10 * cases), large,
               formatSpeedup(large.seconds / cost.seconds) + " the time, " +
                   formatSpeedup(large.peakBytes / cost.peakBytes) + " the memory");
    }

    void import()
    {
        if (!wanted("import"))
            return;
        const int cases = scaled(100'000);
        const QStringList command = benchlens({"import", at("data")});
        prepare("rocfft", cases);
        record(QString("import rocfft, 2 runs of %1 cases").arg(cases),
               time(command, [this] { forgetCatalogue(); }));
        record("import it again, unchanged", time(command));
    }

    void largeCatalogue()
    {
        if (!wanted("catalogue"))
            return;
        const int cases =
            std::max(scaled(500'000), 10 * casesPerSuite); // The window's clicks need ten suites.
        prepare("rocfft", cases);
        require(measure(benchlens({"import", at("data")}), at("output")));
        const QString among = QString(" among %1 series").arg(2 * cases);
        const QString suites = ",suite=suite0|suite1";
        record("list the runs" + among, time(benchlens({"runs"})));
        record("compare 2 suites" + among, time(benchlens({"compare", "::version=ref" + suites,
                                                           "::version=new" + suites, "--format", "csv"})));
        record("all of that in the window", recordFromInside("window", {at("catalogue/catalogue.sqlite")}));
    }

    void newFile()
    {
        if (!wanted("watch"))
            return;
        prepare("files", scaled(2000));
        recordFromInside("window", {at("catalogue/catalogue.sqlite"), at("data")});
    }

    void models()
    {
        if (!wanted("models"))
            return;
        const int megabytes = scaled(1000);
        prepare("weights", megabytes);
        record(QString("summarise an ONNX model of %1 MB").arg(megabytes),
               time(benchlens({"model", at("data/weights.onnx")})));
        for (const int layers : {scaled(2000), scaled(10'000)}) {
            prepare("network", layers);
            recordFromInside("graph", {at(QString("data/%1.xml").arg(layers))});
        }
    }

    /// Runs a program that times itself, and takes over its lines of "work, seconds, longest stall".
    Cost recordFromInside(const QString& part, const QStringList& arguments = {})
    {
        const QString program = QCoreApplication::applicationDirPath() + "/benchlens_bench_" + part;
        const Cost whole = require(measure(QStringList(program) + arguments, at("output")));
        QFile output(at("output"));
        for (output.open(QIODevice::ReadOnly); !output.atEnd();) {
            const QStringList fields = QString::fromUtf8(output.readLine()).split('\t');
            const auto seconds = [&](int field) { return formatValue(fields.value(field).toDouble(), "s"); };
            m_rows.push_back({{fields.value(0)},
                              {seconds(1)},
                              {},
                              {},
                              {fields.size() > 2 ? "longest stall " + seconds(2) : QString()}});
        }
        return whole;
    }

    void trace()
    {
        if (!wanted("trace"))
            return;
        const int megabytes = scaled(1000);
        prepare("trace", megabytes);
        const Cost cost = time(benchlens({"import", at("data")}), [this] { forgetCatalogue(); });
        record(QString("import an ONNX Runtime trace, %1 MB").arg(megabytes), cost,
               formatSpeedup(cost.peakBytes / 1e6 / megabytes) + " its size in memory");
    }

    void torchTrace()
    {
        if (!wanted("pytorch"))
            return;
        const int megabytes = scaled(1000);
        prepare("pytorch", megabytes);
        const Cost cost = time(benchlens({"import", at("data")}), [this] { forgetCatalogue(); });
        record(QString("import a PyTorch trace, %1 MB").arg(megabytes), cost);
        if (QStandardPaths::findExecutable("python3").isEmpty())
            return;
        const Cost theirs =
            time({"python3", "-c", "import json, sys; json.load(open(sys.argv[1]))", at("data/trace.json")});
        record("Python's json.load of it", theirs,
               formatSpeedup(theirs.seconds / cost.seconds) + " the time");
    }

    QString m_baseline;
    QRegularExpression m_only;
    int m_repeats;
    double m_scale;
    QTemporaryDir m_folder;
    std::vector<std::vector<Cell>> m_rows;
};

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Measures BenchLens's speed and memory.");
    parser.addHelpOption();
    parser.addOptions({
        {"baseline", "Also time `SCRIPT REF_FOLDER NEW_FOLDER` on the compared workloads.", "script"},
        {"only",
         "The groups to run: rocfft, gbench, import, catalogue, watch, trace, pytorch, models, charts, "
         "findings.",
         "regex"},
        {"repeats", "Runs of each command; the one with the median time counts.", "count", "5"},
        {"scale", "Multiplies the size of every workload.", "factor", "1"},
        {"generate",
         "Only write a workload: --generate rocfft|gbench CASES FOLDER, or trace|pytorch MEGABYTES FOLDER.",
         "kind"},
    });
    parser.process(application);
    const QStringList positional = parser.positionalArguments();
    if (positional.size() != (parser.isSet("generate") ? 2 : 0))
        parser.showHelp(2);
    try {
        if (parser.isSet("generate"))
            require(generate(parser.value("generate"), positional[0].toInt(), positional[1]));
        else
            std::cout << toMarkdown(Bench(parser).run()).toStdString();
        return 0;
    } catch (const Diagnostic& problem) {
        std::cerr << problem.toString().toStdString() << '\n';
        return 2;
    }
}
