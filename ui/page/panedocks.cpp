#include "ui/page/panedocks.h"

#include <QApplication>
#include <QDockWidget>
#include <QResizeEvent>
#include <QTabBar>
#include <QTimer>

#include <array>
#include <span>

namespace benchlens {

namespace {

/// Top left, top right, bottom left, bottom right.
const std::array<QStringList, 4> groups = {
    {{"performance", "distribution", "history", "scaling", "roofline", "tradeoff", "timeline"},
     {"speedup", "waterfall", "groups", "heatmap", "overview", "ranking", "graph"},
     {"significance", "grouptable", "steps", "layers"},
     {"specs", "model"}}};

bool isMain(const Pane* pane)
{
    return std::ranges::any_of(
        groups, [pane](const QStringList& group) { return group.front() == pane->objectName(); });
}

qsizetype rank(const Pane* pane)
{
    return (groups[0] + groups[1] + groups[2] + groups[3]).indexOf(pane->objectName());
}

} // namespace

PaneDocks::PaneDocks(const std::vector<Pane*>& panes, QWidget* parent) : QMainWindow(parent)
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks | GroupedDragging);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    std::vector<Pane*> ordered = panes;
    std::ranges::sort(ordered, {}, rank);
    for (Pane* pane : ordered)
        addPane(pane);
    resetLayout();
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        for (const Slot& slot : m_slots) {
            if (slot.pane->isAncestorOf(now))
                m_active = slot.pane;
        }
    });
}

PaneDocks::~PaneDocks()
{
    // The docks outlive this object's members, and signal as they go.
    for (const Slot& slot : m_slots)
        slot.dock->disconnect(this);
    qApp->disconnect(this);
}

void PaneDocks::addPane(Pane* pane)
{
    auto* dock = new QDockWidget(pane->windowTitle(), this);
    dock->setObjectName(pane->objectName() + "Dock");
    dock->setWidget(pane);
    dock->installEventFilter(this);
    pane->setMinimumSize(140, 90);
    const std::size_t index = m_slots.size();
    m_slots.push_back({pane, dock});

    connect(dock, &QDockWidget::visibilityChanged, this, [this, index](bool visible) {
        m_slots[index].visible = visible;
        // Docks flicker through being visible while they are arranged.
        QTimer::singleShot(0, this, &PaneDocks::updateTitleBars);
        QTimer::singleShot(0, this, &PaneDocks::updatePanes);
    });
    connect(dock, &QDockWidget::topLevelChanged, this, &PaneDocks::updateTitleBars, Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this,
            [this] { QTimer::singleShot(0, this, &PaneDocks::updateTitleBars); });
    connect(pane, &Pane::lineSelected, this, [this, pane](int line) {
        m_line = line;
        for (Slot& slot : m_slots)
            slot.needsLine = slot.pane != pane;
        updatePanes();
        emit lineChanged(line);
    });
    connect(pane, &Pane::layersSelected, this, [this, pane](const QStringList& names) {
        m_layers = names;
        for (Slot& slot : m_slots)
            slot.needsLayers = slot.pane != pane;
        updatePanes();
    });
}

void PaneDocks::showAnalysis(const AnalysisPtr& analysis, int line)
{
    if (analysis && m_showsOnlyModel)
        resetLayout();
    m_analysis = analysis;
    m_line = line;
    for (Slot& slot : m_slots) {
        slot.needsAnalysis = slot.needsLine = true;
        slot.needsLayers = false;
    }
    updatePanes();
}

void PaneDocks::offer(const QStringList& ids, bool sweepsLoad)
{
    // One profile against another is one bar against another, until these panes explain it.
    const auto hasProfiles = [](const QStringList& some) {
        return some.contains("waterfall") || some.contains("timeline");
    };
    const bool turnsToProfiles = hasProfiles(ids) && !hasProfiles(m_suitable) && !m_justRestored;
    const bool turnsToLoads = !std::exchange(m_sweepsLoad, sweepsLoad) && sweepsLoad && !m_justRestored;
    m_suitable = ids;
    for (Slot& slot : m_slots)
        slot.wanted =
            (slot.wanted || (m_justRestored && slot.visible)) && !ids.contains(slot.pane->objectName());
    m_justRestored = false;
    updateTabs();
    if (turnsToLoads && ids.contains("tradeoff"))
        slotOf("tradeoff")->dock->raise();
    for (const QString id : {"timeline", "waterfall", "layers"}) {
        if (turnsToProfiles && ids.contains(id))
            slotOf(id)->dock->raise();
    }
}

