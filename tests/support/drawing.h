#pragma once

#include <QColor>
#include <QFontMetricsF>
#include <QPolygonF>
#include <QRegularExpression>
#include <QTransform>
#include <QXmlStreamReader>

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace benchlens::test {

/// The texts and filled shapes of a chart's SVG, for reading it as a person does: by its ticks and legend.
/// What is not drawn is at NaN, where nothing is found.
class Drawing {
public:
    /// From a value to its pixel, through two ticks.
    struct Scale {
        double firstPixel = 0;
        double secondPixel = 0;
        double first = 0;
        double second = 0;
        bool logarithmic = false;

        double operator()(double value) const
        {
            return std::lerp(firstPixel, secondPixel,
                             logarithmic ? std::log(value / first) / std::log(second / first)
                                         : (value - first) / (second - first));
        }
    };

    explicit Drawing(const QByteArray& svg)
    {
        std::vector<Style> styles(1);
        for (QXmlStreamReader xml(svg); !xml.atEnd();) {
            xml.readNext();
            if (xml.isEndElement())
                styles.pop_back();
            if (!xml.isStartElement())
                continue;
            const QXmlStreamAttributes attributes = xml.attributes();
            const Style style = styles.back().with(attributes);
            if (xml.name() == u"text") {
                addText(xml.readElementText(), attributes, style);
                continue;
            }
            styles.push_back(style);
            if (const QPolygonF outline = outlineOf(attributes); style.fill.isValid() && !outline.isEmpty())
                m_shapes.push_back({style.transform.map(outline).boundingRect(), style.fill});
        }
    }

    /// Each text between bars: "|title|1|2|".
    QString text() const
    {
        QString all = "|";
        for (const Text& each : m_texts)
            all += each.text + '|';
        return all;
    }

    /// The middle of the lowest such text, as a tick of x is; and of the leftmost that is not in the
    /// legend, as one of y or a row is.
    double xOf(const QString& label) const
    {
        return least(label, [](const QRectF& box) { return -box.y(); }).center().x();
    }
    double yOf(const QString& label) const
    {
        return least(label, [this](const QRectF& box) { return keyOf(box).isValid() ? HUGE_VAL : box.x(); })
            .center()
            .y();
    }

    /// Of the key before the highest such text.
    QColor legendColor(const QString& label) const
    {
        return keyOf(least(label, [](const QRectF& box) { return box.y(); }));
    }

    /// Whether a shape of the colour that the legend gives has its middle here.
    bool hasMark(const QString& legend, double x, double y) const
    {
        return std::ranges::any_of(m_shapes, [&, fill = legendColor(legend)](const Shape& shape) {
            return shape.fill == fill && isNear(shape.box.center().x(), x) &&
                   isNear(shape.box.center().y(), y);
        });
    }

    /// In any colour, if no entry of the legend is named.
    bool hasBar(const QString& legend, double left, double right, double y) const
    {
        return std::ranges::any_of(m_shapes, [&, fill = legendColor(legend)](const Shape& shape) {
            return (legend.isEmpty() || shape.fill == fill) && isNear(shape.box.left(), left) &&
                   isNear(shape.box.right(), right) && isNear(shape.box.center().y(), y);
        });
    }

    QString textAt(double x, double y) const
    {
        const auto found = std::ranges::find_if(m_texts, [&](const Text& each) {
            return isNear(each.box.center().x(), x) && isNear(each.box.center().y(), y);
        });
        return found == m_texts.end() ? QString() : found->text;
    }

    /// Of the topmost shape.
    QColor fillAt(double x, double y) const
    {
        const auto found = std::find_if(m_shapes.rbegin(), m_shapes.rend(),
                                        [&](const Shape& shape) { return shape.box.contains(x, y); });
        return found == m_shapes.rend() ? QColor() : found->fill;
    }

private:
    struct Text {
        QString text;
        QRectF box;
    };
    struct Shape {
        QRectF box;
        QColor fill;
    };
    struct Style {
        QTransform transform;
        QColor fill;

        Style with(const QXmlStreamAttributes& attributes) const
        {
            Style style = *this;
            if (const QList<double> m = numbersIn(attributes.value("transform")); m.size() == 6)
                style.transform = QTransform(m[0], m[1], m[2], m[3], m[4], m[5]) * transform;
            if (attributes.hasAttribute("fill"))
                style.fill = QColor(attributes.value("fill").toString());
            return style;
        }
    };

    /// Labels are placed by their font, so they stand for their tick only within a few pixels.
    static bool isNear(double a, double b) { return std::abs(a - b) <= 4; }

    static QList<double> numbersIn(QStringView text)
    {
        static const QRegularExpression number(R"(-?[\d.]+(e[-+]?\d+)?)");
        QList<double> numbers;
        for (const QRegularExpressionMatch& match : number.globalMatch(text.toString()))
            numbers << match.captured().toDouble();
        return numbers;
    }

    static QPolygonF outlineOf(const QXmlStreamAttributes& attributes)
    {
        const auto number = [&](const char* name) { return attributes.value(name).toDouble(); };
        if (attributes.hasAttribute("r"))
            return QRectF(number("cx") - number("r"), number("cy") - number("r"), 2 * number("r"),
                          2 * number("r"));
        if (attributes.hasAttribute("x"))
            return QRectF(number("x"), number("y"), number("width"), number("height"));
        const QList<double> path = numbersIn(attributes.value("d"));
        QPolygonF outline;
        for (qsizetype index = 1; index < path.size(); index += 2)
            outline << QPointF(path[index - 1], path[index]);
        return outline;
    }

    void addText(const QString& text, const QXmlStreamAttributes& attributes, const Style& style)
    {
        QFont font(attributes.value("font-family").toString());
        font.setPixelSize(qRound(attributes.value("font-size").toDouble()));
        font.setBold(attributes.value("font-weight").toInt() > 500);
        const QFontMetricsF metrics(font);
        const QRectF box(attributes.value("x").toDouble(),
                         attributes.value("y").toDouble() - metrics.ascent(), metrics.horizontalAdvance(text),
                         metrics.height());
        m_texts.push_back({text, style.transform.mapRect(box)});
    }

    QColor keyOf(const QRectF& entry) const
    {
        const auto key = std::ranges::find_if(m_shapes, [&](const Shape& shape) {
            return isNear(shape.box.center().y(), entry.center().y()) && shape.box.right() < entry.left() &&
                   shape.box.left() > entry.left() - 2 * entry.height();
        });
        return key == m_shapes.end() ? QColor() : key->fill;
    }

    QRectF least(const QString& label, const std::function<double(const QRectF&)>& measure) const
    {
        QRectF best(NAN, NAN, 0, 0);
        for (const Text& each : m_texts) {
            if (each.text == label && (std::isnan(best.x()) || measure(each.box) < measure(best)))
                best = each.box;
        }
        return best;
    }

    std::vector<Text> m_texts;
    std::vector<Shape> m_shapes;
};

} // namespace benchlens::test
