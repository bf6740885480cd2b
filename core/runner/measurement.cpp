#include "core/runner/measurement.h"

#include "core/pair/casegroups.h"
#include "core/runner/records.h"
#include "core/runner/schedule.h"
#include "core/select/library.h"

#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QTemporaryDir>

#include <deque>

namespace benchlens {
namespace {

constexpr std::array<std::size_t, 2> bothSides = {0, 1};
/// Bounds the size of the records where the true change lies at the threshold.
constexpr int mostPairs = 1000;
/// Judging takes at most one part in this many of the time.
constexpr double judgingShare = 20;
/// Until a unit has ended once, it gets a short time, and this many times more at each further try.
constexpr double patienceGrowth = 4;

Result<std::array<Contender, 2>> contendersOf(const MeasurePlan& plan, const QString& scratch,
                                              const std::function<bool()>& cancelled)
{
    const Harness* harness = harnessNamed(plan.harness);
    if (!harness)
        return failure(
            QString("the harness cannot be '%1'; choose from gbench, go, pytest, nvbench, command, file")
                .arg(plan.harness));
    if (plan.settings.test != Test::Auto)
        return failure("measuring has a test of its own, since no other stays valid when it is repeated "
                       "after each round");
    std::array<Contender, 2> contenders;
    for (const std::size_t side : bothSides) {
        const auto command = CommandLine::parse(plan.commands[side]);
        const auto refuse = [side](const QString& why) {
            return failure("the " + sideFolders[side] + " command: " + why);
        };
        if (!command)
            return refuse(command.error().message);
        if (command->findProgram(plan.directory).isEmpty())
            return refuse(QString("there is no program '%1' that can be run").arg(command->words.front()));
        if (command->mentions("{output}") != (harness->name == u"file"))
            return refuse(harness->name == u"file" ? "it needs {output}, where it is to write its results"
                                                   : "{output} belongs to the harness 'file'");
        if (command->mentions("{case}") && (harness->listed || plan.cases.isEmpty()))
            return refuse("{case} needs a list of cases, and the harness 'command' or 'file'");
        if (!command->mentions("{case}") && !harness->listed && !plan.cases.isEmpty() &&
            plan.cases != QStringList(wholeCommand))
            return refuse("it needs {case}, where each of the listed cases is to go");
        contenders[side] = {harness, *command, plan.directory, scratch, plan.readOptions, cancelled};
    }
    return contenders;
}

/// Keeps the units that were asked for by name, if any were, and that the filter lets pass.
Result<void> narrow(std::array<QStringList, 2>& lists, const QStringList& wanted, const NameFilter& filter,
                    const Harness& harness)
{
    const QStringList all = lists[0] + lists[1];
    const bool hasSubcases = harness.narrowestUnit != harness.listedUnit;
    for (QStringList& units : lists) {
        const QSet<QString> own(units.begin(), units.end());
        if (!wanted.isEmpty())
            units = wanted;
        units.removeIf(
            [&](const QString& unit) { return !own.contains(hasSubcases ? unit.section('/', 0, 0) : unit); });
    }
    const QStringList kept = lists[0] + lists[1];
    if (const auto unknown = QSet(wanted.begin(), wanted.end()) - QSet(kept.begin(), kept.end());
        !unknown.isEmpty())
        return failure(QString("neither command lists %1; they have %2")
                           .arg(listed(unknown.values()), listed(QSet(all.begin(), all.end()).values())));
    // The filter is on cases, so if no unit passes, a unit of several cases may hold some that do.
    const auto passes = [&](const QString& unit) {
        return filter.accepts({.suite = unit.section('/', 0, 0), .name = unit});
    };
    for (QStringList& units : lists)
        units.removeIf([&, filters = std::ranges::any_of(kept, passes)](const QString& unit) {
            return filters && !passes(unit);
        });
    return {};
}

/// The slowest call among these cases.
double callSecondsOf(const std::vector<Case>& cases)
{
    double slowest = 0;
    for (const Case& item : cases) {
        if (const Series* time = item.find(metrics::time()))
            slowest = std::fmax(slowest, time->samples.empty() ? time->summary->mean
                                                               : std::ranges::min(time->samples));
    }
    return slowest;
}

/// The two processes of a batch.
struct Pair {
    QStringList units;
    std::size_t first = 0;
    std::array<std::optional<Attempt>, 2> attempts; ///< Absent for a side that does not have the unit.

