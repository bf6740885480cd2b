#pragma once

#include "core/select/settings.h"

#include <QComboBox>

class QDialog;
class QDialogButtonBox;
class QLabel;
class QMenu;
class QToolButton;
class QVBoxLayout;

/// Small controls, set up the same way everywhere.
namespace benchlens {

/// How long the status bar shows a message.
constexpr int messageMs = 10'000;

/// Shows its text as it is, whatever markup that holds.
QLabel* plainLabel(const QString& text = {});
/// A plain label in the palette's quieter colour.
QLabel* mutedLabel(const QString& text = {});
QToolButton* flatButton(const QString& name, const QString& text, const QString& toolTip);
/// Gives the button a menu that is filled afresh each time it opens.
void attachMenu(QToolButton* button, const std::function<void(QMenu*)>& fill);
void fillOnShow(QMenu* menu, const std::function<void(QMenu*)>& fill);
/// OK and Cancel, connected to the dialog.
QDialogButtonBox* okCancelButtons(QDialog* dialog);
bool confirm(QWidget* parent, const QString& title, const QString& text);
/// One line, trimmed; absent when cancelled.
std::optional<QString> askText(QWidget* parent, const QString& title, const QString& prompt,
                               const QString& text);
/// Keeps an ampersand from becoming a shortcut in a menu, button or tab.
QString withoutMnemonic(QString text);

/// Its index is the option's value, and its tooltips are the explanations.
QComboBox* choiceBox(const QString& name, const std::vector<Choice>& choices);

/// Makes the box as wide as its choice, within reason. Its list stays as wide as its entries.
void fitToCurrent(QComboBox* box);

/// Gives the widget a layout without margins or gaps.
QVBoxLayout* flushColumn(QWidget* owner);

} // namespace benchlens
