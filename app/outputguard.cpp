#include "app/outputguard.h"

#include "core/readers/projectfile.h"

namespace benchlens {
namespace {

/// With links followed; empty if it does not exist.
QString realPath(const QString& path)
{
    return path.isEmpty() ? QString() : QFileInfo(path).canonicalFilePath();
}

QStringList inputsOf(const QCommandLineParser& parser)
{
    QStringList inputs = parser.positionalArguments();
    for (const QString& option : parser.optionNames()) {
        for (const QString& value :
             QStringList{"diff", "profile", "attach-specs", "attach-model"}.contains(option)
                 ? parser.values(option)
                 : QStringList())
            inputs << value << value.section('=', 1);
    }
    for (QString& input : inputs)
        input = realPath(input.section("::", 0, 0));
    inputs.removeAll(QString());
    return inputs;
}

/// An earlier export does not, so it may be replaced.
bool holdsInput(const QString& file, const Invocation& invocation)
{
    if (file.endsWith('/' + projectFileName))
        return true;
    const auto remembered = Catalogue::open(invocation.cataloguePath(), Catalogue::Access::Read)
                                .and_then(&Catalogue::readOptions);
    const ReadOptions options =
        invocation.readOptions().value_or(ReadOptions()).over(remembered.value_or(ReadOptions()));
    const Scan scan = scanFiles({.root = QFileInfo(file).path(), .files = {file}}, options);
    return !scan.runs.empty() || !scan.captures.empty() || !scan.models.empty() || !scan.problems.empty();
}

bool isCatalogued(const QString& file, const Invocation& invocation)
{
    const auto snapshot = Library(invocation.cataloguePath()).snapshot();
    const QString name = file.section('/', -1);
    return snapshot && std::ranges::any_of((*snapshot)->runs, [&](const RunEntry& run) {
               return std::ranges::any_of(run.info.sources, [&](const QString& source) {
                   return source.endsWith(name) && realPath(source) == file;
               });
           });
}

} // namespace

Result<void> checkOutput(const Invocation& invocation)
{
    if (!invocation.parser().isSet("output"))
        return {};
    const QString given = invocation.parser().value("output");
    const auto refuse = [&](const QString& what) {
        return failure(given, 0, "is " + what + ", so --output must not replace it; choose another name");
    };
    const QString output = realPath(given);
    for (const char* suffix : {"", "-wal", "-shm"}) {
        const QString own = invocation.cataloguePath() + suffix;
        if (absolutePath(given) == absolutePath(own) || (!output.isEmpty() && output == realPath(own)))
            return refuse("the catalogue");
    }
    if (!QFileInfo(output).isFile())
        return {};
    const QStringList inputs = inputsOf(invocation.parser());
    const QString place =
        QDir(realPath(QFileInfo(given).absolutePath())).filePath(QFileInfo(given).fileName());
    const bool liesInInput = std::ranges::any_of(
        inputs, [&](const QString& input) { return isWithin(output, input) || isWithin(place, input); });
    if (inputs.contains(output) || (liesInInput && holdsInput(output, invocation)))
        return refuse("an input of this command");
    return isCatalogued(output, invocation) && holdsInput(output, invocation)
               ? refuse("a file of catalogued results")
               : Result<void>();
}

} // namespace benchlens
