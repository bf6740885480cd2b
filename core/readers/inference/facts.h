#pragma once

#include <QHash>
#include <QStringList>

#include <string>
#include <string_view>

namespace benchlens::json {
struct Value;
}

namespace benchlens::inference {

/// The number that is the text's first word, as in "11.18 ms"; `missing` unless it is a finite one.
double numberIn(QStringView text);
/// Of a number and its unit, as in "480 us" or "8.00 ms (50 runs)"; `missing` unless that is a time.
double millisecondsIn(const QString& text);
/// A cell's text. A spreadsheet that separates with anything but commas may have written decimal commas.
QString withDecimalPoint(const std::string& cell, char separator);

/// The key-value pairs of a report or log. Keys match in any letter case, and with underscores for spaces.
class Facts {
public:
    /// Keeps the first non-empty value of each key.
    void add(const QString& key, const QString& value);
    /// Adds a "key: value" line, and ignores any other.
    void addLine(std::string_view line);
    /// Adds the strings, numbers and bools of an object.
    void addMembers(const json::Value& object);

    /// The value of the first of these keys that has one.
    QString text(const QStringList& keys) const;
    double number(const QStringList& keys) const { return numberIn(text(keys)); }
    /// In lower case, in the order added.
    const QStringList& keys() const { return m_keys; }

private:
    QHash<QString, QString> m_values;
    QStringList m_keys;
};

} // namespace benchlens::inference
