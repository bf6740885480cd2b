#include "ui/graph/graphpane.h"

#include "ui/common/controls.h"
#include "ui/common/filterbox.h"
#include "ui/common/progressstrip.h"
#include "ui/common/savedialog.h"
#include "ui/graph/graphimage.h"
#include "ui/graph/graphview.h"
#include "ui/graph/nodedetails.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QSplitter>
#include <QToolButton>

namespace benchlens {

using namespace graph;

GraphPane::GraphPane(std::shared_ptr<ModelSession> shared)
    : SessionPane("graph", "Graph", std::move(shared)), m_view(new GraphView), m_details(new NodeDetails),
      m_colouring(new QComboBox), m_search(new FilterBox("Find a name, type, scope or tensor")),
      m_matchCount(
          menuButton("matches", {}, "List the matches", [this](QMenu* menu) { fillMatchMenu(menu); }))
{
    auto* splitter = new QSplitter;
    splitter->addWidget(m_view);
    splitter->addWidget(m_details);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({2000, 900});
    m_details->hide();
    m_matchCount->hide();
    auto* layingOut = new ProgressStrip(&m_layout, "Laying out the graph");
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(createToolBar());
    layout->addWidget(splitter, 1);
    layout->addWidget(new ProgressStrip(session().jobs(), "Reading the model"));
    layout->addWidget(layingOut);
    layout->addWidget(new ProgressStrip(&m_export, "Saving the image"));

    connect(&session(), &ModelSession::changed, this, &GraphPane::takeStudy);
    connect(&session(), &ModelSession::nodeRequested, this, &GraphPane::goToNode);
    connect(&session(), &ModelSession::problemFound, this, &Pane::problemFound);
    connect(&m_layout, &JobRunner::failed, m_view, &GraphView::showMessage);
    connect(layingOut, &ProgressStrip::cancelled, this, &GraphPane::abandonLayout);
    connect(m_details, &NodeDetails::nodeActivated, this, &GraphPane::goToNode);
    connect(m_view, &GraphView::scopeClicked, this, &GraphPane::toggleScope);
    connect(m_view, &GraphView::nodeClicked, this, [this](int node) {
        select(node == none ? std::vector<int>() : std::vector{node}, false);
        announce(node);
    });
    connect(m_view, &GraphView::tensorClicked, this, [this](int tensor) {
        select({}, false);
        m_details->showTensor(*m_study, tensor);
        m_details->show();
    });
    m_view->showMessage(session().message());
}

QLayout* GraphPane::createToolBar()
{
    m_colouring->setObjectName("colouring");
    m_colouring->setAccessibleName("Colour by");
    m_colouring->setToolTip("What the colours stand for");
    m_colouring->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_colouring->setMinimumContentsLength(10);
    m_colouring->setMaximumWidth(320);
    m_colouring->setEnabled(false);
    connect(m_colouring, &QComboBox::activated, this, [this] {
        if (m_view->scene())
            present(*m_view->scene());
    });
    m_search->setToolTip("Enter goes to the next match, and Shift+Enter to the previous one");
    connect(m_search, &FilterBox::wordsChanged, this, &GraphPane::search);
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { goToMatch(QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); });
    QToolButton* fit = flatButton("fit", "Fit", "Show the whole graph (0)");
    connect(fit, &QToolButton::clicked, m_view, &GraphView::fit);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 3, 4, 3);
    bar->setSpacing(4);
    bar->addWidget(menuButton("modelMenu", "Model", "Open, attach, compare or export a model",
                              [this](QMenu* menu) { fillModelMenu(menu); }));
    bar->addWidget(m_colouring, 1);
    bar->addWidget(m_search, 1);
    bar->addWidget(m_matchCount);
    bar->addWidget(menuButton("viewMenu", "View", "Layout, scopes and zoom",
                              [this](QMenu* menu) { fillViewMenu(menu); }));
    bar->addWidget(fit);
    return bar;
}

