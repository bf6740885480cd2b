#include "core/model/units.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/text.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>

namespace benchlens::harness {

namespace {

/// One result, with the values that a parameter scan put into its command.
struct Command {
    const json::Value* result = nullptr;
    QString text;
    std::vector<std::pair<QString, QString>> values;
    QString pattern; ///< The command as it was typed: "make -j {threads}".
    double inheritedMemory = 0;
};

Command commandOf(const json::Value& result)
{
    constexpr std::size_t mostParameters = 64;
    Command command{&result, result["command"].toString()};
    const auto parameters = result["parameters"].children;
    for (const json::Value& value : parameters.first(std::min(parameters.size(), mostParameters)))
        command.values.emplace_back(text::toQString(value.key), value.toString());
    if (const QString single = result["parameter"].toString(); !single.isEmpty())
        command.values.emplace_back("parameter", single);
    command.pattern = command.text;
    return command;
}

/// Puts each value's name in its place, in one pass so that no name is taken for a value.
QString guessPattern(const Command& command)
{
    QString pattern;
    for (QStringView rest = command.text; !rest.isEmpty();) {
        const auto found = std::ranges::find_if(command.values, [&](const auto& pair) {
            return !pair.second.isEmpty() && rest.startsWith(pair.second);
        });
        const bool isValue = found != command.values.end();
        pattern += isValue ? '{' + found->first.left(64) + '}' : QString(rest.front());
        rest = rest.sliced(isValue ? found->second.size() : 1);
    }
    return pattern;
}

bool produces(QStringView pattern, const Command& command)
{
    QStringView rest = command.text;
    while (!pattern.isEmpty()) {
        const auto found = std::ranges::find_if(command.values, [&](const auto& pair) {
            return pattern.front() == '{' && pattern.startsWith(QString('{' + pair.first + '}'));
        });
        const bool isName = found != command.values.end();
        const QStringView expected = isName ? QStringView(found->second) : pattern.first(1);
        if (!rest.startsWith(expected))
            return false;
        rest = rest.sliced(expected.size());
        pattern = pattern.sliced(isName ? found->first.size() + 2 : 1);
    }
    return rest.isEmpty();
}

/// The file keeps only the expanded commands. A scan runs every typed command for each set of values, so the
/// nth results of all sets share a pattern: the guess that reproduces them all.
void recoverPatterns(std::vector<Command>& commands)
{
    constexpr std::size_t mostGuesses = 16;
    std::map<decltype(Command::values), std::size_t> seen;
    std::map<std::size_t, std::vector<Command*>> groups;
    for (Command& command : commands) {
        if (!command.values.empty())
            groups[seen[command.values]++].push_back(&command);
    }
    for (const auto& [place, group] : groups) {
        for (const Command* sample : std::span(group).last(std::min(group.size(), mostGuesses))) {
            const QString pattern = guessPattern(*sample);
            if (std::ranges::all_of(group, [&](const Command* each) { return produces(pattern, *each); })) {
                std::ranges::for_each(group, [&](Command* each) { each->pattern = pattern; });
                break;
            }
        }
    }
}

QStringList wordsOf(QString command)
{
    return command.replace('\\', '/').split(' ', Qt::SkipEmptyParts);
}

/// The "--option=" before a word's value, and that value cut to the last two parts of a path.
std::pair<QString, QString> shortened(const QString& word)
{
    const qsizetype value = word.startsWith('-') ? word.indexOf('=') + 1 : 0;
    return {word.first(value), word.sliced(value).section('/', -2)};
}

/// A command too long for a table loses the starts of its paths, and the message keeps it whole.
void shortenName(Case& item)
{
    constexpr qsizetype longest = 100;
    if (item.name.size() <= longest)
        return;
    QStringList words;
    for (const QString& word : wordsOf(item.name)) {
        const auto [option, value] = shortened(word);
        words << option + value;
    }
    item.message = std::exchange(item.name, words.join(' '));
}

/// Names the case by what stays the same between runs: the folders in a command often do not.
Case caseOf(const Command& command, const QString& loneFile)
{
    static const QRegularExpression temporary(R"(/(te?mp([-_.][^/]*)?|var/folders)/)",
                                              QRegularExpression::CaseInsensitiveOption);
    QStringList words = wordsOf(command.pattern);
    const auto program = std::ranges::find_if(words, [](const QString& word) { return !word.contains('='); });
    Case item{.suite = program == words.end() ? command.pattern : program->section('/', -1),
              .name = command.text};
    if (program != words.end())
        words.removeAt(program - words.begin());

    ParameterList parameters;
    for (const auto& [key, value] : command.values)
        parameters.add(key, value);
    bool hidesPath = false;
    for (QString& word : words) {
        const auto [option, value] = shortened(word);
        const bool hide = !loneFile.isEmpty() && word.contains(temporary);
        word = option + (hide ? "…" : value);
        hidesPath = hidesPath || hide;
    }
    if (!words.isEmpty())
        parameters.add("arguments", words.join(' '));
    // A temporary path may be all that tells two commands apart, so the file's name stands in for it.
    if (hidesPath)
        parameters.add("file", loneFile);
    item.parameters = parameters.parameters();
    return item;
}

/// `old/sort` and `new/sort` are rivals, not one case, so their paths must stay.
void settleNames(std::vector<Case>& cases, const std::vector<Command>& commands)
{
    const auto keyOf = [](const Case& item) { return item.suite + '\n' + item.parameters.packed(); };
    QHash<QString, int> uses;
    for (const Case& item : cases)
        ++uses[keyOf(item)];
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (uses.value(keyOf(cases[index])) > 1)
            cases[index].parameters.set("command", commands[index].pattern);
        else
            shortenName(cases[index]);
    }
}

/// The values of the runs that exited with code 0.
std::vector<double> ofSuccessfulRuns(const json::Value& values, const json::Value& exitCodes)
{
    std::vector<double> kept;
    for (std::size_t run = 0; run < values.children.size(); ++run) {
        const double value = values.children[run].toNumber();
        if (std::isfinite(value) &&
            (run >= exitCodes.children.size() || exitCodes.children[run].toNumber() == 0))
            kept.push_back(value);
    }
    return kept;
}

/// hyperfine asks for the peak memory of all its processes so far. Unless a value falls, which shows a
/// version that asks for each, one that does not exceed the earlier commands' says nothing about its own.
void markInheritedMemory(std::span<Command> commands)
{
    std::vector<double> all;
    for (Command& command : commands) {
        command.inheritedMemory = all.empty() ? 0 : all.back();
        std::ranges::copy(finiteNumbers((*command.result)["memory_usage_byte"]), std::back_inserter(all));
    }
    if (!std::ranges::is_sorted(all))
        std::ranges::for_each(commands, [](Command& command) { command.inheritedMemory = 0; });
}

/// Returns what went wrong, if anything.
QString addResults(Case& item, const Command& command)
{
    const json::Value& result = *command.result;
    const json::Value& exitCodes = result["exit_codes"];
    const auto failed = [](const json::Value& code) { return code.toNumber() != 0; };
    const auto failures = std::ranges::count_if(exitCodes, failed);
    if (failures > 0 && failures == std::ssize(exitCodes.children)) {
        const QString code = exitCodes.children.front().toString();
        item.status = Status::Failed;
        item.message = code.isEmpty() ? "ended by a signal" : "exit code " + code;
        return {};
    }

    Series time{.metric = metrics::time(),
                .samples = ofSuccessfulRuns(result["times"], exitCodes),
                .independent = true};
    if (time.samples.empty()) {
        time.summary = summaryOf(result, std::ssize(exitCodes.children));
        if (!time.summary)
            return item.name + " has no times";
    }
    const auto runs = std::ssize(result["times"].children);
    item.series.push_back(std::move(time));
    addMean(item, {"user_time", "s", Better::Lower, {"user"}}, result["user"].toNumber(), runs);
    addMean(item, {"system_time", "s", Better::Lower, {"system"}}, result["system"].toNumber(), runs);
    auto memory = ofSuccessfulRuns(result["memory_usage_byte"], exitCodes);
    std::erase_if(memory, [&](double bytes) { return bytes <= command.inheritedMemory; });
    if (!memory.empty()) {
        const Metric metric("peak_memory", "B", Better::Lower, {"memory_usage_byte"});
        item.series.push_back({.metric = metric, .samples = std::move(memory), .independent = true});
    }
    return failures > 0 ? counted(failures, "failed run") + " of " + item.name + " left out" : QString();
}

bool recognises(const Source& source)
{
    return looksLikeJson(source, '{', {"results", "command", "mean", "stddev"}) ||
           looksLikeJson(source, '{', {"results", "command", "mean", "times"});
}

Result<Parsed> read(Source& source)
{
    const auto document = json::parse(source);
    if (!document)
        return Failure(document.error());
    if (document->root()["results"].type != json::Type::Array)
        return Parsed{
            .skipped =
                "hyperfine's results are nested in another program's JSON; export them with --export-json"};

    std::vector<Command> commands;
    for (const json::Value& root : document->roots()) {
        const std::size_t first = commands.size();
        std::ranges::transform(root["results"], std::back_inserter(commands), commandOf);
        markInheritedMemory(std::span(commands).subspan(first));
    }
    recoverPatterns(commands);
    const QString loneFile = commands.size() == 1 ? QFileInfo(source.path()).completeBaseName() : QString();
    Run run{runOfFile(source, "hyperfine")};
    for (const Command& command : commands)
        run.cases.push_back(caseOf(command, loneFile));
    settleNames(run.cases, commands);

    Parsed parsed;
    for (std::size_t index = 0; index < commands.size(); ++index) {
        if (const QString trouble = addResults(run.cases[index], commands[index]); !trouble.isEmpty())
            parsed.problems.push_back(source.problem(0, trouble));
    }
    std::erase_if(run.cases,
                  [](const Case& item) { return item.status == Status::Measured && item.series.empty(); });
    parsed.runs.push_back(std::move(run));
    explainIfEmpty(parsed);
    return parsed;
}

} // namespace

Reader hyperfineReader()
{
    return {"hyperfine", recognises, read, Reader::Needs::Text};
}

} // namespace benchlens::harness
