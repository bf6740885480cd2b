#include "core/readers/tables/proposal.h"

#include "core/readers/folders.h"
#include "core/readers/tables/rowgroups.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <unordered_set>

namespace benchlens::tables {

namespace {

using enum ColumnRole;
using Columns = std::vector<std::size_t>;

struct Guess {
    ColumnRole role = Automatic;
    const char* reason = nullptr; ///< Null where the column's own claim holds.
    bool doubtful = false;
};

/// Facts about a table's claims. Each is worked out once, and none looks at a decision.
class Facts {
public:
    Facts(const Grid& table, const ColumnValues& numbers, std::vector<ColumnPlan> own)
        : grid(table), values(numbers), claims(std::move(own))
    {
        for (const ColumnPlan& claim : claims)
            ++m_claimants[claim.role];
        m_namesMeasurement = any([&](std::size_t column) {
            return claims[column].role == ColumnRole::Metric && !grid.headings[column].compares &&
                   isTimeOrRate(claims[column].base);
        });
        measured = where([&](std::size_t column) { return holdsValues(kindOf(column)); });
        const auto time =
            std::ranges::find_if(measured, [&](std::size_t column) { return claims[column].base == u"s"; });
        firstTime = time == measured.end() ? 0 : *time;
        const Columns texts = where([&](std::size_t column) {
            return isOpen(column) && !isNumeric(column) && !keyOf(column).endsWith(u"version");
        });
        const bool named = claimants(Name) + claimants(Suite) > 0;
        nameColumn = named || texts.empty() || grid.listsFields ? grid.width() : texts.front();
        hasMatrices = any([&](std::size_t column) { return keyOf(column) == u"m" || keyOf(column) == u"k"; });
        findWideColumns(named || nameColumn < grid.width());
    }

    const Grid& grid;
    const ColumnValues& values;
    const std::vector<ColumnPlan> claims;
    Columns measured;
    std::size_t firstTime = 0;
    std::size_t nameColumn = 0;
    bool hasMatrices = false;
    bool hasWideColumns = false;
    bool hasSampleColumns = false;
    std::unordered_set<std::size_t> implementations;
    std::unordered_set<std::size_t> caseColumns;

    bool isNumeric(std::size_t column) const { return values.survey(column).isNumeric(); }
    bool isOpen(std::size_t column) const { return kindOf(column) == Automatic; }
    const QString& keyOf(std::size_t column) const { return grid.headings[column].key; }
    int claimants(ColumnRole role) const { return m_claimants.value(role); }

    /// The claim, but "run1", "v2" and "CPU" head samples, versions and targets only when there are several,
    /// and no column says that it is the measurement.
    ColumnRole kindOf(std::size_t column) const
    {
        const ColumnPlan& claim = claims[column];
        if (claim.stated || (claim.role != Sample && !isWide(claim.role)))
            return claim.role;
        const bool hasUnit = !claim.base.isEmpty();
        if (claimants(claim.role) > 1 && (!m_namesMeasurement || (claim.role == Sample && hasUnit)))
            return claim.role;
        return hasUnit ? ColumnRole::Metric : Automatic;
    }

    /// What tells rows apart: names and known parameters, or also unknown numbers before the measurements.
    enum Depth { Labels, WholeNumbers, Numbers };

    const RowGroups& groups(Depth depth) const
    {
        if (!m_groups[depth])
            m_groups[depth].emplace(grid,
                                    where([&](std::size_t column) { return depthOf(column) <= depth; }));
        return *m_groups[depth];
    }

    bool countsRows(std::size_t column) const
    {
        static const QRegularExpression counter("^(frame|step|epoch|i|it|loop|round|pass|request|query|image|"
                                                "img)$|_(id|idx|index|no|num|number)$");
        return keyOf(column).contains(counter) && groups(Labels).countsUp(column);
    }

private:
    Columns where(const std::function<bool(std::size_t)>& test) const
    {
        Columns found;
        for (std::size_t column = 0; column < grid.width(); ++column) {
            if (test(column))
                found.push_back(column);
        }
        return found;
    }

