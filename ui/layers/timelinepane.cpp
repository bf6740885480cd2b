#include "ui/layers/timelinepane.h"

#include "core/explain/visiblework.h"
#include "core/judge/partcomparison.h"
#include "core/model/files.h"
#include "core/model/units.h"
#include "ui/common/controls.h"
#include "ui/common/savedialog.h"
#include "ui/layers/profilechoices.h"
#include "ui/layers/timelineview.h"

#include <QAction>
#include <QBoxLayout>
#include <QBuffer>
#include <QComboBox>
#include <QSpinBox>
#include <QToolButton>

namespace benchlens {

namespace {

/// `step` counts from 1, and is 0 for the side's typical one.
void addTrack(std::vector<TimelineView::Track>& tracks, const Selection& side, const Measured& measured,
              int step)
{
    const auto drawn = std::ranges::find_if(measured.observations, [](const Observation& one) {
        return one.item && one.item->recording && !one.item->recording->lanes.empty();
    });
    if (drawn == measured.observations.end())
        return;
    const Recording& recording = *drawn->item->recording;
    const int index = step == 0 ? typicalStep(recording) : std::min(step, recording.stepsUsed) - 1;
    const TimeSpan window = windowOf(recording, index);
    const QString which = recording.stepsUsed == 0
                              ? "the whole recording"
                              : QString("step %1 of %2").arg(index + 1).arg(recording.stepsUsed);
    tracks.push_back(
        {side.label + ": " + which + ", " + formatValue(static_cast<double>(window.length()) / 1e9, "s"),
         side.color, drawn->item->recording, window});
}

} // namespace

TimelinePane::TimelinePane()
    : Pane("timeline", "Timeline"), m_case(createChoice("case", "Profiled case")),
      m_candidate(createChoice("candidate", "Compared run")), m_step(new QSpinBox), m_view(new TimelineView),
      m_export(new QAction("Export Timeline…", this))
{
    m_step->setObjectName("step");
    m_step->setAccessibleName("Step");
    m_step->setPrefix("Step ");
    m_step->setSpecialValueText("Median step");
    QToolButton* exportButton = flatButton("export", "Export…", "Save this view as PNG");
    auto* choices = new QHBoxLayout;
    choices->setContentsMargins(4, 4, 4, 0);
    choices->addWidget(m_step);
    choices->addWidget(m_case, 2);
    choices->addWidget(m_candidate, 1);
    choices->addStretch();
    choices->addWidget(exportButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(choices);
    layout->addWidget(m_view, 1);

    for (QComboBox* box : {m_case, m_candidate})
        connect(box, &QComboBox::activated, this, &TimelinePane::refresh);
    connect(m_case, &QComboBox::activated, this,
            [this] { emit lineSelected(m_case->currentData().toInt()); });
    connect(m_step, &QSpinBox::valueChanged, this, &TimelinePane::refresh);
    connect(m_view, &TimelineView::partClicked, this, &TimelinePane::select);
    connect(exportButton, &QToolButton::clicked, m_export, &QAction::trigger);
    connect(m_export, &QAction::triggered, this, &TimelinePane::exportImage);
    TimelinePane::showAnalysis(nullptr);
}

void TimelinePane::showAnalysis(const AnalysisPtr& analysis)
{
    m_analysis = analysis;
    fillProfileChoices(analysis, hasTimeline, m_case, m_candidate);
    refresh();
}

void TimelinePane::showLine(int line)
{
    if (const int index = m_case->findData(line); index >= 0 && index != m_case->currentIndex()) {
        m_case->setCurrentIndex(index);
        refresh();
    }
}

void TimelinePane::showLayers(const QStringList& names)
{
    m_view->light(names);
}

void TimelinePane::refresh()
{
    m_job.cancel();
    std::vector<TimelineView::Track> tracks;
    if (m_case->count() > 0) {
        const int index = m_candidate->currentData().toInt();
        const auto [reference, candidate] = sidesOf(m_analysis->lines[m_case->currentData().toUInt()], index);
        const bool isAlone = m_analysis->comparisons.empty();
        addTrack(tracks, isAlone ? m_analysis->reference : m_analysis->comparisons[index].reference,
                 reference, m_step->value());
        if (!isAlone)
            addTrack(tracks, m_analysis->side(index + 1), candidate, m_step->value());
    }
    int steps = 0;
    for (const TimelineView::Track& track : tracks)
        steps = std::max(steps, track.recording->stepsUsed);
    const QSignalBlocker alreadyDrawn(m_step);
    m_step->setMaximum(steps);
    m_step->setVisible(steps > 1);
    m_export->setEnabled(!tracks.empty());
    m_view->setTracks(std::move(tracks));
}

void TimelinePane::select(const QString& id)
{
    if (m_case->count() == 0)
        return;
    const auto withPartners = [id, analysis = m_analysis, line = m_case->currentData().toUInt(),
                               comparison = m_candidate->currentData().toInt()](const Progress&) {
        if (id.isEmpty())
            return QStringList();
        const auto [reference, candidate] = sidesOf(analysis->lines[line], comparison);
        for (const PartRow& part : compareParts(reference, candidate, analysis->settings).parts) {
            if (QStringList ids = part.referenceParts + part.candidateParts; ids.contains(id))
                return ids;
        }
        return QStringList(id);
    };
    m_job.start(withPartners, [this](const QStringList& ids) {
        m_view->light(ids);
        emit layersSelected(ids);
    });
}

void TimelinePane::exportImage()
{
    const QString path = askSavePath(this, "Export Timeline", "timeline.png", "PNG (*.png)");
    if (path.isEmpty())
        return;
    constexpr int sharpness = 2;
    QImage image(m_view->size() * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    m_view->render(&image);
    const auto save = [path, image](const Progress&) {
        QBuffer png;
        image.save(&png, "PNG");
        return saveFile(path, png.data());
    };
    m_saving.start(save, [this](const Result<void>& saved) {
        if (!saved)
            emit problemFound(saved.error());
    });
}

} // namespace benchlens