void GraphPane::fillModelMenu(QMenu* menu)
{
    session().fillMenu(menu);
    menu->addSeparator();
    QAction* action = menu->addAction("&Export Image…", this, [this] {
        const QString name = QFileInfo(m_study->graph->path).completeBaseName() + ".png";
        if (const QString path =
                askSavePath(this, "Export the graph", name, "PNG image (*.png);;SVG drawing (*.svg)");
            !path.isEmpty())
            exportImage(path);
    });
    action->setEnabled(m_view->scene() != nullptr);
}

void GraphPane::fillViewMenu(QMenu* menu)
{
    const auto addChoice = [&](const QString& text, bool checked, const std::function<void()>& choose) {
        QAction* action = menu->addAction(text, this, [this, choose] {
            choose();
            arrange();
        });
        action->setCheckable(true);
        action->setChecked(checked);
    };
    for (const auto& choice : {std::pair{"&Downward", Direction::Down},
                               {"&Rightward", Direction::Right},
                               {"&Force-Directed", Direction::Force}})
        addChoice(choice.first, m_arrangement.direction == choice.second,
                  [this, choice] { m_arrangement.direction = choice.second; });
    menu->addSeparator();
    addChoice("Fold Co&nstants", m_arrangement.foldConstants, [this] {
        m_arrangement.foldConstants = !m_arrangement.foldConstants;
        m_arrangement.outline.reset();
    });
    const bool hasScopes = m_arrangement.outline && m_arrangement.outline->scopes.size() > 1;
    menu->addAction("&Expand All Scopes", this, [this] { expandAll(true); })->setEnabled(hasScopes);
    menu->addAction("&Collapse All Scopes", this, [this] { expandAll(false); })->setEnabled(hasScopes);
    menu->addSeparator();
    menu->addAction("Zoom &In\t+", this, [this] { m_view->zoomBy(1.5); });
    menu->addAction("Zoom &Out\t−", this, [this] { m_view->zoomBy(1 / 1.5); });
}

void GraphPane::openModel(const QString& path)
{
    session().open(path);
}

void GraphPane::exportImage(const QString& path)
{
    if (!m_view->scene())
        return;
    m_export.start([scene = *m_view->scene(), colours = palette(),
                    path](const Progress&) { return saveGraphImage(scene, colours, path); },
                   [this](const Result<void>& saved) {
                       if (!saved)
                           emit problemFound(saved.error());
                   });
}

QJsonObject GraphPane::saveState() const
{
    return {{"direction", static_cast<int>(m_arrangement.direction)},
            {"foldConstants", m_arrangement.foldConstants}};
}

void GraphPane::restoreState(const QJsonObject& state)
{
    m_arrangement.direction = static_cast<Direction>(
        std::clamp(state[u"direction"].toInt(), 0, static_cast<int>(Direction::Force)));
    m_arrangement.foldConstants = state[u"foldConstants"].toBool(true);
    m_arrangement.outline.reset();
    arrange();
}

void GraphPane::showEvent(QShowEvent* event)
{
    SessionPane::showEvent(event);
    if (!m_view->scene() && !m_layout.isBusy())
        arrange();
}

void GraphPane::takeStudy()
{
    const bool sameGraph = m_study && session().study() && m_study->drawn() == session().study()->drawn();
    const bool sameChoices = sameGraph && m_study->times.size() == session().study()->times.size();
    const int chosen = m_colouring->currentIndex();
    m_study = session().study();
    m_colouring->clear();
    for (const Colouring& colouring : m_study ? colouringsOf(*m_study) : std::vector<Colouring>())
        m_colouring->addItem(colouring.title);
    m_colouring->setCurrentIndex(sameChoices ? chosen : 0);
    m_colouring->setEnabled(m_colouring->count() > 1);
    if (sameGraph) {
        if (m_view->scene())
            present(*m_view->scene());
        select(m_selection, false);
        return;
    }
    m_layout.cancel();
    m_arrangement.outline.reset();
    m_matches.clear();
    m_matchCount->hide();
    select({}, false);
    m_view->showMessage(session().message());
    arrange();
}

