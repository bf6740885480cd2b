#include "ui/layers/layerspane.h"

#include "ui/common/tableview.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QHeaderView>
#include <QJsonArray>
#include <QLabel>
#include <QSet>
#include <QStackedLayout>
#include <QStyledItemDelegate>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace benchlens {

struct LayersPane::Shown {
    LayerBreakdown breakdown;
    LayerSides sides;
    QString totals;
    int referenceColor = 0;
    int candidateColor = 0;
    Table table;
    QHash<QString, QString> shortNames;
};

namespace {

const char* const howToProfile = "No layer times in these runs.\n\n"
                                 "Record them with benchmark_app -report_type average_counters, "
                                 "trtexec --exportProfile, ONNX Runtime's enable_profiling or "
                                 "benchmark_model --enable_op_profiling.";

/// Shortens names on screen only: copies and exports keep them whole.
class NameDelegate : public QStyledItemDelegate {
public:
    NameDelegate(std::function<QString(const QString&)> shorten, QObject* parent)
        : QStyledItemDelegate(parent), m_shorten(std::move(shorten))
    {
    }

    QString displayText(const QVariant& value, const QLocale& /*locale*/) const override
    {
        return oneLine(m_shorten(value.toString()));
    }

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->state &= ~QStyle::State_HasFocus;
    }

private:
    std::function<QString(const QString&)> m_shorten;
};

QComboBox* createChoice(const QString& name, const QString& purpose)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(purpose);
    box->setToolTip(purpose);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    return box;
}

QLabel* createText(const QString& name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

/// Keeps the choice where the new items still have it.
void refill(QComboBox* box, const std::vector<std::pair<QString, int>>& items)
{
    const QString previous = box->currentText();
    box->clear();
    for (const auto& [text, value] : items)
        box->addItem(oneLine(text), value);
    box->setCurrentIndex(std::max(0, box->findText(previous)));
    box->setVisible(items.size() > 1);
}

/// Unlike `Analysis::measured`, this takes the reference from the chosen comparison, and keeps a side whose
/// layers are all it has.
std::pair<Measured, Measured> sidesOf(const Line& line, int comparison)
{
    const auto index = static_cast<std::size_t>(comparison);
    if (const Row* row = index < line.rows.size() ? line.rows[index] : nullptr)
        return {row->reference, row->candidate};
    return {line.reference ? *line.reference : Measured(), Measured()};
}

/// Labels that would crowd out the layers' names give way to the sides' roles.
LayerSides headings(const LayerSides& sides)
{
    constexpr qsizetype longest = 12;
    const bool fit = std::max(sides.reference.size(), sides.candidate.size()) <= longest;
    return fit ? sides : LayerSides{"Reference", "Compared"};
}

QString describe(const LayerPart& part, const LayerSides& sides)
{
    constexpr int listed = 12;
    if (!part.regrouped && !part.referenceLayers.isEmpty() && !part.candidateLayers.isEmpty())
        return part.name;
    const auto side = [](const QString& label, const QStringList& names) {
        const QString list = names.isEmpty() ? "no match" : names.mid(0, listed).join("\n    ");
        return label + ":\n    " + list + (names.size() > listed ? "\n    …" : "");
    };
    return side(sides.reference, part.referenceLayers) + '\n' + side(sides.candidate, part.candidateLayers);
}

} // namespace

