#pragma once

#include "core/model/field.h"

#include <QHash>

#include <span>

namespace benchlens {

/// Something that tells a list of cases apart, indexed: their suite, a parameter, a derived field.
struct Dimension {
    QString key;
    QStringList values;          ///< In order, numbers first. The empty one stands for cases that lack it.
    std::vector<double> numbers; ///< For each value; "256x256" counts as its product.
    std::vector<int> valueOf;    ///< For each case, an index into `values`.
    QString unit;
    Field field{Field::Kind::Parameter};
    bool isDerived = false;

    const QString& text(int line) const { return values[valueOf[line]]; }
    /// `missing` when the case's value is not a number.
    double number(int line) const { return numbers[valueOf[line]]; }
    /// The distinct values of these cases, in order.
    std::vector<int> valuesIn(const std::vector<int>& lines) const;
    bool isNumericIn(const std::vector<int>& lines) const;
};

class DimensionBuilder {
public:
    DimensionBuilder(const QString& key, std::size_t lineCount) : m_key(key), m_valueOf(lineCount, 0) {}

    void set(std::size_t line, QStringView text);
    Dimension finish();

private:
    QString m_key;
    std::vector<int> m_valueOf;
    QStringList m_texts = {QString()};
    QHash<QStringView, int> m_ids = {{QStringView(), 0}};
    int m_last = 0;
};

/// Suite and family, the parameters in the order first met, and then the derived fields that add something.
std::vector<Dimension> indexCases(std::span<const Case* const> cases);

/// A dimension for each of the most telling words that vary across the names of suites and families. Its
/// first value is the word. Words that only repeat a value of the `known` dimensions are left out.
std::vector<Dimension> indexWords(const std::vector<Dimension>& known);

} // namespace benchlens