    double seconds() const
    {
        return attempts[0].value_or(Attempt()).ending.seconds +
               attempts[1].value_or(Attempt()).ending.seconds;
    }
    bool ended(Ending::Kind kind) const
    {
        return std::ranges::any_of(
            attempts, [kind](const auto& attempt) { return attempt && attempt->ending.kind == kind; });
    }
    bool gives(const QString& unit) const
    {
        return std::ranges::all_of(
            attempts, [&](const auto& attempt) { return !attempt || attempt->cases.contains(unit); });
    }
};

class Measurement {
public:
    Measurement(const MeasurePlan& plan, std::array<Contender, 2> contenders, Records records,
                const QElapsedTimer& clock)
        : m_plan(plan), m_contenders(std::move(contenders)), m_harness(*m_contenders[0].harness),
          m_records(std::move(records)), m_clock(clock),
          m_schedule(m_harness.listed != nullptr, m_harness.sampleSeconds)
    {
    }

    Result<MeasureStatus> run(const std::function<void(const MeasureStatus&)>& watch)
    {
        auto going = listUnits().and_then([this] { return m_records.begin(m_listed); });
        recall();
        for (bool measured = true; going && measured && !isOver();) {
            if (m_open.isEmpty() || elapsed() - m_judgedAt >= judgingShare * m_judgingSeconds)
                judge();
            watch(status());
            measured = false;
            ++m_round;
            for (const Schedule::Batch& batch : m_schedule.nextRound(openUnits())) {
                if (!going || isOver() || batch.expectedSeconds > remaining())
                    continue;
                measured = true;
                going = measureBatch(batch);
                watch(status());
            }
        }
        for (const Pair& pair : m_contenders[0].cancelled() ? QHash<QString, Pair>() : m_deferred)
            going = going.and_then([&] { return record(pair); });
        if (!going && !m_contenders[0].cancelled())
            return Failure(going.error());
        judge();
        return status();
    }

private:
    double elapsed() const { return static_cast<double>(m_clock.elapsed()) / 1000; }
    double remaining() const { return m_plan.budget - elapsed(); }
    bool isOver() const { return remaining() <= 0 || m_contenders[0].cancelled(); }

    MeasureStatus status() const
    {
        return {elapsed(),
                m_pairs,
                static_cast<int>(m_open.size() + m_untried.size()),
                m_contenders[0].cancelled(),
                m_analysis,
                m_whyNot};
    }

    Result<void> listUnits()
    {
        const auto filter = NameFilter::compile(m_plan.settings.filter);
        if (!filter)
            return Failure(filter.error());
        for (const std::size_t side : bothSides) {
            double seconds = std::numeric_limits<double>::infinity();
            auto units = m_harness.listed
                             ? m_contenders[side].list(std::min(remaining(), m_plan.budget / 2), seconds)
                         : m_plan.cases.isEmpty() ? QStringList(wholeCommand)
                                                  : m_plan.cases;
            if (!units && side == 0)
                return failure("the reference command: " + units.error().message);
            // A candidate that cannot even list its cases fails in each of them.
            m_listed[side] = units.value_or(m_listed[0]);
            m_schedule.noteProcess(units ? seconds : std::numeric_limits<double>::infinity());
            m_patience =
                std::max(m_patience, std::isfinite(seconds) && units ? 2 * patienceGrowth * seconds : 0);
        }
        for (Contender& contender : m_contenders)
            contender.allUnits = m_listed[0] + m_listed[1];
        if (auto narrowed = narrow(m_listed, m_plan.cases, *filter, m_harness); !narrowed)
            return narrowed;
        m_untried = m_listed[0] + m_listed[1];
        m_untried.removeDuplicates();

        for (const std::size_t side : bothSides)
            m_lacking[side] =
                QSet(m_untried.begin(), m_untried.end()) - QSet(m_listed[side].begin(), m_listed[side].end());
        m_patience =
            std::max(m_patience, m_plan.budget / 2 / patienceGrowth / static_cast<double>(m_untried.size()));
        m_timeout =
            std::isnan(m_plan.timeout) ? m_plan.budget / (m_untried.size() > 1 ? 4 : 2) : m_plan.timeout;
        m_patience = m_untried.size() > 1 ? m_patience : m_timeout;
        return {};
    }

