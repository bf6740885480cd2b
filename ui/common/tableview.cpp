#include "ui/common/tableview.h"

#include "core/model/files.h"
#include "core/report/shortnames.h"
#include "core/report/tableparts.h"
#include "ui/common/controls.h"
#include "ui/common/savedialog.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSet>
#include <QStyledItemDelegate>
#include <QToolButton>

namespace benchlens {

namespace {

constexpr int cellPadding = 3;

class BarDelegate : public QStyledItemDelegate {
public:
    explicit BarDelegate(TableView* view) : QStyledItemDelegate(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem padded = option;
        padded.state &= ~QStyle::State_HasFocus;
        initStyleOption(&padded, index);
        QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &padded, painter, padded.widget);
        padded.rect.adjust(cellPadding, 0, -cellPadding, 0);
        // A number without its middle reads as another number.
        if (padded.displayAlignment & Qt::AlignRight)
            padded.textElideMode = Qt::ElideRight;
        else
            padded.text = static_cast<const TableView*>(parent())->shownText(index);
        padded.palette.setColor(QPalette::HighlightedText, padded.palette.color(QPalette::Text));
        QApplication::style()->drawControl(QStyle::CE_ItemViewItem, &padded, painter, padded.widget);
        const CellStyle style = static_cast<const TableModel*>(index.model())->style(index);
        if (style.barFrom == style.barTo || std::isnan(style.barFrom + style.barTo))
            return;
        const QRectF cell = QRectF(option.rect).adjusted(2, option.rect.height() - 4, -2, -1);
        const auto x = [&](double fraction) {
            return cell.left() + cell.width() * std::clamp(fraction, 0.0, 1.0);
        };
        QColor color = style.barColor.isValid() ? style.barColor : option.palette.color(QPalette::Link);
        color.setAlphaF(0.65F);
        painter->fillRect(
            QRectF(QPointF(x(style.barFrom), cell.top()), QPointF(x(style.barTo), cell.bottom()))
                .normalized(),
            color);
    }
};

} // namespace

TableView::TableView(QWidget* parent)
    : QTableView(parent), m_model(new TableModel(this)), m_exportAction(new QAction("&Export as CSV…", this))
{
    m_exportAction->setObjectName("exportCsv");
    connect(m_exportAction, &QAction::triggered, this, &TableView::exportCsv);
    setModel(m_model);
    setItemDelegate(new BarDelegate(this));
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);

    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setStretchLastSection(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    setSortingEnabled(true);
    connect(header, &QWidget::customContextMenuRequested, this, [this, header](QPoint at) {
        QMenu menu;
        fillColumnMenu(&menu);
        menu.exec(header->mapToGlobal(at));
    });
    const auto shortenAgain = [this] { m_shortened.clear(); };
    connect(header, &QHeaderView::sectionResized, this, shortenAgain);
    connect(m_model, &TableModel::modelReset, this, shortenAgain);
    connect(m_model, &TableModel::layoutChanged, this, shortenAgain);
    // Not the current row, which a table takes as soon as it gets the focus.
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const QModelIndex current = currentIndex(); !m_selecting && selectionModel()->isSelected(current))
            emit rowSelected(m_model->tableRow(current.row()));
    });
}

void TableView::setTable(Table table, CellStyler styler, SortKey sortKey)
{
    m_model->setTable(std::move(table), std::move(styler), std::move(sortKey));
    {
        const QSignalBlocker sortedAlready(horizontalHeader());
        horizontalHeader()->setSortIndicator(m_model->sortColumn(), horizontalHeader()->sortIndicatorOrder());
    }
    setHiddenColumns(m_hidden);
    fitColumns();
}

void TableView::showRows(const std::vector<std::size_t>& rows)
{
    const QScopedValueRollback quiet(m_selecting, true);
    QItemSelection selection;
    for (const std::size_t row : rows) {
        if (const int shown = m_model->shownRow(row); shown >= 0)
            selection.select(m_model->index(shown, 0), m_model->index(shown, m_model->columnCount() - 1));
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (selection.isEmpty())
        return;
    const QModelIndex first = m_model->index(selection.front().top(), std::max(0, columnAt(0)));
    selectionModel()->setCurrentIndex(first, QItemSelectionModel::NoUpdate);
    scrollTo(first);
}

std::vector<std::size_t> TableView::selectedTableRows() const
{
    std::vector<int> shown;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            shown.push_back(row);
    }
    std::ranges::sort(shown);
    shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
    std::vector<std::size_t> rows;
    std::ranges::transform(shown, std::back_inserter(rows),
                           [this](int row) { return m_model->tableRow(row); });
    return rows;
}

