#include "core/readers/tables/resultlines.h"

#include "core/model/units.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/cellnumber.h"
#include "core/readers/tables/proposal.h"
#include "core/readers/text.h"

namespace benchlens::tables {
namespace {

constexpr qsizetype longestLine = 400;
constexpr qsizetype mostLines = 5000;
const QString stampPattern = R"(\W?\d[\d./T -]*\d:\d\d:\d\d\S*\h*)";

struct Token {
    QString text;
    qsizetype end = 0;
    bool isNumber = false;
    bool isSpaced = false; ///< A blank follows it.
    QString base;          ///< Of the unit that follows a number, and is part of its token.

    bool isWord() const { return !isNumber && text.back().isLetterOrNumber(); }
    bool isLike(const Token& other) const
    {
        return isNumber ? other.isNumber && base == other.base : text == other.text;
    }
};

using Tokens = std::vector<Token>;

qsizetype stampLength(const QString& line)
{
    static const QRegularExpression stamp('^' + stampPattern);
    return stamp.match(line).capturedLength();
}

Tokens tokensOf(const QString& line)
{
    static const QRegularExpression piece(R"([\pL\d_](?:[\pL\d_/]|[.+-](?=[\pL\d])|(?<=\d),(?=\d))*|\S|\n)");
    Tokens tokens;
    for (const QRegularExpressionMatch& match :
         piece.globalMatch(line.left(2 * longestLine), stampLength(line))) {
        const QByteArray bytes = match.captured().toUtf8();
        const auto number =
            isNumberCell(text::view(bytes)) ? parseCellNumber(text::view(bytes)) : std::nullopt;
        const bool mayBeUnit = !tokens.empty() && tokens.back().isNumber && tokens.back().base.isEmpty();
        const auto unit = parseUnit(number      ? text::toQString(number->suffix)
                                    : mayBeUnit ? match.captured()
                                                : "");
        // In "4 min: 3 ms" the word is a label.
        const QString next = line.mid(match.capturedEnd(), 1);
        const bool isSpaced = next == u" " || next == u"\t";
        if (unit && !number && next != u":" && next != u"=" && unit->base != u"%")
            tokens.back() = {tokens.back().text, match.capturedEnd(), true, isSpaced, unit->base};
        else
            tokens.push_back({match.captured(), match.capturedEnd(), number.has_value(), isSpaced,
                              unit && number ? unit->base : QString()});
    }
    return tokens;
}

/// The words just before a number, as a group's name: "average_msec" for "average(msec): 10.5".
QString labelOf(std::span<const Token> before)
{
    static const QRegularExpression unusable("[^A-Za-z0-9_]|^[\\d_]+");
    QStringList words;
    for (auto token = before.rbegin(); token != before.rend() && words.size() < 2; ++token) {
        if (token->isWord())
            words.prepend(QString(token->text).replace('/', "_per_").remove(unusable));
        else if (token->isNumber || !QStringView(words.isEmpty() ? u":=()[]" : u"([").contains(token->text))
            break;
    }
    return words.join('_').right(30).remove(unusable);
}

Heading headingOf(const Tokens& tokens, std::size_t at)
{
    return parseHeading(labelOf(std::span(tokens).first(at)));
}

bool looksLikeResult(const Tokens& tokens, std::size_t at)
{
    if (!tokens[at].isNumber)
        return false;
    const bool isAssigned = at > 0 && QStringView(u":=").contains(tokens[at - 1].text);
    if (!isTimeOrRate(tokens[at].base) && !isAssigned)
        return false;
    const Heading heading = headingOf(tokens, at);
    // The "(s)" of "CPU(s): 4" is a plural.
    const bool hasUnit = heading.unit && (heading.namesQuantity || heading.unit->text.size() > 1);
    QString base = hasUnit ? heading.unit->base : heading.expectedBase;
    base = tokens[at].base.isEmpty() ? base : tokens[at].base;
    const bool isClock = at + 1 < tokens.size() && tokens[at + 1].text == u":";
    return isTimeOrRate(base) && !isClock && !heading.key.endsWith(u"version") &&
           (!isAssigned || parseHeading(heading.label + " (s)").role != ColumnRole::Parameter);
}

bool isSurelyTiming(const Tokens& tokens, std::size_t at)
{
    const Heading heading = headingOf(tokens, at);
    const QString base = heading.unit ? heading.unit->base : tokens[at].base;
    return tokens[at].text != u"0" && holdsValues(heading.role) &&
           (heading.expectedBase.isEmpty() || isTimeOrRate(heading.expectedBase)) &&
           QStringList{"s", "items/s", "tokens/s"}.contains(base);
}

/// A line, and its number that stands for the marked one.
struct Example {
    Tokens tokens;
    std::size_t at = 0;
    qsizetype line = 0;

