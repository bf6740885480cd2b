#pragma once

#include "core/readers/tables/tablepreview.h"

#include <QTableWidget>

class QComboBox;

namespace benchlens {

/// Offers the usual units, and takes any.
QComboBox* unitChooser();
QString unitIn(const QComboBox& chooser);

/// A table's first rows, with controls for the role, unit and direction above each column.
class ColumnEditor : public QTableWidget {
    Q_OBJECT

public:
    enum Row { RoleRow, UnitRow, DirectionRow, ReasonRow, FirstDataRow };

    explicit ColumnEditor(QWidget* parent = nullptr);

    /// The controls keep what the user chose, and show what "automatic" has come to mean.
    void showPreview(const TablePreview& preview);

signals:
    void choiceChanged(const QString& header, const benchlens::ColumnChoice& choice);

private:
    void build(const TablePreview& preview);
    void addControls(int column, const QString& header, const ColumnChoice& choice);
    void showReading(int column, const TablePreview::Column& shown, bool mappable);
    ColumnChoice choiceOf(int column) const;
    QComboBox* control(Row row, int column) const;

    QString m_signature;
};

} // namespace benchlens
