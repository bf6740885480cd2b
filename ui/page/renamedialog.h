#pragma once

#include "core/analysis/library.h"
#include "core/analysis/request.h"
#include "ui/common/jobrunner.h"

#include <QDialog>

class QTableWidget;

namespace benchlens {

/// The renames in use, suggestions for more, and a row to type another.
class RenameDialog : public QDialog {
    Q_OBJECT

public:
    RenameDialog(const Request& request, const std::shared_ptr<Library>& library, QWidget* parent = nullptr);

    std::vector<Rename> renames() const;

private:
    void insertRow(int row, const Rename& rename);

    QTableWidget* m_table;
    JobRunner m_jobs;
};

} // namespace benchlens
