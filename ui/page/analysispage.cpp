#include "ui/page/analysispage.h"

#include "core/explain/tradeoff.h"
#include "core/model/key.h"
#include "core/report/wording.h"
#include "ui/charts/chartpanes.h"
#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/graph/graphpanes.h"
#include "ui/layers/layerspane.h"
#include "ui/layers/timelinepane.h"
#include "ui/page/alongdialog.h"
#include "ui/page/answerpanel.h"
#include "ui/page/filterbar.h"
#include "ui/page/metricbox.h"
#include "ui/page/notesbar.h"
#include "ui/page/pageoutcome.h"
#include "ui/page/panedocks.h"
#include "ui/page/renamedialog.h"
#include "ui/page/sidesbar.h"
#include "ui/page/statisticsbutton.h"
#include "ui/state/colorbook.h"
#include "ui/state/sharing.h"
#include "ui/tables/groupspane.h"
#include "ui/tables/significancepane.h"
#include "ui/tables/specspane.h"

#include <QBoxLayout>
#include <QUuid>

namespace benchlens {

namespace {

/// The selected case stays selected when the analysis changes around it.
int sameLine(const Analysis* before, int line, const Analysis* after)
{
    if (!after)
        return -1;
    if (after->lines.size() == 1)
        return 0;
    if (!before || line < 0 || before->lines.size() == 1)
        return -1;
    const Key selected(*before->lines[line].item);
    const auto found =
        std::ranges::find_if(after->lines, [&](const Line& other) { return Key(*other.item) == selected; });
    return found == after->lines.end() ? -1 : static_cast<int>(found - after->lines.begin());
}

} // namespace

AnalysisPage::AnalysisPage(CatalogueStore* store, ColorBook* colors, QWidget* parent)
    : QWidget(parent), m_store(store), m_colors(colors), m_sides(new SidesBar), m_metric(new MetricBox),
      m_statistics(new StatisticsButton), m_answer(new AnswerPanel), m_notes(new NotesBar),
      m_filter(new FilterBar)
{
    std::vector<Pane*> panes = {new SignificancePane, new GroupsPane, new SpecsPane(store)};
    std::ranges::copy(createChartPanes(store->library()), std::back_inserter(panes));
    panes.insert(panes.end(), {new LayersPane, new TimelinePane});
    std::ranges::copy(createGraphPanes(store), std::back_inserter(panes));
    m_docks = new PaneDocks(panes);
    layOut();

    for (Pane* pane : panes) {
        connect(pane, &Pane::problemFound, this, &AnalysisPage::problemFound);
        connect(pane, &Pane::filtersPicked, m_filter, &FilterBar::addFilters);
        connect(pane, &Pane::comparisonRequested, this, [this](const Side& reference, const Side& candidate) {
            setRequest({reference, {candidate}, {}, m_request.settings});
        });
        connect(pane, &Pane::partsPaired, this, [this](const std::vector<Rename>& pairs) {
            Settings settings = m_request.settings;
            settings.pairedParts = pairs;
            setSettings(settings);
        });
        connect(pane, &Pane::stepMemoWritten, store, [store](const QString& runId, const QString& memo) {
            store->editRuns("Write a Note", {runId}, {.stepMemo = memo});
        });
    }
    connect(m_docks, &PaneDocks::lineChanged, this, [this](int line) {
        if (m_analysis && line >= 0)
            emit suiteSelected(m_analysis->lines[line].item->suite);
    });
    connectHeader();
    connect(store, &CatalogueStore::changed, this, &AnalysisPage::follow);
    connect(store, &CatalogueStore::treeChanged, this, &AnalysisPage::findProjects);
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const QString& message) { showOutcome({failure(message)}); });
}

