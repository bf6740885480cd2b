#include "ui/page/filterbar.h"

#include "core/model/units.h"
#include "core/report/findingtext.h"
#include "core/report/grouptables.h"
#include "ui/common/controls.h"
#include "ui/common/flowlayout.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>

namespace benchlens {

FilterBar::FilterBar()
    : m_entry(new QLineEdit), m_status(mutedLabel()),
      m_chained(flatButton("chained", "Step by step", "Compare each run with the one before it."))
{
    QToolButton* fields =
        flatButton("filterFields", "Filter", "Show only the cases with a value, or within a range.");
    attachMenu(fields, [this](QMenu* menu) { fillFieldMenu(menu); });
    m_entry->setObjectName("caseFilter");
    m_entry->setAccessibleName("Filter cases");
    m_entry->setPlaceholderText("word, key=value, key>=16Mi ⏎");
    m_entry->setToolTip(plainToolTip(
        "Words, key=a|b, key>=N, key<=N or key~REGEX, with commas between them. Enter adds them."));
    m_entry->setFixedWidth(fontMetrics().horizontalAdvance(m_entry->placeholderText()) + 16);
    m_status->setObjectName("filterStatus");
    setFocusProxy(m_entry);
    auto* chips = new QWidget;
    m_chips = new FlowLayout(chips);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(5);
    row->addWidget(fields);
    row->addWidget(m_entry);
    row->addWidget(chips, 1, Qt::AlignVCenter);
    row->addWidget(m_status);
    row->addSpacing(8);
    row->addWidget(m_chained);
    row->addWidget(mutedLabel("Group by"));
    for (QComboBox*& box : m_groups) {
        box = new QComboBox;
        box->setObjectName(box == m_groups.front() ? "groupBy" : "thenGroupBy");
        box->setAccessibleName(box == m_groups.front() ? "Group by" : "Then group by");
        box->setMaxVisibleItems(24);
        row->addWidget(box);
        connect(box, &QComboBox::activated, this, &FilterBar::takeGrouping, Qt::QueuedConnection);
    }
    m_chained->setCheckable(true);
    connect(m_chained, &QToolButton::clicked, this, [this](bool on) {
        Request request = m_request;
        request.settings.chained = on;
        emit requestEdited(request);
    });
    connect(new QShortcut(Qt::Key_Down, m_entry, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
            this, [this] {
                takeTyped();
                emit left();
            });
    connect(m_entry, &QLineEdit::returnPressed, this, &FilterBar::takeTyped);
    showGrouping();
}

void FilterBar::showRequest(const Request& request)
{
    m_request = request;
    m_chips->clear();
    if (!request.suites.isEmpty()) {
        Request wider = request;
        wider.suites.clear();
        addChip("allSuites",
                request.suites.size() == 1 ? request.suites.front() : counted(request.suites.size(), "suite"),
                request.suites.join('\n'), wider);
    }
    for (const Filter& filter : request.settings.where) {
        Request wider = request;
        std::erase(wider.settings.where, filter);
        addChip("filterChip", chipText(filter), filter.toString(), wider);
    }
    showGrouping();
}

void FilterBar::showAnalysis(const Analysis* analysis, const std::vector<FieldChoice>& choices)
{
    const bool isFiltered = analysis && !analysis->settings.where.empty();
    m_status->setText(
        isFiltered ? QString::number(analysis->lines.size()) + " of " +
                         counted(static_cast<qint64>(analysis->unfiltered),
                                 std::ranges::any_of(analysis->comparisons, &Comparison::asksSeveralMetrics)
                                     ? "row"
                                     : "case")
                   : QString());
    if (analysis)
        m_choices = choices;
    showGrouping();
}

void FilterBar::addFilters(const Filters& filters)
{
    Request request = m_request;
    request.settings.where = narrowedBy(request.settings.where, filters);
    if (request != m_request)
        emit requestEdited(request);
}

void FilterBar::takeTyped()
{
    const auto filters = parseCaseFilters(m_entry->text());
    if (!filters) {
        m_status->setText(
            fontMetrics().elidedText("⚠ " + filters.error().message, Qt::ElideMiddle, width() / 2));
        return;
    }
    m_entry->clear();
    m_status->clear();
    addFilters(*filters);
}

void FilterBar::addChip(const QString& name, const QString& text, const QString& toolTip,
                        const Request& without)
{
    constexpr int widest = 220;
    QToolButton* chip = flatButton(
        name, withoutMnemonic(fontMetrics().elidedText(oneLine(text), Qt::ElideMiddle, widest)) + "  ✕",
        toolTip + "\nClick to remove it from the filter.");
    chip->setAutoRaise(false);
    connect(chip, &QToolButton::clicked, this, [this, without] { emit requestEdited(without); });
    m_chips->addWidget(chip);
}

void FilterBar::fillFieldMenu(QMenu* menu)
{
    for (const FieldChoice& choice : m_choices) {
        fillOnShow(menu->addMenu(withoutMnemonic(choice.field.name())), [this, choice](QMenu* values) {
            if (choice.isNumeric) {
                fillValueMenu(values->addMenu("From"), choice, Filter::Op::AtLeast);
                fillValueMenu(values->addMenu("Up To"), choice, Filter::Op::AtMost);
                values->addSeparator();
            }
            fillValueMenu(values, choice, Filter::Op::Equals);
        });
    }
    menu->addSeparator();
    menu->addAction("&Clear the Filter", this,
                    [this] {
                        Request request = m_request;
                        request.settings.where.clear();
                        request.suites.clear();
                        emit requestEdited(request);
                    })
        ->setEnabled(m_chips->count() > 0);
}

void FilterBar::fillValueMenu(QMenu* menu, const FieldChoice& choice, Filter::Op op)
{
    constexpr qsizetype mostValues = 100;
    for (const QString& value : choice.values.mid(0, mostValues))
        menu->addAction(withoutMnemonic(oneLine(groupValueText(value))), this,
                        [this, filter = Filter{choice.field, {value}, op}] { addFilters({filter}); });
    if (choice.values.size() > mostValues)
        menu->addAction(QString("Type one of the other %1").arg(choice.values.size() - mostValues))
            ->setEnabled(false);
}

void FilterBar::showGrouping()
{
    const QStringList chosen = namesOf(m_request.settings.groupBy);
    QStringList names = chosen;
    for (const FieldChoice& choice : m_choices)
        names << choice.field.name();
    names.removeDuplicates();
    for (qsizetype place = 0; QComboBox * box : m_groups) {
        box->clear();
        box->addItem(place == 0 ? "nothing" : "and…");
        box->addItems(names.mid(place));
        box->setCurrentIndex(place++ < chosen.size() ? 1 : 0);
        box->setEnabled(!m_request.candidates.empty());
        fitToCurrent(box);
    }
    m_groups.back()->setVisible(!chosen.isEmpty());
    m_chained->setChecked(m_request.settings.chained);
    m_chained->setVisible(m_request.candidates.size() > 1 || m_request.settings.chained);
}

void FilterBar::takeGrouping()
{
    Request request = m_request;
    request.settings.groupBy.clear();
    for (const QComboBox* box : m_groups) {
        if (box->currentIndex() == 0)
            break;
        unite(request.settings.groupBy, {Field::named(box->currentText())});
    }
    emit requestEdited(request);
}

} // namespace benchlens