    bool any(const std::function<bool(std::size_t)>& test) const { return !where(test).empty(); }

    int depthOf(std::size_t column) const
    {
        const ColumnRole role = kindOf(column);
        if ((role >= Name && role <= Run) || role == MetricName || (role == Automatic && !isNumeric(column)))
            return Labels;
        if (role == Count && (keyOf(column) == u"n" || keyOf(column) == u"count"))
            return WholeNumbers;
        const bool isBefore = measured.empty() || column < measured.front();
        if (role != Automatic || !isBefore || keyOf(column).isEmpty())
            return Numbers + 1;
        return values.survey(column).fractional ? Numbers : WholeNumbers;
    }

    /// Whether its header could name a thing that was timed, and no aspect of the timing.
    bool namesThing(std::size_t column) const
    {
        static const QRegularExpression aspect(R"(^$|(^|_)p\d+(_|$))");
        const Heading& heading = grid.headings[column];
        return !heading.namesQuantity && !heading.prepares && !heading.subject.contains(aspect);
    }

    bool areAlike(const Columns& columns) const
    {
        return columns.size() > 1 && std::ranges::all_of(columns, [&](std::size_t column) {
                   return namesThing(column) && claims[column].base == claims[columns.front()].base;
               });
    }

    void findWideColumns(bool rowsAreNamed)
    {
        const auto isGuessedMetric = [&](std::size_t column) {
            return !claims[column].stated && kindOf(column) == ColumnRole::Metric;
        };
        const Columns libraries = where([&](std::size_t column) {
            return isNumeric(column) && !claims[column].stated && namesLibrary(grid.headings[column].label);
        });
        const Columns sides = where([&](std::size_t column) {
            const bool couldBe = isOpen(column) && isNumeric(column) && !libraries.empty() &&
                                 (column >= libraries.front() || values.survey(column).fractional);
            return (couldBe || isGuessedMetric(column)) && !grid.headings[column].compares;
        });
        const Columns withUnits = where(
            [&](std::size_t column) { return isGuessedMetric(column) && !claims[column].base.isEmpty(); });
        if (!libraries.empty() && areAlike(sides) && !grid.listsFields)
            implementations.insert(sides.begin(), sides.end());
        else if (!rowsAreNamed && areAlike(withUnits))
            caseColumns.insert(withUnits.begin(), withUnits.end());
        hasSampleColumns = any([&](std::size_t column) { return kindOf(column) == Sample; });
        hasWideColumns = !implementations.empty() || !caseColumns.empty() ||
                         any([&](std::size_t column) { return isWide(kindOf(column)); });
    }

