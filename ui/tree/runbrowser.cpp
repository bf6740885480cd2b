#include "ui/tree/runbrowser.h"

#include "ui/common/controls.h"
#include "ui/common/filterbox.h"
#include "ui/tree/picking.h"
#include "ui/tree/projectactions.h"
#include "ui/tree/runactions.h"
#include "ui/tree/runtreedelegate.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>
#include <QTreeView>

namespace benchlens {

namespace {

/// Opening more items than this at once helps nobody and takes time.
constexpr qsizetype mostOpened = 200;

QString identity(const RunNode& node)
{
    // The version is left out, since a second one moves it to a level of its own.
    return (node.field ? node.field->name() : QString()) +
           (node.field == fields::target ? node.query.with(fields::version, {}) : node.query).toString();
}

QTreeView* createView(RunTreeModel* model)
{
    auto* view = new QTreeView;
    view->setObjectName("runTree");
    view->setAccessibleName("Runs. R picks the reference, and C a run to compare.");
    view->setModel(model);
    view->setItemDelegate(new RunTreeDelegate(view));
    view->setHeaderHidden(true);
    view->setUniformRowHeights(true);
    view->setIndentation(13);
    view->setFrameShape(QFrame::NoFrame);
    view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view->setContextMenuPolicy(Qt::CustomContextMenu);
    view->viewport()->setAttribute(Qt::WA_Hover);
    QHeaderView* header = view->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(0);
    header->setDefaultSectionSize(view->fontMetrics().horizontalAdvance("Cmp") + 10);
    header->setSectionResizeMode(RunTreeModel::Name, QHeaderView::Stretch);
    return view;
}

} // namespace

RunBrowser::RunBrowser(CatalogueStore* store, QWidget* parent)
    : QWidget(parent), m_store(store), m_model(new RunTreeModel(this)),
      m_filter(new FilterBox("Name, folder or date")),
      m_grouping(choiceBox("runGrouping", choices<Grouping>())), m_view(createView(m_model)),
      m_nothingFound(mutedLabel()),
      m_removeExamples(flatButton("removeExamples", "Remove the Examples",
                                  "Their numbers are synthetic. File > Open Example Data brings them back."))
{
    m_filter->setObjectName("runFilter");
    m_grouping->setAccessibleName("Grouping");
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(4, 4, 0, 0);
    controls->addWidget(m_filter, 1);
    controls->addWidget(m_grouping);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(controls);
    layout->addWidget(m_nothingFound);
    layout->addWidget(m_view);
    layout->addWidget(m_removeExamples, 0, Qt::AlignHCenter);
    m_nothingFound->setObjectName("nothingFound");
    m_nothingFound->setWordWrap(true);
    m_nothingFound->setContentsMargins(8, 8, 8, 0);
    m_nothingFound->hide();
    m_removeExamples->hide();
    connect(m_removeExamples, &QToolButton::clicked, this,
            [this] { removeProject(this, m_store, *examples()); });

    for (QWidget* source : std::initializer_list<QWidget*>{m_view, m_view->viewport(), m_filter})
        source->installEventFilter(this);
    connect(store, &CatalogueStore::treeChanged, this, &RunBrowser::rebuild);
    connect(m_filter, &FilterBox::wordsChanged, this, &RunBrowser::rebuild);
    connect(m_grouping, &QComboBox::activated, this,
            [store](int index) { store->setGrouping(static_cast<Grouping>(index)); });
    connect(m_view, &QWidget::customContextMenuRequested, this, &RunBrowser::showMenu);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunBrowser::browse);
    connect(m_view, &QTreeView::clicked, this, &RunBrowser::browse);
    connect(m_view, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (m_filter->words().isEmpty())
            m_expanded << identity(*m_model->node(index));
    });
    connect(m_view, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_expanded.remove(identity(*m_model->node(index))); });
}

void RunBrowser::showRequest(const Request& request)
{
    if (request.suites != m_request.suites && request.suites.isEmpty() && !m_view->hasFocus()) {
        const QScopedValueRollback syncing(m_syncing, true);
        m_view->clearSelection();
    }
    m_request = request;
    m_model->setRequest(request);
    m_view->viewport()->update();
}