    const Token* near(std::ptrdiff_t offset) const
    {
        const std::ptrdiff_t index = static_cast<std::ptrdiff_t>(at) + offset;
        return index >= 0 && index < std::ssize(tokens) ? &tokens[index] : nullptr;
    }
};

/// Lines are alike if the number has the same unit and rank, and the same word where that says what it is.
std::optional<Example> likeLine(Tokens tokens, const Example& marked)
{
    const auto rankOf = [](const Tokens& all, std::size_t at) {
        return std::count_if(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(at),
                             [](const Token& token) { return !token.base.isEmpty(); });
    };
    const auto wordOf = [](const Tokens& all, std::size_t at) {
        return labelOf(std::span(all).first(at)).section('_', -1);
    };
    const QString word = wordOf(marked.tokens, marked.at);
    const bool needsWord = marked.near(0)->base.isEmpty() || parseHeading(word).role != ColumnRole::Automatic;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].isLike(*marked.near(0)) && rankOf(tokens, at) == rankOf(marked.tokens, marked.at) &&
            (!needsWord || wordOf(tokens, at) == word))
            return Example{std::move(tokens), at};
    }
    return std::nullopt;
}

/// How many tokens all the examples share, going this way from the number, and whether any goes on after
/// them.
std::pair<std::ptrdiff_t, bool> sharedTokens(const std::vector<Example>& examples, int direction)
{
    for (std::ptrdiff_t count = 1;; ++count) {
        const Token* first = examples.front().near(direction * count);
        const auto agrees = [&](const Example& example) {
            const Token* token = example.near(direction * count);
            return token && first ? token->isLike(*first) : token == first;
        };
        const bool shared = std::ranges::all_of(examples, agrees);
        if (!shared || !first)
            return {count - 1, !shared};
    }
}

QString groupFor(std::span<const Token> before, const Token& number, bool isMarked, QStringList& taken)
{
    QString name = labelOf(before);
    static const QHash<QString, QString> usual = {
        {"s", "time"}, {"B", "size"}, {"J", "energy"}, {"W", "power"}, {"", "key"}};
    // The time in "1000 elements: 1.5 ms" is no number of elements.
    if (const ColumnRole role = parseHeading(name).role;
        name.isEmpty() || (isTimeOrRate(number.base) && role != ColumnRole::Automatic && !holdsValues(role)))
        name = isMarked && number.base.isEmpty()
                   ? "value"
                   : usual.value(number.base, number.base.endsWith(u"/s") ? "throughput" : "key");
    if (const QString last = name.section('_', -1); number.base.isEmpty() && !isMarked && !parseUnit(last))
        name = last.isEmpty() || last.front().isDigit() ? name : last;
    const QString stem = name.left(24);
    for (int count = 2; taken.contains(name); ++count)
        name = stem + "_no" + QString::number(count);
    taken << name;
    return "(?<" + name + (number.base == u"s" ? R"(>(?:[\dh]+m)?)" : ">") + R"([\d.,e+-]*\d)" +
           (number.base.isEmpty() ? ")" : R"(\h*[\pL/]+))");
}

QString patternOf(const std::vector<Example>& examples, bool hasStamp)
{
    const Example& marked = examples.front();
    const auto [left, headVaries] = sharedTokens(examples, -1);
    const auto [right, tailVaries] = sharedTokens(examples, 1);
    const std::span<const Token> tokens(marked.near(-left), static_cast<std::size_t>(left + right + 1));
    QStringList taken = {"name", "variant"};
    static const QRegularExpression special(R"(([\\^$.|?*+()\[\]{}]))");
    const QString start = hasStamp ? stampPattern : R"(\h*)";
    QString pattern = '^' + start + (headVaries ? R"((?<name>.*?)\h*)" : "");
    // A name must not give its last digits to the number.
    pattern += headVaries && tokens.front().isNumber ? R"((?<![\w.]))" : "";
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.isNumber)
            pattern += groupFor(tokens.first(index), token, &token == marked.near(0), taken);
        else
            pattern += token.text == u"\n" ? R"(\n)" + start : QString(token.text).replace(special, R"(\\1)");
        // Numbers are often padded to one width.
        const bool isLast = index + 1 == tokens.size();
        if (token.text != u"\n" &&
            (token.isSpaced || isLast || (tokens[index + 1].isNumber && token.text != u"=")))
            pattern += token.isNumber && !isLast && tokens[index + 1].isNumber ? R"(\h+)" : R"(\h*)";
    }
    // Fractions are further results, and would make a case of each line.
    const bool tailNames = std::ranges::none_of(
        std::span(marked.tokens).subspan(marked.at + static_cast<std::size_t>(right) + 1),
        [](const Token& token) { return token.text.contains('.') && token.text.front().isDigit(); });
    return pattern + (!tailVaries ? "$" : tailNames ? "(?<variant>.*)$" : "");
}

