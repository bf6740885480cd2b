#include "ui/page/verdictbar.h"

#include "ui/common/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace benchlens {

VerdictBar::VerdictBar(std::vector<Headline::Count> counts) : m_counts(std::move(counts))
{
    setMinimumWidth(48);
    setFixedHeight(7);
}

void VerdictBar::paintEvent(QPaintEvent* /*event*/)
{
    // One regression among thousands must still show.
    constexpr double least = 3;
    double cases = 0;
    for (const Headline::Count& count : m_counts)
        cases += count.cases;
    const double room = width() - least * static_cast<double>(m_counts.size());
    QPainterPath outline;
    outline.addRoundedRect(rect(), 3, 3);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipPath(outline);
    double left = 0;
    for (const Headline::Count& count : m_counts) {
        const double length = least + room * count.cases / cases;
        QColor color = verdictColor(count.verdict, palette());
        color.setAlphaF(count.verdict < Verdict::Inconclusive ? 1.0F
                        : count.verdict == Verdict::Unchanged ? 0.7F
                                                              : 0.35F);
        painter.fillRect(QRectF(left, 0, length, height()), color);
        left += length;
    }
}

} // namespace benchlens
