#include "core/readers/tables/layout.h"

#include "core/readers/tables/rowgroups.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <unordered_set>

namespace benchlens::tables {

namespace {

using enum ColumnRole;

bool tellsCasesApart(ColumnRole role)
{
    return (role >= Name && role <= Run) || role == MetricName;
}

class Planner {
public:
    Planner(const Grid& grid, const ColumnValues& values) : m_grid(grid), m_values(values) {}

    Layout plan(const TableMapping& mapping)
    {
        for (std::size_t column = 0; column < m_grid.width(); ++column)
            m_layout.columns.push_back({.role = roleByHeader(column), .unit = m_grid.headings[column].unit});
        applyChoices(mapping);
        applyTitleUnit();
        settleWideColumns();
        settleText();
        settleCounts();
        settleNumbers();
        settleSweeps();
        settleClocks();
        settleCaseColumns();
        ignoreDerivedColumns();
        for (std::size_t column = 0; column < m_grid.width(); ++column)
            m_layout.columns[column].base = baseOf(column);
        return m_layout;
    }

private:
    ColumnRole& role(std::size_t column) { return m_layout.columns[column].role; }
    bool isNumeric(std::size_t column) const { return m_values.survey(column).isNumeric(); }

    /// The columns in this role that the user has not spoken for.
    std::vector<std::size_t> guessed(ColumnRole wanted) const
    {
        std::vector<std::size_t> columns = m_layout.withRole(wanted);
        std::erase_if(columns, [&](std::size_t column) { return m_layout.columns[column].stated; });
        return columns;
    }

    QString baseOf(std::size_t column) const
    {
        const auto& unit =
            m_layout.columns[column].unit ? m_layout.columns[column].unit : m_values.survey(column).unit;
        return unit ? unit->base : m_grid.headings[column].expectedBase;
    }

    bool countsRows(std::size_t column) const
    {
        const std::size_t first = m_grid.rows.cell(0, column) == "0" ? 0 : 1;
        for (std::size_t row = 0; row < m_grid.rows.rowCount(); ++row) {
            if (m_grid.rows.cell(row, column) != std::to_string(first + row))
                return false;
        }
        return true;
    }

    /// "1.25x", unlike the "16:9" or "4x" of a setting.
    bool holdsFactors(std::size_t column) const
    {
        for (std::size_t row = 0; row < m_grid.rows.rowCount(); ++row) {
            const auto number = parseCellNumber(m_grid.rows.cell(row, column));
            if (number && number->mark != DecimalMark::Automatic)
                return true;
        }
        return false;
    }

    ColumnRole roleOfText(std::size_t column) const
    {
        const Heading& heading = m_grid.headings[column];
        if (heading.compares && holdsFactors(column))
            return Ignore;
        if (heading.key.isEmpty())
            return column == 0 || m_grid.headerLine == 0 ? Automatic : Ignore;
        if (heading.key == u"id")
            return Automatic;
        if (heading.role == Targets)
            return Target;
        if (heading.role == Count)
            return Parameter;
        if (!holdsValues(heading.role))
            return heading.role;
        // Failures can outnumber the numbers of a column that is plainly a measurement.
        if (heading.unit || m_values.survey(column).numbers > 0)
            return heading.role;
        const bool moment = heading.expectedBase == u"s" && text::contains(m_grid.rows.cell(0, column), ":");
        return moment ? Date : Automatic;
    }

    ColumnRole roleByHeader(std::size_t column) const
    {
        const Heading& heading = m_grid.headings[column];
        const ColumnSurvey& survey = m_values.survey(column);
        if (survey.filled == 0)
            return holdsValues(heading.role) && heading.unit ? heading.role : Ignore;
        if (!survey.isNumeric())
            return roleOfText(column);
        if (heading.key.isEmpty() && countsRows(column))
            return Ignore;
        const bool timed = survey.unit && (survey.unit->base == u"s" || survey.unit->isRate());
        if (timed && (heading.role == Automatic || heading.role == Name))
            return ColumnRole::Metric;
        return heading.role == MetricName ? ColumnRole::Metric : heading.role;
    }

