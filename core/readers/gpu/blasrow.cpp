#include "core/readers/gpu/blasrow.h"

#include <QMap>
#include <QRegularExpression>

#include <cmath>

namespace benchlens {

namespace {

const QStringList sizeColumns = {"M", "N", "K"};

bool isSettingOrReading(const QString& name)
{
    static const QRegularExpression pattern(
        "^(us|gflops|gb/s|cpu-.*|norm[-_]error.*|.*_ulp_error|[ar]tol|.*iters|.*freq.*|.*mclk.*|rotating.*|"
        "flush|use_gpu_timer|splitk|wgm|efficiency|solution_name|kernel_name|gcnarchname|cus|num_cu|"
        "tiles_per_cu|.*_gran|mem_.*_bytes|batch|samples|.*_us|cv|rel_iqr|status|function|a_type|batch_count)"
        "$",
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(name).hasMatch();
}

/// "single" for "f32_r" and "double_complex" for "f64_c"; a type with no shared name keeps its own.
QString precisionOf(const QString& type)
{
    static const QMap<QString, QString> names = {
        {"f16", "half"}, {"f32", "single"}, {"f64", "double"}, {"bf16", "bf16"}};
    const QString name = names.value(type.section('_', 0, 0));
    if (name.isEmpty())
        return type;
    return type.endsWith("_c") ? name + "_complex" : name;
}

double bytesOf(const QString& type)
{
    static const QRegularExpression bits(R"(\d+)");
    return bits.match(type).captured().toInt() / 8.0 * (type.endsWith("_c") ? 2 : 1);
}

/// Numbers lose their spelling: "1.0", "(1,0)" and "(1: 0)" are all "1", and "(1: 2)" is "1+2i".
QString plainValue(const QString& text)
{
    static const QRegularExpression complex(R"(^\(\s*([^\s:,]+)\s*[:,]\s*([^\s:,]+)\s*\)$)");
    if (text.size() == 1)
        return text;
    if (const auto number = parseNumber(QString(text).replace(',', '.')))
        return exactNumber(*number);
    const auto match = complex.match(text);
    const auto real = parseNumber(match.capturedView(1));
    const auto imaginary = parseNumber(match.capturedView(2));
    if (!real || !imaginary)
        return text;
    if (*imaginary == 0)
        return exactNumber(*real);
    return exactNumber(*real) + (*imaginary < 0 ? "" : "+") + exactNumber(*imaginary) + 'i';
}

} // namespace

BlasRow::BlasRow(const BlasHeader& header, QStringList values)
    : m_names(header.names), m_values(std::move(values)), m_firstReading(header.firstReading),
      m_printed(m_names.size())
{
}

QString BlasRow::value(const QString& name) const
{
    return m_values.value(m_names.indexOf(name));
}

void BlasRow::assume(const QString& name, const QString& value)
{
    if (!has(name) && !value.isEmpty()) {
        m_names << name;
        m_values << value;
    }
}

QString BlasRow::firstBadSize() const
{
    static const QRegularExpression whole(R"(^-?\d+([.,]0{1,2}|(\.\d+)?[eE]\+\d+)?$)");
    for (const QString& name : sizeColumns) {
        if (has(name) && !whole.match(value(name)).hasMatch())
            return name;
    }
    return {};
}

double BlasRow::number(const QString& name) const
{
    return parseNumber(value(name)).value_or(0);
}

bool BlasRow::isArgument(qsizetype index) const
{
    const bool amongReadings = m_firstReading >= 0 && index >= m_firstReading && index < m_printed;
    return !amongReadings && !m_names[index].isEmpty() && !isSettingOrReading(m_names[index]);
}

/// The function need not be named, so its family is told from its columns.
BlasRow::Shape BlasRow::shapeOf(QChar matrix) const
{
    const double n = number("N");
    const double m = has("M") ? number("M") : n;
    const double k = number("K");
    const auto turned = [&](const QString& flag, Shape shape) {
        return value(flag) == u"N" ? shape : Shape{shape.columns, shape.rows};
    };
    if (has("side") && matrix == u'a')
        return value("side") == u"L" ? Shape{m, m} : Shape{n, n};
    if (!has("K") || (matrix != u'a' && matrix != u'b'))
        return {m, n};
    return matrix == u'b' && has("transB") ? turned("transB", {k, n}) : turned("transA", {m, k});
}

bool BlasRow::isDefault(const QString& name, const QString& text) const
{
    static const QRegularExpression option(
        "^(algo|flags|grouped_gemm|(scale|amax).|swizzle_.|bias_vector|activation_type)$");
    if (option.match(name).hasMatch())
        return text == u"0" || text == u"none";
    // rocBLAS is told which solution to use; hipBLASLt, which has grouped_gemm, reports the one that it
    // found.
    if (name == u"solution_index")
        return text == u"0" || has("grouped_gemm");
    if (name.endsWith("_type"))
        return text == value("a_type") || text == u"non-supported type" ||
               (name == u"bias_type" && number("bias_vector") == 0);
    if (name.size() == 3 && name.startsWith("ld"))
        return parseNumber(text) == shapeOf(name.back()).rows;
    if (name.startsWith("stride")) {
        const QChar operand = name.back();
        const double packed =
            operand >= u'x' ? number("N") : number(QString("ld") + operand) * shapeOf(operand).columns;
        return number("batch_count") <= 1 || parseNumber(text) == packed;
    }
    return false;
}

void BlasRow::describe(Case& item) const
{
    QStringList sizes;
    for (const QString& name : sizeColumns) {
        if (has(name)) {
            sizes << plainValue(value(name));
            item.parameters.append(name, sizes.back());
        }
    }
    if (has("a_type"))
        item.parameters.set("precision", precisionOf(value("a_type")));
    for (qsizetype index = 0; index < m_names.size(); ++index) {
        const QString& name = m_names[index];
        if (sizeColumns.contains(name) || !isArgument(index))
            continue;
        const QString text = plainValue(m_values.value(index));
        // hipBLAS heads the ldc of her2k "lda" as well.
        if (!text.isEmpty() && !isDefault(name, text))
            item.parameters.append(m_names.indexOf(name) == index ? name : name + "_2", text);
    }
    const QString batch = has("batch_count") ? plainValue(value("batch_count")) : "1";
    item.parameters.set("batch", batch);

    const QString form = value("side") + value("uplo") + value("transA") + value("transB") + value("diag");
    item.name = QStringList{value("a_type"), form, sizes.join('x') + (batch == u"1" ? "" : 'b' + batch)}
                    .join(' ')
                    .simplified();
    if (item.name.isEmpty())
        item.name = item.parameters.toString();
}

void BlasRow::addSettings(Parameters& settings) const
{
    for (const QString& name : m_names) {
        const bool isSetting = name == u"flush" || name == u"use_gpu_timer" || name.startsWith(u"rotating");
        if (isSetting && number(name) > 0)
            settings.set(name, value(name));
    }
}

double BlasRow::idealBytes() const
{
    const auto elements = [&](QChar matrix) { return shapeOf(matrix).rows * shapeOf(matrix).columns; };
    const auto triangle = [&](QChar matrix) { return (elements(matrix) + shapeOf(matrix).rows) / 2; };
    const double in = bytesOf(value("a_type"));
    const double out = has("c_type") ? bytesOf(value("c_type")) : in;
    double bytes = 0;
    if (has("transB") && has("K") && has("M"))
        bytes = in * (elements(u'a') + elements(u'b')) + out * elements(u'c');
    else if (has("side") && has("uplo"))
        bytes = in * (triangle(u'a') + 2 * elements(u'b'));
    else if (has("K") && has("uplo") && has("ldc"))
        bytes = in * (elements(u'a') * (has("ldb") ? 2 : 1) + triangle(u'c'));
    bytes *= std::max(1.0, number("batch_count"));
    return std::isfinite(bytes) && bytes > 0 ? bytes : 0;
}

} // namespace benchlens