void AnalysisPage::connectHeader()
{
    connect(m_sides, &SidesBar::requestEdited, this, &AnalysisPage::setRequest);
    connect(m_sides, &SidesBar::swapRequested, this, &AnalysisPage::swapSides);
    connect(m_sides, &SidesBar::alongRequested, this, &AnalysisPage::compareAlong);
    connect(m_metric, &MetricBox::metricPicked, this, [this](const QString& asked) {
        Settings settings = m_request.settings;
        settings.metric = asked;
        std::erase_if(settings.where, [](const Filter& filter) { return filter.field == fields::metric; });
        setSettings(settings);
    });
    connect(m_statistics, &StatisticsButton::settingsEdited, this, &AnalysisPage::setSettings);
    connect(m_answer, &AnswerPanel::filtersPicked, m_filter, &FilterBar::addFilters);
    connect(m_notes, &NotesBar::requestEdited, this, &AnalysisPage::setRequest);
    connect(m_notes, &NotesBar::renamesRequested, this, &AnalysisPage::editRenames);
    connect(m_notes, &NotesBar::readingRequested, this, &AnalysisPage::readingRequested);
    connect(m_notes, &NotesBar::settlingRequested, this, &AnalysisPage::settlingRequested);
    connect(m_filter, &FilterBar::requestEdited, this, &AnalysisPage::setRequest);
    connect(m_filter, &FilterBar::left, this, [this] { m_docks->raisePane("significance")->setFocus(); });
}

void AnalysisPage::setSettings(const Settings& settings)
{
    setRequest({m_request.reference, m_request.candidates, m_request.suites, settings});
}

void AnalysisPage::focusFilter()
{
    m_filter->setFocus();
}

void AnalysisPage::layOut()
{
    auto* progress = new ProgressStrip(&m_jobs, "Comparing");
    connect(progress, &ProgressStrip::cancelled, this, [this] {
        showOutcome({failure("the comparison was cancelled. Change a side or a setting to run it again.")});
    });
    auto* sides = new QHBoxLayout;
    sides->addWidget(m_sides, 1);
    sides->addWidget(progress);
    sides->addWidget(m_metric);
    sides->addWidget(m_statistics);
    auto* controls = new QWidget;
    controls->setObjectName("comparisonControls");
    connect(m_docks, &PaneDocks::showsOnlyModelChanged, controls, &QWidget::setHidden);
    auto* header = new QVBoxLayout(controls);
    header->setContentsMargins(6, 4, 4, 3);
    header->setSpacing(3);
    header->addLayout(sides);
    header->addWidget(m_answer);
    header->addWidget(m_notes);
    header->addWidget(m_filter);
    QVBoxLayout* layout = flushColumn(this);
    layout->addWidget(controls);
    layout->addWidget(m_docks, 1);
    m_sides->showRequest(m_request, nullptr);
}

void AnalysisPage::follow(const CatalogueChange& change)
{
    if (const Request followed = change.followedBy(m_request); followed != m_request)
        showRequest(followed);
    else if (change.touches(m_request))
        recompute();
}

void AnalysisPage::findProjects()
{
    if (!m_restored || !m_store->tree())
        return;
    const Snapshot& catalogue = *m_store->tree()->catalogue;
    const std::optional<bool> restored = m_restored;
    if (const Request found =
            withAnchorsFound(withProjectsFound(m_request, catalogue, *restored), m_anchors, catalogue);
        found != m_request)
        showRequest(found);
    const auto isPresent = [&](const Side& side) {
        return std::ranges::any_of(catalogue.runs,
                                   [&](const RunEntry& run) { return side.query.matches(run.info); });
    };
    m_restored = std::ranges::all_of(m_request.sides(), isPresent) ? std::nullopt : restored;
}

void AnalysisPage::setRequest(Request request)
{
    const Request before = m_request;
    showRequest(std::move(request));
    if (m_request != before)
        emit picked(before);
}

void AnalysisPage::setWords(const QString& name, const QString& memo)
{
    m_name = name;
    m_memo = memo;
    m_notes->setMemo(memo);
    for (Pane* pane : m_docks->panes())
        pane->showMemo(memo);
    emit requestChanged();
}

void AnalysisPage::showRequest(Request request)
{
    m_restored.reset();
    m_colors->assign(request, m_store->tree() ? m_store->tree()->catalogue.get() : nullptr);
    m_request = std::move(request);
    m_statistics->showSettings(m_request.settings);
    m_sides->showRequest(m_request, m_named);
    m_notes->setRequest(m_request);
    m_filter->showRequest(m_request);
    emit requestChanged();
    recompute();
}

QString AnalysisPage::title() const
{
    return m_name.isEmpty() ? ownTitle() : m_name;
}

QString AnalysisPage::ownTitle() const
{
    if (!m_lastTitle.isEmpty())
        return m_lastTitle;
    QStringList names;
    for (const Side& side : m_request.sides())
        names << sideName(m_request, side, m_named.get());
    if (names.size() < 2)
        return names.value(0, "New analysis");
    return names.front() + " vs " +
           (names.size() > 4 ? QString("%1 runs").arg(names.size() - 1) : names.mid(1).join(", "));
}