    void applyChoice(std::size_t column, const ColumnChoice& choice)
    {
        ColumnPlan& plan = m_layout.columns[column];
        if (!choice.unit.isEmpty())
            plan.unit = statedUnit(choice.unit);
        plan.better = choice.better;
        plan.stated = choice.role != Automatic;
        if (plan.stated)
            plan.role = choice.role;
        else if (plan.role == Automatic && choice != ColumnChoice())
            plan.role = ColumnRole::Metric;
    }

    void applyChoices(const TableMapping& mapping)
    {
        for (std::size_t column = 0; column < m_grid.width(); ++column) {
            const auto named = mapping.columns.constFind(columnKey(m_grid.headers[column]));
            const bool ofValues =
                holdsValues(role(column)) || (role(column) == Automatic && isNumeric(column));
            if (named != mapping.columns.cend()) {
                applyChoice(column, *named);
            } else if (ofValues && mapping.columns.contains("*")) {
                ColumnChoice choice = mapping.columns["*"];
                if (m_layout.columns[column].unit)
                    choice.unit.clear();
                applyChoice(column, choice);
            }
        }
    }

    void applyTitleUnit()
    {
        if (!m_grid.titleUnit)
            return;
        const bool nothingNamed = m_layout.valueColumns().empty();
        for (std::size_t column = 0; column < m_grid.width(); ++column) {
            const Heading& heading = m_grid.headings[column];
            if (nothingNamed && role(column) == Automatic && isNumeric(column))
                role(column) = ColumnRole::Metric;
            const bool fits = !heading.namesQuantity || heading.expectedBase == m_grid.titleUnit->base;
            if (holdsValues(role(column)) && fits && !m_layout.columns[column].unit)
                m_layout.columns[column].unit = m_grid.titleUnit;
        }
    }

    /// "run1", "v2" and "CPU" head samples, versions and targets only when there are several, and no
    /// column says that it is the measurement.
    void settleWideColumns()
    {
        const bool measuredElsewhere =
            std::ranges::any_of(m_layout.withRole(ColumnRole::Metric), [&](std::size_t column) {
                return !m_grid.headings[column].compares && isTimeOrRate(baseOf(column));
            });
        for (const ColumnRole wide : {Sample, Versions, Targets}) {
            const bool several = m_layout.withRole(wide).size() > 1;
            for (const std::size_t column : guessed(wide)) {
                const bool hasUnit = !baseOf(column).isEmpty();
                if (!several || (measuredElsewhere && (wide != Sample || !hasUnit)))
                    role(column) = hasUnit ? ColumnRole::Metric : Automatic;
            }
        }
    }

    void settleText()
    {
        bool named = m_layout.has(Name) || m_layout.has(Suite);
        for (const std::size_t column : m_layout.withRole(Automatic)) {
            if (!isNumeric(column))
                role(column) = std::exchange(named, true) ? Parameter : Name;
        }
    }

    /// By the columns that are known so far to tell cases apart.
    RowGroups cases() const
    {
        std::vector<std::size_t> labels;
        for (std::size_t column = 0; column < m_grid.width(); ++column) {
            if (tellsCasesApart(m_layout.columns[column].role))
                labels.push_back(column);
        }
        return {m_grid, labels};
    }

    /// "n" is a number of samples beside a deviation, and a size elsewhere.
    void settleCounts()
    {
        const std::vector<std::size_t> counts = guessed(Count);
        const bool summaries = !counts.empty() && m_layout.has(Stddev) && cases().areSingleRows();
        const bool matrices = std::ranges::any_of(m_grid.headings, [](const Heading& heading) {
            return heading.key == u"m" || heading.key == u"k";
        });
        for (const std::size_t column : counts) {
            const QString& key = m_grid.headings[column].key;
            if (!summaries || (matrices && key == u"n"))
                role(column) = key == u"n" || key == u"count" ? Parameter : Ignore;
        }
    }

    bool takesFewValues(std::size_t column) const
    {
        std::unordered_set<std::string_view> seen;
        for (std::size_t row = 0; row < m_grid.rows.rowCount() && seen.size() * 2 <= m_grid.rows.rowCount();
             ++row)
            seen.insert(m_grid.rows.cell(row, column));
        return seen.size() * 2 <= m_grid.rows.rowCount();
    }

