#pragma once

#include "core/select/axes.h"
#include "core/select/library.h"
#include "core/select/request.h"
#include "ui/common/jobrunner.h"

#include <QDialog>

class QComboBox;
class QDialogButtonBox;
class QLabel;
class QListWidget;

namespace benchlens {

/// Sets the cases of the reference's runs against each other, along one parameter or across suites.
class AlongDialog : public QDialog {
    Q_OBJECT

public:
    /// The request must have a reference.
    AlongDialog(Request request, const std::shared_ptr<Library>& library, QWidget* parent = nullptr);

    Request request() const;

private:
    void showAxes(const Result<std::vector<FieldValues>>& axes);
    void showValues();
    void showOthers();
    QStringList comparedValues() const;

    Request m_request;
    std::vector<FieldValues> m_axes;
    QLabel* m_hint;
    QComboBox* m_key;
    QComboBox* m_reference;
    QListWidget* m_compared;
    QDialogButtonBox* m_buttons;
    JobRunner m_jobs;
};

} // namespace benchlens