    void recall()
    {
        for (const std::size_t side : bothSides) {
            for (const JournalEntry& entry : m_records.earlier(side).entries) {
                m_round = std::max(m_round, entry.round);
                for (const Case& item : entry.run.cases)
                    learn(item, entry.units.value(0), 0);
                for (const QString& unit : entry.units)
                    m_untried.removeAll(unit);
            }
        }
    }

    void learn(const Case& item, const QString& asked, double seconds)
    {
        const QString unit = m_harness.narrowestUnit ? m_harness.narrowestUnit(item) : asked;
        if (const auto known = m_unitOf.find(Key(item)); known == m_unitOf.end()) {
            Case& bare = m_known.emplace_back(item);
            bare.series.clear();
            m_unitOf.emplace(Key(bare), unit);
            m_casesOf.insert(unit, &bare);
        }
        m_schedule.noteMeasured(unit, seconds, callSecondsOf({item}));
    }

    /// By the very comparison that opening the folder makes.
    void judge()
    {
        const double started = elapsed();
        Request request = Request::comparing({{.path = m_plan.folderOf(0)}, {.path = m_plan.folderOf(1)}});
        request.settings = m_plan.settings;
        // What is shown afterwards does not decide what is measured.
        request.settings.where.clear();
        request.settings.groupBy.clear();
        Library library({});
        const auto analysis = analyse(request, library);
        m_analysis = analysis.value_or(nullptr);
        m_whyNot = analysis ? Diagnostic() : analysis.error();
        m_open.clear();
        for (const Row& row :
             m_analysis ? std::span(m_analysis->comparisons.front().rows) : std::span<const Row>()) {
            const auto unit = m_unitOf.find(Key(*row.item));
            const bool isHopeless = row.candidate.runs >= mostPairs ||
                                    (row.candidate.runs >= mostPairs / 10 &&
                                     std::ranges::count(row.notes, NoteKind::CoarseTimer, &Note::kind) > 0);
            if (row.verdict == Verdict::Inconclusive && !isHopeless && unit != m_unitOf.end())
                m_open << unit->second;
        }
        m_open.removeDuplicates();
        m_judgedAt = elapsed();
        m_judgingSeconds = m_judgedAt - started;
    }

    QStringList openUnits() const
    {
        QStringList units = m_untried + m_open;
        units.removeIf([this](const QString& unit) { return m_failed.contains(unit); });
        return units;
    }

    Result<void> measureBatch(const Schedule::Batch& batch)
    {
        const double allowed =
            batch.deferrals < 0 ? m_timeout
                                : std::min(m_timeout, m_patience * std::pow(patienceGrowth, batch.deferrals));
        Pair pair{batch.units, QRandomGenerator::global()->bounded(2U)};
        bool metDeadline = false;
        for (const std::size_t side : {pair.first, 1 - pair.first}) {
            QStringList units = batch.units;
            units.removeIf([&](const QString& unit) { return m_lacking[side].contains(unit); });
            if (units.isEmpty())
                continue;
            const double limit = std::min(allowed, remaining());
            const Ending& ending =
                pair.attempts[side].emplace(m_contenders[side].measure(units, batch.samples, limit)).ending;
            metDeadline = ending.kind == Ending::Kind::TimedOut && limit < allowed;
            if (ending.kind == Ending::Kind::Cancelled || metDeadline)
                return {};
            if (ending.kind == Ending::Kind::Done)
                m_schedule.noteProcess(ending.seconds);
        }
        if (batch.units.size() > 1) {
            const bool isClean = !pair.ended(Ending::Kind::Failed) && !pair.ended(Ending::Kind::TimedOut);
            pair.units.removeIf([&](const QString& unit) {
                // A case can give its time and still be the one that fails.
                const bool isSuspect = !isClean || (!pair.gives(unit) && !m_harness.listsOtherTests);
                if (isSuspect)
                    m_schedule.noteSuspect(unit, batch.units.size());
                return isSuspect;
            });
        } else if (pair.ended(Ending::Kind::TimedOut) && allowed < m_timeout) {
            m_schedule.noteDeferred(batch.units.front(), pair.seconds());
            m_deferred.insert(batch.units.front(), pair);
            return {};
        }
        for (const QString& unit : std::as_const(pair.units))
            m_deferred.remove(unit);
        return pair.units.isEmpty() ? Result<void>() : record(pair);
    }

