#include "ui/page/settingsbar.h"

#include "ui/common/controls.h"
#include "ui/common/flowlayout.h"
#include "ui/common/theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>

namespace benchlens {

namespace {

/// Seven controls must fit one row of a small window, so each is as wide as its choice; the lists stay wide.
void narrow(QComboBox* box)
{
    const auto fit = [box] {
        constexpr int widest = 200;
        box->setFixedWidth(std::min(widest, box->fontMetrics().horizontalAdvance(box->currentText()) + 32));
    };
    QObject::connect(box, &QComboBox::currentTextChanged, box, fit);
    fit();
}

} // namespace

SettingsBar::SettingsBar(QWidget* parent) : QWidget(parent), m_metric(new QComboBox)
{
    (new FlowLayout(this))->setSpacing(8);
    m_metric->setObjectName("metric");
    m_metric->setToolTip(
        plainToolTip("What to compare. The primary metric is time, wherever it was measured."));
    narrow(m_metric);
    addControl("Metric", m_metric);
    connect(m_metric, &QComboBox::activated, this, [this] {
        m_settings.metric = m_metric->currentData().toString();
        emit settingsEdited(m_settings);
    });
    m_test = addChoice("Test", "test", &Settings::test);
    m_center = addChoice("Centre", "center", &Settings::center);
    m_interval = addChoice("Interval", "interval", &Settings::interval);
    m_correction = addChoice("Correction", "correction", &Settings::correction);

    m_alpha = addNumber("Alpha", "alpha", &Settings::alpha);
    m_alpha->setToolTip(plainToolTip("The risk of a false alarm that you accept."));
    m_threshold = addNumber("Threshold", "threshold", &Settings::threshold);
    m_threshold->setToolTip(plainToolTip("The smallest change that matters to you."));
    const QSignalBlocker settingUp(this);
    m_alpha->setDecimals(3);
    m_alpha->setRange(0.001, 0.5);
    m_alpha->setSingleStep(0.01);
    m_threshold->setDecimals(1);
    m_threshold->setRange(0, 999);
    m_threshold->setSuffix("%");
    setMetrics({});
    showSettings({});
}

void SettingsBar::showSettings(const Settings& settings)
{
    const QSignalBlocker quiet(this);
    if (m_metric->findData(settings.metric) < 0)
        m_metric->addItem(settings.metric, settings.metric);
    m_metric->setCurrentIndex(settings.metric.isEmpty() ? 0 : m_metric->findData(settings.metric));
    m_test->setCurrentIndex(static_cast<int>(settings.test));
    m_center->setCurrentIndex(static_cast<int>(settings.center));
    m_interval->setCurrentIndex(static_cast<int>(settings.interval));
    m_correction->setCurrentIndex(static_cast<int>(settings.correction));
    m_correction->setEnabled(settings.test != Test::None);
    m_alpha->setValue(settings.alpha);
    m_threshold->setValue(settings.threshold);
    m_settings = settings;
}

void SettingsBar::setMetrics(const std::vector<Metric>& metrics)
{
    m_metric->clear();
    m_metric->addItem("Primary", QString(""));
    for (const Metric& metric : metrics) {
        if (m_metric->findData(metric.name()) < 0)
            m_metric->addItem(metric.unit().isEmpty() ? metric.name()
                                                      : metric.name() + " (" + metric.unit() + ')',
                              metric.name());
    }
    m_metric->view()->setMinimumWidth(m_metric->view()->sizeHintForColumn(0) + 24);
    showSettings(Settings(m_settings));
}

void SettingsBar::addControl(const QString& title, QWidget* control)
{
    control->setAccessibleName(title);
    auto* pair = new QWidget;
    auto* row = new QHBoxLayout(pair);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(mutedLabel(title));
    row->addWidget(control);
    layout()->addWidget(pair);
}

template <typename Option>
QComboBox* SettingsBar::addChoice(const QString& title, const QString& name, Option Settings::*option)
{
    QComboBox* box = choiceBox(name, choices<Option>());
    narrow(box);
    addControl(title, box);
    connect(box, &QComboBox::activated, this, [this, option](int index) {
        m_settings.*option = static_cast<Option>(index);
        emit settingsEdited(m_settings);
    });
    return box;
}

QDoubleSpinBox* SettingsBar::addNumber(const QString& title, const QString& name, double Settings::*number)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setKeyboardTracking(false);
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("0.050") + 28);
    addControl(title, box);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, number](double value) {
        m_settings.*number = value;
        emit settingsEdited(m_settings);
    });
    return box;
}

} // namespace benchlens
