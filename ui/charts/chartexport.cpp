#include "ui/charts/chartexport.h"

#include "core/model/files.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr int dotsPerInch = 96;
constexpr QSize smallest(320, 240);
constexpr QSize largest(8000, 8000);

void paintOn(QPaintDevice& device, const PlotPtr& plot, const ExportOptions& options)
{
    QPainter painter(&device);
    PlotPicture(plot, options.state, options.size, options.palette, PlotPicture::Use::Export).paint(painter);
}

void writeSvg(QIODevice& output, const PlotPtr& plot, const ExportOptions& options)
{
    QSvgGenerator generator;
    generator.setOutputDevice(&output);
    generator.setResolution(dotsPerInch);
    generator.setSize(options.size);
    generator.setViewBox(QRect(QPoint(), options.size));
    // Qt 6.4 writes a title as it is and later versions escape it, so it holds no user's text.
    generator.setTitle("BenchLens chart");
    generator.setDescription("Benchmark results");
    paintOn(generator, plot, options);
}

void writePdf(QIODevice& output, const PlotPtr& plot, const ExportOptions& options)
{
    QPdfWriter writer(&output);
    writer.setTitle(plot->title);
    writer.setCreator("BenchLens");
    writer.setResolution(dotsPerInch);
    writer.setPageSize(
        QPageSize(QSizeF(options.size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, plot, options);
}

} // namespace

const QStringList& chartFormats()
{
    static const QStringList formats = {"png", "svg", "pdf", "csv"};
    return formats;
}

QImage chartImage(const PlotPtr& plot, const ExportOptions& options)
{
    QImage image(options.size * options.scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(options.scale);
    paintOn(image, plot, options);
    return image;
}

QByteArray exportChart(const PlotPtr& plot, const QString& format, const ExportOptions& options)
{
    if (format == u"csv")
        return plot->csv();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == u"svg")
        writeSvg(buffer, plot, options);
    else if (format == u"pdf")
        writePdf(buffer, plot, options);
    else
        chartImage(plot, options).save(&buffer, "PNG");
    if (format != u"svg")
        return buffer.data();
    static const QRegularExpression notXml(R"([\x{0}-\x{8}\x{b}\x{c}\x{e}-\x{1f}\x{fffe}\x{ffff}])");
    return QString::fromUtf8(buffer.data()).replace(notXml, " ").toUtf8();
}

ChartSaver chartSaver(const PlotPtr& plot, const QString& format, const ExportOptions& options)
{
    if (format == u"csv")
        return [plot](const QString& path) { return saveFile(path, plot->csv()); };
    if (format != u"png")
        return [drawn = exportChart(plot, format, options)](const QString& path) {
            return saveFile(path, drawn);
        };
    return [image = chartImage(plot, options)](const QString& path) -> Result<void> {
        QBuffer buffer;
        if (!image.save(&buffer, "PNG"))
            return Failure(Diagnostic{path, 0, "there is no memory for an image of this size"});
        return saveFile(path, buffer.data());
    };
}

QSize sizeForAllRows(const PlotPtr& plot, const ExportOptions& options, int tallest)
{
    if (!plot->y.isNames())
        return options.size;
    const PlotPicture picture(plot, options.state, options.size, options.palette, PlotPicture::Use::Export);
    const double height =
        std::max<double>(std::min<double>(picture.heightForAllRows(), tallest), options.size.height());
    return {options.size.width(), static_cast<int>(std::ceil(height))};
}

Result<QSize> parseChartSize(const QString& text)
{
    static const QRegularExpression form(QStringLiteral("^\\s*(\\d{1,5})\\s*[xX×]\\s*(\\d{1,5})\\s*$"));
    const QRegularExpressionMatch match = form.match(text);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (size != size.expandedTo(smallest).boundedTo(largest)) {
        return failure(QString("\"%5\" is not a size from %1x%2 to %3x%4, such as 1200x675.")
                           .arg(smallest.width())
                           .arg(smallest.height())
                           .arg(largest.width())
                           .arg(largest.height())
                           .arg(text));
    }
    return size;
}

} // namespace benchlens
