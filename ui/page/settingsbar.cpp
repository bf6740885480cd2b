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
    for (const Setting& setting : allSettings()) {
        if (!setting.choices.empty())
            addChoice(setting);
        else if (setting.range)
            addNumber(setting);
    }
    setMetrics({});
    showSettings({});
}

void SettingsBar::showSettings(const Settings& settings)
{
    const QSignalBlocker quiet(this);
    if (m_metric->findData(settings.metric) < 0)
        m_metric->addItem(settings.metric, settings.metric);
    m_metric->setCurrentIndex(settings.metric.isEmpty() ? 0 : m_metric->findData(settings.metric));
    m_settings = settings;
    for (const auto& refresh : m_refreshers)
        refresh();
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

void SettingsBar::addChoice(const Setting& setting)
{
    QComboBox* box = choiceBox(setting.names.front(), setting.choices);
    narrow(box);
    addControl(setting.title, box);
    connect(box, &QComboBox::activated, this,
            [this, &setting](int index) { take(setting, setting.choices[index].name); });
    m_refreshers.emplace_back([this, box, &setting] {
        box->setCurrentIndex(static_cast<int>(
            std::ranges::find(setting.choices, setting.values(m_settings).front(), &Choice::name) -
            setting.choices.begin()));
        box->setEnabled(!setting.needsTest || m_settings.test != Test::None);
    });
}

void SettingsBar::addNumber(const Setting& setting)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(setting.names.front());
    box->setToolTip(plainToolTip(setting.help));
    box->setKeyboardTracking(false);
    box->setDecimals(setting.range->decimals);
    box->setRange(setting.range->least, setting.range->most);
    box->setSingleStep(setting.range->step);
    box->setSuffix(setting.range->suffix);
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("0.050") + 28);
    addControl(setting.title, box);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, &setting](double value) { take(setting, exactNumber(value)); });
    m_refreshers.emplace_back([this, box, &setting] {
        const QSignalBlocker quiet(box);
        box->setValue(setting.values(m_settings).front().toDouble());
    });
}

void SettingsBar::take(const Setting& setting, const QString& value)
{
    if (setting.take(m_settings, value))
        emit settingsEdited(m_settings);
}

} // namespace benchlens
