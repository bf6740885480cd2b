#include "ui/common/progressstrip.h"

#include "ui/common/jobrunner.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace benchlens {

ProgressStrip::ProgressStrip(JobRunner* jobs, const QString& activity, QWidget* parent)
    : QWidget(parent), m_jobs(jobs)
{
    constexpr int delayMs = 200;
    constexpr int stageWidth = 260;
    auto* stage = new QLabel;
    stage->setTextFormat(Qt::PlainText);
    stage->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(activity);
    bar->setFixedSize(140, fontMetrics().height());
    bar->setTextVisible(false);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancel");
    cancel->setText("Cancel");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(stage);
    layout->addWidget(bar);
    layout->addWidget(cancel);
    hide();

    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, this, &QWidget::show);
    connect(jobs, &JobRunner::busyChanged, this, [=, this](bool busy) {
        stage->setText(activity + "…");
        bar->setRange(0, 0);
        hide();
        if (busy)
            delay->start(delayMs);
        else
            delay->stop();
    });
    connect(jobs, &JobRunner::progressed, this, [=, this](double fraction, const QString& text) {
        stage->setText(fontMetrics().elidedText(text, Qt::ElideMiddle, stageWidth));
        bar->setRange(0, 100);
        bar->setValue(qRound(fraction * 100));
    });
    connect(cancel, &QToolButton::clicked, this, [this, jobs] {
        jobs->cancel();
        emit cancelled();
    });
}

} // namespace benchlens
