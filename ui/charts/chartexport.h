#pragma once

#include "ui/charts/plotpicture.h"

#include <QImage>

namespace benchlens {

struct ExportOptions {
    QSize size = {1200, 675};
    int scale = 1; ///< Pixels of an image for each unit of `size`.
    QPalette palette;
    ViewState state;
};

constexpr int smallestText = 6;
constexpr int largestText = 72;

/// "png", "svg", "pdf" and "csv".
const QStringList& chartFormats();

/// These draw, so they are only for the GUI thread.
QImage chartImage(const PlotPtr& plot, const ExportOptions& options);
/// The content of a file in one of `chartFormats`.
QByteArray exportChart(const PlotPtr& plot, const QString& format, const ExportOptions& options);
/// Draws now, and leaves encoding and writing to a function that may run on any thread.
using ChartSaver = std::function<Result<void>(const QString& path)>;
ChartSaver chartSaver(const PlotPtr& plot, const QString& format, const ExportOptions& options);
/// The options' size, made taller, up to `tallest`, where the plot has more rows than fit.
QSize sizeForAllRows(const PlotPtr& plot, const ExportOptions& options, int tallest);

/// Reads "1200x675". Fails outside the sizes that can be drawn.
Result<QSize> parseChartSize(const QString& text);

} // namespace benchlens
