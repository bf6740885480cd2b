#include "ui/graph/graphimage.h"

#include "core/model/files.h"
#include "ui/graph/graphlegend.h"
#include "ui/graph/graphpainter.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>

namespace benchlens {

namespace {

constexpr double imageMargin = 24;
constexpr double roomForEdgeLabels = 50;
constexpr double titleHeight = 30;

/// Twice the size where that stays within what image viewers open.
double rasterScale(const QSizeF& size)
{
    constexpr double longestSide = 32000;
    constexpr double mostPixels = 60e6;
    return std::min({2.0, longestSide / std::max(size.width(), size.height()),
                     std::sqrt(mostPixels / (size.width() * size.height()))});
}

} // namespace

Result<void> saveGraphImage(const ModelScene& scene, const QPalette& palette, const QString& path)
{
    const QRectF drawing = scene.diagram->bounds.adjusted(-imageMargin, -imageMargin,
                                                          imageMargin + roomForEdgeLabels, imageMargin);
    const double width = std::max(drawing.width(), 520.0);
    const GraphLegend legend(scene, palette, width);
    const QSizeF size(width, titleHeight + legend.height() + drawing.height());
    const QString title = QFileInfo(scene.graph->path).fileName() + " · " + scene.overlay.colouring.title;
    const auto paintInto = [&](QPaintDevice& device, double scale) {
        const GraphColours colours(palette);
        QPainter painter(&device);
        painter.scale(scale, scale);
        painter.fillRect(QRectF({}, size + QSizeF(1, 1) / scale), colours.background);
        painter.setFont(graphFont(13, true));
        painter.setPen(colours.text);
        painter.drawText(
            QRectF(8, 0, width - 16, titleHeight), Qt::AlignVCenter,
            QFontMetricsF(painter.font()).elidedText(title.simplified(), Qt::ElideMiddle, width - 16));
        painter.translate(0, titleHeight);
        legend.paint(painter);
        painter.translate((width - drawing.width()) / 2 - drawing.left(), legend.height() - drawing.top());
        GraphPainter(painter, scene, palette).paint(drawing);
    };

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(96);
        svg.setSize(size.toSize());
        svg.setViewBox(QRectF({}, size));
        svg.setTitle("Network graph");
        paintInto(svg, 1);
    } else {
        const double scale = rasterScale(size);
        QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        if (image.isNull())
            return failure(path, 0, "there is not enough memory for the image: save it as SVG");
        paintInto(image, scale);
        image.save(&buffer, "PNG");
    }
    return saveFile(path, buffer.data());
}

} // namespace benchlens
