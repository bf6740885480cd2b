#include "ui/window/actionlog.h"

#include <QScopedValueRollback>

namespace benchlens {

namespace {

class DoneCommand : public QUndoCommand {
public:
    DoneCommand(const QString& title, std::function<void(bool)> make)
        : QUndoCommand(title), m_make(std::move(make))
    {
    }

    void undo() override { m_make(true); }
    void redo() override
    {
        if (!std::exchange(m_isNew, false))
            m_make(false);
    }

private:
    std::function<void(bool)> m_make;
    bool m_isNew = true;
};

QString titleOfPick(const Request& before, const Request& after)
{
    if (before.sides() != after.sides())
        return "Pick Runs";
    return before.suites != after.suites || before.settings.where != after.settings.where ? "Filter"
                                                                                          : "Change Settings";
}

} // namespace

ActionLog::ActionLog(Workbench* workbench, CatalogueStore* store, QObject* parent)
    : QObject(parent), m_workbench(workbench)
{
    constexpr int mostSteps = 200;
    m_stack.setUndoLimit(mostSteps);
    connect(store, &CatalogueStore::recorded, this,
            [this, store](const QString& title, const QByteArray& changes) {
                push(title, [store, changes](bool back) { store->replay(changes, back); });
            });
    connect(workbench, &Workbench::picked, this, [this](const AnalysisPage* page, const Request& before) {
        push(titleOfPick(before, page->request()),
             [this, id = page->id(), before, after = page->request()](bool back) {
                 onPage(id, [&](AnalysisPage* again) { again->showRequest(back ? before : after); });
             });
    });
    connect(workbench, &Workbench::reworded, this,
            [this](const AnalysisPage* page, const QString& name, const QString& memo) {
                push(name == page->name() ? "Write a Note" : "Name the Analysis",
                     [this, name, memo, now = page->state()](bool back) {
                         onPage(now.id, [&](AnalysisPage* again) {
                             again->setWords(back ? name : now.name, back ? memo : now.memo);
                         });
                     });
            });
    connect(workbench, &Workbench::closed, this, [this](const PageState& state, int index) {
        push("Close the Analysis", [this, state, index](bool back) {
            if (AnalysisPage* page = m_workbench->pageWithId(state.id); back && !page)
                m_workbench->addPage(state, index);
            else if (!back && page)
                m_workbench->removePage(page);
        });
    });
    connect(workbench, &Workbench::currentChanged, this, &ActionLog::noteView);
}

void ActionLog::push(const QString& title, const std::function<void(bool)>& make)
{
    m_stack.push(
        new DoneCommand(QString(title).replace('&', "&&").simplified(), [this, title, make](bool back) {
            make(back);
            emit announced((back ? "Undone: " : "Redone: ") + title);
        }));
}

void ActionLog::onPage(const QString& id, const std::function<void(AnalysisPage*)>& change)
{
    if (AnalysisPage* page = m_workbench->pageWithId(id)) {
        change(page);
        m_workbench->setCurrent(page);
    }
}

void ActionLog::noteView()
{
    constexpr qsizetype mostViews = 200;
    const AnalysisPage* page = m_workbench->currentPage();
    const bool isKnown =
        m_view >= 0 && m_views[m_view].page == page->id() && m_views[m_view].request == page->request();
    if (!m_isMoving && !isKnown && page->request().reference) {
        m_views = m_views.first(m_view + 1).mid(std::max<qsizetype>(0, m_view + 1 - mostViews))
                  << View{page->id(), page->request()};
        m_view = m_views.size() - 1;
    }
    emit viewsChanged();
}

qsizetype ActionLog::viewAt(int step) const
{
    for (qsizetype index = m_view + step; index >= 0 && index < m_views.size(); index += step) {
        if (m_workbench->pageWithId(m_views[index].page))
            return index;
    }
    return -1;
}

void ActionLog::go(int step)
{
    if (!canGo(step))
        return;
    const QScopedValueRollback moving(m_isMoving, true);
    m_view = viewAt(step);
    onPage(m_views[m_view].page, [this](AnalysisPage* page) {
        if (page->request() != m_views[m_view].request)
            page->setRequest(m_views[m_view].request);
    });
}

} // namespace benchlens
