#include "ui/graph/graphcolours.h"

#include "ui/common/theme.h"

#include <QFont>

#include <array>

namespace benchlens {

GraphColours::GraphColours(const QPalette& palette)
    : background(palette.color(QPalette::Base)), text(palette.color(QPalette::Active, QPalette::Text)),
      muted(tint(text, 0.66)), line(tint(text, 0.42)), selection(palette.color(QPalette::Link)),
      m_palette(palette)
{
}

QColor GraphColours::ofKind(graph::Kind kind) const
{
    // Places in the palette of sides, in the order of the kinds.
    constexpr std::array places = {0, 3, 2, 4, 6, 1};
    return sideColor(places[static_cast<std::size_t>(kind)], m_palette);
}

QColor GraphColours::ofFamily(graph::Family family) const
{
    constexpr std::array places = {1, 1, 0, 9, 6, 2, 4, 7, 3, 5, 8};
    return kindColor(places[static_cast<std::size_t>(family)], m_palette);
}

QColor GraphColours::ofChange(graph::ChangeKind change) const
{
    constexpr std::array verdicts = {Verdict::Improved, Verdict::Regressed, Verdict::Changed};
    return verdictColor(verdicts[static_cast<std::size_t>(change)], m_palette);
}

QColor GraphColours::ofLevel(double level) const
{
    // The root keeps small times visible beside one large one; the cap keeps text readable.
    return tint(verdictColor(level < 0 ? Verdict::Improved : Verdict::Regressed, m_palette),
                0.6 * std::sqrt(std::abs(level)));
}

QColor GraphColours::accent(const ModelScene& scene, int box) const
{
    const Mark& mark = scene.overlay.marks[box];
    if (mark.change)
        return ofChange(*mark.change);
    if (!std::isnan(mark.level))
        return tint(verdictColor(mark.level < 0 ? Verdict::Improved : Verdict::Regressed, m_palette),
                    mark.fused ? 0.45 : 0.9);
    const int node = scene.diagram->boxes[box].node;
    if (node == graph::none || scene.overlay.colouring.by != Colouring::By::Kind)
        return line;
    const graph::Node& shown = scene.graph->nodes[node];
    return shown.kind == graph::Kind::Operator ? ofFamily(graph::familyOf(shown.type)) : ofKind(shown.kind);
}

QColor GraphColours::fill(const ModelScene& scene, int box) const
{
    const Mark& mark = scene.overlay.marks[box];
    if (mark.change)
        return tint(accent(scene, box), mark.fused ? 0.12 : 0.35);
    if (!std::isnan(mark.level))
        return tint(ofLevel(mark.level), mark.fused ? 0.3 : 1);
    return tint(accent(scene, box), 0.13);
}

QColor GraphColours::distant(const ModelScene& scene, int box) const
{
    const double level = scene.overlay.marks[box].level;
    return tint(accent(scene, box), std::isnan(level) ? 0.6 : 0.2 + 0.8 * std::sqrt(std::abs(level)));
}

QColor GraphColours::tint(const QColor& colour, double amount) const
{
    const auto mix = [&](int from, int to) { return qRound(from + (to - from) * amount); };
    return {mix(background.red(), colour.red()), mix(background.green(), colour.green()),
            mix(background.blue(), colour.blue())};
}

QFont graphFont(int pixels, bool bold)
{
    QFont font;
    font.setPixelSize(pixels);
    font.setBold(bold);
    // Hinted widths would not scale with the zoom.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace benchlens
