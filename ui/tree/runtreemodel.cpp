#include "ui/tree/runtreemodel.h"

#include "core/model/units.h"
#include "ui/common/filterbox.h"
#include "ui/common/theme.h"

#include <algorithm>

namespace benchlens {

namespace {

QString description(const RunNode& node)
{
    QStringList lines = {(node.label + "  " + node.detail).trimmed(),
                         counted(qint64(node.runs.size()), "run")};
    if (node.runs.size() == 1) {
        const RunInfo& run = node.runs.front()->info;
        lines.back() = "Run " + run.id + ", " + run.format;
        lines << run.date.toString("yyyy-MM-dd HH:mm") << run.sources.value(0) << run.caveats;
    }
    lines.removeAll(QString());
    return lines.join('\n');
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
        return containsAllWords({node.label, node.detail}, {word});
    });
    const std::size_t self = m_items.size();
    m_items.push_back({&node, parent, static_cast<int>(m_items[parent].children.size()), {}});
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
    if (node.query.values("suite") != side.query.values("suite") && !node.query.values("suite").isEmpty())
        return false;
    if (side.query.pooled)
        return std::ranges::all_of(node.runs,
                                   [&](const RunEntry* run) { return side.query.matches(run->info); });
    const auto filtersRuns = [](const Filter& filter) { return isRunKey(filter.key); };
    const auto isInSide = [&](const Filter& filter) {
        return side.query.values(filter.key) == filter.values;
    };
    return std::ranges::all_of(node.query.filters, isInSide) &&
           std::ranges::count_if(node.query.filters, filtersRuns) ==
               std::ranges::count_if(side.query.filters, filtersRuns);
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
        case Qt::ToolTipRole: return plainToolTip(description(*item));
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
    // A level above the target would stand for the same runs as its only child.
    const bool repeatsChild =
        node.query.values("target").isEmpty() && node.key != u"run" && node.hasOneOrigin;
    if (node.key == u"runs" || repeatsChild || (column == Reference && !node.hasOneOrigin))
        return {};
    if (column == Reference)
        return m_request.reference && isPickedBy(node, *m_request.reference) ? m_request.reference->color
                                                                             : -1;
    const auto side =
        std::ranges::find_if(m_request.candidates, [&](const Side& s) { return isPickedBy(node, s); });
    return side == m_request.candidates.end() ? -1 : side->color;
}

} // namespace benchlens
