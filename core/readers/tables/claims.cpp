#include "core/readers/tables/proposal.h"
#include "core/readers/text.h"

namespace benchlens::tables {
namespace {

using enum ColumnRole;

ColumnPlan byHeader(ColumnRole role)
{
    return {role, role == Automatic ? "" : "has a header that says so"};
}

bool numbersRows(const Grid& grid, std::size_t column)
{
    const std::size_t first = grid.rows.cell(0, column) == "0" ? 0 : 1;
    for (std::size_t row = 0; row < grid.rows.rowCount(); ++row) {
        if (grid.rows.cell(row, column) != std::to_string(first + row))
            return false;
    }
    return true;
}

ColumnPlan claimOfText(const Grid& grid, const ColumnSurvey& survey, std::size_t column)
{
    const Heading& heading = grid.headings[column];
    if (heading.compares && survey.factors)
        return {Ignore, "compares other columns"};
    if (heading.key.isEmpty())
        return column == 0 || grid.headerLine == 0 ? ColumnPlan() : ColumnPlan{Ignore, "has no header"};
    if (heading.key == u"id")
        return {};
    if (namesFailure(heading) || QStringList{"success", "succeeded", "ok", "passed"}.contains(heading.key))
        return {Status, "says which rows failed"};
    if (heading.role == Targets)
        return byHeader(Target);
    if (heading.role == Count)
        return {Parameter, "holds text"};
    // Failures can outnumber the numbers of a column that is plainly a measurement.
    if (!holdsValues(heading.role) || heading.unit || survey.numbers > 0 || survey.lists > 0)
        return byHeader(heading.role);
    const bool moment = heading.expectedBase == u"s" && text::contains(grid.rows.cell(0, column), ":");
    return moment ? ColumnPlan{Date, "holds times of day"} : ColumnPlan();
}

ColumnPlan ownClaim(const Grid& grid, const ColumnSurvey& survey, std::size_t column)
{
    const Heading& heading = grid.headings[column];
    if (heading.isPrivate)
        return {Ignore, "may hold a secret"};
    if (survey.filled == survey.failures && heading.role != Status && !namesFailure(heading) &&
        (survey.filled == 0 || heading.role == Automatic))
        return holdsValues(heading.role) && heading.unit ? byHeader(heading.role)
                                                         : ColumnPlan{Ignore, "has no values"};
    if (!survey.isNumeric())
        return claimOfText(grid, survey, column);
    if (heading.key.isEmpty() && numbersRows(grid, column))
        return {Ignore, "numbers the rows"};
    if (survey.unit && (survey.unit->base == u"s" || survey.unit->isRate()) &&
        (heading.role == Automatic || heading.role == Name))
        return {ColumnRole::Metric, "has a unit in its cells"};
    return byHeader(heading.role == MetricName ? ColumnRole::Metric : heading.role);
}

/// What is said of "*" leaves a column its own unit, and makes no time of a throughput unasked.
ColumnChoice choiceForOthers(ColumnChoice choice, const ColumnPlan& claim, const Heading& heading)
{
    const bool conflicts = choice.role == Automatic && !heading.expectedBase.isEmpty() &&
                           heading.expectedBase.endsWith(u"/s") != statedUnit(choice.unit).isRate();
    if (claim.unit || conflicts)
        choice.unit.clear();
    return choice;
}

void applyChoice(ColumnPlan& claim, const ColumnChoice& choice)
{
    if (!choice.unit.isEmpty())
        claim.unit = statedUnit(choice.unit);
    claim.better = choice.better;
    claim.stated = choice.role != Automatic;
    if (claim.stated || (claim.role == Automatic && choice != ColumnChoice())) {
        claim.role = claim.stated ? choice.role : ColumnRole::Metric;
        claim.reason = "is described so";
    }
}

} // namespace

std::vector<ColumnPlan> claimsOf(const Grid& grid, const ColumnValues& values, const Description& description)
{
    std::vector<ColumnPlan> claims;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const Heading& heading = grid.headings[column];
        ColumnPlan& claim = claims.emplace_back(ownClaim(grid, values.survey(column), column));
        claim.unit = heading.unit;
        const bool ofValues =
            holdsValues(claim.role) || (claim.role == Automatic && values.survey(column).isNumeric());
        if (const auto choice = description.choiceFor(grid.headers[column]))
            applyChoice(claim, *choice);
        else if (description.others != Automatic)
            claim = {description.others, "is not named by the format", false, {}, Better::Unknown, {}, true};
        else if (ofValues && description.columns.contains("*"))
            applyChoice(claim, choiceForOthers(description.columns["*"], claim, heading));
    }

    const bool nothingNamed = std::ranges::none_of(grid.headings, [](const Heading& heading) {
        return holdsValues(heading.role) && heading.role != Targets && !heading.compares;
    });
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const Heading& heading = grid.headings[column];
        ColumnPlan& claim = claims[column];
        if (grid.titleUnit && nothingNamed && claim.role == Automatic && values.survey(column).isNumeric())
            claim = {ColumnRole::Metric, "has its unit in the title"};
        if (grid.titleUnit && holdsValues(claim.role) && !claim.unit &&
            (!heading.namesQuantity || heading.expectedBase == grid.titleUnit->base))
            claim.unit = grid.titleUnit;
        const auto& unit = claim.unit ? claim.unit : values.survey(column).unit;
        claim.base = unit ? unit->base : heading.expectedBase;
    }
    return claims;
}

} // namespace benchlens::tables
