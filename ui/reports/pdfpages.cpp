#include "ui/reports/pdfpages.h"

#include "ui/common/theme.h"

#include <QBuffer>
#include <QPdfWriter>

#include <numeric>

namespace benchlens {

namespace {

/// Lengths are in pixels, at 96 an inch.
constexpr double footerHeight = 24;
constexpr double cellPadding = 4;
constexpr int wrapped = Qt::TextWordWrap;

struct Type {
    int size = 11;
    bool bold = false;
    QColor color = {0x1c, 0x23, 0x30};
    bool monospaced = false;
};

const QColor muted(0x68, 0x71, 0x80);
const QColor rule(0xdf, 0xe2, 0xe8);

/// The widest give way until all fit, and what is left over is shared.
std::vector<double> fitted(std::vector<double> widths, double room)
{
    const auto total = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
    for (double cap = room; total() > room; cap *= 0.97) {
        for (double& width : widths)
            width = std::min(width, cap);
    }
    const double spare = (room - total()) / static_cast<double>(widths.size());
    for (double& width : widths)
        width += spare;
    return widths;
}

class Typesetter {
public:
    /// `pageCount` is for the footer; 0 while it is being found out.
    Typesetter(QPdfWriter& writer, int pageCount)
        : m_writer(writer), m_painter(&writer), m_width(writer.width()),
          m_bottom(writer.height() - footerHeight), m_pageCount(pageCount)
    {
        m_painter.setRenderHint(QPainter::LosslessImageRendering);
    }

    /// Returns the number of pages.
    int set(const std::vector<report::Block>& blocks, const Progress& progress)
    {
        for (std::size_t index = 0; index < blocks.size() && !progress.cancelled(); ++index)
            std::visit([this](const auto& content) { this->add(content); }, blocks[index]);
        addFooter();
        return m_page;
    }

private:
    void use(const Type& type)
    {
        QFont font(type.monospaced ? "DejaVu Sans Mono" : "DejaVu Sans");
        font.setPixelSize(type.size);
        font.setBold(type.bold);
        m_painter.setFont(font);
        m_painter.setPen(type.color);
    }

    /// Names without spaces break anywhere.
    int flagsFor(const QString& text, double width)
    {
        return m_painter.boundingRect(QRectF(0, 0, width, m_bottom), wrapped, text).width() > width
                   ? int(Qt::TextWrapAnywhere)
                   : wrapped;
    }

    double heightOf(const QString& text, double width)
    {
        return std::min(
            m_bottom / 2,
            m_painter.boundingRect(QRectF(0, 0, width, m_bottom), flagsFor(text, width), text).height());
    }

    void addFooter()
    {
        use({9, false, muted});
        const QRectF box(0, m_bottom, m_width, footerHeight);
        m_painter.drawText(
            box, Qt::AlignBottom,
            m_painter.fontMetrics().elidedText(m_writer.title(), Qt::ElideRight, qRound(m_width * 0.8)));
        m_painter.drawText(box, Qt::AlignBottom | Qt::AlignRight,
                           QString("Page %1 of %2").arg(m_page).arg(m_pageCount));
    }

    /// Turns the page unless there is this much room, and returns whether it did. A heading stays with what
    /// follows it.
    bool makeRoom(double height)
    {
        constexpr double headingHeight = 40;
        const bool turns = m_y > 0 && m_y + height + (m_heading.isEmpty() ? 0 : headingHeight) > m_bottom;
        m_painter.save();
        if (turns) {
            addFooter();
            m_writer.newPage();
            ++m_page;
            m_y = 0;
        }
        if (!m_heading.isEmpty()) {
            m_y += m_y > 0 ? 12 : 0;
            paragraph(std::exchange(m_heading, {}), {14, true});
        }
        m_painter.restore();
        return turns;
    }

    void paragraph(const QString& text, const Type& type, double indent = 0, const QString& mark = {})
    {
        use(type);
        const double width = m_width - indent;
        const double height = heightOf(text, width);
        makeRoom(height);
        m_painter.drawText(QRectF(indent, m_y, width, height), flagsFor(text, width), text);
        m_painter.drawText(QRectF(0, m_y, indent, height), Qt::AlignHCenter, mark);
        m_y += height + 4;
    }

    void add(const report::Text& text)
    {
        using enum report::Text::Style;
        switch (text.style) {
        case Title: return paragraph(text.text, {22, true});
        case Heading: m_heading = text.text; return;
        case Plain: return paragraph(text.text, {});
        case Muted: return paragraph(text.text, {.color = muted});
        case Warning: return paragraph(text.text, {10}, 16, "⚠");
        case Code: return paragraph(text.text, {.size = 9, .monospaced = true});
        }
    }

