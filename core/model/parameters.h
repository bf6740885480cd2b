#pragma once

#include <QString>

#include <initializer_list>
#include <optional>
#include <utility>

namespace benchlens {

/// One parameter, seen inside the Parameters that own it.
struct Parameter {
    QStringView key;
    QStringView value;

    /// The value, when it is a finite number.
    std::optional<double> number() const;
};

/// A case's parameters in order. They share one string, since a selection can hold a million cases.
class Parameters {
public:
    class Iterator {
    public:
        explicit Iterator(QStringView rest) : m_rest(rest) {}
        Parameter operator*() const;
        Iterator& operator++();
        bool operator==(const Iterator& other) const { return m_rest.size() == other.m_rest.size(); }

    private:
        QStringView m_rest;
    };

    Parameters() = default;
    Parameters(std::initializer_list<std::pair<QString, QString>> pairs);

    /// Adds a parameter, or replaces its value in place.
    void set(QStringView key, QStringView value);
    void set(const QString& key, const QString& value) { set(QStringView(key), QStringView(value)); }
    void set(const QString& key, double value);
    /// Adds a parameter whose key is known to be new.
    void append(QStringView key, QStringView value);
    void remove(QStringView key);

    /// Empty when there is no such parameter.
    QStringView value(QStringView key) const;
    std::optional<double> number(QStringView key) const;
    bool contains(QStringView key) const { return find(key).has_value(); }
    bool isEmpty() const { return m_packed.isEmpty(); }

    Iterator begin() const { return Iterator(m_packed); }
    Iterator end() const { return Iterator({}); }

    /// "key=value, key=value", for people.
    QString toString() const;
    /// The stored form: key, U+001F, value and U+001E for each parameter.
    const QString& packed() const { return m_packed; }
    static Parameters fromPacked(QString packed);

    bool operator==(const Parameters&) const = default;
    /// The same for the same parameters in any order.
    std::size_t unorderedHash() const;

private:
    std::optional<Parameter> find(QStringView key) const;

    QString m_packed;
};

} // namespace benchlens