void PaneDocks::updateTabs()
{
    if (!m_beforeMaximising.isEmpty() || m_showsOnlyModel)
        return;
    const std::vector<Pane*> inFront = visiblePanes();
    bool changed = false;
    for (Slot& slot : m_slots) {
        const bool offered = isMain(slot.pane) || slot.wanted || m_suitable.contains(slot.pane->objectName());
        if (std::exchange(slot.offered, offered) != offered) {
            slot.dock->setVisible(offered);
            changed = true;
        }
    }
    for (const QStringList& group : changed ? std::span(groups) : std::span<const QStringList>()) {
        const auto kept = std::ranges::find_if(group, [&](const QString& id) {
            return slotOf(id)->offered && std::ranges::count(inFront, slotOf(id)->pane) > 0;
        });
        slotOf(kept == group.end() ? group.front() : *kept)->dock->raise();
    }
}

std::vector<Pane*> PaneDocks::panes() const
{
    std::vector<Pane*> all(m_slots.size());
    std::ranges::transform(m_slots, all.begin(), &Slot::pane);
    return all;
}

std::vector<Pane*> PaneDocks::visiblePanes() const
{
    std::vector<Pane*> visible;
    for (const Slot& slot : m_slots) {
        if (slot.visible)
            visible.push_back(slot.pane);
    }
    return visible;
}

Pane* PaneDocks::activePane() const
{
    const std::vector<Pane*> visible = visiblePanes();
    return visible.empty() || std::ranges::count(visible, m_active) > 0 ? m_active : visible.front();
}

Pane* PaneDocks::raisePane(const QString& id)
{
    Slot* slot = slotOf(id);
    if (!m_beforeMaximising.isEmpty() && !slot->visible)
        toggleMaximised();
    if (m_showsOnlyModel && slot->dock->isHidden())
        resetLayout();
    slot->dock->show();
    slot->dock->raise();
    slot->visible = slot->offered = true;
    slot->wanted = !m_suitable.contains(id);
    m_active = slot->pane;
    updatePanes();
    return slot->pane;
}

void PaneDocks::resetLayout()
{
    m_beforeMaximising.clear();
    m_showsOnlyModel = false;
    emit showsOnlyModelChanged(false);
    for (const Slot& slot : m_slots) {
        slot.dock->setFloating(false);
        removeDockWidget(slot.dock);
    }
    const auto first = [this](std::size_t group) { return slotOf(groups[group].front())->dock; };
    addDockWidget(Qt::LeftDockWidgetArea, first(0));
    splitDockWidget(first(0), first(2), Qt::Vertical);
    splitDockWidget(first(0), first(1), Qt::Horizontal);
    splitDockWidget(first(2), first(3), Qt::Horizontal);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        first(group)->show();
        slotOf(groups[group].front())->offered = true;
        for (const QString& id : groups[group].mid(1)) {
            Slot* slot = slotOf(id);
            tabifyDockWidget(first(group), slot->dock);
            slot->wanted = false;
            slot->offered = m_suitable.contains(id);
            slot->dock->setVisible(slot->offered);
        }
        first(group)->raise();
    }
    m_needsSizes = !isVisible();
    shareRoom();
}

void PaneDocks::arrangeForModel()
{
    QDockWidget* graph = slotOf("graph")->dock;
    QDockWidget* model = slotOf("model")->dock;
    for (const Slot& slot : m_slots)
        removeDockWidget(slot.dock);
    addDockWidget(Qt::LeftDockWidgetArea, graph);
    splitDockWidget(graph, model, Qt::Horizontal);
    graph->show();
    model->show();
    resizeDocks({graph, model}, {7000, 3000}, Qt::Horizontal);
    m_needsSizes = false;
    m_showsOnlyModel = true;
    emit showsOnlyModelChanged(true);
}

void PaneDocks::arrangeForHistory()
{
    raisePane("steps");
    raisePane("history");
    showOnly({slotOf("steps")->pane, slotOf("history")->pane});
}

