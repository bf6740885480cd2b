#pragma once

#include "core/analysis/settings.h"
#include "core/model/diagnostic.h"
#include "core/readers/readoptions.h"

#include <QCommandLineParser>

/// The groups of options that subcommands share.
namespace benchlens {

inline const QStringList reportFormats = {"table", "csv", "json", "markdown", "html"};

void addCatalogueOption(QCommandLineParser& parser);
/// --catalogue, --verbose and the table mapping options.
void addReadOptions(QCommandLineParser& parser);
Result<ReadOptions> parseReadOptions(const QCommandLineParser& parser);

/// --metric, --filter and --warmup.
void addSeriesOptions(QCommandLineParser& parser);
/// Those, and the options of the test.
void addSettingsOptions(QCommandLineParser& parser);
/// Those, --rename and --label.
void addComparisonOptions(QCommandLineParser& parser);
/// Needs one of the groups above.
Result<Settings> parseSettings(const QCommandLineParser& parser);

/// --output, and --format when there are formats.
void addOutputOptions(QCommandLineParser& parser, const QStringList& formats);
/// --format, else the one that the suffix of --output names, else the first of `allowed`.
Result<QString> chosenFormat(const QCommandLineParser& parser, const QStringList& allowed);

} // namespace benchlens
