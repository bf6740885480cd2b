#include "ui/window/workbench.h"

#include "ui/common/controls.h"
#include "ui/common/theme.h"
#include "ui/state/sharing.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace benchlens {

namespace {

QStringList projectsOf(const AnalysisPage& page)
{
    return page.request().reference ? page.request().reference->query.values(fields::project) : QStringList();
}

/// With its project in front, where a tab of another project has the same title.
QString titleAmong(const AnalysisPage& page, const std::vector<AnalysisPage*>& pages)
{
    const QStringList projects = projectsOf(page);
    const QString title = page.title();
    const auto isNamesake = [&](const AnalysisPage* other) {
        return projectsOf(*other) != projects && other->title() == title;
    };
    return !projects.isEmpty() && std::ranges::any_of(pages, isNamesake) ? projects.join(" + ") + ": " + title
                                                                         : title;
}

} // namespace

Workbench::Workbench(CatalogueStore* store, QWidget* parent)
    : QWidget(parent), m_store(store), m_tabs(new QTabBar), m_splitter(new QSplitter)
{
    m_tabs->setObjectName("analysisTabs");
    m_tabs->setAccessibleName("Analyses");

    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_splitter->setChildrenCollapsible(false);
    QToolButton* add = flatButton("addTab", "+", "New analysis");
    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(4, 2, 0, 0);
    strip->addWidget(m_tabs);
    strip->addWidget(add);
    strip->addStretch(1);
    auto* rule = new QFrame;
    rule->setFixedHeight(1);
    rule->setAutoFillBackground(true);
    rule->setBackgroundRole(QPalette::Mid);
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(strip);
    layout->addWidget(rule);
    layout->addWidget(m_splitter, 1);

    addPage();
    connect(store, &CatalogueStore::changed, this, &Workbench::closePagesOfRemovedProjects);
    connect(store, &CatalogueStore::replayed, this, &Workbench::reopenPagesOfRestoredProjects);
    m_tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tabs, &QWidget::customContextMenuRequested, this, &Workbench::showTabMenu);
    connect(
        m_tabs, &QTabBar::tabBarDoubleClicked, this, [this] { renamePage(m_current); }, Qt::QueuedConnection);
    connect(add, &QToolButton::clicked, this, [this] { addPage(); });
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) { setCurrent(m_pages[index]); });

    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (m_second && m_second->isAncestorOf(now))
            setCurrent(m_second);
    });
}

Workbench::~Workbench()
{
    qApp->disconnect(this);
}

AnalysisPage* Workbench::pageWithId(const QString& id) const
{
    const auto found = std::ranges::find(m_pages, id, &AnalysisPage::id);
    return found == m_pages.end() ? nullptr : *found;
}

AnalysisPage* Workbench::addPage(const PageState& state, int index)
{
    AnalysisPage* blank = m_pages.size() == 1 && m_current->request().sides().empty() && !state.id.isEmpty()
                              ? m_current
                              : nullptr;
    setCurrent(createPage(state, index));
    if (blank)
        removePage(blank);
    return m_current;
}

void Workbench::duplicatePage()
{
    PageState state = m_current->state();
    state.id.clear();
    addPage(state);
}

void Workbench::renamePage(AnalysisPage* page)
{
    if (const auto name =
            askText(this, "Name the Analysis",
                    "Its tab and its reports bear this name. Leave it empty to name it after its sides.",
                    page->title());
        name && *name != page->title())
        reword(page, *name, page->memo());
}

void Workbench::writeNote(AnalysisPage* page)
{
    if (const auto memo =
            askText(this, "Note on the Analysis", "It appears in its charts and reports.", page->memo());
        memo && *memo != page->memo())
        reword(page, page->name(), *memo);
}

void Workbench::reword(AnalysisPage* page, const QString& name, const QString& memo)
{
    const PageState before = page->state();
    page->setWords(name, memo);
    emit reworded(page, before.name, before.memo);
}

void Workbench::showTabMenu(QPoint at)
{
    if (const int index = m_tabs->tabAt(at); index >= 0)
        setCurrent(m_pages[index]);
    QMenu menu(this);
    menu.addAction("&Name…", this, [this] { renamePage(m_current); });
    menu.addAction("&Write a Note…", this, [this] { writeNote(m_current); });
    menu.addAction("&Duplicate", this, &Workbench::duplicatePage);
    menu.addAction("&Close", this, [this] { closePage(m_current); });
    menu.exec(m_tabs->mapToGlobal(at));
}

void Workbench::closePage(AnalysisPage* page)
{
    if (!page->request().sides().empty())
        emit closed(page->state(), indexOf(page));
    removePage(page);
}

void Workbench::removePage(AnalysisPage* page)
{
    if (m_pages.size() == 1)
        addPage();
    const int index = indexOf(page);
    AnalysisPage* neighbour = m_pages[index == 0 ? 1 : index - 1];
    AnalysisPage* next = page != m_current ? m_current : (m_second ? m_second : neighbour);
    if (page == m_current || page == m_second)
        m_second = nullptr;
    {
        const QSignalBlocker quiet(m_tabs);
        m_tabs->removeTab(index);
    }
    std::erase(m_pages, page);
    page->disconnect(this);
    page->hide();
    page->deleteLater();
    setCurrent(next);
}

