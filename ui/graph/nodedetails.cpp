#include "ui/graph/nodedetails.h"

#include "core/graph/operators.h"
#include "core/model/units.h"

namespace benchlens {

using namespace graph;

namespace {

constexpr int longestList = 200;
constexpr int longestText = 600;

QString escaped(const QString& text)
{
    return (text.size() > longestText ? text.left(longestText) + "…" : text).toHtmlEscaped();
}

QString valuesOf(const Tensor& tensor)
{
    QStringList values;
    for (const double value : tensor.values)
        values << QString::number(value, 'g', 7);
    return values.join(", ");
}

/// With its values if they are few, and its scale if it is quantised.
QString detailsOf(const Tensor& tensor)
{
    constexpr std::size_t few = 8;
    return tensor.description() +
           (tensor.values.empty() || tensor.values.size() > few ? QString() : " = " + valuesOf(tensor)) +
           (tensor.quantisation.isEmpty() ? QString() : ", " + tensor.quantisation);
}

class Page {
public:
    Page(const Graph& graph, const QPalette& palette)
        : m_graph(graph), m_muted(palette.color(QPalette::PlaceholderText).name())
    {
    }

    void title(const QString& text) { html += "<h3 style='margin:0 0 4px 0'>" + escaped(text) + "</h3>"; }
    void heading(const QString& text) { html += "<p style='margin:8px 0 2px 0'><b>" + text + "</b></p>"; }

    void fact(const QString& name, const QString& value)
    {
        if (!value.isEmpty())
            html += "<div>" + muted(name) + ' ' + escaped(value) + "</div>";
    }

    /// `add` writes one item.
    template <typename Items, typename Add>
    void list(const QString& name, const Items& items, Add add)
    {
        if (!items.empty())
            heading(name);
        for (int index = 0; index < std::min<qsizetype>(std::ssize(items), longestList); ++index)
            add(items[index]);
        if (std::ssize(items) > longestList)
            html += "<div>" + muted(QString("and %1 more").arg(items.size() - longestList)) + "</div>";
    }

    void nodes(const QString& name, const std::vector<int>& nodes)
    {
        list(name, nodes,
             [&](int node) { link(node, m_graph.nodes[node].label(), m_graph.nodes[node].type); });
    }

    /// An input leads to its producer, and an output to its first reader.
    void tensors(const QString& name, const std::vector<int>& tensors, bool towardsReader)
    {
        list(name, tensors, [&](int index) {
            const Tensor& tensor = m_graph.tensors[index];
            link(towardsReader && !tensor.consumers.empty() ? tensor.consumers.front() : tensor.producer,
                 tensor.name.isEmpty() ? "(unnamed)" : tensor.name, detailsOf(tensor));
        });
    }

    void variable(const Tensor& tensor)
    {
        fact("data type", tensor.type.isEmpty() ? "unknown" : tensor.type);
        fact("shape", tensor.shape ? toString(*tensor.shape) : "unknown");
        fact("quantised with", tensor.quantisation);
        fact("value", valuesOf(tensor));
    }

    QString html;

private:
    QString muted(const QString& text) const
    {
        return "<span style='color:" + m_muted + "'>" + escaped(text) + "</span>";
    }

    void link(int node, const QString& text, const QString& detail)
    {
        html +=
            QString("<div style='margin-bottom:2px'><a style='text-decoration:none' href='#%1'>").arg(node) +
            escaped(text) + "</a> " + muted(detail) + "</div>";
    }

    const Graph& m_graph;
    QString m_muted;
};

std::vector<int> distinct(std::vector<int> nodes)
{
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

void addFindings(const ModelStudy& study, int node, Page& page)
{
    if (const Change* change = study.diff ? study.diff->changeOf(node) : nullptr) {
        page.heading("Change");
        page.fact(changeName(change->kind), change->aspects.join(", "));
        page.fact("before", change->before);
        page.fact("after", change->after);
    }
    std::vector<int> fused;
    for (const Attribution& times : study.times) {
        if (const TimeGroup* group = times.groupOf(node)) {
            page.fact("time, " + times.totals.front().label, formatValue(group->seconds.front(), "s"));
            fused.insert(fused.end(), group->nodes.begin(), group->nodes.end());
        }
    }
    std::erase(fused, node);
    page.nodes("Shares its time with", distinct(fused));
}

} // namespace

NodeDetails::NodeDetails(QWidget* parent) : QTextBrowser(parent)
{
    setAccessibleName("Node details");
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(8);
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& url) { emit nodeActivated(url.fragment().toInt()); });
}

void NodeDetails::showNode(const ModelStudy& study, int node)
{
    const Graph& graph = *study.drawn();
    const Node& shown = graph.nodes[node];
    Page page(graph, palette());
    page.title(shown.type);
    page.fact("name", shown.name);
    page.fact("kind", kindName(shown.kind));
    if (const Tensor* tensor = graph.result(node); tensor && !shown.computes())
        page.variable(*tensor);
    if (const double flops = estimatedFlops(graph, shown); flops > 0)
        page.fact("MFLOP", formatNumber(flops / 1e6));
    addFindings(study, node, page);
    page.tensors("Inputs", shown.inputs, false);
    if (shown.computes())
        page.tensors("Outputs", shown.outputs, true);
    page.nodes("Consumers", distinct(graph.successors(node)));
    page.nodes("Runs after", shown.controlInputs);
    page.list("Attributes", shown.attributes,
              [&](const Attribute& each) { page.fact(each.name, each.value); });
    setHtml(page.html);
}

void NodeDetails::showTensor(const ModelStudy& study, int tensor)
{
    const Graph& graph = *study.drawn();
    const Tensor& shown = graph.tensors[tensor];
    const Node& producer = graph.nodes[shown.producer];
    Page page(graph, palette());
    page.title("Tensor");
    page.fact("name", shown.name);
    page.fact("kind", producer.computes() ? "an operator's result" : kindName(producer.kind));
    page.variable(shown);
    page.nodes("Producer", {shown.producer});
    page.nodes("Consumers", shown.consumers);
    setHtml(page.html);
}

} // namespace benchlens
