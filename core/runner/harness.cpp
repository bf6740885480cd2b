#include "core/runner/harness.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

/// QRegularExpression::escape also escapes what POSIX and Go expressions do not allow to be.
QString literal(QString text)
{
    static const QRegularExpression special(R"(([.^$*+?()[{|\\]))");
    return text.replace(special, R"(\\1)");
}

QString joined(const QStringList& units, QString (*pattern)(const QString&), const QString& separator)
{
    QStringList patterns;
    std::ranges::transform(units, std::back_inserter(patterns), pattern);
    patterns.removeDuplicates();
    return patterns.join(separator);
}

QString nameOf(const Case& item)
{
    return item.name;
}

QString suiteOf(const Case& item)
{
    return item.suite;
}

Harness googleBenchmark()
{
    return {.name = "gbench",
            .title = "Google Benchmark",
            .format = "Google Benchmark",
            .sampleSeconds = 0.0003,
            .listArguments = {"--benchmark_list_tests=true"},
            .listed = R"(^(\S.*?)\r?$)",
            .arguments =
                [](const Order& order) {
                    const auto whole = [](const QString& unit) -> QString {
                        return '^' + literal(unit) + '$';
                    };
                    return QStringList{"--benchmark_filter=" + joined(order.units, whole, "|"),
                                       "--benchmark_out=" + order.outputFile, "--benchmark_out_format=json"};
                },
            // Versions from 1.8 prefer "0.001s", which earlier ones refuse.
            .sizing =
                [](int samples, const QString& seconds) {
                    return QStringList{"--benchmark_repetitions=" + QString::number(samples),
                                       "--benchmark_min_time=" + seconds};
                },
            .listedUnit = nameOf,
            .narrowestUnit = nameOf};
}

QString goPattern(const QString& unit)
{
    const auto whole = [](const QString& part) -> QString { return literal(part) + '$'; };
    QStringList parts = unit.split('/');
    std::ranges::transform(parts, parts.begin(), whole);
    return "^Benchmark" + parts.join("/^");
}

Harness goBenchmarks()
{
    return {.name = "go",
            .title = "Go",
            .format = "Go benchmarks",
            .output = Harness::Output::StandardOutput,
            .sampleSeconds = 0.0005,
            .listArguments = {"-test.list=^Benchmark"},
            .listed = R"(^Benchmark(\S+)\r?$)",
            .arguments =
                [](const Order& order) {
                    return QStringList{"-test.run=^$", "-test.bench=" + joined(order.units, goPattern, "|")};
                },
            .sizing =
                [](int samples, const QString& seconds) {
                    return QStringList{"-test.count=" + QString::number(samples),
                                       "-test.benchtime=" + seconds + 's'};
                },
            .listedUnit = suiteOf,
            // Under -cpu, a name ends in what no pattern can select.
            .narrowestUnit =
                [](const Case& item) {
                    return item.parameters.contains(u"threads") && !item.name.contains("threads=")
                               ? item.suite
                               : item.name;
                },
            .tidy = [](Case& item) { item.suite = item.suite.section('.', -1); }};
}

/// -k matches parts of names, and knows no quotes.
QString pytestKeywords(const QString& unit)
{
    static const QRegularExpression unsafe(R"([^\w\[\]+.-].*)");
    const QString test = unit.section('[', 0, 0).section("::", -1) +
                         (unit.contains('[') ? '[' + unit.section('[', 1) : QString());
    return QString(test).remove(unsafe);
}

/// Leaves out the tests whose names only hold those that are wanted: one of them might fail.
QString pytestExpression(const Order& order)
{
    QStringList wanted;
    std::ranges::transform(order.units, std::back_inserter(wanted), pytestKeywords);
    QString expression = '(' + wanted.join(" or ") + ')';
    QSet<QString> others;
    for (const QString& unit : order.allUnits)
        others << pytestKeywords(unit);
    for (const QString& other : std::as_const(others)) {
        if (std::ranges::any_of(
                wanted, [&](const QString& own) { return other.contains(own, Qt::CaseInsensitive); }) &&
            wanted.filter(other, Qt::CaseInsensitive).isEmpty())
            expression += " and not " + other;
    }
    return expression;
}

Harness pytestBenchmark()
{
    return {.name = "pytest",
            .title = "pytest-benchmark",
            .format = "pytest-benchmark",
            .sampleSeconds = 0.001,
            .listArguments = {"--collect-only", "--verbosity=-1"},
            .listed = R"(^(?:[^:\n]*/)?([^/:\n]+\.py::.+?)\r?$)",
            .arguments =
                [](const Order& order) {
                    return QStringList{"--benchmark-only", "--benchmark-json=" + order.outputFile, "-k",
                                       pytestExpression(order)};
                },
            .sizing =
                [](int samples, const QString& seconds) {
                    return QStringList{"--benchmark-min-rounds=" + QString::number(samples),
                                       "--benchmark-min-time=" + seconds, "--benchmark-max-time=" + seconds};
                },
            .listedUnit = nameOf,
            .narrowestUnit = nameOf,
            .tidy =
                [](Case& item) {
                    static const QRegularExpression folders("^[^:]*/");
                    item.suite.remove(folders);
                    item.name.remove(folders);
                },
            .listsOtherTests = true};
}

Harness nvbench()
{
    return {.name = "nvbench",
            .title = "NVBench",
            .format = "NVBench",
            .sampleSeconds = 0.01,
            .listArguments = {"--list"},
            .listed = R"(^## \[\d+\] `([^`]+)` \(\d+ configurations?\))",
            .arguments =
                [](const Order& order) {
                    QStringList words = {"--json", order.outputFile};
                    for (const QString& unit : order.units)
                        words << "--benchmark" << unit;
                    return words;
                },
            .sizing =
                [](int, const QString& seconds) {
                    return QStringList{"--min-time", seconds, "--timeout", "0.2"};
                },
            .listedUnit = suiteOf,
            .narrowestUnit = suiteOf};
}

} // namespace

const std::vector<Harness>& allHarnesses()
{
    static const std::vector<Harness> harnesses = {
        googleBenchmark(),
        goBenchmarks(),
        pytestBenchmark(),
        nvbench(),
        {.name = "command",
         .title = "Any command, timed whole",
         .format = "hyperfine",
         .output = Harness::Output::WallTime},
        {.name = "file", .title = "Any command that writes results to {output}"}};
    return harnesses;
}

const Harness* harnessNamed(const QString& name)
{
    const auto found = std::ranges::find(allHarnesses(), name.toLower(), &Harness::name);
    return found == allHarnesses().end() ? nullptr : &*found;
}

} // namespace benchlens