void GraphPane::arrange(int anchorScope)
{
    if (!m_study || !isVisible())
        return;
    m_layout.start([study = m_study, arrangement = m_arrangement](
                       const Progress& progress) { return drawModel(study, arrangement, progress); },
                   [this, anchorScope](Result<ModelScene> scene) {
                       if (!scene) {
                           emit problemFound(scene.error());
                           if (!m_view->scene())
                               m_view->showMessage(scene.error().message);
                           else
                               abandonLayout();
                           return;
                       }
                       m_arrangement = scene->arrangement;
                       present(std::move(*scene), anchorScope);
                       if (m_selection.empty() && !m_layers.isEmpty())
                           showLayers(m_layers);
                       else
                           select(m_selection, anchorScope == none);
                   });
}

void GraphPane::abandonLayout()
{
    if (const ModelScene* scene = m_view->scene())
        m_arrangement = scene->arrangement;
    else
        m_view->showMessage("The layout was cancelled. Choose one from the View menu to try again.");
}

void GraphPane::present(ModelScene scene, int anchorScope)
{
    scene.study = m_study;
    scene.colour(colouringsOf(*m_study)[m_colouring->currentIndex()]);
    m_view->setScene(std::move(scene), anchorScope);
}

void GraphPane::toggleScope(int scope)
{
    // While constants are being folded or unfolded, the scopes on screen are the old ones.
    m_arrangement = m_view->scene()->arrangement;
    m_arrangement.expansion[scope].flip();
    arrange(scope);
}

void GraphPane::expandAll(bool expanded)
{
    m_arrangement.expansion.assign(m_arrangement.expansion.size(), expanded);
    select({}, false);
    m_layers.clear();
    arrange();
}

void GraphPane::select(std::vector<int> nodes, bool centre)
{
    m_selection = std::move(nodes);
    m_view->select(m_selection);
    m_details->setVisible(!m_selection.empty());
    if (m_selection.empty())
        return;
    m_details->showNode(*m_study, m_selection.front());
    if (!centre || !m_arrangement.outline)
        return;
    if (m_arrangement.outline->reveal(m_selection.front(), m_arrangement.expansion))
        arrange();
    else
        m_view->centreOn(m_selection.front());
}

void GraphPane::goToNode(int node)
{
    select({node}, true);
    announce(node);
}

void GraphPane::announce(int node)
{
    m_layers.clear();
    emit layersSelected(m_study->layersOf(node));
}

void GraphPane::showLayers(const QStringList& names)
{
    m_layers = names;
    if (m_study)
        select(m_study->nodesOf(names), true);
}

void GraphPane::search()
{
    m_matches = m_arrangement.outline
                    ? graph::search(*m_study->drawn(), *m_arrangement.outline, m_search->text())
                    : std::vector<int>();
    m_match = 0;
    m_matchCount->setText("no match");
    m_matchCount->setVisible(!m_search->words().isEmpty());
    m_matchCount->setEnabled(!m_matches.empty());
    goToMatch(0);
}

void GraphPane::fillMatchMenu(QMenu* menu)
{
    constexpr int listed = 30;
    const int count = static_cast<int>(m_matches.size());
    const int first = m_match / listed * listed;
    for (int index = first; index < std::min(count, first + listed); ++index) {
        const Node& node = m_study->drawn()->nodes[m_matches[index]];
        const QString text = fontMetrics().elidedText(oneLine(node.label()), Qt::ElideMiddle, 500) + '\t' +
                             oneLine(node.type).left(40);
        QAction* action =
            menu->addAction(withoutMnemonic(text), this, [this, index] { goToMatch(index - m_match); });
        action->setCheckable(true);
        action->setChecked(index == m_match);
    }
    if (count > first + listed)
        menu->addAction(QString("%1 more").arg(count - first - listed), this,
                        [this, first] { goToMatch(first + listed - m_match); });
}

void GraphPane::goToMatch(int step)
{
    const int count = static_cast<int>(m_matches.size());
    if (count == 0)
        return;
    m_match = (m_match + step + count) % count;
    m_matchCount->setText(QString("%1 of %2").arg(m_match + 1).arg(count));
    goToNode(m_matches[m_match]);
}

} // namespace benchlens
