#pragma once

#include "core/analysis/settings.h"
#include "core/model/metric.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace benchlens {

/// The controls for metric, test, centre, interval, correction, alpha and threshold.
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
    template <typename Option>
    QComboBox* addChoice(const QString& title, const QString& name, Option Settings::*option);
    QDoubleSpinBox* addNumber(const QString& title, const QString& name, double Settings::*number);

    Settings m_settings;
    QComboBox* m_metric;
    QComboBox* m_test = nullptr;
    QComboBox* m_center = nullptr;
    QComboBox* m_interval = nullptr;
    QComboBox* m_correction = nullptr;
    QDoubleSpinBox* m_alpha = nullptr;
    QDoubleSpinBox* m_threshold = nullptr;
};

} // namespace benchlens
