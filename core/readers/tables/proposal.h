#pragma once

#include "core/readers/tables/columnvalues.h"

namespace benchlens::tables {

/// How one column is read.
struct ColumnPlan {
    ColumnRole role = ColumnRole::Automatic;
    QString reason;                  ///< Why, to follow the column's name: "counts the rows".
    bool doubtful = false;           ///< The reason is reported, so that the user can settle it.
    std::optional<Unit> unit;        ///< For cells that hold none of their own.
    Better better = Better::Unknown; ///< Only where a description says.
    QString base;        ///< The base unit that it or its cells have, or else that its header calls for.
    bool stated = false; ///< The role is a description's.
};

/// A plan for every column; no role is left Automatic.
struct Proposal {
    std::vector<ColumnPlan> columns;

    std::vector<std::size_t> withRole(ColumnRole role) const;
    bool has(ColumnRole role) const { return !withRole(role).empty(); }
    std::vector<std::size_t> valueColumns() const;
};

/// What each column says of itself: by the description's word, else its header's, else its cells'. The role
/// of one that says nothing stays Automatic.
std::vector<ColumnPlan> claimsOf(const Grid& grid, const ColumnValues& values,
                                 const Description& description);

/// Decides each column from its own claim and from facts about the claims of all. No decision depends on
/// another, so their order does not matter.
Proposal propose(const Grid& grid, const ColumnValues& values, const Description& description);

/// A grid with its numbers, and the plan for each column.
struct DescribedTable {
    DescribedTable(Grid table, const Description& description);
    Q_DISABLE_COPY_MOVE(DescribedTable)
    ~DescribedTable() = default;

    const Grid grid;
    ColumnValues values;
    const Proposal proposal;
};

/// Whether a column in this role has a case, version or target to itself.
bool isWide(ColumnRole role);

/// Whether a base unit is one that speed is measured in.
bool isTimeOrRate(const QString& base);

/// By the description's word, else the unit, else the header.
Better directionOf(const ColumnPlan& plan, const Unit& unit, const Heading& heading);

} // namespace benchlens::tables