void Workbench::stepPage(int step)
{
    setCurrent(m_pages[(indexOf(m_current) + step + m_tabs->count()) % m_tabs->count()]);
}

void Workbench::setSideBySide(bool on)
{
    if (on && m_pages.size() == 1)
        duplicatePage();
    const int index = indexOf(m_current);
    m_second = on ? m_pages[index == 0 ? 1 : index - 1] : nullptr;
    setCurrent(m_current);
}

void Workbench::saveTo(Workspace& workspace) const
{
    workspace.pages.clear();
    for (const AnalysisPage* page : m_pages)
        workspace.pages.push_back(page->state());
    workspace.currentPage = indexOf(m_current);
    workspace.secondPage = m_second ? indexOf(m_second) : -1;
}

void Workbench::restoreFrom(const Workspace& workspace)
{
    const std::vector<AnalysisPage*> old = m_pages;
    for (PageState state : workspace.pages) {
        // Undo may bring back the tab that this one replaces.
        if (pageWithId(state.id))
            state.id.clear();
        createPage(state);
    }
    for (AnalysisPage* page : old)
        closePage(page);
    const auto pageAt = [this](int index) {
        return index >= 0 && index < m_tabs->count() ? m_pages[index] : nullptr;
    };
    m_current = pageAt(workspace.currentPage) ? pageAt(workspace.currentPage) : m_pages.front();
    m_second = pageAt(workspace.secondPage) == m_current ? nullptr : pageAt(workspace.secondPage);
    setCurrent(m_current);
}

AnalysisPage* Workbench::createPage(const PageState& state, int index)
{
    auto* page = new AnalysisPage(m_store, &m_colors);
    page->hide();
    page->setMinimumWidth(300);
    index = index < 0 ? m_tabs->count() : std::min(index, m_tabs->count());
    m_splitter->insertWidget(index < m_tabs->count() ? m_splitter->indexOf(m_pages[index]) : -1, page);
    m_pages.insert(m_pages.begin() + index, page);
    {
        const QSignalBlocker quiet(m_tabs);
        m_tabs->insertTab(index, {});
    }
    QToolButton* close = flatButton("closeTabButton", "×", "Close this analysis");
    close->setFixedSize(18, 18);
    close->setFocusPolicy(Qt::NoFocus);
    m_tabs->setTabButton(indexOf(page), QTabBar::RightSide, close);
    connect(close, &QToolButton::clicked, this, [this, page] { closePage(page); });
    for (const auto signal : {&AnalysisPage::requestChanged, &AnalysisPage::analysisShown})
        connect(page, signal, this, [this, page] { updateTab(page); });
    connect(page, &AnalysisPage::picked, this,
            [this, page](const Request& before) { emit picked(page, before); });
    connect(page, &AnalysisPage::readingRequested, this, &Workbench::readingRequested);
    connect(page, &AnalysisPage::settlingRequested, this, &Workbench::settlingRequested);
    connect(page, &AnalysisPage::suiteSelected, this, &Workbench::suiteSelected);
    connect(page, &AnalysisPage::problemFound, this, &Workbench::problemFound);
    page->restore(state);
    return page;
}

int Workbench::indexOf(const AnalysisPage* page) const
{
    return static_cast<int>(std::ranges::find(m_pages, page) - m_pages.begin());
}

void Workbench::setCurrent(AnalysisPage* page)
{
    const bool onlySwaps = page == m_second;
    if (onlySwaps)
        m_second = m_current;
    m_current = page;
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(indexOf(page));
    for (AnalysisPage* other : m_pages)
        other->setVisible(other == m_current || other == m_second);
    if (!onlySwaps)
        m_splitter->setSizes(QList<int>(m_splitter->count(), width()));
    emit currentChanged();
}

void Workbench::closePagesOfRemovedProjects(const CatalogueChange& change)
{
    for (AnalysisPage* page : std::vector(m_pages)) {
        if (change.removesAllOf(page->request())) {
            m_orphans.push_back(page->state());
            removePage(page);
        }
    }
}

void Workbench::reopenPagesOfRestoredProjects()
{
    for (const PageState& state : std::exchange(m_orphans, {})) {
        if (runsOf(state, *m_store->tree()->catalogue).isEmpty())
            m_orphans.push_back(state);
        else
            addPage(state);
    }
}

void Workbench::updateTab(AnalysisPage* page)
{
    constexpr int widestTitle = 260;
    for (const AnalysisPage* each : m_pages) {
        const QString title =
            fontMetrics().elidedText(titleAmong(*each, m_pages), Qt::ElideMiddle, widestTitle);
        m_tabs->setTabText(indexOf(each), withoutMnemonic(title));
    }
    m_tabs->setTabToolTip(indexOf(page), plainToolTip((page->title() + '\n' + page->memo()).trimmed()));
    if (page == m_current)
        emit currentChanged();
}

} // namespace benchlens