    /// Numbers under an unknown header. Taking a setting for a measurement would pool different cases, so a
    /// column is one only if no rows need it to be told apart, or it varies as measurements do.
    void settleNumbers()
    {
        const std::vector<std::size_t> open = m_layout.withRole(Automatic);
        const std::vector<std::size_t> known = m_layout.valueColumns();
        const bool distinct = !open.empty() && cases().areSingleRows();
        for (const std::size_t column : open) {
            const bool afterValues = !known.empty() && column > known.front();
            const bool varies =
                m_values.survey(column).fractional && !takesFewValues(column) && (afterValues || distinct);
            role(column) =
                !known.empty() && (varies || (afterValues && distinct)) ? ColumnRole::Metric : Parameter;
        }
    }

    /// Iterations or megabytes that differ widely within a case were set, and pooling such rows would mix
    /// cases.
    void settleSweeps()
    {
        const std::vector<std::size_t> values = m_layout.valueColumns();
        const auto time =
            std::ranges::find_if(values, [&](std::size_t column) { return baseOf(column) == u"s"; });
        std::optional<RowGroups> groups;
        for (std::size_t column = 0; column < m_grid.width(); ++column) {
            const bool count = m_grid.headings[column].role == Count && role(column) == Ignore;
            const bool size = role(column) == ColumnRole::Metric && baseOf(column) == u"B" &&
                              time != values.end() && column < *time;
            if (m_layout.columns[column].stated || m_values.survey(column).fractional || (!count && !size))
                continue;
            if (!groups)
                groups.emplace(cases());
            if (groups->spansFactorOfTwo(column)) {
                role(column) = Parameter;
                m_layout.columns[column].doubt = "differs widely within a case, so it is read as a parameter";
            }
        }
    }

    /// In a log of samples, "time" is often when each was taken.
    void settleClocks()
    {
        static const QStringList clocks = {"time",         "t",         "",         "elapsed",
                                           "elapsed_time", "wall_time", "walltime", "zeit"};
        if (m_layout.valueColumns().size() < 2)
            return;
        const std::vector<std::size_t> metrics = guessed(ColumnRole::Metric);
        const auto clock = std::ranges::find_if(metrics, [&](std::size_t column) {
            return baseOf(column) == u"s" && clocks.contains(m_grid.headings[column].subject);
        });
        if (clock != metrics.end() && cases().risesLikeClock(*clock)) {
            role(*clock) = Ignore;
            m_layout.columns[*clock].doubt = "only ever rises, as a clock does, so it is not read";
        }
    }

    /// "resnet (ms), bert (ms)" with no column of names: each column is a case.
    void settleCaseColumns()
    {
        static const QRegularExpression aspect(R"(^$|(^|_)p\d+(_|$))");
        std::vector<std::size_t> columns = guessed(ColumnRole::Metric);
        std::erase_if(columns, [&](std::size_t column) { return baseOf(column).isEmpty(); });
        const auto isCase = [&](std::size_t column) {
            const Heading& heading = m_grid.headings[column];
            return !heading.namesQuantity && !heading.prepares && !aspect.match(heading.subject).hasMatch() &&
                   baseOf(column) == baseOf(columns.front());
        };
        if (columns.size() < 2 || m_layout.has(Name) || m_layout.has(Suite) ||
            !std::ranges::all_of(columns, isCase))
            return;
        for (const std::size_t column : columns)
            role(column) = Cases;
    }

    /// Beside samples a mean repeats them, and beside two versions a speedup belongs to neither.
    void ignoreDerivedColumns()
    {
        const bool wide = std::ranges::any_of(m_layout.columns, isWide, &ColumnPlan::role);
        if (!wide && !m_layout.has(Sample))
            return;
        for (ColumnPlan& plan : m_layout.columns) {
            if (!plan.stated && (plan.role >= Mean || (wide && plan.role == ColumnRole::Metric)))
                plan.role = Ignore;
        }
    }

    const Grid& m_grid;
    const ColumnValues& m_values;
    Layout m_layout;
};

} // namespace

std::vector<std::size_t> Layout::withRole(ColumnRole role) const
{
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].role == role)
            found.push_back(column);
    }
    return found;
}

std::vector<std::size_t> Layout::valueColumns() const
{
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (holdsValues(columns[column].role))
            found.push_back(column);
    }
    return found;
}

Layout planColumns(const Grid& grid, const ColumnValues& values, const TableMapping& mapping)
{
    return Planner(grid, values).plan(mapping);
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
