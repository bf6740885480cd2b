#include "ui/reports/htmlpage.h"

#include "core/report/resultcolumns.h"
#include "ui/common/theme.h"

namespace benchlens {

namespace {

constexpr const char* style = R"(
body { margin: 0; background: #f3f4f6; color: #1c2330; font: 15px/1.5 system-ui, sans-serif }
main { max-width: 1120px; margin: 0 auto; padding: 32px 24px }
h1 { margin: 0; font-size: 28px; overflow-wrap: anywhere }
h2 { margin: 36px 0 12px; font-size: 19px; overflow-wrap: anywhere }
.muted { color: #687180; margin: 4px 0 16px }
.card, img, .table { background: #fff; border: 1px solid #dfe2e8; border-radius: 8px; box-sizing: border-box }
.card { padding: 16px 22px; margin: 12px 0 }
.card p { margin: 4px 0 }
.big { font-size: 28px; font-weight: 700; line-height: 1.2 }
.bar { display: flex; gap: 2px; height: 10px; margin: 12px 0 6px; border-radius: 5px; overflow: hidden }
.warning { border-left: 3px solid #e08e00; padding-left: 10px; font-size: 14px }
img { display: block; width: 100%; height: auto; margin: 12px 0 }
.details { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr)); gap: 0 12px }
.table { overflow: auto; max-height: 80vh }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
input { margin: 0 0 6px; padding: 4px 8px; font: inherit; font-size: 13px }
th[aria-sort=ascending]::after { content: " ↑" }
th[aria-sort=descending]::after { content: " ↓" }
th { cursor: pointer; position: sticky; top: 0; background: #f7f8fa }
th, td { padding: 5px 10px; border-bottom: 1px solid #eceef2; white-space: nowrap }
.wraps td { white-space: normal; overflow-wrap: anywhere; min-width: 5em }
tr:hover td { background: #f2f7fc }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px }
@media print { body { background: #fff } .table { max-height: none } img { break-inside: avoid } }
)";

constexpr const char* script = R"(
for (const table of document.querySelectorAll('table')) {
  const [head, ...rows] = table.rows;
  const names = new Intl.Collator(undefined, {numeric: true});
  for (const heading of head.cells) {
    heading.tabIndex = 0;
    heading.onkeydown = event => event.key === 'Enter' && heading.click();
    heading.onclick = () => {
      const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
      for (const other of head.cells) other.removeAttribute('aria-sort');
      heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
      const order = (a, b) => {
        const [x, y] = [a, b].map(row => row.cells[heading.cellIndex]);
        return !x.textContent - !y.textContent ||
          sign * (x.dataset.value - y.dataset.value || names.compare(x.textContent, y.textContent));
      };
      head.parentNode.append(...rows.sort(order));
    };
  }
  if (rows.length <= 12) continue;
  const filter = Object.assign(document.createElement('input'), {type: 'search', placeholder: 'Filter the rows'});
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(' ');
    for (const row of rows) {
      const text = [...row.cells].map(cell => cell.textContent).join(' ').toLowerCase();
      row.hidden = !words.every(word => text.includes(word));
    }
  };
  table.parentNode.before(filter);
}
)";

QString element(const QString& tag, const QString& text, const QString& attributes = {})
{
    return '<' + tag + (attributes.isEmpty() ? "" : " ") + attributes + '>' + text.toHtmlEscaped() + "</" +
           tag + ">\n";
}

QString colorOf(Verdict verdict)
{
    return verdictColor(verdict, themePalette(Theme::Light)).name();
}

QString styleOf(Tone tone)
{
    const QColor color = toneColor(tone, themePalette(Theme::Light));
    return color.isValid() ? "font-weight:600;color:" + color.name() : QString();
}

QString htmlOf(const report::Text& text)
{
    // In the order of Style.
    static const QStringList tags = {"h1", "h2", "p", R"(p class="muted")", R"(p class="warning")", "pre"};
    const QString& tag = tags[static_cast<qsizetype>(text.style)];
    return element(tag.section(' ', 0, 0), text.text, tag.section(' ', 1));
}

QString htmlOf(const report::Answer& answer)
{
    const Headline& headline = answer.headline;
    const QString look = !headline.isSure                        ? QString("font-weight:normal")
                         : headline.tone < Verdict::Inconclusive ? "color:" + colorOf(headline.tone)
                                                                 : QString();
    QString bar;
    QString key;
    for (const Headline::Count& count : headline.counts) {
        bar += element(
            "span", {},
            QString(R"(style="flex:%1;min-width:3px;background:%2%3")")
                .arg(count.cases)
                .arg(colorOf(count.verdict), count.verdict < Verdict::Inconclusive ? "" : ";opacity:.4"));
        key += element("span", verdictSymbol(count.verdict) + ' ' + count.text,
                       "style=\"margin-right:1em;color:" + colorOf(count.verdict) + '"');
    }
    QString findings;
    for (const QString& sentence : answer.findings)
        findings += element("li", sentence);
    return "<div class=\"card\">" + element("p", answer.figure, R"(class="big" style=")" + look + '"') +
           element("p", answer.sentence) + "<div class=\"bar\">" + bar + "</div><p>" + key + "</p>\n" +
           (findings.isEmpty() ? findings : "<ul>" + findings + "</ul>\n") + "</div>\n";
}

QString htmlOf(const Table& table)
{
    return "<div class=\"table\">" +
           toHtml(table, table.columns.back().numeric || table.columns.size() > 8 ? "" : R"(class="wraps")",
                  styleOf) +
           "</div>\n";
}

QString htmlOf(const report::Charts& charts)
{
    QString html = charts.front().isDetail ? "<div class=\"details\">\n" : "<div>\n";
    for (const ReportChart& chart : charts)
        html += QString(R"(<img width="%1" height="%2" src="data:image/svg+xml;base64,)")
                    .arg(chart.size.width())
                    .arg(chart.size.height()) +
                QString::fromLatin1(chart.svg.toBase64()) + "\" alt=\"" + chart.title.toHtmlEscaped() +
                "\">\n";
    return html + "</div>\n";
}

} // namespace

QByteArray htmlPage(const std::vector<report::Block>& blocks)
{
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
                   element("title", std::get<report::Text>(blocks.front()).text) + "<style>" + style +
                   "</style></head><body><main>\n";
    for (const report::Block& block : blocks)
        html += std::visit([](const auto& content) { return htmlOf(content); }, block);
    html += QString("</main><script>") + script + "</script></body></html>\n";
    return html.toUtf8();
}

} // namespace benchlens
