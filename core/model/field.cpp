#include "core/model/field.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {

namespace {

/// In the order of Field::Kind.
const QStringList& builtInNames()
{
    static const QStringList names = {"project", "folder", "toolkit", "target", "version", "date",
                                      "run",     "label",  "suite",   "case",   "metric",  "part"};
    return names;
}

constexpr QStringView parameterPrefix = u"param_";

std::optional<Field::Kind> kindNamed(const QString& name)
{
    const QString lower = name.toLower();
    if (lower == u"network")
        return Field::Kind::Suite;
    const qsizetype index = builtInNames().indexOf(lower);
    return index < 0 ? std::nullopt : std::optional(static_cast<Field::Kind>(index));
}

} // namespace

Field Field::parameter(const QString& key)
{
    Field field;
    field.m_key = kindNamed(key) ? parameterPrefix.toString() + key : key;
    return field;
}

Field Field::named(const QString& name)
{
    const auto kind = kindNamed(name);
    return kind ? Field(*kind) : parameter(name);
}

QString Field::name() const
{
    return m_kind == Kind::Parameter ? m_key : builtInNames()[static_cast<qsizetype>(m_kind)];
}

QString Field::title() const
{
    return m_kind == Kind::Parameter ? m_key : name().left(1).toUpper() + name().mid(1);
}

QString Field::valueIn(const RunInfo& run) const
{
    switch (m_kind) {
    case Kind::Project: return run.project;
    case Kind::Folder: return run.folder;
    case Kind::Toolkit: return run.toolkit;
    case Kind::Target: return run.target;
    case Kind::Version: return run.version;
    case Kind::Date: return run.date.toString(u"yyyy-MM-dd'T'HH:mm:ss");
    case Kind::Run: return run.id;
    case Kind::Label: return run.label;
    default: return {};
    }
}

QString Field::valueIn(const Case& item) const
{
    if (m_kind == Kind::Suite || m_kind == Kind::Case)
        return m_kind == Kind::Suite ? item.suite : item.name;
    return findIn(item.parameters).value_or(Parameter()).value.toString();
}

std::optional<Parameter> Field::findIn(const Parameters& parameters) const
{
    if (m_kind < Kind::Part)
        return std::nullopt;
    const QString key = name();
    const QStringView bare =
        key.startsWith(parameterPrefix) ? QStringView(key).sliced(parameterPrefix.size()) : key;
    std::optional<Parameter> alike;
    for (const Parameter parameter : parameters) {
        if (parameter.key == key)
            return parameter;
        if (!alike && (parameter.key.compare(key, Qt::CaseInsensitive) == 0 || parameter.key == bare))
            alike = parameter;
    }
    return alike;
}

Fields fields::builtIn()
{
    Fields all;
    for (const QString& name : builtInNames())
        all.push_back(Field::named(name));
    return all;
}

const Fields& fields::configuration()
{
    static const Fields all = {Field::parameter("precision"), Field::parameter("mode"),
                               Field::parameter("hint")};
    return all;
}

bool fields::isProblemSize(const Field& field)
{
    static const QRegularExpression sizes("^(?:[mnk]|(?:(?:problem|input|array|matrix|vector|seq|sequence)_?)"
                                          "?(?:size|len|length)|(?:n|num)?_?elements)$",
                                          QRegularExpression::CaseInsensitiveOption);
    return field.name().contains(sizes);
}

bool contains(const Fields& list, const Field& field)
{
    return std::ranges::find(list, field) != list.end();
}

void unite(Fields& list, const Fields& more)
{
    for (const Field& field : more) {
        if (!contains(list, field))
            list.push_back(field);
    }
}

QStringList namesOf(const Fields& list)
{
    QStringList names;
    std::ranges::transform(list, std::back_inserter(names), &Field::name);
    return names;
}

QStringList originOf(const RunInfo& run)
{
    return {run.toolkit.toLower(), run.target.toLower(), run.version.toLower()};
}

} // namespace benchlens
