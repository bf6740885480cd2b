#include "ui/import/columneditor.h"
#include "ui/common/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QWheelEvent>

namespace benchlens {

namespace {

/// Three widgets for each of thousands of columns would freeze the window.
constexpr std::size_t mostColumnsShown = 100;

/// In the order of ColumnRole.
const QStringList roleTitles = {
    "Automatic", "Ignore",      "Name",       "Network, suite", "Parameter", "Setting", "Toolkit",
    "Target",    "Version",     "Rerun",      "Date",           "Status",    "Metric",  "One sample",
    "One case",  "One version", "One target", "Metric's name",  "Unit",      "Mean",    "Median",
    "Deviation", "Minimum",     "Maximum",    "Sample count"};

/// In the order of Better.
const QStringList directionTitles = {"Lower is better", "Higher is better", "Not known"};

const QStringList usualUnits = {"s",       "ms",      "µs",  "ns", "items/s", "tokens/s", "GB/s",
                                "GFLOP/s", "TFLOP/s", "MiB", "mJ", "W",       "%",        "none"};

/// Leaves the wheel to the table, so that scrolling past a control does not change it.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString automatic(const QString& outcome)
{
    return "Auto: " + outcome.toLower();
}

} // namespace

QComboBox* unitChooser()
{
    auto* unit = new SteadyComboBox;
    unit->setEditable(true);
    unit->setInsertPolicy(QComboBox::NoInsert);
    unit->setCompleter(nullptr);
    unit->addItems(usualUnits);
    unit->setCurrentIndex(-1);
    return unit;
}

QString unitIn(const QComboBox& chooser)
{
    // These two separate the parts of a --column argument.
    return chooser.currentText().remove(':').remove('=').trimmed();
}

ColumnEditor::ColumnEditor(QWidget* parent) : QTableWidget(parent)
{
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);

    setHorizontalScrollMode(ScrollPerPixel);
    setAccessibleName("Columns of the table");
    setShowGrid(false);
    setAlternatingRowColors(true);
    QFont strong = font();
    strong.setBold(true);
    horizontalHeader()->setFont(strong);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance(automatic("Higher is better")) +
                                              32);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->setSectionsClickable(false);
}

void ColumnEditor::showPreview(const TablePreview& preview)
{
    if (std::exchange(m_signature, preview.signature) != preview.signature)
        build(preview);
    for (int column = 0; column < std::min(columnCount(), int(preview.columns.size())); ++column)
        showReading(column, preview.columns[column], preview.mappable);
}

void ColumnEditor::build(const TablePreview& preview)
{
    setColumnCount(0);
    setRowCount(0);
    if (preview.columns.empty())
        return;
    setColumnCount(int(std::min(preview.columns.size(), mostColumnsShown)));
    setRowCount(FirstDataRow + int(preview.columns.front().cells.size()));
    QStringList rowTitles = {"Role", "Unit", "Direction", "Why"};
    for (int row = FirstDataRow; row < rowCount(); ++row)
        rowTitles << QString::number(row - FirstDataRow + 1);
    setVerticalHeaderLabels(rowTitles);
    setRowHeight(ReasonRow, 3 * fontMetrics().height() + 8);

    for (int column = 0; column < columnCount(); ++column) {
        const TablePreview::Column& shown = preview.columns[column];
        setHorizontalHeaderItem(column, new QTableWidgetItem(shown.header));
        addControls(column, shown.header, preview.mapping.columns.value(columnKey(shown.header)));
        for (int row = 0; row < shown.cells.size(); ++row)
            setItem(FirstDataRow + row, column, new QTableWidgetItem(shown.cells[row]));
    }
}

void ColumnEditor::addControls(int column, const QString& header, const ColumnChoice& choice)
{
    auto* role = new SteadyComboBox;
    role->addItems(roleTitles);
    role->setMaxVisibleItems(int(roleTitles.size()));
    role->setCurrentIndex(int(choice.role));
    role->setAccessibleName("Role of " + header);

    QComboBox* unit = unitChooser();
    unit->setCurrentText(choice.unit);
    unit->setAccessibleName("Unit of " + header);

    auto* direction = new SteadyComboBox;
    direction->addItems(directionTitles);
    direction->setCurrentIndex(int(choice.better));
    direction->setAccessibleName("Direction of " + header);

    setCellWidget(RoleRow, column, role);
    setCellWidget(UnitRow, column, unit);
    setCellWidget(DirectionRow, column, direction);
    const auto announce = [this, column, header] { emit choiceChanged(header, choiceOf(column)); };
    connect(role, &QComboBox::currentIndexChanged, this, announce);
    connect(unit, &QComboBox::currentTextChanged, this, announce);
    connect(direction, &QComboBox::currentIndexChanged, this, announce);
}

void ColumnEditor::showReading(int column, const TablePreview::Column& shown, bool mappable)
{
    const ColumnChoice& read = shown.read;
    auto* reason = new QTableWidgetItem(mappable ? shown.reason : QString());
    reason->setToolTip(plainToolTip(reason->text()));
    reason->setForeground(palette().brush(QPalette::PlaceholderText));
    setItem(ReasonRow, column, reason);
    const ColumnChoice choice = choiceOf(column);
    const bool values = holdsValues(read.role);
    QComboBox* role = control(RoleRow, column);
    role->setItemText(0, choice.role == ColumnRole::Automatic && mappable
                             ? automatic(roleTitles[int(read.role)])
                             : roleTitles.front());
    role->setEnabled(mappable);

    QComboBox* unit = control(UnitRow, column);
    unit->setEnabled(mappable && values);
    const QString ownUnit = read.unit.isEmpty() ? "Not given" : "Auto: " + read.unit;
    unit->lineEdit()->setPlaceholderText(unit->isEnabled() ? ownUnit : QString());

    QComboBox* direction = control(DirectionRow, column);
    direction->setEnabled(mappable && values);
    const QString ownDirection =
        choice.better == Better::Unknown ? automatic(directionTitles[int(read.better)]) : roleTitles.front();
    direction->setItemText(int(Better::Unknown), direction->isEnabled() ? ownDirection : QString());

    const QBrush ink = palette().brush(
        read.role == ColumnRole::Ignore ? QPalette::Disabled : QPalette::Active, QPalette::Text);
    for (int row = FirstDataRow; row < rowCount(); ++row) {
        item(row, column)->setForeground(ink);
        item(row, column)->setTextAlignment(Qt::AlignVCenter | (values ? Qt::AlignRight : Qt::AlignLeft));
    }
}

ColumnChoice ColumnEditor::choiceOf(int column) const
{
    ColumnChoice choice{.role = static_cast<ColumnRole>(control(RoleRow, column)->currentIndex())};
    if (choice.role == ColumnRole::Automatic || holdsValues(choice.role)) {
        choice.unit = unitIn(*control(UnitRow, column));
        choice.better = static_cast<Better>(control(DirectionRow, column)->currentIndex());
    }
    return choice;
}

QComboBox* ColumnEditor::control(Row row, int column) const
{
    return static_cast<QComboBox*>(cellWidget(row, column));
}

} // namespace benchlens
