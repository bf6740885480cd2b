#pragma once

#include "core/model/field.h"

namespace benchlens {

/// A field that people think in and no file records. A parameter of the same name outranks it.
struct DerivedField {
    Field field;
    QString (*valueIn)(const Case&) = nullptr; ///< Empty for a case that it does not apply to.
};

/// Elements, radix, transpose pair and size.
const std::vector<DerivedField>& derivedFields();

namespace fields {
/// Each word of a case's suite and family is one of its values.
inline const Field word = Field::parameter("word");
inline const Field family = Field::parameter("family");
/// The power of four that a field's number lies in: "256-1Ki" stands for 256 to 1023.
Field bandOf(const Field& field);
} // namespace fields

/// The recorded value, else the derived one; none where there is neither. Only `fields::word` has several.
QStringList valuesIn(const Case& item, const Field& field);
QStringList wordsOfName(const QString& name);
/// The product of a shape such as "256x256", or a plain number; else `missing`.
double elementsOf(QStringView shape);
/// What orders a value: its number, its elements, or its band's lower end; else `missing`.
double magnitudeOf(QStringView value);

} // namespace benchlens
