#pragma once

#include "core/select/library.h"
#include "core/select/request.h"
#include "ui/common/jobrunner.h"

#include <QDialog>

class QLineEdit;
class QTableWidget;

namespace benchlens {

/// How cases pair: the renames in use, suggestions for more, a row to type another, and the fields that are
/// left out.
class RenameDialog : public QDialog {
    Q_OBJECT

public:
    /// `inferred` are the fields that are left out unless the user says otherwise.
    RenameDialog(const Request& request, const Fields& inferred, const std::shared_ptr<Library>& library,
                 QWidget* parent = nullptr);

    /// The request's, with what was chosen here.
    Result<Settings> settings() const;

private:
    void insertRow(int row, const Rename& rename);

    Settings m_settings;
    QTableWidget* m_table;
    QLineEdit* m_ignored;
    JobRunner m_jobs;
};

} // namespace benchlens
