#pragma once

#include "core/report/plots/figure.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;
class QToolButton;

namespace benchlens {

/// One control with its title: a drop-down, a slider with its value, a text, or a menu of check marks.
class ControlField : public QWidget {
    Q_OBJECT

public:
    ControlField(const Control& control, QWidget* parent);

    const QString& key() const { return m_control.key; }
    bool canShow(const Control& control) const;
    void setControl(const Control& control);

signals:
    void chosen(const QString& key, const QStringList& values);

private:
    QWidget* makeList();
    QWidget* makeSlider();
    QWidget* makeChecks();
    QWidget* makeText();
    /// "all" comes first where it is offered.
    QStringList entries() const;
    int currentEntry() const;
    void chooseEntry(int entry);
    void fillChecks();

    Control m_control;
    QComboBox* m_list = nullptr;
    QSlider* m_slider = nullptr;
    QLabel* m_sliderValue = nullptr;
    QToolButton* m_checks = nullptr;
    QLineEdit* m_text = nullptr;
};

} // namespace benchlens