    QMap<ColumnRole, int> m_claimants;
    bool m_namesMeasurement = false;
    mutable std::array<std::optional<RowGroups>, 3> m_groups;
};

bool takesFewValues(const Grid& grid, std::size_t column)
{
    std::unordered_set<std::string_view> seen;
    for (std::size_t row = 0; row < grid.rows.rowCount() && seen.size() * 2 <= grid.rows.rowCount(); ++row)
        seen.insert(grid.rows.cell(row, column));
    return seen.size() * 2 <= grid.rows.rowCount();
}

/// One record shows no variation to go by. A setting keeps unlike runs apart, and hinders no pairing.
Guess ofField(const Facts& facts, std::size_t column)
{
    if (facts.values.survey(column).fractional && facts.isNumeric(column))
        return {ColumnRole::Metric, "holds a fraction, as measurements do"};
    if (facts.keyOf(column).startsWith(u"model_") && facts.claimants(Suite) == 0 &&
        QStringList{"id", "path", "name_or_path"}.contains(facts.keyOf(column).sliced(6)))
        return {Suite, "names the model"};
    return canBeSetting(facts.keyOf(column), text::toQString(facts.grid.rows.cell(0, column)))
               ? Guess{Setting, "may say how the run was set up"}
               : Guess{Ignore, "is empty, or differs between any two runs"};
}

Guess ofText(const Facts& facts, std::size_t column)
{
    constexpr std::size_t longestName = 200;
    if (facts.grid.isGenerated && facts.values.survey(column).longest > longestName)
        return {Ignore, "holds long texts, which are not kept", !facts.grid.listsFields};
    if (facts.grid.listsFields)
        return ofField(facts, column);
    return column == facts.nameColumn ? Guess{Name, "is the first column of text"}
                                      : Guess{Parameter, "holds text"};
}

/// Taking a setting for a measurement would pool different cases, so unknown numbers are one only if no rows
/// need them to be told apart, or they vary as measurements do.
Guess ofNumbers(const Facts& facts, std::size_t column)
{
    constexpr std::size_t tooManyForSweep = 10;
    if (facts.grid.listsFields)
        return ofField(facts, column);
    if (facts.countsRows(column))
        return {Ignore, "counts the repetitions"};
    if (facts.measured.empty())
        return {Parameter, "holds numbers, and names no measurement"};
    const bool isAfter = column > facts.measured.front();
    if (isAfter && facts.keyOf(column).startsWith(u"relative"))
        return {Ignore, "compares other columns"};
    const bool needless = facts.groups(isAfter ? Facts::Numbers : Facts::WholeNumbers).areSingleRows();
    const bool varies = facts.values.survey(column).fractional && !takesFewValues(facts.grid, column);
    if ((varies && (isAfter || needless)) || (isAfter && needless))
        return facts.hasWideColumns ? Guess{Ignore, "belongs to none of the columns that are compared"}
                                    : Guess{ColumnRole::Metric, "varies as measurements do"};
    if (isAfter)
        return {Parameter, "is read as a parameter, but could be a measurement", true};
    if (facts.grid.rows.rowCount() >= tooManyForSweep && facts.groups(Facts::Labels).countsUp(column))
        return {Parameter, "counts up by one; it is read as a parameter, but could count repetitions", true};
    return {Parameter, "holds numbers before the measurements"};
}

/// Iterations, megabytes or loads that differ widely within a case were set, and pooling such rows would mix
/// cases.
std::optional<Guess> asSweep(const Facts& facts, std::size_t column)
{
    if (facts.values.survey(column).fractional || !facts.groups(Facts::Numbers).spansFactorOfTwo(column))
        return std::nullopt;
    return Guess{Parameter, "differs widely within a case, so it is read as a parameter", true};
}

/// "n" is a number of samples beside a deviation, and a size elsewhere.
Guess ofCount(const Facts& facts, std::size_t column)
{
    const QString& key = facts.keyOf(column);
    if (facts.claimants(Stddev) > 0 && facts.groups(Facts::Labels).areSingleRows() &&
        !(facts.hasMatrices && key == u"n"))
        return facts.hasWideColumns || facts.hasSampleColumns ? Guess{Ignore, "sums up other columns"}
                                                              : Guess{Count, "stands beside a deviation"};
    if (key == u"n" || key == u"count")
        return {Parameter, "is a size, as no row is a summary"};
    return asSweep(facts, column).value_or(Guess{Ignore, "counts repetitions"});
}

Guess ofMetric(const Facts& facts, std::size_t column)
{
    // In a log of samples, "time" is often when each was taken.
    static const QStringList clocks = {"time",         "t",         "",         "elapsed",
                                       "elapsed_time", "wall_time", "walltime", "zeit"};
    const QString& base = facts.claims[column].base;
    if (facts.caseColumns.contains(column))
        return {Cases, "is one of several like columns, and no column names cases"};
    // A size or a load before the time, or a delay that is repeated.
    const bool mayBeSet = base == u"s" ? column < facts.measured.back() && takesFewValues(facts.grid, column)
                                       : column < facts.firstTime && (base == u"B" || base.endsWith(u"/s"));
    if (const auto sweep = mayBeSet ? asSweep(facts, column) : std::nullopt)
        return *sweep;
    if (facts.hasWideColumns)
        return {Ignore, "belongs to none of the columns that are compared"};
    if (base == u"s" && facts.measured.size() > 1 && clocks.contains(facts.grid.headings[column].subject) &&
        facts.groups(Facts::Numbers).risesLikeClock(column))
        return {Ignore, "only ever rises, as a clock does, so it is not read", true};
    return {ColumnRole::Metric};
}

/// "t1, t2, t4" are more likely threads than repetitions.
bool skipsNumber(const Facts& facts, std::size_t column)
{
    static const QRegularExpression digits(R"(\d+)");
    const auto numberOf = [&](std::size_t at) { return digits.match(facts.keyOf(at)).captured().toDouble(); };
    return column > 0 && facts.kindOf(column - 1) == Sample && numberOf(column - 1) > 1 &&
           numberOf(column) >= 2 * numberOf(column - 1);
}

Guess decide(const Facts& facts, std::size_t column)
{
    const ColumnRole kind = facts.kindOf(column);
    if (facts.claims[column].stated)
        return {kind};
    if (facts.implementations.contains(column))
        return {Versions, "is one of several like columns, named after implementations"};
    if (kind == Automatic)
        return facts.isNumeric(column) ? ofNumbers(facts, column) : ofText(facts, column);
    if (kind == Parameter && facts.claims[column].base == u"B" && facts.values.survey(column).fractional &&
        !facts.measured.empty() && column > facts.measured.front() && !takesFewValues(facts.grid, column))
        return {ColumnRole::Metric, "holds sizes with fractions, after the measurements"};
    if (kind == Sample && skipsNumber(facts, column))
        return {Sample, "is read as a sample, but does not follow the one before it", true};
    if (kind == Count)
        return ofCount(facts, column);
    if (kind == ColumnRole::Metric)
        return ofMetric(facts, column);
    if (kind >= Mean && (facts.hasWideColumns || facts.hasSampleColumns))
        return {Ignore, "sums up other columns"};
    return {kind};
}

Grid withGivenNames(Grid grid, const Description& description)
{
    for (std::size_t column = 0; column < grid.width(); ++column) {
        Heading& heading = grid.headings[column];
        heading.givenName = description.choiceFor(grid.headers[column]).value_or(ColumnChoice()).name;
        if (!heading.givenName.isEmpty())
            heading.subject = heading.givenName;
    }
    return grid;
}

} // namespace

DescribedTable::DescribedTable(Grid table, const Description& description)
    : grid(withGivenNames(std::move(table), description)), values(grid, description.decimal),
      proposal(propose(grid, values, description))
{
}

Proposal propose(const Grid& grid, const ColumnValues& values, const Description& description)
{
    const Facts facts(grid, values, claimsOf(grid, values, description));
    Proposal proposal{facts.claims};
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const Guess guess = decide(facts, column);
        ColumnPlan& plan = proposal.columns[column];
        plan.role = guess.role;
        plan.reason = guess.reason ? guess.reason : plan.reason;
        plan.doubtful = guess.doubtful;
    }
    return proposal;
}

std::vector<std::size_t> Proposal::withRole(ColumnRole role) const
{
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].role == role)
            found.push_back(column);
    }
    return found;
}

std::vector<std::size_t> Proposal::valueColumns() const
{
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (holdsValues(columns[column].role))
            found.push_back(column);
    }
    return found;
}

Better directionOf(const ColumnPlan& plan, const tables::Unit& unit, const Heading& heading)
{
    if (plan.better != Better::Unknown)
        return plan.better;
    return unit.better() == Better::Unknown || heading.reversesUnit ? heading.better : unit.better();
}

bool isTimeOrRate(const QString& base)
{
    return base == u"s" || base.endsWith(u"/s");
}

bool isWide(ColumnRole role)
{
    return role == Cases || role == Versions || role == Targets;
}

} // namespace benchlens::tables
