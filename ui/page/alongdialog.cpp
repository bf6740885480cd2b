#include "ui/page/alongdialog.h"

#include "ui/common/controls.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace benchlens {

AlongDialog::AlongDialog(Request request, const std::shared_ptr<Library>& library, QWidget* parent)
    : QDialog(parent), m_request(std::move(request)), m_hint(mutedLabel("Reading the parameters…")),
      m_key(new QComboBox), m_reference(new QComboBox), m_compared(new QListWidget),
      m_buttons(okCancelButtons(this))
{
    setWindowTitle("Compare Along a Parameter");
    setMinimumWidth(400);
    m_key->setObjectName("alongKey");
    m_reference->setObjectName("alongReference");
    m_hint->setWordWrap(true);
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    auto* form = new QFormLayout(this);
    form->addRow(m_hint);
    form->addRow("&Parameter", m_key);
    form->addRow("&Reference", m_reference);
    form->addRow("&Compared", m_compared);
    form->addRow(m_buttons);

    connect(m_key, &QComboBox::currentIndexChanged, this, &AlongDialog::showValues);
    connect(m_reference, &QComboBox::currentIndexChanged, this, &AlongDialog::showOthers);
    connect(m_compared, &QListWidget::itemChanged, this,
            [this] { m_buttons->button(QDialogButtonBox::Ok)->setEnabled(!comparedValues().isEmpty()); });

    m_request.reference->query = m_request.reference->query.ofRuns();

    m_jobs.start(
        [library, query = m_request.narrowed(*m_request.reference)](const Progress& progress) {
            return library->select(query, Use::Side, progress).map(comparableAxes);
        },
        [this](const Result<std::vector<FieldValues>>& axes) { showAxes(axes); });
}

Request AlongDialog::request() const
{
    const Field& field = m_axes[m_key->currentIndex()].field;
    Request along = m_request;
    along.reference = Side{m_request.reference->query.with(field, {m_reference->currentText()})};
    along.candidates.clear();
    const auto add = [&](const Query& runs, const QStringList& values) {
        for (const QString& value : values) {
            const Side side{runs.with(field, {value})};
            if (side != along.reference && std::ranges::count(along.candidates, side) == 0)
                along.candidates.push_back(side);
        }
    };
    add(m_request.reference->query, comparedValues());
    // Metrics are compared to see how the gap between them differs from one target to the next.
    for (const Side& other : field == fields::metric ? m_request.candidates : std::vector<Side>())
        add(other.query.ofRuns(), QStringList(m_reference->currentText()) + comparedValues());
    return along;
}

void AlongDialog::showAxes(const Result<std::vector<FieldValues>>& axes)
{
    m_axes = axes.value_or(std::vector<FieldValues>());
    if (m_axes.empty())
        m_hint->setText(axes ? "These cases differ in no parameter." : axes.error().toString());
    else
        m_hint->setText("Cases that differ only in this parameter are paired.");
    for (const FieldValues& axis : m_axes)
        m_key->addItem(axis.field.name());
}

void AlongDialog::showValues()
{
    m_reference->clear();
    m_reference->addItems(m_axes[m_key->currentIndex()].values);
}

void AlongDialog::showOthers()
{
    constexpr qsizetype mostChecked = 4;
    QStringList others = m_axes[m_key->currentIndex()].values;
    others.removeAll(m_reference->currentText());
    m_compared->clear();
    for (const QString& value : std::as_const(others)) {
        auto* item = new QListWidgetItem(value);
        item->setCheckState(others.size() <= mostChecked || m_compared->count() == 0 ? Qt::Checked
                                                                                     : Qt::Unchecked);
        m_compared->addItem(item);
    }
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(true);
}

QStringList AlongDialog::comparedValues() const
{
    QStringList values;
    for (int row = 0; row < m_compared->count(); ++row) {
        if (m_compared->item(row)->checkState() == Qt::Checked)
            values << m_compared->item(row)->text();
    }
    return values;
}

} // namespace benchlens