void PaneDocks::showOnly(const std::vector<const Pane*>& panes)
{
    m_beforeMaximising = saveState();
    for (const Slot& slot : m_slots)
        slot.dock->setVisible(std::ranges::count(panes, slot.pane) > 0);
}

void PaneDocks::toggleMaximised()
{
    if (!m_beforeMaximising.isEmpty()) {
        restoreState(std::exchange(m_beforeMaximising, {}));
        return updateTabs();
    }
    showOnly({activePane()});
}

QByteArray PaneDocks::dockLayout() const
{
    if (m_needsSizes || m_showsOnlyModel)
        return {};
    return m_beforeMaximising.isEmpty() ? saveState() : m_beforeMaximising;
}

void PaneDocks::restoreDockLayout(const QByteArray& layout)
{
    if (layout.isEmpty())
        return;
    for (const Slot& slot : m_slots)
        removeDockWidget(slot.dock);
    if (!restoreState(layout))
        return resetLayout();
    m_needsSizes = false;
    m_justRestored = true;
    for (const QStringList& group : groups) {
        for (const QString& id : group) {
            Slot* slot = slotOf(id);
            // The layout may be older than the pane.
            if (!slot->dock->isFloating() && dockWidgetArea(slot->dock) == Qt::NoDockWidgetArea)
                tabifyDockWidget(slotOf(group.front())->dock, slot->dock);
            slot->offered = isMain(slot->pane) || !slot->dock->isHidden();
        }
    }
}

void PaneDocks::resizeEvent(QResizeEvent* event)
{
    QMainWindow::resizeEvent(event);
    if (m_needsSizes) {
        QTimer::singleShot(0, this, [this] {
            if (m_needsSizes)
                shareRoom();
            m_needsSizes = m_needsSizes && !isVisible();
        });
    }
}

bool PaneDocks::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::MouseButtonDblClick)
        return false;
    const auto* tabs = qobject_cast<QTabBar*>(watched);
    for (const Slot& slot : m_slots) {
        if (tabs ? slot.dock->windowTitle() == tabs->tabText(tabs->currentIndex()) : slot.dock == watched)
            m_active = slot.pane;
    }
    if (!tabs && m_beforeMaximising.isEmpty())
        return false;
    QTimer::singleShot(0, this, &PaneDocks::toggleMaximised);
    return true;
}

PaneDocks::Slot* PaneDocks::slotOf(const QString& id)
{
    const auto found =
        std::ranges::find(m_slots, id, [](const Slot& slot) { return slot.pane->objectName(); });
    return found == m_slots.end() ? nullptr : &*found;
}

void PaneDocks::updatePanes()
{
    for (Slot& slot : m_slots) {
        if (!slot.visible)
            continue;
        if (std::exchange(slot.needsAnalysis, false))
            slot.pane->showAnalysis(m_analysis);
        if (std::exchange(slot.needsLine, false) && m_analysis)
            slot.pane->showLine(m_line);
        if (std::exchange(slot.needsLayers, false))
            slot.pane->showLayers(m_layers);
    }
}

/// A tab already names its dock, so only a dock that stands alone keeps its title bar.
void PaneDocks::updateTitleBars()
{
    for (const Slot& slot : m_slots) {
        const bool isTab = !slot.dock->isFloating() && std::ranges::any_of(tabifiedDockWidgets(slot.dock),
                                                                           std::not_fn(&QWidget::isHidden));
        QWidget* blank = slot.dock->titleBarWidget();
        if (isTab != (blank != nullptr)) {
            slot.dock->setTitleBarWidget(isTab ? new QWidget(slot.dock) : nullptr);
            delete blank;
        }
    }
    for (QTabBar* tabs : findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        tabs->setToolTip("Double-click to maximise; drag to rearrange.");
        tabs->installEventFilter(this);
    }
}

void PaneDocks::shareRoom()
{
    const auto first = [this](std::size_t group) { return slotOf(groups[group].front())->dock; };
    const auto part = [](int whole, int percent) { return whole * percent / 100; };
    resizeDocks({first(0), first(2)}, {part(height(), 62), part(height(), 38)}, Qt::Vertical);
    resizeDocks({first(0), first(1)}, {part(width(), 50), part(width(), 50)}, Qt::Horizontal);
    resizeDocks({first(2), first(3)}, {part(width(), 66), part(width(), 34)}, Qt::Horizontal);
}

} // namespace benchlens
