#pragma once

#include "core/report/plots/figure.h"

#include <QWidget>

class QHBoxLayout;
class QMenu;
class QToolButton;
class QVBoxLayout;

namespace benchlens {

class ControlField;

/// A figure's controls in one row. Those that do not fit move to a pop-up, so any width will do.
/// Each control's widget, or submenu, has the control's key as its object name.
class ControlRow : public QWidget {
    Q_OBJECT

public:
    explicit ControlRow(QWidget* parent = nullptr);

    /// Keeps the widgets of controls that were there before, so a slider can be dragged through redraws.
    void setControls(const std::vector<Control>& controls);
    /// The menu at the row's end. It starts with the controls of Form::Menu; the owner appends its own
    /// actions.
    QMenu* menu() const { return m_menu; }

    QSize minimumSizeHint() const override;

signals:
    void chosen(const QString& key, const QStringList& values);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setSubmenus(const std::vector<Control>& controls);
    void arrange();

    QHBoxLayout* m_row;
    QToolButton* m_moreButton;
    QVBoxLayout* m_overflow;
    QToolButton* m_menuButton;
    QMenu* m_menu;
    QAction* m_endOfSubmenus;
    std::vector<ControlField*> m_fields;
    std::vector<QMenu*> m_submenus;
};

} // namespace benchlens