LayersPane::LayersPane()
    : Pane("layers", "Layers"), m_pages(new QStackedLayout(this)), m_emptyMessage(createText("emptyMessage")),
      m_grouping(createChoice("grouping", "Group the time")), m_case(createChoice("case", "Profiled case")),
      m_candidate(createChoice("candidate", "Compared run")), m_table(new TableView),
      m_total(createText("total"))
{
    m_emptyMessage->setAlignment(Qt::AlignCenter);
    m_emptyMessage->setForegroundRole(QPalette::PlaceholderText);
    m_emptyMessage->setMargin(12);
    m_pages->addWidget(m_emptyMessage);
    m_pages->addWidget(createResults());

    for (QComboBox* box : {m_grouping, m_case, m_candidate})
        connect(box, &QComboBox::activated, this, &LayersPane::refresh);
    connect(m_case, &QComboBox::activated, this,
            [this] { emit lineSelected(m_case->currentData().toInt()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &LayersPane::announceSelection);
    connect(m_table, &TableView::problemFound, this, &Pane::problemFound);
    connect(&m_job, &JobRunner::failed, this,
            [this](const QString& message) { emit problemFound({.message = message}); });
    LayersPane::showAnalysis(nullptr);
}

QWidget* LayersPane::createResults()
{
    m_grouping->addItems({"By layer", "By operator type"});
    m_grouping->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* exportButton = new QToolButton;
    exportButton->setText("Export…");
    exportButton->setToolTip("Save this table as CSV");
    exportButton->setAutoRaise(true);
    connect(exportButton, &QToolButton::clicked, m_table, &TableView::exportCsv);
    auto* choices = new QHBoxLayout;
    choices->setContentsMargins(4, 4, 4, 0);
    choices->addWidget(m_grouping);
    choices->addWidget(m_case, 2);
    choices->addWidget(m_candidate, 1);
    choices->addStretch();
    choices->addWidget(exportButton);

    m_table->setAccessibleName("Time by layer");
    m_table->setHiddenColumns({"note"});
    m_table->horizontalHeader()->setStretchLastSection(false);
    const auto shorten = [this](const QString& name) {
        return m_shown ? m_shown->shortNames.value(name, name) : name;
    };
    m_table->setItemDelegateForColumn(0, new NameDelegate(shorten, this));

    m_total->setContentsMargins(6, 0, 6, 4);
    m_total->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_total->setToolTip(plainToolTip("The sum of the layers need not equal the end-to-end time:\n"
                                     "profilers add overhead, and leave out copies and waiting."));

    auto* results = new QWidget;
    auto* layout = new QVBoxLayout(results);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(choices);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_total);
    return results;
}

void LayersPane::showAnalysis(const AnalysisPtr& analysis)
{
    m_analysis = analysis;
    fillChoices();
    refresh();
}

void LayersPane::fillChoices()
{
    std::vector<std::pair<QString, int>> cases;
    std::vector<std::pair<QString, int>> candidates;
    for (std::size_t index = 0; m_analysis && index < m_analysis->lines.size(); ++index) {
        if (hasLayers(m_analysis->lines[index]))
            cases.emplace_back(m_analysis->lines[index].label, static_cast<int>(index));
    }
    for (int side = 1; m_analysis && side < m_analysis->sideCount(); ++side)
        candidates.emplace_back("vs " + m_analysis->side(side).label, side - 1);
    refill(m_case, cases);
    refill(m_candidate, candidates);
}

void LayersPane::showLine(int line)
{
    if (const int index = m_case->findData(line); index >= 0 && index != m_case->currentIndex()) {
        m_case->setCurrentIndex(index);
        refresh();
    }
}

void LayersPane::refresh()
{
    if (m_case->count() == 0) {
        m_job.cancel();
        m_shown.reset();
        m_emptyMessage->setText(m_analysis ? howToProfile : "Pick a profiled run to see its time by layer.");
        m_pages->setCurrentIndex(0);
        return;
    }
    const auto work = [analysis = m_analysis, line = m_case->currentData().toUInt(),
                       comparison = m_candidate->currentData().toInt(),
                       grouping = static_cast<LayerGrouping>(m_grouping->currentIndex())](const Progress&) {
        const auto [reference, candidate] = sidesOf(analysis->lines[line], comparison);
        auto shown = std::make_shared<Shown>();
        shown->breakdown = compareLayers(reference, candidate, grouping);
        shown->referenceColor = analysis->reference.color;
        if (!analysis->comparisons.empty()) {
            const Selection& compared = analysis->side(comparison + 1);
            shown->sides = {analysis->reference.label, compared.label};
            shown->candidateColor = compared.color;
        }
        shown->totals = (layerTotalSentence(shown->breakdown, shown->sides) + '\n' +
                         endToEndSentence(analysis->lines[line].metric, reference, candidate, shown->sides))
                            .trimmed();
        shown->table = layerPartsTable(shown->breakdown, grouping, headings(shown->sides));
        shown->shortNames = shortLayerNames(shown->breakdown);
        return shown;
    };
    m_job.start(work, [this](std::shared_ptr<const Shown> shown) {
        m_shown = std::move(shown);
        display();
    });
}

void LayersPane::display()
{
    double longest = 0;
    double largestChange = 0;
    for (const LayerPart& part : m_shown->breakdown.parts) {
        longest = std::fmax(longest, std::fmax(part.reference, part.candidate));
        largestChange = std::max(largestChange, std::abs(part.difference()));
    }
    const auto styler = [shown = m_shown, colors = palette(), longest, largestChange](std::size_t row,
                                                                                      std::size_t column) {
        const LayerPart& part = shown->breakdown.parts[row];
        const QString& key = shown->table.columns[column].key;
        CellStyle style;
        if (key == "name" && shown->breakdown.hasBothSides()) {
            style.toolTip = describe(part, shown->sides);
        } else if (key == "reference" || key == "candidate") {
            style.barTo = (key == "reference" ? part.reference : part.candidate) / longest;
            style.barColor =
                sideColor(key == "reference" ? shown->referenceColor : shown->candidateColor, colors);
        } else if (key == "difference") {
            style.barTo = std::abs(part.difference()) / largestChange;
            style.barColor =
                verdictColor(part.difference() > 0 ? Verdict::Regressed : Verdict::Improved, colors);
        }
        return style;
    };
    const QSignalBlocker notTheUsersChoice(this);
    m_table->setTable(m_shown->table, styler);
    // The names take whatever width is left, so a long type must not take it all.
    QHeaderView* header = m_table->horizontalHeader();
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    if (m_shown->table.columns[1].key == "type")
        header->resizeSection(1, std::min(header->sectionSize(1), fontMetrics().averageCharWidth() * 17));
    m_total->setText(m_shown->totals);
    m_pages->setCurrentIndex(1);
    showLayers(m_marked);
}

void LayersPane::showLayers(const QStringList& names)
{
    const QSignalBlocker notTheUsersChoice(this);
    const QSet<QString> wanted(names.begin(), names.end());
    const auto isWanted = [&](const QString& name) { return wanted.contains(name); };
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; m_shown && row < m_shown->breakdown.parts.size(); ++row) {
        const LayerPart& part = m_shown->breakdown.parts[row];
        if (std::ranges::any_of(part.referenceLayers, isWanted) ||
            std::ranges::any_of(part.candidateLayers, isWanted))
            rows.push_back(row);
    }
    m_table->showRows(rows);
    m_marked = names;
}

void LayersPane::announceSelection()
{
    if (!m_shown || signalsBlocked())
        return;
    m_marked.clear();
    for (const std::size_t row : m_table->selectedTableRows())
        m_marked << m_shown->breakdown.parts[row].referenceLayers
                 << m_shown->breakdown.parts[row].candidateLayers;
    m_marked.removeDuplicates();
    emit layersSelected(m_marked);
}

QJsonObject LayersPane::saveState() const
{
    return {{"by_type", m_grouping->currentIndex() == static_cast<int>(LayerGrouping::ByType)},
            {"hidden_columns", QJsonArray::fromStringList(m_table->hiddenColumns())}};
}

void LayersPane::restoreState(const QJsonObject& state)
{
    m_grouping->setCurrentIndex(
        static_cast<int>(state["by_type"].toBool() ? LayerGrouping::ByType : LayerGrouping::ByLayer));
    if (state.contains("hidden_columns"))
        m_table->setHiddenColumns(state["hidden_columns"].toVariant().toStringList());
    refresh();
}

void LayersPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_shown)
        display();
    Pane::changeEvent(event);
}

} // namespace benchlens
