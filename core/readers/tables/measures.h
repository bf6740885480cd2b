#pragma once

#include "core/model/run.h"
#include "core/readers/tables/proposal.h"

#include <QHash>
#include <QSet>

namespace benchlens::tables {

/// Columns that give one series for each case: a column of values with the statistics beside it, or a set of
/// sample columns.
struct Measure {
    std::vector<std::size_t> columns;
    std::vector<std::size_t> statistics;
};

/// What one cell of a measure says, in base units.
struct Reading {
    Metric metric;
    double value = 0;
    std::optional<Summary> summary; ///< Where the row gives statistics beside the value.
    std::vector<double> list;       ///< In place of the value, where the cell lists samples.
};

/// Turns cells into readings, and reports each unit and direction that the table leaves open.
class MeasureReader {
public:
    MeasureReader(const Grid& grid, const ColumnValues& values, const Proposal& proposal,
                  ProblemList& problems);

    /// Times first.
    const std::vector<Measure>& measures() const { return m_measures; }
    std::optional<Reading> read(std::size_t row, const Measure& measure, std::size_t column);

private:
    struct Quantity {
        Metric metric;
        double factor = 1;
    };

    /// What names a value: its column's header, or its row's cell in a column of metric names.
    struct Title {
        QString text; ///< Empty where the header names a sample, case or run instead.
        Heading heading;
        QString mention; ///< For messages.
        int line = 0;
        bool inRow = false;
    };

    const QString& baseOf(std::size_t column) const { return m_proposal.columns[column].base; }
    void groupColumns();
    void attachStatistic(std::size_t column, const QHash<QString, std::size_t>& measureOfSubject);
    std::optional<Quantity> resolve(std::size_t row, const Measure& measure, std::size_t column,
                                    const QString& suffix);
    std::optional<Unit> unitOf(std::size_t row, std::size_t column, const Heading& heading) const;
    Title titleOf(std::size_t row, std::size_t column) const;
    std::optional<Unit> missingUnit(std::size_t row, std::size_t column, const Title& title);
    QString nameOf(const Measure& measure, const Title& title, const Unit& unit);
    QString claimName(const QString& usual, const QString& own, const QString& owner);
    Summary summarize(std::size_t row, const Measure& measure, double centre, const Quantity& quantity);
    void ask(int line, std::size_t column, const QString& cause, const QString& choice);
    QString cellText(std::size_t row, const std::vector<std::size_t>& columns) const;

    const Grid& m_grid;
    const ColumnValues& m_values;
    const Proposal& m_proposal;
    ProblemList& m_problems;
    std::vector<std::size_t> m_nameColumns;
    std::vector<std::size_t> m_unitColumns;
    std::vector<std::size_t> m_countColumns;
    std::vector<Measure> m_measures;
    QHash<QString, int> m_measuresOfSubject;
    bool m_soleTime = false;
    /// For each column, by the text that can differ between its rows.
    std::vector<QHash<QString, std::optional<Quantity>>> m_quantities;
    QHash<QString, QString> m_nameOfOwner;
    QHash<QString, int> m_claims;
    QSet<QString> m_asked;
};

} // namespace benchlens::tables
