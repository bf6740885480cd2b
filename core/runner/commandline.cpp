#include "core/runner/commandline.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace benchlens {
namespace {

QString unquoted(const QString& word)
{
    static const QRegularExpression piece(R"re('([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^'"\\]+))re",
                                          QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression escape(R"(\\(["\\$`]))");
    QString plain;
    for (const QRegularExpressionMatch& match : piece.globalMatch(word))
        plain += match.captured(1) + match.captured(2).replace(escape, R"(\1)") + match.captured(3) +
                 match.captured(4);
    return plain;
}

} // namespace

Result<CommandLine> CommandLine::parse(const QString& text)
{
    static const QRegularExpression token(R"re((?:'[^']*'|"(?:[^"\\]|\\.)*+"|\\.|[^\s'"\\]+)++|(\S))re",
                                          QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression shellOperator(R"(^(?:\|\|?|&&?|;|[\d&]?>.*|<)$)");
    static const QRegularExpression assignment(R"(^[A-Za-z_]\w*=)");
    CommandLine command;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QString word = match.captured();
        if (match.hasCaptured(1))
            return failure("a quote is not closed in the command " + text);
        if (word.contains(shellOperator))
            return failure(QString("commands run without a shell, so '%1' would be a plain argument. Put the "
                                   "command in a script, or write sh -c '…'")
                               .arg(word));
        (command.words.isEmpty() && word.contains(assignment) ? command.environment : command.words)
            << (word.startsWith("~/") ? QDir::homePath() + unquoted(word.sliced(1)) : unquoted(word));
    }
    if (command.words.isEmpty())
        return failure("a command is empty");
    return command;
}

bool CommandLine::mentions(const QString& text) const
{
    return std::ranges::any_of(environment + words, [&](const QString& word) { return word.contains(text); });
}

QString CommandLine::findProgram(const QString& directory) const
{
    const QString& name = words.front();
    return QStandardPaths::findExecutable(name.contains('/') ? QDir(directory).absoluteFilePath(name) : name);
}

QString CommandLine::digestOfPrograms(const QString& directory) const
{
    static const QStringList scripts = {"py", "sh", "jar", "js"};
    QCryptographicHash digest(QCryptographicHash::Sha1);
    for (const QString& word : QStringList(findProgram(directory)) + words.mid(1)) {
        const QFileInfo found(QDir(directory), word);
        if (QFile file(found.filePath()); found.isFile() &&
                                          (found.isExecutable() || scripts.contains(found.suffix())) &&
                                          file.open(QIODevice::ReadOnly))
            digest.addData(&file);
    }
    return QString::fromLatin1(digest.result().toHex());
}

} // namespace benchlens