    void add(const report::Answer& answer)
    {
        const Headline& headline = answer.headline;
        const QPalette colors = themePalette(Theme::Light);
        makeRoom(110);
        m_y += 8;
        paragraph(answer.figure, {18, headline.isSure,
                                  headline.tone < Verdict::Inconclusive ? verdictColor(headline.tone, colors)
                                                                        : Type().color});
        double cases = 0;
        for (const Headline::Count& count : headline.counts)
            cases += count.cases;
        double left = 0;
        for (const Headline::Count& count : headline.counts) {
            const double length = m_width * count.cases / cases;
            m_painter.fillRect(QRectF(left, m_y, std::max(1.0, length - 1), 6),
                               count.verdict < Verdict::Inconclusive ? verdictColor(count.verdict, colors)
                                                                     : rule);
            left += length;
        }
        m_y += 11;
        paragraph(answer.sentence, {});
        for (const QString& finding : answer.findings)
            paragraph(finding, {}, 16, "•");
        m_y += 4;
    }

    std::vector<double> widthsOf(const Table& table)
    {
        std::vector<double> widths;
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            use({9, true});
            double widest =
                QFontMetricsF(m_painter.font(), &m_writer).size(0, table.columns[column].title).width();
            for (std::size_t row = 0; row < table.rowCount; ++row) {
                const Cell cell = table.cell(row, column);
                use({9, cell.tone != Tone::Plain});
                widest =
                    std::max(widest, QFontMetricsF(m_painter.font(), &m_writer).horizontalAdvance(cell.text));
            }
            widths.push_back(widest + 2 * cellPadding + 1);
        }
        return fitted(widths, m_width);
    }

    void add(const Table& table)
    {
        const std::vector<double> widths = widthsOf(table);
        const auto heightOfRow = [&](const std::vector<Cell>& cells, bool isHeader) {
            double height = 0;
            for (std::size_t column = 0; column < widths.size(); ++column) {
                use({9, isHeader || cells[column].tone != Tone::Plain});
                height = std::max(height, heightOf(cells[column].text, widths[column] - 2 * cellPadding));
            }
            return height + cellPadding;
        };
        std::vector<Cell> header(widths.size());
        std::ranges::transform(table.columns, header.begin(),
                               [](const Column& column) { return Cell{column.title}; });
        const double headerHeight = heightOfRow(header, true);
        for (std::size_t row = 0; row < table.rowCount; ++row) {
            std::vector<Cell> cells(widths.size());
            for (std::size_t column = 0; column < widths.size(); ++column)
                cells[column] = table.cell(row, column);
            const double height = heightOfRow(cells, false);
            if (makeRoom(row == 0 ? headerHeight + 3 * height : height) || row == 0)
                addRow(table, widths, header, headerHeight, true);
            addRow(table, widths, cells, height, false);
        }
        m_y += 8;
    }

    void addRow(const Table& table, const std::vector<double>& widths, const std::vector<Cell>& cells,
                double height, bool isHeader)
    {
        m_painter.fillRect(
            isHeader ? QRectF(0, m_y, m_width, height) : QRectF(0, m_y + height - 0.5, m_width, 0.5), rule);
        double left = 0;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const Cell& cell = cells[column];
            const QColor color = toneColor(cell.tone, themePalette(Theme::Light));
            use({9, isHeader || cell.tone != Tone::Plain, color.isValid() ? color : Type().color});
            const QRectF box(left + cellPadding, m_y + cellPadding / 2, widths[column] - 2 * cellPadding,
                             height - cellPadding);
            m_painter.drawText(box,
                               flagsFor(cell.text, box.width()) |
                                   (table.columns[column].numeric ? Qt::AlignRight : Qt::AlignLeft),
                               cell.text);
            left += widths[column];
        }
        m_y += height;
    }

    void add(const report::Charts& charts)
    {
        const std::size_t columns = charts.front().isDetail ? 2 : 1;
        const QSizeF room(m_width / static_cast<double>(columns), m_bottom - 50);
        for (std::size_t first = 0; first < charts.size(); first += columns) {
            const std::span row = std::span(charts).subspan(first, std::min(columns, charts.size() - first));
            const double height = QSizeF(row.front().size).scaled(room, Qt::KeepAspectRatio).height();
            makeRoom(height);
            for (double left = 0; const ReportChart& chart : row) {
                if (m_pageCount > 0)
                    m_painter.drawImage(
                        QRectF({left, m_y}, QSizeF(chart.size).scaled(room, Qt::KeepAspectRatio)),
                        chart.image);
                left += room.width();
            }
            m_y += height + 6;
        }
    }

    QPdfWriter& m_writer;
    QPainter m_painter;
    double m_width;
    double m_bottom;
    int m_pageCount;
    int m_page = 1;
    double m_y = 0;
    QString m_heading; ///< Waits for what follows it.
};

/// The content of the file, and its number of pages.
std::pair<QByteArray, int> typeset(const std::vector<report::Block>& blocks, int pageCount,
                                   const Progress& progress)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(std::get<report::Text>(blocks.front()).text);
    writer.setCreator("BenchLens");
    writer.setResolution(96);
    writer.setPageLayout(
        {QPageSize(QPageSize::A4), QPageLayout::Portrait, {15, 15, 15, 10}, QPageLayout::Millimeter});
    const int pages = Typesetter(writer, pageCount).set(blocks, progress);
    return {buffer.data(), pages};
}

} // namespace

QByteArray pdfPages(const std::vector<report::Block>& blocks, const Progress& progress)
{
    progress.report(0.9, "Laying out the pages");
    return typeset(blocks, typeset(blocks, 0, progress).second, progress).first;
}

} // namespace benchlens