void RunBrowser::revealSides()
{
    for (int row = 0; row < m_model->rowCount() && m_request.reference; ++row) {
        const QModelIndex project = m_model->index(row, 0);
        if (std::ranges::none_of(m_model->node(project)->runs, [this](const RunEntry* run) {
                return m_request.reference->query.matches(run->info);
            }))
            m_view->collapse(project);
    }
    for (const Side& side : m_request.sides()) {
        const auto isSide = [&](const RunNode& node) {
            return node.field && RunTreeModel::isPickedBy(node, side);
        };
        for (const QModelIndex& index : m_model->find(isSide, 1))
            m_view->scrollTo(index);
    }
}

void RunBrowser::showSuite(const QString& suite)
{
    if (!m_request.reference || !m_request.suites.isEmpty())
        return;
    const auto isSuiteOfReference = [&](const RunNode& node) {
        return node.field == fields::suite && node.label == suite &&
               std::ranges::any_of(node.runs, [&](const RunEntry* run) {
                   return m_request.reference->query.matches(run->info);
               });
    };
    const QScopedValueRollback syncing(m_syncing, true);
    for (const QModelIndex& index : m_model->find(isSuiteOfReference, 1)) {
        if (m_view->isExpanded(index.parent()))
            m_view->setCurrentIndex(index);
    }
}

void RunBrowser::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

bool RunBrowser::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        const auto* press = static_cast<QMouseEvent*>(event);
        const QModelIndex index = m_view->indexAt(press->position().toPoint());
        if (watched != m_view->viewport() || press->button() != Qt::LeftButton ||
            !index.data(RunTreeModel::SideColorRole).isValid())
            return false;
        pick(index, index.column(), press->modifiers().testFlag(Qt::ControlModifier));
        return true;
    }
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    if (watched == m_filter && press->key() == Qt::Key_Down) {
        m_view->setFocus();
        selectFirstMatch();
        return true;
    }
    if (watched != m_view || (press->key() != Qt::Key_R && press->key() != Qt::Key_C) ||
        press->modifiers().testFlag(Qt::ControlModifier))
        return false;
    pick(m_view->currentIndex(), press->key() == Qt::Key_R ? RunTreeModel::Reference : RunTreeModel::Compared,
         press->modifiers().testFlag(Qt::ShiftModifier));
    return true;
}

void RunBrowser::selectFirstMatch()
{
    if (m_filter->words().isEmpty())
        return;
    rebuild();
    const QModelIndexList pickable = m_model->find([](const RunNode& node) { return node.canBePicked(); },
                                                   std::numeric_limits<qsizetype>::max());
    const auto first = std::ranges::find_if(
        pickable, [this](const QModelIndex& index) { return m_model->matchesFilter(index); });
    const QScopedValueRollback syncing(m_syncing, true);
    if (first != pickable.end())
        m_view->setCurrentIndex(*first);
}

