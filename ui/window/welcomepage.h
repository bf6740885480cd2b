#pragma once

#include <QWidget>

namespace benchlens {

/// The first screen: open a folder, drop one, return to a recent one, or try the examples.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

    void setRecentFolders(const QStringList& folders);

signals:
    void openRequested();
    void examplesRequested();
    void folderChosen(const QString& path);

private:
    QWidget* m_recent;
};

} // namespace benchlens
