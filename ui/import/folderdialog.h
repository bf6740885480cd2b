#pragma once

#include "core/explain/folderreading.h"
#include "core/select/library.h"
#include "ui/common/jobrunner.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace benchlens {

class TableView;

/// "How this folder was read": what each part of each path became and how the sides pair, under a layout that
/// the user can edit.
class FolderDialog : public QDialog {
    Q_OBJECT

public:
    FolderDialog(const ProjectFolder& folder, std::shared_ptr<Library> library, QWidget* parent = nullptr);

    /// Empty to leave all to the guesses.
    QString layoutText() const;
    bool savesToProjectFile() const;

private:
    void preview(const std::optional<QString>& layout);
    void showReading(const Result<FolderReading>& reading);

    QString m_folder;
    std::shared_ptr<Library> m_library;
    QString m_suggestion;
    QLineEdit* m_layout;
    QPushButton* m_useGuess;
    QLabel* m_summary;
    TableView* m_files;
    QCheckBox* m_save;
    QPushButton* m_apply = nullptr;
    QTimer m_typing;
    JobRunner m_jobs;
};

} // namespace benchlens