void RunBrowser::rebuild()
{
    const QScopedValueRollback syncing(m_syncing, true);
    const int scrolled = m_view->verticalScrollBar()->value();
    const QStringList words = m_filter->words();
    m_grouping->setCurrentIndex(static_cast<int>(m_store->grouping()));
    QSet<QString> selected;
    for (const RunNode* node : selectedNodes())
        selected << identity(*node);
    const QString current =
        m_view->currentIndex().isValid() ? identity(*m_model->node(m_view->currentIndex())) : QString();
    m_model->setTree(m_store->tree(), words);
    m_nothingFound->setText("No project, name, folder, date or device holds “" + words.join(' ') + "”.");
    m_nothingFound->setVisible(m_model->rowCount() == 0 && !words.isEmpty());
    m_removeExamples->setVisible(examples());

    const bool oneProject = m_model->rowCount() == 1;
    const auto hasChildren = [](const RunNode& node) { return !node.children.empty(); };
    qsizetype opened = 0;
    for (const QModelIndex& index : m_model->find(hasChildren, std::numeric_limits<qsizetype>::max())) {
        const RunNode& node = *m_model->node(index);
        const bool isProject = node.field == fields::project;
        const bool open = words.isEmpty() ? (isProject && oneProject) || m_expanded.contains(identity(node))
                                          : !m_model->matchesFilter(index);
        if (open && ++opened <= mostOpened)
            m_view->expand(index);
    }
    const auto wasSelected = [&](const RunNode& node) {
        return !selected.isEmpty() && selected.contains(identity(node));
    };
    for (const QModelIndex& index : m_model->find(wasSelected, selected.size())) {
        m_view->selectionModel()->select(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        if (identity(*m_model->node(index)) == current)
            m_view->selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    }
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(scrolled);
}

void RunBrowser::pick(const QModelIndex& index, int column, bool asRerun)
{
    if (!index.siblingAtColumn(column).data(RunTreeModel::SideColorRole).isValid())
        return;
    const RunNode& node = *m_model->node(index);
    const Picking picking(m_request, *m_store->tree());
    if (column == RunTreeModel::Reference)
        m_picked = node.query;
    if (asRerun)
        emit requestEdited(picking.withReruns({&node}, column == RunTreeModel::Reference));
    else
        emit requestEdited(column == RunTreeModel::Reference ? picking.withReference(node)
                                                             : picking.withCandidateToggled(node));
}

void RunBrowser::browse()
{
    const std::vector<const RunNode*> nodes = selectedNodes();
    if (m_syncing || nodes.empty())
        return;
    if (const Request browsed =
            Picking(m_request, *m_store->tree())
                .browsing(nodes, m_request.reference && m_request.reference->query == m_picked);
        browsed != m_request)
        emit requestEdited(browsed);
}

std::vector<const RunNode*> RunBrowser::selectedNodes() const
{
    std::vector<const RunNode*> nodes;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows())
        nodes.push_back(m_model->node(index));
    return nodes;
}

const RunNode* RunBrowser::examples() const
{
    const RunTreePtr& tree = m_store->tree();
    if (!tree || tree->root.children.empty())
        return nullptr;
    const RunNode& last = tree->root.children.back();
    const auto isExamples = [&](const ProjectFolder& folder) {
        return folder.project == last.label && folder.path == m_store->examplesFolder();
    };
    return std::ranges::any_of(tree->catalogue->folders, isExamples) ? &last : nullptr;
}

void RunBrowser::showMenu(QPoint at)
{
    const RunTreePtr tree = m_store->tree(); // A refresh must not take the nodes away from under the menu.
    const std::vector<const RunNode*> nodes = selectedNodes();
    if (nodes.empty())
        return;
    const RunNode& node = *nodes.front();
    QMenu menu(this);
    const auto offer = [&](const QString& text, const Request& request) {
        menu.addAction(text, this, [this, request] { emit requestEdited(request); });
    };
    const Picking picking(m_request, *tree);
    if (nodes.size() > 1) {
        offer("Use Together as the &Reference", picking.withPooledSide(nodes, true));
        offer("&Compare Together as One Side", picking.withPooledSide(nodes, false));
    } else {
        if (node.hasOneOrigin)
            offer("Use as the &Reference\tR", picking.withReference(node));
        offer(node.hasOneOrigin ? "&Compare\tC" : "&Compare All\tC", picking.withCandidateToggled(node));
    }
    menu.addSeparator();
    const SnapshotPtr& catalogue = tree->catalogue;
    if (const ProjectFolder* home = homeOf(node.runs.front()->info.sources.value(0), catalogue->folders))
        menu.addAction("&How This Folder Was Read…", this,
                       [this, home] { emit readingRequested(home->path); });
    addRunActions(&menu, m_store, nodes);
    if (nodes.size() == 1 && node.field == fields::project) {
        menu.addSeparator();
        addProjectActions(&menu, m_store, node);
    }
    menu.exec(m_view->viewport()->mapToGlobal(at));
}

} // namespace benchlens
