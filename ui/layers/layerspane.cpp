#include "ui/layers/layerspane.h"

#include "ui/common/controls.h"
#include "ui/common/tableview.h"
#include "ui/common/theme.h"
#include "ui/layers/profilechoices.h"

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

#include <QMenu>
#include <algorithm>
#include <cmath>
#include <ranges>

namespace benchlens {

struct LayersPane::Shown {
    PartComparison compared;
    AnalysisPtr analysis; ///< What that points into.
    PartSides sides;
    QString totals;
    int referenceColor = 0;
    int candidateColor = 0;
    Table table;
    QHash<QString, QString> shortNames;
};

namespace {

const char* const howToProfile = "No layer times in these runs.\n\n"
                                 "Record them with benchmark_app -report_type average_counters, "
                                 "trtexec --exportProfile, ONNX Runtime's enable_profiling, "
                                 "benchmark_model --enable_op_profiling, torch.profiler, nsys or rocprofv3.";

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

/// Labels that would crowd out the layers' names give way to the sides' roles.
PartSides headings(const PartSides& sides)
{
    constexpr qsizetype longest = 12;
    const bool fit = std::max(sides.reference.size(), sides.candidate.size()) <= longest;
    return fit ? sides : PartSides{"Reference", "Compared"};
}

QString describe(const PartRow& part, const PartComparison& compared, const PartSides& sides)
{
    constexpr int listed = 12;
    constexpr qsizetype longest = 160;
    const auto side = [](const QString& label, const QStringList& ids) {
        QString text = label + (ids.isEmpty() ? ": no partner" : ":");
        for (const QString& id : ids.mid(0, listed)) {
            const QString name = Part::nameIn(id);
            text += "\n    " + (name.size() > longest ? name.left(longest) + "…" : name);
        }
        return ids.size() > listed ? text + "\n    …" : text;
    };
    const QString how = part.isPaired() ? matchInWords(part, compared, sides) : QString();
    return (how.isEmpty() ? how : "Paired " + how + '\n') + side(sides.reference, part.referenceParts) +
           '\n' + side(sides.candidate, part.candidateParts);
}

QStringList namesIn(QStringList ids)
{
    std::ranges::transform(ids, ids.begin(), Part::nameIn);
    return ids;
}

} // namespace

LayersPane::LayersPane()
    : Pane("layers", "Layers"), m_pages(new QStackedLayout(this)), m_emptyMessage(createText("emptyMessage")),
      m_grouping(createChoice("grouping", "Group the time")),
      m_back(flatButton("back", {}, "Back to the coarser view")),
      m_case(createChoice("case", "Profiled case")), m_candidate(createChoice("candidate", "Compared run")),
      m_table(new TableView), m_total(createText("total"))
{
    m_emptyMessage->setAlignment(Qt::AlignCenter);
    m_emptyMessage->setForegroundRole(QPalette::PlaceholderText);
    m_emptyMessage->setMargin(12);
    m_pages->addWidget(m_emptyMessage);
    m_pages->addWidget(createResults());

    connect(m_grouping, &QComboBox::activated, this, [this] {
        m_chosenLevel = static_cast<PartLevel>(m_grouping->currentData().toInt());
        m_opened.clear();
        refresh();
    });
    for (QComboBox* box : {m_case, m_candidate})
        connect(box, &QComboBox::activated, this, &LayersPane::fillLevels);
    connect(m_back, &QToolButton::clicked, this, &LayersPane::goBack);
    connect(m_table, &TableView::activated, this, [this] {
        if (const std::vector<std::size_t> rows = m_table->selectedTableRows(); !rows.empty())
            open(rows.front());
    });
    connect(m_table, &TableView::menuRequested, this, &LayersPane::addActions);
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
    m_grouping->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QToolButton* exportButton = flatButton("export", "Export…", "Save this table as CSV");
    connect(exportButton, &QToolButton::clicked, m_table, &TableView::exportCsv);
    auto* choices = new QHBoxLayout;
    choices->setContentsMargins(4, 4, 4, 0);
    choices->addWidget(m_grouping);
    choices->addWidget(m_back);
    choices->addWidget(m_case, 2);
    choices->addWidget(m_candidate, 1);
    choices->addStretch();
    choices->addWidget(exportButton);

    m_table->setAccessibleName("Time by layer");
    m_table->setHiddenColumns({"interval"});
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
    fillProfileChoices(
        m_analysis, [](const Line& line) { return hasParts(line); }, m_case, m_candidate);
    fillLevels();
}

void LayersPane::fillLevels()
{
    m_opened.clear();
    m_grouping->clear();
    if (m_case->count() > 0) {
        const auto [reference, candidate] =
            sidesOf(m_analysis->lines[m_case->currentData().toUInt()], m_candidate->currentData().toInt());
        const Recording* recording = recordingOf(reference, candidate);
        for (const PartLevel level : levelsOf(reference, candidate) | std::views::reverse)
            m_grouping->addItem("By " + levelNoun(level, recording), static_cast<int>(level));
        const PartLevel usual = recording ? PartLevel::Class : PartLevel::Part;
        m_grouping->setCurrentIndex(
            std::max(0, m_grouping->findData(static_cast<int>(m_chosenLevel.value_or(usual)))));
    }
    refresh();
}

void LayersPane::open(std::size_t row)
{
    if (!m_shown || m_shown->compared.level == PartLevel::Part || m_job.isBusy())
        return;
    const PartRow& part = m_shown->compared.parts[row];
    m_opened.push_back({m_shown->compared.level, part.name, part.referenceParts + part.candidateParts});
    m_marked.clear();
    m_grouping->setCurrentIndex(m_grouping->currentIndex() - 1);
    refresh();
}

void LayersPane::goBack()
{
    m_grouping->setCurrentIndex(m_grouping->findData(static_cast<int>(m_opened.back().level)));
    m_opened.pop_back();
    refresh();
}

void LayersPane::addActions(QMenu* menu, std::size_t row)
{
    if (!m_shown || row >= m_shown->compared.parts.size())
        return;
    const PartComparison& compared = m_shown->compared;
    if (compared.level != PartLevel::Part) {
        menu->addAction("Open", this, [this, row] { open(row); });
        return;
    }
    const auto offer = [&](const QString& text, const std::vector<Rename>& pairs) {
        return menu->addAction(text, this, [this, pairs] {
            m_chosenLevel = PartLevel::Part;
            emit partsPaired(pairs);
        });
    };
    const std::vector<std::size_t> rows = m_table->selectedTableRows();
    QStringList reference;
    QStringList candidate;
    for (const std::size_t selected : rows) {
        reference << namesIn(compared.parts[selected].referenceParts);
        candidate << namesIn(compared.parts[selected].candidateParts);
    }
    std::vector<Rename> pairs = m_analysis->settings.pairedParts;
    const auto undone = std::erase_if(pairs, [&](const Rename& pair) {
        const auto isNamed = [&](const QString& name) {
            return name == pair.from || m_shown->shortNames.value(name) == pair.from;
        };
        return std::ranges::any_of(reference, isNamed);
    });
    if (undone > 0)
        offer("Undo the Pairing by Hand", pairs);
    const bool canPair = rows.size() > 1 && !reference.isEmpty() && !candidate.isEmpty();
    for (qsizetype index = 0; canPair && index < reference.size(); ++index)
        pairs.push_back({reference[index], candidate.front()});
    for (qsizetype index = 1; canPair && index < candidate.size(); ++index)
        pairs.push_back({reference.front(), candidate[index]});
    if (compared.hasBothSides())
        offer("Pair the Selected Rows", pairs)->setEnabled(canPair);
}

void LayersPane::showLine(int line)
{
    if (const int index = m_case->findData(line); index >= 0 && index != m_case->currentIndex()) {
        m_case->setCurrentIndex(index);
        fillLevels();
    }
}

void LayersPane::refresh()
{
    m_back->setVisible(!m_opened.empty());
    if (!m_opened.empty())
        m_back->setText("‹ " + withoutMnemonic(fontMetrics().elidedText(oneLine(m_opened.back().name),
                                                                        Qt::ElideRight, 200)));
    if (m_case->count() == 0) {
        m_job.cancel();
        m_shown.reset();
        m_emptyMessage->setText(m_analysis ? howToProfile : "Pick a profiled run to see its time by layer.");
        m_pages->setCurrentIndex(0);
        return;
    }
    const auto work = [analysis = m_analysis, line = m_case->currentData().toUInt(),
                       comparison = m_candidate->currentData().toInt(),
                       level = static_cast<PartLevel>(m_grouping->currentData().toInt()),
                       within = m_opened.empty() ? QStringList() : m_opened.back().ids](const Progress&) {
        const auto [reference, candidate] = sidesOf(analysis->lines[line], comparison);
        auto shown = std::make_shared<Shown>();
        shown->analysis = analysis;
        const Settings& settings =
            analysis->comparisons.empty() ? analysis->settings : analysis->comparisons[comparison].applied;
        shown->compared = compareParts(reference, candidate, settings, level, within);
        shown->referenceColor = analysis->reference.color;
        if (!analysis->comparisons.empty()) {
            const Selection& compared = analysis->side(comparison + 1);
            shown->sides = {analysis->comparisons[comparison].reference.label, compared.label};
            shown->candidateColor = compared.color;
        }
        shown->totals = partTotalSentence(shown->compared, shown->sides);
        if (!within.isEmpty())
            shown->totals.replace(0, 3, "These");
        else if (const QString whole =
                     endToEndSentence(analysis->lines[line].metric, reference, candidate, shown->sides);
                 !whole.isEmpty())
            shown->totals += '\n' + whole;
        shown->table = partsTable(shown->compared, headings(shown->sides));
        shown->shortNames = shortPartNames(shown->compared);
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
    for (const PartRow& part : m_shown->compared.parts) {
        longest = std::fmax(longest, std::fmax(part.reference, part.candidate));
        largestChange = std::max(largestChange, std::abs(part.difference()));
    }
    const auto styler = [shown = m_shown, colors = palette(), longest, largestChange](std::size_t row,
                                                                                      std::size_t column) {
        const PartRow& part = shown->compared.parts[row];
        const QString& key = shown->table.columns[column].key;
        CellStyle style;
        if (key == "name" && shown->compared.hasBothSides()) {
            style.toolTip = describe(part, shown->compared, shown->sides);
        } else if (key == "reference" || key == "candidate") {
            style.barTo = (key == "reference" ? part.reference : part.candidate) / longest;
            style.barColor =
                sideColor(key == "reference" ? shown->referenceColor : shown->candidateColor, colors);
        } else if (key == "difference" && part.isPaired()) {
            style.barTo = std::abs(part.difference()) / largestChange;
            style.barColor = verdictColor(part.verdict, colors);
        }
        return style;
    };
    const QSignalBlocker notTheUsersChoice(this);
    m_table->setTable(m_shown->table, styler);
    // Long names must not push the times out of sight.
    QHeaderView* header = m_table->horizontalHeader();
    header->resizeSection(0, std::min(header->sectionSize(0), fontMetrics().averageCharWidth() * 34));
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
    for (std::size_t row = 0; m_shown && row < m_shown->compared.parts.size(); ++row) {
        const PartRow& part = m_shown->compared.parts[row];
        if (std::ranges::any_of(part.referenceParts, isWanted) ||
            std::ranges::any_of(part.candidateParts, isWanted))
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
        m_marked << m_shown->compared.parts[row].referenceParts
                 << m_shown->compared.parts[row].candidateParts;
    m_marked.removeDuplicates();
    emit layersSelected(m_marked);
}

QJsonObject LayersPane::saveState() const
{
    return {{"by_type", m_chosenLevel == PartLevel::Operator},
            {"level", m_chosenLevel ? QJsonValue(static_cast<int>(*m_chosenLevel)) : QJsonValue()},
            {"hidden_columns", QJsonArray::fromStringList(m_table->hiddenColumns())}};
}

void LayersPane::restoreState(const QJsonObject& state)
{
    m_chosenLevel.reset();
    if (const int level = state["level"].toInt(-1); level >= 0 && level <= static_cast<int>(PartLevel::Class))
        m_chosenLevel = static_cast<PartLevel>(level);
    else if (state["by_type"].toBool())
        m_chosenLevel = PartLevel::Operator;
    if (state.contains("hidden_columns"))
        m_table->setHiddenColumns(state["hidden_columns"].toVariant().toStringList());
    fillLevels();
}

void LayersPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_shown)
        display();
    Pane::changeEvent(event);
}

} // namespace benchlens
