#include "ui/common/controls.h"

#include "ui/common/theme.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QDialogButtonBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QToolButton>
#include <QVBoxLayout>

namespace benchlens {

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* mutedLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QToolButton* flatButton(const QString& name, const QString& text, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(plainToolTip(toolTip));
    button->setAccessibleName(text.size() > 2 ? text : toolTip);
    button->setAutoRaise(true);
    return button;
}

void attachMenu(QToolButton* button, const std::function<void(QMenu*)>& fill)
{
    button->setText(button->text() + "  "); // Room for the style's arrow.
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    fillOnShow(button->menu(), fill);
}

void fillOnShow(QMenu* menu, const std::function<void(QMenu*)>& fill)
{
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        fill(menu);
    });
}

QDialogButtonBox* okCancelButtons(QDialog* dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

QComboBox* choiceBox(const QString& name, const std::vector<Choice>& choices)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    for (const Choice& choice : choices) {
        box->addItem(choice.title);
        box->setItemData(box->count() - 1, plainToolTip(choice.explanation), Qt::ToolTipRole);
    }
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    const auto explain = [box] { box->setToolTip(box->currentData(Qt::ToolTipRole).toString()); };
    QObject::connect(box, &QComboBox::currentIndexChanged, box, explain);
    explain();
    return box;
}

void fitToCurrent(QComboBox* box)
{
    constexpr int widest = 200;
    box->setFixedWidth(std::min(widest, box->fontMetrics().horizontalAdvance(box->currentText()) + 32));
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
}

QVBoxLayout* flushColumn(QWidget* owner)
{
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

bool confirm(QWidget* parent, const QString& title, const QString& text)
{
    QMessageBox question(QMessageBox::Question, title, text, QMessageBox::Yes | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    return question.exec() == QMessageBox::Yes;
}

std::optional<QString> askText(QWidget* parent, const QString& title, const QString& prompt,
                               const QString& text)
{
    QInputDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.setLabelText(plainToolTip(prompt));
    dialog.setTextValue(text);
    dialog.resize(480, 0);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.textValue().trimmed()) : std::nullopt;
}

} // namespace benchlens
