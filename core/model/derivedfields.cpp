#include "core/model/derivedfields.h"

#include "core/model/units.h"

#include <QRegularExpression>
#include <QStringTokenizer>
#include <QVarLengthArray>

#include <cmath>

namespace benchlens {
namespace {

constexpr QStringView bandSuffix = u"_band";

QString textOf(double number)
{
    return std::isfinite(number) ? exactNumber(number) : QString();
}

QStringView fftLength(const Case& item)
{
    const QStringView length = item.parameters.value(u"length");
    return !length.isEmpty() && (item.parameters.contains(u"placement") ||
                                 item.suite.contains(u"fft", Qt::CaseInsensitive))
               ? length
               : QStringView();
}

QString elementsIn(const Case& item)
{
    QStringView shape = fftLength(item);
    for (auto next = item.parameters.begin(); shape.isEmpty() && next != item.parameters.end(); ++next) {
        if (const QStringView value = (*next).value; value.contains(u'x') && !std::isnan(elementsOf(value)))
            shape = value;
    }
    return textOf(elementsOf(shape));
}

QString radixIn(const Case& item)
{
    constexpr double mostExact = 9e15;
    const double elements = elementsOf(fftLength(item));
    if (!(elements >= 2 && elements < mostExact))
        return {};
    for (const int prime : {2, 3, 5, 7, 11, 13, 17}) {
        auto rest = static_cast<qint64>(elements);
        while (rest % prime == 0)
            rest /= prime;
        if (rest == 1)
            return QString::number(prime);
    }
    return QStringLiteral("mixed");
}

/// The key is in lower case, and stands for "transA" as well as a table's "trans_a".
QStringView valueOf(const Case& item, QStringView key)
{
    const auto lower = [](QChar letter) { return letter.toLower(); };
    for (const Parameter parameter : item.parameters) {
        QVarLengthArray<QChar> letters;
        std::ranges::remove_copy(parameter.key, std::back_inserter(letters), u'_');
        if (std::ranges::equal(letters, key, {}, lower))
            return parameter.value;
    }
    return {};
}

QString transposeIn(const Case& item)
{
    const QStringView first = valueOf(item, u"transa");
    const QStringView second = first.isEmpty() ? first : valueOf(item, u"transb");
    return second.isEmpty() ? QString() : first.toString().append(second);
}

/// The side of the square problem with as much work.
QString sizeIn(const Case& item)
{
    const double rows = elementsOf(valueOf(item, u"m"));
    const double area = rows > 0 ? rows * elementsOf(valueOf(item, u"n")) : missing;
    const double depth = area > 0 ? elementsOf(valueOf(item, u"k")) : missing;
    return textOf(std::round(depth > 0 ? std::cbrt(area * depth) : std::sqrt(area)));
}

QString bandIn(const Case& item, const Field& field)
{
    QStringList values = valuesIn(item, field);
    if (values.isEmpty() && field.name() == u"size")
        values << elementsIn(item);
    const double size = elementsOf(values.value(0));
    if (!(size > 0))
        return values.value(0);
    const double low = std::exp2(2 * std::floor(std::log2(size) / 2));
    return formatSize(low) + '-' + formatSize(4 * low);
}

QString derivedValue(const Case& item, const Field& field)
{
    const QString name = field.name().toLower();
    if (name == fields::family.name())
        return item.family;
    if (name.endsWith(bandSuffix))
        return bandIn(item, Field::named(field.name().chopped(bandSuffix.size())));
    for (const DerivedField& derived : derivedFields()) {
        if (derived.field.name() == name)
            return derived.valueIn(item);
    }
    return {};
}

} // namespace

const std::vector<DerivedField>& derivedFields()
{
    static const std::vector<DerivedField> all = {{Field::parameter("radix"), radixIn},
                                                  {Field::parameter("transpose"), transposeIn},
                                                  {Field::parameter("elements"), elementsIn},
                                                  {Field::parameter("size"), sizeIn}};
    return all;
}

Field fields::bandOf(const Field& field)
{
    return Field::parameter(field.name().append(bandSuffix));
}

QStringList valuesIn(const Case& item, const Field& field)
{
    if (field == fields::suite || field == fields::caseName)
        return {field.valueIn(item)};
    if (const auto recorded = field.findIn(item.parameters))
        return {recorded->value.toString()};
    if (field == fields::word)
        return wordsOfName(item.suite + ' ' + item.family);
    const QString derived = derivedValue(item, field);
    return derived.isEmpty() ? QStringList() : QStringList(derived);
}

QStringList wordsOfName(const QString& name)
{
    static const QRegularExpression between(R"([^\p{L}\p{N}]+)");
    QStringList words = name.toLower().split(between, Qt::SkipEmptyParts);
    words.removeDuplicates();
    return words;
}

double elementsOf(QStringView shape)
{
    if (shape.isEmpty() || shape.startsWith(u"0x"))
        return missing;
    double product = 1;
    for (const QStringView factor : qTokenize(shape, u'x'))
        product *= parseNumber(factor).value_or(missing);
    return std::isfinite(product) ? product : missing;
}

double magnitudeOf(QStringView value)
{
    const double elements = elementsOf(value);
    return std::isnan(elements)
               ? parseSize(value.contains(u'-') ? value.first(value.indexOf(u'-')) : value).value_or(missing)
               : elements;
}

} // namespace benchlens
