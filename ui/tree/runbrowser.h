#pragma once

#include "ui/tree/runtreemodel.h"

#include <QSet>
#include <QWidget>

class QComboBox;
class QLabel;
class QToolButton;
class QTreeView;

namespace benchlens {

class FilterBox;

/// The filterable tree in which runs are picked. It shows one request, and asks for changes to it.
class RunBrowser : public QWidget {
    Q_OBJECT

public:
    explicit RunBrowser(CatalogueStore* store, QWidget* parent = nullptr);

    void showRequest(const Request& request);
    /// Opens the tree down to the request's sides, and closes the other projects.
    void revealSides();
    /// Marks the suite of the selected case, without narrowing the request to it.
    void showSuite(const QString& suite);
    void focusFilter();

signals:
    void requestEdited(const benchlens::Request& request);
    void readingRequested(const QString& folder);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void selectFirstMatch();
    void rebuild();
    void pick(const QModelIndex& index, int column, bool asRerun);
    void browse();
    std::vector<const RunNode*> selectedNodes() const;
    void showMenu(QPoint at);
    const RunNode* examples() const;

    CatalogueStore* m_store;
    RunTreeModel* m_model;
    FilterBox* m_filter;
    QComboBox* m_grouping;
    QTreeView* m_view;
    QLabel* m_nothingFound;
    QToolButton* m_removeExamples;
    Request m_request;
    std::optional<Query> m_picked; ///< The last that was picked as the reference, and not just looked at.
    QSet<QString> m_expanded;
    bool m_syncing = false;
};

} // namespace benchlens