    /// What the side measured of the unit or, if it failed, the unit's cases as failed.
    std::vector<Case> casesOf(const Pair& pair, std::size_t side, const QString& unit) const
    {
        const auto givenBy = [&](std::size_t which) {
            return pair.attempts[which] && pair.attempts[which]->cases.contains(unit)
                       ? pair.attempts[which]->cases.at(unit)
                       : std::vector<Case>();
        };
        std::vector<Case> cases = givenBy(side);
        const Ending& ending = pair.attempts[side]->ending;
        const bool namesFailure = std::ranges::count(cases, Status::Failed, &Case::status) > 0;
        for (Case& item : cases)
            item.message =
                item.status == Status::Failed && item.message.isEmpty() ? ending.message : item.message;
        if (ending.kind == Ending::Kind::Done ? !cases.empty() || m_harness.listsOtherTests : namesFailure)
            return cases;
        cases = givenBy(1 - side);
        for (const Case* known : cases.empty() ? m_casesOf.values(unit) : QList<const Case*>())
            cases.push_back(*known);
        if (cases.empty())
            cases.push_back({.suite = unit, .name = unit});
        for (Case& item : cases) {
            item.series.clear();
            item.status = Status::Failed;
            item.message = ending.message;
        }
        return cases;
    }

    /// A script may give the same name to what it measures for different values of {case}.
    void keepApart(Case& item, const QString& unit) const
    {
        if (const auto owner = m_unitOf.find(Key(item));
            !m_harness.listed && owner != m_unitOf.end() && owner->second != unit) {
            item.parameters.set("listed_as", unit);
            item.name += " (" + unit + ')';
        }
    }

    Result<void> record(const Pair& pair)
    {
        ++m_pairs;
        for (const std::size_t side : bothSides) {
            if (!pair.attempts[side])
                continue;
            JournalEntry entry{m_round,
                               side == pair.first,
                               pair.attempts[side]->ending.seconds,
                               pair.units,
                               {pair.attempts[side]->info}};
            entry.units.removeIf([&](const QString& unit) { return m_lacking[side].contains(unit); });
            for (const QString& unit : std::as_const(entry.units)) {
                std::vector<Case> cases = casesOf(pair, side, unit);
                for (Case& item : cases) {
                    keepApart(item, unit);
                    learn(item, unit, entry.seconds / static_cast<double>(entry.units.size() * cases.size()));
                    if (item.status == Status::Failed)
                        m_failed << m_unitOf.at(Key(item));
                    entry.run.cases.push_back(item);
                }
                m_untried.removeAll(unit);
            }
            if (auto added = m_records.add(side, std::move(entry)); !added)
                return added;
        }
        return {};
    }

    const MeasurePlan& m_plan;
    std::array<Contender, 2> m_contenders;
    const Harness& m_harness;
    Records m_records;
    const QElapsedTimer m_clock;
    Schedule m_schedule;

    std::array<QStringList, 2> m_listed;
    std::array<QSet<QString>, 2> m_lacking;
    QStringList m_untried;
    QStringList m_open;
    QSet<QString> m_failed;
    QHash<QString, Pair> m_deferred; ///< Their last tries, which stand as failures if the budget ends first.
    std::deque<Case> m_known;        ///< Without values; the next two point into it.
    std::unordered_map<Key, QString, Key::Hash> m_unitOf;
    QMultiHash<QString, const Case*> m_casesOf;

    double m_timeout = 0;
    double m_patience = 1;
    int m_round = 0;
    int m_pairs = 0;
    double m_judgedAt = 0;
    double m_judgingSeconds = 0;
    AnalysisPtr m_analysis;
    Diagnostic m_whyNot;
};

} // namespace

Result<MeasureStatus> measure(const MeasurePlan& plan, const std::function<bool()>& cancelled,
                              const std::function<void(const MeasureStatus&)>& watch)
{
    QElapsedTimer clock;
    clock.start();
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return failure("no temporary folder can be made: " + scratch.errorString());
    return contendersOf(plan, scratch.path(), cancelled)
        .and_then([&](const std::array<Contender, 2>& contenders) {
            return Records::open(plan, contenders).and_then([&](Records records) {
                return Measurement(plan, contenders, std::move(records), clock).run(watch);
            });
        });
}

} // namespace benchlens