bool differInOtherTokens(const std::vector<Example>& examples)
{
    const auto others = [](const Example& example) {
        QStringList texts;
        for (const Token& token : example.tokens)
            texts << (token.base.isEmpty() && &token != example.near(0) ? token.text : QString());
        return texts;
    };
    return std::ranges::any_of(examples,
                               [&](const Example& one) { return others(one) != others(examples.front()); });
}

/// Where the lines say nothing of what was measured, each may follow one that does.
void addLinesAbove(std::vector<Example>& examples, const QStringList& lines)
{
    QSet<qsizetype> own;
    for (const Example& example : examples)
        own << example.line;
    const auto hasTitle = [&](const Example& example) {
        return example.line > 0 && !own.contains(example.line - 1) &&
               !lines[example.line - 1].trimmed().isEmpty();
    };
    if (examples.size() < 2 || differInOtherTokens(examples) || !std::ranges::all_of(examples, hasTitle))
        return;
    for (Example& example : examples) {
        const Tokens above = tokensOf(lines[example.line - 1].left(longestLine) + '\n');
        example.tokens.insert(example.tokens.begin(), above.begin(), above.end());
        example.at += above.size();
    }
}

} // namespace

QString patternForNumber(const QString& log, qsizetype position)
{
    const QStringList lines = log.split('\n');
    const QStringView before = QStringView(log).left(position);
    Example marked{.line = before.count('\n')};
    marked.tokens = tokensOf(lines[marked.line]);
    const qsizetype column = before.size() - before.lastIndexOf('\n') - 1;
    const auto number = std::ranges::find_if(marked.tokens, [&](const Token& token) {
        return token.end > column || (token.isNumber && token.end == column);
    });
    if (number == marked.tokens.end() || !number->isNumber || lines[marked.line].size() > longestLine)
        return {};
    marked.at = static_cast<std::size_t>(number - marked.tokens.begin());

    std::vector<Example> examples{marked};
    for (qsizetype line = 0; line < std::min(lines.size(), marked.line + mostLines); ++line) {
        const bool isOther = line != marked.line && lines[line].size() <= longestLine;
        if (auto like = isOther ? likeLine(tokensOf(lines[line]), marked) : std::nullopt) {
            like->line = line;
            examples.push_back(std::move(*like));
        }
    }
    addLinesAbove(examples, lines);
    return patternOf(examples, stampLength(lines[marked.line]) > 0);
}

std::optional<Diagnostic> unreadResults(const QString& file, std::string_view content, bool amongSpecs)
{
    static const QRegularExpression candidate(R"(\d\h*\pL|[:=]\h*\d)");
    // A comment, or a nested entry of the tool's own, like the encoder's "Average FPS   : 107" of nvidia-smi.
    static const QRegularExpression partOfListing(R"(^(?:#|\h{4}[^:]*\h\h:))");
    const QString log = logText(content.substr(0, Source::headBytes));
    int number = 0;
    qsizetype start = 0;
    for (const QString& line : log.split('\n').mid(0, mostLines)) {
        ++number;
        const Tokens tokens =
            line.size() <= longestLine && line.contains(candidate) ? tokensOf(line) : Tokens();
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (!looksLikeResult(tokens, at) ||
                (amongSpecs && (line.contains(partOfListing) || !isSurelyTiming(tokens, at))))
                continue;
            const QString cause = quoted(line) + " looks like a result, and is not read";
            return mappingProblem(file, number, cause,
                                  "--pattern " +
                                      shellQuoted(patternForNumber(log, start + tokens[at].end - 1)));
        }
        start += line.size() + 1;
    }
    return std::nullopt;
}

} // namespace benchlens::tables
