#pragma once

#include "core/model/diagnostic.h"

#include <QSet>
#include <QWidget>

namespace benchlens {

class TableView;

/// What went wrong and what was skipped, in place of message boxes.
class ProblemsView : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsView(QWidget* parent = nullptr);

    /// Returns whether any of the problems is new.
    bool add(const std::vector<Diagnostic>& problems, const std::vector<Diagnostic>& skipped = {});
    /// Drops the entries on files below these paths, which have been read again.
    void forget(const QStringList& paths);
    /// "2 problems, 5 skipped"; empty when there is nothing.
    QString summary() const;

signals:
    void changed();
    void mappingRequested(const QString& file);

private:
    struct Entry {
        Diagnostic diagnostic;
        bool skipped = false;
    };

    void showEntries();

    TableView* m_view;
    std::vector<Entry> m_entries;
};

} // namespace benchlens
