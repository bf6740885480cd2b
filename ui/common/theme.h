#pragma once

#include "core/judge/comparison.h"
#include "core/report/table.h"

#include <QColor>
#include <QPalette>

namespace benchlens {

enum class Theme { Light, Dark };

QPalette themePalette(Theme theme);
/// Restyles the application. Widgets that cache colours redraw on QEvent::PaletteChange.
void applyTheme(Theme theme);
bool isDark(const QPalette& palette);

constexpr int sideColorCount = 8;
/// The colour for `Selection::color`, from a palette that colour-blind readers can tell apart.
QColor sideColor(int index, const QPalette& palette);
/// For kinds of work, which are neither sides nor verdicts. They repeat after ten.
QColor kindColor(qsizetype index, const QPalette& palette);
QColor verdictColor(Verdict verdict, const QPalette& palette);
/// That of the verdict which the tone stands for; invalid if none.
QColor toneColor(Tone tone, const QPalette& palette);

/// A tooltip that shows the text as it is, line breaks included.
QString plainToolTip(const QString& text);
/// Plain text as HTML in a colour.
QString coloredHtml(const QString& text, const QColor& color);

} // namespace benchlens
