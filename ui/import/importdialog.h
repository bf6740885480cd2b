#pragma once

#include "core/readers/tables/tablepreview.h"
#include "ui/common/jobrunner.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace benchlens {

class ColumnEditor;
class LogView;

/// Shows how a table or log will be read, and lets the user say what its fields hold. It can be accepted only
/// when something will be read; the caller then stores `mapping()` under `headerSignature()` and imports the
/// file.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QString path, ReadOptions options, QWidget* parent = nullptr);

    QString headerSignature() const { return m_signature; }
    QJsonObject mapping() const { return m_mapping.toJson(); }
    /// The same mapping as command-line arguments.
    QStringList arguments() const { return m_mapping.arguments(); }

signals:
    /// The dialog shows the outcome of the latest change.
    void previewShown();

private:
    void layOut();
    void requestPreview(const std::optional<Description>& mapping);
    void markNumber(qsizetype position);
    void showPreview(const TablePreview& preview);
    void showOutcome(const QString& summary, const std::vector<Diagnostic>& problems);

    QString m_path;
    ReadOptions m_options;
    QString m_signature;
    Description m_mapping;

    QString m_logText;

    QLabel* m_introduction;
    LogView* m_log;
    QLineEdit* m_pattern;
    QComboBox* m_unit;
    QFormLayout* m_form = nullptr;
    ColumnEditor* m_columns;
    QComboBox* m_decimal;
    QLabel* m_summary;
    QLabel* m_problems;
    QLineEdit* m_arguments;
    QPushButton* m_import = nullptr;
    JobRunner m_jobs;
};

} // namespace benchlens
