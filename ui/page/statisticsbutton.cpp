#include "ui/page/statisticsbutton.h"

#include "core/report/comparisontables.h"
#include "ui/common/controls.h"
#include "ui/common/theme.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

namespace benchlens {

namespace {

bool hasControl(const Setting& setting)
{
    return !setting.choices.empty() || setting.range;
}

/// "threshold 5%", for each that is not at its default.
QStringList departures(const Settings& settings)
{
    QStringList all;
    for (const Setting& setting : allSettings()) {
        if (hasControl(setting) && setting.values(settings) != setting.values({}))
            all << setting.title.toLower() + ' ' + setting.values(settings).front() +
                       (setting.range ? setting.range->suffix : QString());
    }
    return all;
}

} // namespace

StatisticsButton::StatisticsButton()
{
    setObjectName("statistics");
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    for (const Setting& setting : allSettings()) {
        if (hasControl(setting))
            form->addRow(setting.title, setting.range ? numberControl(setting) : choiceControl(setting));
    }
    auto* defaults = new QPushButton("Restore Defaults");
    defaults->setObjectName("statisticsDefaults");
    connect(defaults, &QPushButton::clicked, this, &StatisticsButton::restoreDefaults);
    form->addRow(m_defaults = defaults);
    auto* action = new QWidgetAction(this);
    action->setDefaultWidget(panel);
    setMenu(new QMenu(this));
    menu()->addAction(action);
    setPopupMode(InstantPopup);
    showSettings({});
}

void StatisticsButton::showSettings(const Settings& settings)
{
    constexpr int widest = 230;
    m_settings = settings;
    for (const auto& refresh : m_refreshers)
        refresh();
    const QStringList changed = departures(settings);
    const QString all = changed.join(", ");
    const QString brief = fontMetrics().horizontalAdvance(all) <= widest
                              ? all
                              : changed.front() + QString(" and %1 more").arg(changed.size() - 1);
    setText((changed.isEmpty() ? "Statistics" : "Statistics: " + brief) + "  ");
    setToolTip(plainToolTip(settingsSentence(settings)));
    m_defaults->setEnabled(!changed.isEmpty() || settings.thresholdGiven);
}

void StatisticsButton::restoreDefaults()
{
    for (const Setting& setting : allSettings()) {
        if (hasControl(setting))
            std::ignore = setting.take(m_settings, setting.values({}).front());
    }
    m_settings.thresholdGiven = false;
    emit settingsEdited(m_settings);
}

QWidget* StatisticsButton::choiceControl(const Setting& setting)
{
    QComboBox* box = choiceBox(setting.names.front(), setting.choices);

    connect(box, &QComboBox::activated, this,
            [this, &setting](int index) { take(setting, setting.choices[index].name); });
    m_refreshers.emplace_back([this, box, &setting] {
        box->setCurrentIndex(static_cast<int>(
            std::ranges::find(setting.choices, setting.values(m_settings).front(), &Choice::name) -
            setting.choices.begin()));
        box->setEnabled(!setting.needsTest || m_settings.test != Test::None);
    });
    return box;
}

QWidget* StatisticsButton::numberControl(const Setting& setting)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(setting.names.front());
    box->setToolTip(plainToolTip(setting.help));
    box->setKeyboardTracking(false);
    box->setDecimals(setting.range->decimals);
    box->setRange(setting.range->least, setting.range->most);
    box->setSingleStep(setting.range->step);
    box->setSuffix(setting.range->suffix);

    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, &setting](double value) { take(setting, exactNumber(value)); });
    m_refreshers.emplace_back([this, box, &setting] {
        const QSignalBlocker quiet(box);
        box->setValue(setting.values(m_settings).front().toDouble());
    });
    return box;
}

void StatisticsButton::take(const Setting& setting, const QString& value)
{
    if (setting.take(m_settings, value))
        emit settingsEdited(m_settings);
}

} // namespace benchlens
