#include "core/graph/diagram.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTextStream>

#include <algorithm>

namespace benchlens::graph {

namespace {

constexpr double pointsPerInch = 72;
constexpr std::size_t thoroughUpToLinks = 1500;

/// Writes DOT that holds only sizes and indices: no text of the model's reaches Graphviz.
class DotWriter {
public:
    DotWriter(const Diagram& diagram, const Outline& outline)
        : m_diagram(diagram), m_outline(outline), m_boxesIn(outline.scopes.size()),
          m_framed(outline.scopes.size())
    {
        for (int index = 0; index < std::ssize(diagram.boxes); ++index) {
            const Box& box = diagram.boxes[index];
            const int scope = box.node == none ? outline.scopes[box.scope].parent : outline.scopeOf[box.node];
            m_boxesIn[diagram.frames.empty() ? 0 : scope].push_back(index);
        }
        for (const Frame& frame : diagram.frames)
            m_framed[frame.scope] = true;
    }

    QByteArray write(Direction direction)
    {
        m_out << "digraph { node [shape=box fixedsize=true label=\"\"] edge [arrowsize=0.7]\n";
        if (direction == Direction::Force)
            m_out << "layout=sfdp overlap=prism overlap_scaling=-3 sep=\"+30\" splines=line\n";
        else
            m_out << (direction == Direction::Down ? "ranksep=0.42" : "rankdir=LR ranksep=2")
                  << " nodesep=0.3 newrank=true\n";
        if (direction != Direction::Force && m_diagram.links.size() > thoroughUpToLinks)
            m_out << "nslimit=0.2 nslimit1=0.2 mclimit=0.05 splines=line\n";
        writeScope(0);
        for (std::size_t index = 0; index < m_diagram.links.size(); ++index) {
            const Link& link = m_diagram.links[index];
            if (link.backward)
                m_out << link.to << "->" << link.from << " [dir=back id=" << index << "]\n";
            else
                m_out << link.from << "->" << link.to << " [id=" << index << "]\n";
        }
        m_out << "}\n" << Qt::flush;
        return m_text;
    }

private:
    void writeScope(int scope)
    {
        for (const int index : m_boxesIn[scope]) {
            const QRectF& rect = m_diagram.boxes[index].rect;
            m_out << index << " [width=" << rect.width() / pointsPerInch
                  << " height=" << rect.height() / pointsPerInch << "]\n";
        }
        for (const int child : m_outline.scopes[scope].children) {
            if (!m_framed[child])
                continue;
            // The label only makes room for ours.
            m_out << "subgraph cluster" << child << " { label=x fontsize=10 margin=8\n";
            writeScope(child);
            m_out << "}\n";
        }
    }

    const Diagram& m_diagram;
    const Outline& m_outline;
    std::vector<std::vector<int>> m_boxesIn;
    std::vector<bool> m_framed;
    QByteArray m_text;
    QTextStream m_out{&m_text};
};

/// Empty when Graphviz ran and failed.
Result<QJsonObject> runGraphviz(const QByteArray& dot, const Progress& progress)
{
    const QString program = QStandardPaths::findExecutable("dot");
    if (program.isEmpty())
        return failure(
            "Drawing a graph needs Graphviz, and its dot program is not on the PATH. Install the graphviz "
            "package (sudo apt install graphviz), or get it from graphviz.org.");
    QProcess process;
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start(program, {"-Tjson0"});
    if (!process.waitForStarted())
        return failure("Graphviz could not be started: " + process.errorString());
    process.write(dot);
    process.closeWriteChannel();
    const QDeadlineTimer deadline(std::chrono::minutes(1));
    while (!process.waitForFinished(20) && process.state() != QProcess::NotRunning) {
        if (progress.cancelled() || deadline.hasExpired()) {
            process.kill();
            process.waitForFinished();
            return failure(progress.cancelled()
                               ? "cancelled"
                               : "Graphviz did not finish in a minute: collapse some scopes.");
        }
    }
    return QJsonDocument::fromJson(process.readAllStandardOutput()).object();
}

/// Reads Graphviz's coordinates, whose origin is at the bottom.
struct Placer {
    double height = 0;

    QPointF point(QStringView x, QStringView y) const { return {x.toDouble(), height - y.toDouble()}; }

    QPointF point(const QString& text) const
    {
        return point(text.section(',', -2, -2), text.section(',', -1));
    }

    QRectF rect(const QString& text) const
    {
        return QRectF(point(text.section(',', 0, 1)), point(text.section(',', 2, 3))).normalized();
    }

    void route(const QString& text, Link& link) const
    {
        for (const QString& part : text.split(' ', Qt::SkipEmptyParts))
            (part.front().isLetter() ? link.tip : link.curve.emplace_back()) = point(part);
        if (link.backward)
            std::ranges::reverse(link.curve);
    }
};

void place(const QJsonObject& layout, Diagram& diagram)
{
    const QString bounds = layout[u"bb"].toString();
    const Placer placer{bounds.section(',', 3).toDouble()};
    diagram.bounds = placer.rect(bounds);
    QHash<QString, QRectF> clusters;
    for (const auto object : layout[u"objects"].toArray()) {
        const QString name = object[u"name"].toString();
        if (name.startsWith("cluster"))
            clusters.insert(name, placer.rect(object[u"bb"].toString()));
        else if (name.toUInt() < diagram.boxes.size())
            diagram.boxes[name.toUInt()].rect.moveCenter(placer.point(object[u"pos"].toString()));
    }
    for (Frame& frame : diagram.frames)
        frame.rect = clusters.value(QString("cluster%1").arg(frame.scope));
    for (const auto edge : layout[u"edges"].toArray()) {
        if (const uint index = edge[u"id"].toString().toUInt(); index < diagram.links.size())
            placer.route(edge[u"pos"].toString(), diagram.links[index]);
    }
    // Graphviz sometimes gives up on routing an edge.
    for (Link& link : diagram.links) {
        if (link.curve.size() < 4) {
            const QPointF from = diagram.boxes[link.from].rect.center();
            link.tip = diagram.boxes[link.to].rect.center();
            link.curve = {from, from, link.tip, link.tip};
        }
    }
}

} // namespace

Result<Diagram> layOut(Diagram diagram, const Outline& outline, Direction direction, const Progress& progress)
{
    if (direction == Direction::Force)
        diagram.frames.clear();
    auto layout = runGraphviz(DotWriter(diagram, outline).write(direction), progress);
    // Its ranking fails on some graphs with clusters, which it lays out well without them.
    if (layout && !layout->contains(u"bb") && !diagram.frames.empty()) {
        diagram.frames.clear();
        layout = runGraphviz(DotWriter(diagram, outline).write(direction), progress);
    }
    if (!layout)
        return Failure(layout.error());
    if (!layout->contains(u"bb"))
        return failure("Graphviz could not lay out this graph: try another layout, or collapse some scopes.");
    place(*layout, diagram);
    return diagram;
}

} // namespace benchlens::graph
