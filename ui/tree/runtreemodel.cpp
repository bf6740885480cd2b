#include "ui/tree/runtreemodel.h"

#include "core/model/units.h"
#include "core/report/wording.h"
#include "ui/common/filterbox.h"
#include "ui/common/theme.h"

#include <algorithm>

namespace benchlens {

namespace {

QString description(const RunNode& node, const Snapshot& catalogue)
{
    QStringList lines = {(node.label + "  " + node.detail).trimmed(),
                         counted(qint64(node.runs.size()), "run")};
    if (node.runs.size() == 1) {
        const RunInfo& run = node.runs.front()->info;
        lines.back() = "Run " + run.id + ", " + run.format;
        lines << run.date.toString("yyyy-MM-dd HH:mm") << run.sources.value(0) << worded(run.caveats);
    }
    for (const ProjectFolder& folder : catalogue.folders) {
        if (node.field == fields::project && folder.project == node.label)
            lines << folder.path << (folder.synthetic ? "Synthetic: these numbers were never measured." : "");
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

/// Whether the word is in what the tree does not show of the run: its folders, file, date or hardware.
bool answersTo(const RunInfo& run, const QString& word)
{
    const int folders = run.folder.isEmpty() ? 1 : static_cast<int>(run.folder.count('/')) + 2;
    const QString path = run.sources.value(0).section('/', -1 - folders, run.sources.size() == 1 ? -1 : -2);
    return containsAllWords(
        {path, run.date.toString(u"yyyy-MM-dd"), run.specs.value(spec::gpu), run.specs.value(spec::cpu)},
        {word});
}

QString pickHint(const RunNode& node, int column)
{
    if (column == RunTreeModel::Reference)
        return "Use as the reference (R). Ctrl+click adds it to the reference as a rerun.";
    return node.hasOneOrigin
               ? "Compare with the reference (C). Ctrl+click adds it to the last compared side as a rerun."
               : "Compare all of these with the reference (C).";
}

} // namespace

void RunTreeModel::setTree(RunTreePtr tree, const QStringList& words)
{
    beginResetModel();
    m_tree = std::move(tree);
    m_items = {Item()};
    if (m_tree) {
        for (const RunNode& child : m_tree->root.children)
            addItem(child, 0, words);
    }
    endResetModel();
}

bool RunTreeModel::addItem(const RunNode& node, std::size_t parent, QStringList missingWords)
{
    missingWords.removeIf([&](const QString& word) {
        const auto answers = [&](const RunEntry* run) { return answersTo(run->info, word); };
        return containsAllWords({node.label, node.detail}, {word}) ||
               (node.children.empty() ? std::ranges::any_of(node.runs, answers)
                                      : std::ranges::all_of(node.runs, answers));
    });
    const std::size_t self = m_items.size();
    m_items.push_back(
        {&node, parent, static_cast<int>(m_items[parent].children.size()), {}, missingWords.isEmpty()});
    bool kept = missingWords.isEmpty();
    for (const RunNode& child : node.children)
        kept = addItem(child, self, missingWords) || kept;
    if (kept)
        m_items[parent].children.push_back(self);
    else
        m_items.pop_back();
    return kept;
}

void RunTreeModel::setRequest(const Request& request)
{
    m_request = request;
}

const RunNode* RunTreeModel::node(const QModelIndex& index) const
{
    return index.isValid() ? m_items[index.internalId()].node : nullptr;
}

bool RunTreeModel::matchesFilter(const QModelIndex& index) const
{
    return m_items[index.internalId()].matches;
}

QModelIndexList RunTreeModel::find(const std::function<bool(const RunNode&)>& wanted, qsizetype most) const
{
    QModelIndexList found;
    for (std::size_t id = 1; id < m_items.size() && found.size() < most; ++id) {
        if (wanted(*m_items[id].node))
            found << createIndex(m_items[id].row, Name, id);
    }
    return found;
}

bool RunTreeModel::isPickedBy(const RunNode& node, const Side& side)
{
    if (node.query.values(fields::suite) != side.query.values(fields::suite) &&
        !node.query.values(fields::suite).isEmpty())
        return false;
    if (side.query.pooled)
        return std::ranges::all_of(node.runs,
                                   [&](const RunEntry* run) { return side.query.matches(run->info); });

    const auto isInSide = [&](const Filter& filter) {
        return side.query.values(filter.field) == filter.values;
    };
    return std::ranges::all_of(node.query.filters, isInSide) &&
           node.query.ofRuns().filters.size() == side.query.ofRuns().filters.size();
}

QModelIndex RunTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, m_items[parent.isValid() ? parent.internalId() : 0].children[row]);
}

QModelIndex RunTreeModel::parent(const QModelIndex& child) const
{
    const std::size_t id = child.isValid() ? m_items[child.internalId()].parent : 0;
    return id == 0 ? QModelIndex() : createIndex(m_items[id].row, Name, id);
}

int RunTreeModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0
               ? 0
               : static_cast<int>(m_items[parent.isValid() ? parent.internalId() : 0].children.size());
}

QVariant RunTreeModel::data(const QModelIndex& index, int role) const
{
    const RunNode* item = node(index);
    if (!item)
        return {};
    if (index.column() == Name) {
        switch (role) {
        case Qt::DisplayRole: return item->label;
        case DetailRole: return item->detail;
        case Qt::ToolTipRole: return plainToolTip(description(*item, *m_tree->catalogue));
        default: return {};
        }
    }
    QVariant color = sideColor(*item, index.column());
    if (!color.isValid() || role == SideColorRole)
        return color;
    switch (role) {
    case Qt::DisplayRole: return index.column() == Reference ? "Ref" : (item->hasOneOrigin ? "Cmp" : "All");
    case Qt::ToolTipRole: return plainToolTip(pickHint(*item, index.column()));
    case Qt::AccessibleDescriptionRole: return color.toInt() < 0 ? "not picked" : "picked";
    default: return {};
    }
}

QVariant RunTreeModel::sideColor(const RunNode& node, int column) const
{
    if (!node.canBePicked() || (column == Reference && !node.hasOneOrigin))
        return {};
    if (column == Reference)
        return m_request.reference && isPickedBy(node, *m_request.reference) ? m_request.reference->color
                                                                             : -1;
    const auto side =
        std::ranges::find_if(m_request.candidates, [&](const Side& s) { return isPickedBy(node, s); });
    return side == m_request.candidates.end() ? -1 : side->color;
}

} // namespace benchlens