QStringList AnalysisPage::catalogueArguments() const
{
    return m_store->path() == Catalogue::defaultPath() ? QStringList()
                                                       : QStringList{"--catalogue", m_store->path()};
}

void AnalysisPage::swapSides()
{
    if (!m_request.reference || m_request.candidates.empty())
        return;
    Request request = m_request;
    std::swap(*request.reference, request.candidates.front());
    for (Rename& rename : request.settings.renames)
        std::swap(rename.from, rename.to);
    for (Rename& pair : request.settings.pairedParts)
        std::swap(pair.from, pair.to);
    std::erase_if(request.settings.renames, [](const Rename& rename) { return rename.from.isEmpty(); });
    setRequest(request);
}

void AnalysisPage::compareAlong()
{
    if (!m_request.reference)
        return;
    AlongDialog dialog(m_request, m_store->library(), this);
    if (dialog.exec() == QDialog::Accepted)
        setRequest(dialog.request());
}

void AnalysisPage::editRenames()
{
    const bool compares = m_analysis && !m_analysis->comparisons.empty();
    RenameDialog dialog(m_request, compares ? m_analysis->comparisons.front().plan.inferred : Fields(),
                        m_store->library(), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    if (const auto settings = dialog.settings())
        setSettings(*settings);
    else
        emit problemFound(settings.error());
}

PageState AnalysisPage::state() const
{
    PageState state{.request = m_request,
                    .dockLayout = m_docks->dockLayout(),
                    .id = m_id,
                    .name = m_name,
                    .memo = m_memo,
                    .title = ownTitle()};
    if (m_restored)
        state.anchors = m_anchors;
    for (const Pane* pane : m_docks->panes()) {
        if (const QJsonObject saved = pane->saveState(); !saved.isEmpty())
            state.panes.insert(pane->objectName(), saved);
    }
    return state;
}

void AnalysisPage::restore(const PageState& state)
{
    m_docks->restoreDockLayout(state.dockLayout);
    for (Pane* pane : m_docks->panes()) {
        if (state.panes.contains(pane->objectName()))
            pane->restoreState(state.panes[pane->objectName()].toObject());
    }
    m_id = state.id.isEmpty() ? QUuid::createUuid().toString(QUuid::Id128) : state.id;
    m_lastTitle = state.title;
    m_anchors = state.anchors;
    setWords(state.name, state.memo);
    showRequest(state.request);
    m_restored = state.namesProjects;
    findProjects();
}

void AnalysisPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_stale)
        recompute();
}

void AnalysisPage::recompute()
{
    m_stale = !isVisible();
    if (m_stale)
        return;
    if (!m_request.reference) {
        m_jobs.cancel();
        return showOutcome({failure("there is no reference yet. Click Ref beside the run that the others "
                                    "should be compared with.")});
    }
    m_jobs.start([request = m_request, library = m_store->library()](
                     const Progress& progress) { return outcomeOf(request, *library, progress); },
                 [this](const PageOutcome& outcome) { showOutcome(outcome); });
}

void AnalysisPage::showOutcome(const PageOutcome& outcome)
{
    const AnalysisPtr before = std::exchange(m_analysis, outcome.analysis.value_or(nullptr));
    m_lastTitle.clear();
    m_named = m_analysis ? m_analysis : m_named;
    m_sides->showRequest(m_request, m_named);
    m_metric->showMetrics(m_request.settings.metric, m_analysis.get(), outcome.metrics);
    m_notes->showOutcome(outcome);
    m_filter->showAnalysis(m_analysis.get(), outcome.fields);
    if (m_analysis) {
        m_answer->showAnalysis(m_analysis, outcome.explanations);
        m_docks->offer(outcome.panes, sweepsLoad(*m_analysis));
    } else {
        m_answer->showMessage(worded(outcome.analysis.error()));
    }
    m_docks->showAnalysis(m_analysis, sameLine(before.get(), m_docks->line(), m_analysis.get()));
    if (before && m_analysis && before->settings.groupBy != m_analysis->settings.groupBy &&
        outcome.panes.contains("groups")) {
        m_docks->raisePane("grouptable");
        m_docks->raisePane("groups");
    }
    emit analysisShown();
}

} // namespace benchlens
