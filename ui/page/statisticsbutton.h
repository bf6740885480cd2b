#pragma once

#include "core/select/settings.h"

#include <QToolButton>

namespace benchlens {

/// Opens a control for each setting that is a choice or a number, and names those that are not at their
/// defaults.
class StatisticsButton : public QToolButton {
    Q_OBJECT

public:
    StatisticsButton();

    void showSettings(const Settings& settings);

signals:
    void settingsEdited(const benchlens::Settings& settings);

private:
    QWidget* choiceControl(const Setting& setting);
    QWidget* numberControl(const Setting& setting);
    void take(const Setting& setting, const QString& value);
    void restoreDefaults();

    Settings m_settings;
    QWidget* m_defaults;
    std::vector<std::function<void()>> m_refreshers; ///< Each makes one control show its setting.
};

} // namespace benchlens
