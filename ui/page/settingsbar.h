#pragma once

#include "core/model/metric.h"
#include "core/select/settings.h"

#include <QWidget>

class QComboBox;

namespace benchlens {

/// The controls for the metric, and for each setting that is a choice or a number.
class SettingsBar : public QWidget {
    Q_OBJECT

public:
    explicit SettingsBar(QWidget* parent = nullptr);

    void showSettings(const Settings& settings);
    void setMetrics(const std::vector<Metric>& metrics);

signals:
    void settingsEdited(const benchlens::Settings& settings);

private:
    void addControl(const QString& title, QWidget* control);
    void addChoice(const Setting& setting);
    void addNumber(const Setting& setting);
    void take(const Setting& setting, const QString& value);

    Settings m_settings;
    QComboBox* m_metric;
    std::vector<std::function<void()>> m_refreshers; ///< Each makes one control show its setting.
};

} // namespace benchlens
