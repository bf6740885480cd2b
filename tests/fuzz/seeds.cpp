// Sorts the fixtures into one folder of seeds for each reader and parser, in the form that fuzzinput.h
// describes.

#include "core/model/files.h"
#include "core/readers/scan.h"
#include "core/readers/tables/tablereaders.h"
#include "core/readers/tables/tablereading.h"
#include "tests/fuzz/parserinput.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <iostream>

using namespace benchlens;

namespace {

QString targetName(const QString& name)
{
    static const QRegularExpression separators("[^a-z0-9]+");
    return name.toLower().split(separators, Qt::SkipEmptyParts).join('-');
}

QStringList targetsOf(const Source& source, const Reader& reader)
{
    // The one reader that finds model files stands for several formats.
    if (reader.needs == Reader::Needs::Head)
        return {targetName(reader.name + ' ' + QFileInfo(source.path()).suffix())};
    if (reader.name == tables::describedFormatName)
        return {targetName(tables::describedRoute(source)->format.name)};
    if (source.text().starts_with('{') || source.text().starts_with('['))
        return {targetName(reader.name), "json"};
    return {targetName(reader.name)};
}

Result<void> writeSeeds(const Listing& fixtures, const QString& folder)
{
    QSet<QString> seeded;
    for (const QString& path : fixtures.files) {
        QFile file(path);
        const QString relative = QDir(fixtures.root).relativeFilePath(path);
        if (relative.startsWith("fuzz/") || !file.open(QIODevice::ReadOnly))
            continue;
        const QByteArray bytes = file.readAll();
        const Source source = Source::fromBytes(path, bytes);
        const auto reader =
            std::ranges::find_if(allReaders(), [&](const Reader& r) { return r.recognises(source); });
        QStringList targets;
        if (const fuzz::Parser* parser = fuzz::parserOf(relative)) {
            targets << parser->name;
        } else if (reader != allReaders().end()) {
            seeded << reader->name;
            targets = targetsOf(source, *reader);
        }
        for (const QString& target : targets) {
            QDir(folder).mkpath(target);
            const QString seed = QDir(folder).filePath(target + '/' + targetName(relative));
            if (auto saved = saveFile(seed, relative.toUtf8() + '\n' + bytes); !saved)
                return saved;
        }
    }
    for (const Reader& reader : allReaders()) {
        if (!seeded.contains(reader.name))
            std::cerr << "No fixture for the reader " << reader.name.toStdString()
                      << ", so it has no target.\n";
    }
    return {};
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::cerr << "usage: benchlens_fuzz_seeds FIXTURES FOLDER\n";
        return 2;
    }
    const auto written =
        listFiles(argv[1]).and_then([&](const Listing& found) { return writeSeeds(found, argv[2]); });
    if (!written)
        std::cerr << written.error().toString().toStdString() << '\n';
    return written ? 0 : 1;
}
