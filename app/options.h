#pragma once

#include "core/model/diagnostic.h"
#include "core/readers/readoptions.h"
#include "core/select/settings.h"

#include <QCommandLineParser>

/// The groups of options that subcommands share.
namespace benchlens {

inline const QStringList reportFormats = {"table", "csv", "json", "markdown", "html"};

void addCatalogueOption(QCommandLineParser& parser);
void addRepositoryOption(QCommandLineParser& parser);
/// --catalogue, --verbose, --layout and the table mapping options.
void addReadOptions(QCommandLineParser& parser, const QString& moreOnLayout = {});
/// `model` gives --layout a second meaning: the direction of a drawing, which is a plain word.
bool namesPathLayout(const QString& value);

Result<ReadOptions> parseReadOptions(const QCommandLineParser& parser);

/// The settings up to this scope and, for comparisons, --label.
void addSettingsOptions(QCommandLineParser& parser, Setting::Scope scope);
Result<Settings> parseSettings(const QCommandLineParser& parser);

/// --output, and --format when there are formats.
void addOutputOptions(QCommandLineParser& parser, const QStringList& formats);
/// --format, else the one that the suffix of --output names, else the first of `allowed`.
Result<QString> chosenFormat(const QCommandLineParser& parser, const QStringList& allowed);

} // namespace benchlens
