#include "ui/common/theme.h"

#include <QApplication>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

#include <array>

namespace benchlens {

namespace {

/// Fusion lets the titles of neighbouring columns touch, and cuts long ones off without a mark.
class RoomyFusion : public QProxyStyle {
public:
    RoomyFusion() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_HeaderMargin ? 5 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
        if (element != CE_HeaderLabel || !header) {
            QProxyStyle::drawControl(element, option, painter, widget);
            return;
        }
        QStyleOptionHeader elided = *header;
        QStringList lines = header->text.split('\n');
        for (QString& line : lines)
            line = header->fontMetrics.elidedText(line, Qt::ElideMiddle, header->rect.width());
        elided.text = lines.join('\n');
        QProxyStyle::drawControl(element, &elided, painter, widget);
    }
};

struct Shades {
    QRgb light;
    QRgb dark;

    QColor on(bool isDarkTheme) const { return QColor::fromRgb(isDarkTheme ? dark : light); }
};

constexpr Shades muted = {0x687180, 0x98a1b0};

} // namespace

QPalette themePalette(Theme theme)
{
    const bool dark = theme == Theme::Dark;
    const QColor window = Shades{0xf3f4f6, 0x24272d}.on(dark);
    const QColor text = Shades{0x1c2330, 0xe4e7ec}.on(dark);
    const QColor base = Shades{0xffffff, 0x1a1c21}.on(dark);
    QPalette palette(Shades{0xf7f8fa, 0x31353d}.on(dark), window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, Shades{0xa0a7b3, 0x6b7280}.on(dark));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, Shades{0xf7f8fa, 0x202329}.on(dark));
    palette.setColor(QPalette::Mid, Shades{0xd8dce3, 0x3d424c}.on(dark));
    palette.setColor(QPalette::Highlight, Shades{0xbfdcf5, 0x2c4f73}.on(dark));
    palette.setColor(QPalette::Link, Shades{0x0068a8, 0x6cb8f0}.on(dark));
    palette.setColor(QPalette::PlaceholderText, muted.on(dark));
    return palette;
}

void applyTheme(Theme theme)
{
    QApplication::setStyle(new RoomyFusion);
    QApplication::setPalette(themePalette(theme));
    QToolTip::setPalette(themePalette(theme));
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Base).lightnessF() < 0.5F;
}

QColor sideColor(int index, const QPalette& palette)
{
    // Okabe and Ito's hues, adjusted for contrast on each background.
    static constexpr std::array<Shades, sideColorCount> colors = {{{0x0072b2, 0x56b4e9},
                                                                   {0xe08e00, 0xf0a830},
                                                                   {0x009e73, 0x2fc79b},
                                                                   {0xc2679b, 0xe08fbd},
                                                                   {0x56b4e9, 0x5f86f2},
                                                                   {0xd55e00, 0xf0763a},
                                                                   {0x4d4d4d, 0xcfcfcf},
                                                                   {0x9c9200, 0xf0e442}}};
    return colors[static_cast<std::size_t>(index) % colors.size()].on(isDark(palette));
}

QColor kindColor(qsizetype index, const QPalette& palette)
{
    static const std::array<QRgb, 10> colors = {0x4a78b5, 0x8a66b8, 0xd98a35, 0x4fa39a, 0xc2649a,
                                                0xa8a53c, 0x96705a, 0x6fb4dc, 0x8c9199, 0xd4605a};
    const QColor color(colors[static_cast<std::size_t>(index) % colors.size()]);
    return isDark(palette) ? color.lighter(115) : color;
}

QColor verdictColor(Verdict verdict, const QPalette& palette)
{
    const bool dark = isDark(palette);
    switch (verdict) {
    case Verdict::Regressed:
    case Verdict::Failed: return Shades{0xc2410c, 0xff8a5c}.on(dark);
    case Verdict::Improved: return Shades{0x00788a, 0x3fd0dc}.on(dark);
    case Verdict::Changed: return Shades{0x7c4dbd, 0xc3a1f5}.on(dark);
    default: return muted.on(dark);
    }
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? QString() : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString coloredHtml(const QString& text, const QColor& color)
{
    return QString(R"(<span style="color:%1">%2</span>)").arg(color.name(), text.toHtmlEscaped());
}

QColor toneColor(Tone tone, const QPalette& palette)
{
    static const QMap<Tone, Verdict> verdicts = {{Tone::Improved, Verdict::Improved},
                                                 {Tone::Regressed, Verdict::Regressed},
                                                 {Tone::Failed, Verdict::Failed},
                                                 {Tone::Changed, Verdict::Changed}};
    return verdicts.contains(tone) ? verdictColor(verdicts[tone], palette) : QColor();
}

} // namespace benchlens
