#include "ui/page/metricbox.h"

#include "core/report/shortnames.h"
#include "ui/common/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace benchlens {

namespace {

QString titleWithUnit(const Metric& metric)
{
    return metricTitle(metric) + (metric.unit().isEmpty() ? QString() : " (" + metric.unit() + ')');
}

} // namespace

MetricBox::MetricBox() : m_box(new QComboBox)
{
    m_box->setObjectName("metric");
    m_box->setAccessibleName("Metric");
    m_box->setMaxVisibleItems(24);
    QToolButton* more = flatButton("moreMetrics", "+", "Judge more metrics beside this one.");
    attachMenu(more, [this](QMenu* menu) { fillMoreMenu(menu); });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);
    row->addWidget(mutedLabel("Metric"));
    row->addWidget(m_box);
    row->addWidget(more);
    connect(m_box, &QComboBox::activated, this,
            [this] { emit metricPicked(m_box->currentData().toString()); });
    showMetrics({}, nullptr, {});
}

void MetricBox::showMetrics(const QString& asked, const Analysis* analysis,
                            const std::vector<Metric>& offered)
{
    QStringList titles;
    m_shown.clear();
    for (const Metric& metric : analysis ? metricsShown(*analysis) : std::vector<Metric>()) {
        m_shown << metric.name();
        titles << metricTitle(metric);
    }
    if (analysis)
        m_offered = offered;
    m_box->clear();
    for (const Metric& metric : m_offered)
        m_box->addItem(titleWithUnit(metric), metric.name());
    m_box->addItem("each case's main one", QString(""));
    const QString current = m_shown.size() == 1 ? m_shown.front() : asked.isEmpty() ? QString("") : asked;
    if (m_box->findData(current) < 0)
        m_box->insertItem(0, titles.isEmpty() ? asked : titles.join(", "), current);
    m_box->setCurrentIndex(m_box->findData(current));
    fitToCurrent(m_box);
}

void MetricBox::fillMoreMenu(QMenu* menu)
{
    for (const Metric& metric : m_offered) {
        QStringList toggled = m_shown;
        if (toggled.removeAll(metric.name()) == 0)
            toggled << metric.name();
        QAction* action = menu->addAction(withoutMnemonic(titleWithUnit(metric)), this,
                                          [this, toggled] { emit metricPicked(toggled.join(',')); });
        action->setCheckable(true);
        action->setChecked(m_shown.contains(metric.name()));
        action->setEnabled(!toggled.isEmpty());
    }
    menu->addSeparator();
    menu->addAction("All That Were Recorded", this, [this] { emit metricPicked("all"); })
        ->setEnabled(!m_offered.empty());
}

} // namespace benchlens
