#pragma once

#include "core/readers/tables/columnvalues.h"

namespace benchlens::tables {

/// How one column is read.
struct ColumnPlan {
    ColumnRole role = ColumnRole::Automatic;
    std::optional<Unit> unit;        ///< For cells that hold none of their own.
    Better better = Better::Unknown; ///< Only where the user has said.
    QString base;        ///< The base unit that it or its cells have, or else that its header calls for.
    bool stated = false; ///< The role is the user's.
    QString doubt;       ///< How it is read, where its cells went against its header.
};

/// A plan for every column; no role is left Automatic.
struct Layout {
    std::vector<ColumnPlan> columns;

    std::vector<std::size_t> withRole(ColumnRole role) const;
    bool has(ColumnRole role) const { return !withRole(role).empty(); }
    std::vector<std::size_t> valueColumns() const;
};

/// Gives each column its role: by the user's word, else its header's, else by what its cells hold.
Layout planColumns(const Grid& grid, const ColumnValues& values, const TableMapping& mapping);

/// Whether a column in this role has a case, version or target to itself.
bool isWide(ColumnRole role);

/// Whether a base unit is one that speed is measured in.
bool isTimeOrRate(const QString& base);

/// By the user's word, else the unit, else the header.
Better directionOf(const ColumnPlan& plan, const Unit& unit, const Heading& heading);

} // namespace benchlens::tables