Table TableView::visibleTable(bool selectedOnly) const
{
    return partOf(m_model->table(), selectedOnly ? selectedTableRows() : m_model->order(), m_hidden);
}

void TableView::setHiddenColumns(const QStringList& keys)
{
    m_hidden = keys;
    for (int column = 0; column < m_model->columnCount(); ++column)
        setColumnHidden(column, m_hidden.contains(groupOf(m_model->table().columns[column])));
}

void TableView::fillMenu(QMenu* menu)
{
    menu->addAction("&Copy", this, [this] { copy(false); });
    menu->addAction("Copy as &Markdown", this, [this] { copy(true); });
    menu->addAction(m_exportAction);
    fillColumnMenu(menu->addMenu("C&olumns"));
}

QToolButton* TableView::createMenuButton()
{
    QToolButton* button = flatButton("tableMenu", "Table", "Copy, export, or choose the columns.");
    attachMenu(button, [this](QMenu* menu) { fillMenu(menu); });
    return button;
}

void TableView::showMenuButton()
{
    QToolButton* button = flatButton("tableMenu", "☰", "Copy, export, or choose the columns.");
    button->setFixedSize(verticalScrollBar()->sizeHint().width(), fontMetrics().height() + 6);
    connect(button, &QToolButton::clicked, this, [this, button] {
        QMenu menu(this);
        fillMenu(&menu);
        menu.exec(button->mapToGlobal(button->rect().bottomLeft()));
    });
    addScrollBarWidget(button, Qt::AlignTop);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void TableView::keepInView(int column)
{
    m_keptInView = column;
    fitColumns();
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (m_keptInView >= 0 && event->size().width() != event->oldSize().width())
        fitColumns();
}

void TableView::shortenAcross(int firstColumn, int count)
{
    m_across = {firstColumn, firstColumn + count};
    m_shortened.clear();
}

QString TableView::shownText(const QModelIndex& index) const
{
    const int room = columnWidth(index.column()) - 4 * cellPadding - 2;
    if (QString text = index.data().toString();
        m_showsPhrases || fontMetrics().horizontalAdvance(text.left(400)) <= room)
        return text;
    // A long column goes by stretches, so that drawing takes the same time for any table.
    constexpr int stretch = 100;
    const bool isAcross = index.column() >= m_across.first && index.column() < m_across.second;
    const int row = isAcross ? index.row() : index.row() / stretch * stretch;
    const int column = isAcross ? m_across.first : index.column();
    QStringList& texts = m_shortened[{row, column}];
    if (texts.isEmpty()) {
        const int count = isAcross ? m_across.second - column : std::min(stretch, m_model->rowCount() - row);
        for (int step = 0; step < count; ++step)
            texts << oneLine(m_model->index(row + (isAcross ? 0 : step), column + (isAcross ? step : 0))
                                 .data()
                                 .toString()
                                 .left(400));
        const auto elide = [this, room, font = fontMetrics()](const QString& text) {
            return font.elidedText(text, textElideMode(), room);
        };
        QStringList plain = texts;
        std::ranges::transform(texts, plain.begin(), elide);
        const bool startsDiffer =
            isAcross && QSet(plain.begin(), plain.end()).size() == QSet(texts.begin(), texts.end()).size();
        texts = startsDiffer ? plain : shortenedApart(texts, elide);
    }
    return texts.value(index.row() - row + index.column() - column);
}

void TableView::fillColumnMenu(QMenu* menu)
{
    for (const Column& column : m_model->table().columns) {
        QAction* action = menu->addAction(withoutMnemonic(oneLine(column.title)));
        action->setCheckable(true);
        action->setChecked(!m_hidden.contains(groupOf(column)));
        connect(action, &QAction::toggled, this, [this, key = groupOf(column)](bool shown) {
            QStringList hidden = m_hidden;
            hidden.removeAll(key);
            setHiddenColumns(shown ? hidden : hidden << key);
            fitColumns();
        });
    }
}

void TableView::exportCsv()
{
    const QString name = m_model->table().title.isEmpty() ? "table" : m_model->table().title;
    const QString path = askSavePath(this, "Export Table", name + ".csv", "CSV (*.csv)");
    if (path.isEmpty())
        return;
    m_export.start([path, table = m_model->table(), rows = m_model->order(), hidden = m_hidden](
                       const Progress&) { return saveFile(path, csvOf(table, rows, hidden)); },
                   [this](const Result<void>& saved) {
                       if (!saved)
                           emit problemFound(saved.error());
                   });
}

void TableView::copy(bool asMarkdown)
{
    // One selected row is only the current one; users then mean the whole table.
    const Table table = visibleTable(selectedTableRows().size() > 1);
    QApplication::clipboard()->setText(asMarkdown ? toMarkdown(table) : tabSeparated(table));
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        QApplication::clipboard()->setText(tabSeparated(visibleTable(selectionModel()->hasSelection())));
    else
        QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu(this);
    const QModelIndex index =
        event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (index.isValid()) {
        emit menuRequested(&menu, m_model->tableRow(index.row()));
        menu.addSeparator();
    }
    fillMenu(&menu);
    menu.exec(event->globalPos());
}

void TableView::fitColumns()
{
    // Measuring the first rows and a spread of the others is enough, and takes the same time for any table.
    constexpr int sampledRows = 40;
    const int widest = fontMetrics().averageCharWidth() * (m_showsPhrases ? 52 : 38);
    const int widestAboveNumbers = fontMetrics().averageCharWidth() * 18;
    const int step = std::max(1, m_model->rowCount() / sampledRows);
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (isColumnHidden(column))
            continue;
        const Column& heading = m_model->table().columns[column];
        int width = 0;
        for (const QString& line : heading.title.split('\n'))
            width = std::max(width, fontMetrics().horizontalAdvance(line));
        // A long run label above short numbers would push the verdicts out of view.
        if (heading.numeric)
            width = std::min(width, widestAboveNumbers);
        // Digits are equally wide, so a column of numbers has only a few shapes to measure.
        QSet<std::pair<QString, bool>> shapes;
        for (int row = 0; row < m_model->rowCount(); row += row < sampledRows / 2 ? 1 : step) {
            const QModelIndex index = m_model->index(row, column);
            QString shape = index.data().toString().left(100);
            std::ranges::replace_if(
                shape, [](QChar c) { return c.isDigit(); }, u'0');
            shapes.insert({shape, m_model->style(index).bold});
        }
        for (const auto& [shape, isBold] : std::as_const(shapes))
            width = std::max(width, fontMetrics().horizontalAdvance(shape) * (isBold ? 8 : 7) / 7);
        setColumnWidth(column, std::min(width, widest) + 10 + 2 * cellPadding);
    }
    makeRoom();
}

void TableView::makeRoom()
{
    if (m_keptInView < 0 || m_keptInView >= m_model->columnCount())
        return;
    const int narrowest = fontMetrics().averageCharWidth() * 14;
    for (int column = 0; column < m_keptInView; ++column) {
        const int lacking = horizontalHeader()->sectionPosition(m_keptInView) + columnWidth(m_keptInView) -
                            viewport()->width();
        if (lacking > 0 && !m_model->table().columns[column].numeric && columnWidth(column) > narrowest)
            setColumnWidth(column, std::max(narrowest, columnWidth(column) - lacking));
    }
    // Half a number reads as another number, so the first column takes the room of one that the edge would
    // cut.
    const int edge = viewport()->width();
    const int cut = horizontalHeader()->logicalIndexAt(edge - horizontalHeader()->offset());
    const int first = horizontalHeader()->logicalIndexAt(-horizontalHeader()->offset());
    if (cut > m_keptInView && m_model->table().columns[cut].numeric)
        setColumnWidth(first, columnWidth(first) + edge - horizontalHeader()->sectionPosition(cut));
}

} // namespace benchlens
