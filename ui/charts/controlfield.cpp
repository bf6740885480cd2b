#include "ui/charts/controlfield.h"

#include "ui/common/controls.h"
#include "ui/common/theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QToolButton>

#include <algorithm>

namespace benchlens {

namespace {

int widthOfLongest(const QStringList& texts, const QFontMetrics& metrics)
{
    return metrics.horizontalAdvance(*std::ranges::max_element(texts, {}, &QString::size));
}

} // namespace

ControlField::ControlField(const Control& control, QWidget* parent)
    : QWidget(parent), m_control{.key = control.key, .form = control.form}
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    QLabel* title = plainLabel(fontMetrics().elidedText(control.title, Qt::ElideRight, 110));
    title->setForegroundRole(QPalette::PlaceholderText);
    layout->addWidget(title);

    QWidget* editor = nullptr;
    if (control.form == Control::Form::Slider)
        editor = makeSlider();
    else if (control.form == Control::Form::Text)
        editor = makeText();
    else
        editor = control.form == Control::Form::Checks ? makeChecks() : makeList();
    editor->setObjectName(control.key);
    editor->setAccessibleName(control.title);
    layout->addWidget(editor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (m_sliderValue)
        layout->addWidget(m_sliderValue);
    setControl(control);
}

QWidget* ControlField::makeList()
{
    m_list = new QComboBox;
    m_list->setMaxVisibleItems(30);
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_list, &QComboBox::currentIndexChanged, this, &ControlField::chooseEntry);
    return m_list;
}

QWidget* ControlField::makeSlider()
{
    m_slider = new QSlider(Qt::Horizontal);
    m_slider->setFixedWidth(76);
    m_slider->setPageStep(1);
    m_sliderValue = plainLabel({});
    connect(m_slider, &QSlider::valueChanged, this, &ControlField::chooseEntry);
    return m_slider;
}

QWidget* ControlField::makeChecks()
{
    m_checks = new QToolButton;
    m_checks->setPopupMode(QToolButton::InstantPopup);
    m_checks->setMenu(new QMenu(m_checks));
    connect(m_checks->menu(), &QMenu::aboutToShow, this, &ControlField::fillChecks);
    return m_checks;
}

QWidget* ControlField::makeText()
{
    m_text = new QLineEdit;
    m_text->setFixedWidth(fontMetrics().horizontalAdvance("000.0 tokens"));
    connect(m_text, &QLineEdit::editingFinished, this, [this] {
        if (m_text->text() != m_control.current.value(0))
            emit chosen(QString(m_control.key), {m_text->text()});
    });
    return m_text;
}

bool ControlField::canShow(const Control& control) const
{
    return control.key == m_control.key && control.form == m_control.form;
}

void ControlField::setControl(const Control& control)
{
    const bool sameEntries = control.values == m_control.values && control.titles == m_control.titles &&
                             control.offersAll == m_control.offersAll;
    m_control = control;
    const QSignalBlocker blocker(this);
    const QStringList texts = entries();
    const int longest = widthOfLongest(texts, fontMetrics());
    if (m_list) {
        if (!sameEntries) {
            m_list->clear();
            m_list->addItems(texts);
            m_list->view()->setMinimumWidth(std::min(longest + 48, 720));
            m_list->setFixedWidth(std::clamp(longest + 34, 44, 290));
        }
        m_list->setCurrentIndex(currentEntry());
        m_list->setToolTip(plainToolTip(m_list->currentText()));
    } else if (m_text) {
        m_text->setPlaceholderText(texts.front());
        m_text->setText(control.current.value(0));
    } else if (m_slider) {
        m_slider->setMaximum(static_cast<int>(texts.size()) - 1);
        m_slider->setValue(currentEntry());
        m_sliderValue->setText(texts[currentEntry()]);
        m_sliderValue->setFixedWidth(std::min(longest + 2, 110));
    } else {
        m_checks->setText(control.current.isEmpty()
                              ? QString("all ")
                              : QString("%1 of %2 ").arg(control.current.size()).arg(control.values.size()));
    }
}

QStringList ControlField::entries() const
{
    QStringList texts(m_control.offersAll ? 1 : 0, "all");
    for (qsizetype index = 0; index < m_control.values.size(); ++index)
        texts << m_control.titleAt(index);
    return texts;
}

int ControlField::currentEntry() const
{
    if (m_control.current.isEmpty())
        return 0;
    return static_cast<int>(std::max<qsizetype>(m_control.values.indexOf(m_control.current.first()), 0)) +
           (m_control.offersAll ? 1 : 0);
}

void ControlField::chooseEntry(int entry)
{
    const int index = entry - (m_control.offersAll ? 1 : 0);
    emit chosen(QString(m_control.key), index < 0 ? QStringList() : m_control.values.mid(index, 1));
}

void ControlField::fillChecks()
{
    constexpr qsizetype mostEntries = 200;
    QMenu* menu = m_checks->menu();
    menu->clear();
    menu->addAction("All", this, [this] { emit chosen(QString(m_control.key), {}); });
    menu->addSeparator();
    const QStringList shown = m_control.current.isEmpty() ? m_control.values : m_control.current;
    for (qsizetype index = 0; index < std::min(m_control.values.size(), mostEntries); ++index) {
        const QString value = m_control.values[index];
        QAction* action = menu->addAction(m_control.titleAt(index).replace('&', "&&"));
        action->setCheckable(true);
        action->setChecked(shown.contains(value));
        connect(action, &QAction::triggered, this, [this, shown, value] {
            QStringList values = shown;
            if (!values.removeOne(value))
                values << value;
            emit chosen(QString(m_control.key), values);
        });
    }
}

} // namespace benchlens
