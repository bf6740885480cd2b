#include "ui/window/workbench.h"

#include "ui/common/controls.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace benchlens {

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

AnalysisPage* Workbench::addPage(const PageState& state)
{
    setCurrent(createPage(state));
    return m_current;
}

void Workbench::duplicatePage()
{
    addPage(m_current->state());
}

void Workbench::closePage(AnalysisPage* page)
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
    for (const PageState& state : workspace.pages)
        createPage(state);
    for (AnalysisPage* page : old)
        closePage(page);
    const auto pageAt = [this](int index) {
        return index >= 0 && index < m_tabs->count() ? m_pages[index] : nullptr;
    };
    m_current = pageAt(workspace.currentPage) ? pageAt(workspace.currentPage) : m_pages.front();
    m_second = pageAt(workspace.secondPage) == m_current ? nullptr : pageAt(workspace.secondPage);
    setCurrent(m_current);
}

AnalysisPage* Workbench::createPage(const PageState& state)
{
    auto* page = new AnalysisPage(m_store, &m_colors);
    page->hide();
    page->setMinimumWidth(300);
    m_splitter->addWidget(page);
    m_pages.push_back(page);
    {
        const QSignalBlocker quiet(m_tabs);
        m_tabs->addTab({});
    }
    QToolButton* close = flatButton("closeTabButton", "×", "Close this analysis");
    close->setFixedSize(18, 18);
    close->setFocusPolicy(Qt::NoFocus);
    m_tabs->setTabButton(indexOf(page), QTabBar::RightSide, close);
    connect(close, &QToolButton::clicked, this, [this, page] { closePage(page); });
    for (const auto signal : {&AnalysisPage::requestChanged, &AnalysisPage::analysisShown})
        connect(page, signal, this, [this, page] { updateTab(page); });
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
        if (change.removesAllOf(page->request()))
            closePage(page);
    }
}

void Workbench::updateTab(AnalysisPage* page)
{
    constexpr int widestTitle = 260;
    m_tabs->setTabText(indexOf(page), withoutMnemonic(fontMetrics().elidedText(page->title(), Qt::ElideMiddle,
                                                                               widestTitle)));
    m_tabs->setTabToolTip(indexOf(page), plainToolTip(page->title()));
    if (page == m_current)
        emit currentChanged();
}

} // namespace benchlens
