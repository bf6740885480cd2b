#include "core/report/steptable.h"

#include "core/model/units.h"
#include "core/report/comparisondata.h"
#include "core/report/findingtext.h"
#include "core/report/resultcolumns.h"
#include "core/report/wording.h"

#include <cmath>

#include <QJsonObject>

namespace benchlens {

namespace {

using Members = std::vector<HistoryStep::Member>;

const QString& labelAt(const History& history, std::size_t position)
{
    return history.runLabels[static_cast<qsizetype>(position)];
}

Members movers(const History& history, const HistoryStep& step, bool better)
{
    Members members = step.members;
    std::erase_if(members, [&](const HistoryStep::Member& member) {
        return (history.changeOf(member).speedup > 1) != better;
    });
    return members;
}

double meanOf(const History& history, const Members& members)
{
    double logs = 0;
    for (const HistoryStep::Member& member : members)
        logs += std::log(history.changeOf(member).speedup);
    return std::exp(logs / static_cast<double>(members.size()));
}

/// The one case, or the suite of the largest change.
QString namesOf(const History& history, const Members& members)
{
    QStringList suites;
    for (const HistoryStep::Member& member : members)
        suites << history.cases[member.series].item->suite;
    suites.removeDuplicates();
    const Case& first = *history.cases[members.front().series].item;
    if (members.size() == 1)
        return first.name.contains(first.suite) ? first.name : first.suite + ' ' + first.name;
    return suites.size() == 1 ? suites.front()
                              : suites.front() + " and " + counted(suites.size() - 1, "more suite");
}

/// "1.40× slower: sort".
QString describe(const History& history, const Members& members)
{
    const double speedup = meanOf(history, members);
    const Metric& metric = history.cases[members.front().series].metric;
    return (std::isfinite(speedup) ? changeInWords(metric, speedup) : QString("changed")) + ": " +
           namesOf(history, members);
}

Cell changeCell(const History& history, const HistoryStep& step, bool better)
{
    const Members members = movers(history, step, better);
    return members.empty() ? Cell()
                           : Cell{describe(history, members), meanOf(history, members),
                                  toneOf(history.changeOf(members.front()).verdict)};
}

QString causeOf(const History& history, const HistoryStep& step)
{
    return wordedInLine(history.changeOf(step.members.front()).cause);
}

QString kindOf(const History& history, const HistoryStep& step)
{
    if (step.isHardware)
        return "machine";
    if (std::ranges::count(history.changeOf(step.members.front()).cause, NoteKind::SetupChanged,
                           &Note::kind) > 0)
        return "set-up";
    return gitRange(history, step).isEmpty() ? "unknown" : "code";
}

/// Of what got worse, if anything did.
QString recoveryOf(const History& history, const HistoryStep& step)
{
    const Members worse = movers(history, step, false);
    if (step.isHardware || worse.empty())
        return {};
    std::size_t count = 0;
    std::size_t last = 0;
    for (const HistoryStep::Member& member : worse) {
        count += member.recovery ? 1 : 0;
        last = std::max(last, member.recovery.value_or(0));
    }
    if (count == worse.size())
        return "at " + labelAt(history, last);
    return count == 0 ? QString("no") : QString("%1 of %2").arg(count).arg(worse.size());
}

} // namespace

QString gitRange(const History& history, const HistoryStep& step)
{
    const QString& before = history.runs[step.before]->info.version;
    const QString& after = history.runs[step.after]->info.version;
    return before.isEmpty() || after.isEmpty() || before == after ? QString() : before + ".." + after;
}

QString stepMessage(const History& history, const HistoryStep& step)
{
    const QString message =
        step.isHardware ? QString() : history.messages[static_cast<qsizetype>(step.after)];
    const auto between = static_cast<qint64>(step.after - step.before - 1);
    return message.isEmpty() || between == 0 ? message
                                             : message + " (or " + counted(between, "run") + " before it)";
}

QString stepSentence(const History& history, const HistoryStep& step)
{
    QStringList changes = {changeCell(history, step, false).text, changeCell(history, step, true).text};
    changes.removeAll(QString());
    return (step.isHardware ? "With another machine at " : "From ") + labelAt(history, step.after) + ": " +
           changes.join("; ");
}

Table stepsTable(const History& history)
{
    std::vector<std::vector<Cell>> rows;
    for (const HistoryStep& step : history.steps) {
        const RunInfo& after = history.runs[step.after]->info;

        rows.push_back({{after.date.toString(u"yyyy-MM-dd")},
                        {labelAt(history, step.before)},
                        {labelAt(history, step.after)},
                        {kindOf(history, step)},
                        changeCell(history, step, false),
                        changeCell(history, step, true),
                        {QString::number(step.members.size()), static_cast<double>(step.members.size())},
                        {recoveryOf(history, step)},
                        {stepMessage(history, step)},
                        {after.stepMemo},
                        {causeOf(history, step)}});
    }
    return Table::fromRows(
        "Steps",
        {{"date", "Date", false, "When the first run after the step was measured."},
         {"last_before", "Last before"},
         {"first_after", "First after"},
         {"cause", "Cause", false, "The code, unless the runs record another machine or set-up."},
         {"worse", "Worse", false, "The geometric mean of the cases that got worse."},
         {"better", "Better", false, "That of the cases that got better."},
         {"cases", "Cases", true},
         {"recovered", "Recovered", false, "Whether later steps took back what got worse."},
         {"message", "Commit message"},
         {"note", "Note"},
         {"detail", "Detail"}},
        std::move(rows));
}

QJsonArray stepsJson(const History& history)
{
    QJsonArray all;
    for (const HistoryStep& step : history.steps) {
        QJsonArray cases;
        for (const HistoryStep::Member& member : step.members) {
            const Case& item = *history.cases[member.series].item;
            cases << QJsonObject{{"series", static_cast<qint64>(member.series)},
                                 {"suite", item.suite},
                                 {"case", item.name},
                                 {"speedup", history.changeOf(member).speedup},
                                 {"verdict", verdictName(history.changeOf(member).verdict)},
                                 {"recovered_at", member.recovery
                                                      ? QJsonValue(labelAt(history, *member.recovery))
                                                      : QJsonValue()}};
        }
        const RunInfo& after = history.runs[step.after]->info;
        all << QJsonObject{{"date", orNull(after.date.toString(Qt::ISODate))},
                           {"last_before", labelAt(history, step.before)},
                           {"first_after", labelAt(history, step.after)},
                           {"run", after.id},
                           {"git_range", orNull(gitRange(history, step))},
                           {"message", orNull(history.messages[static_cast<qsizetype>(step.after)])},
                           {"hardware", step.isHardware},
                           {"cause", orNull(causeOf(history, step))},
                           {"note", orNull(after.stepMemo)},
                           {"cases", cases}};
    }
    return all;
}

} // namespace benchlens
