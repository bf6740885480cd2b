#pragma once

#include "core/catalogue/database.h"
#include "core/readers/projectfolders.h"

#include <QMap>

namespace benchlens::store {

/// A project is a name that runs and folders share. Names are compared in any letter case.

std::vector<ProjectFolder> readFolders(Database& database);
void saveFolder(Database& database, const ProjectFolder& folder);
/// Each name that a project has had, and what it is called now.
QMap<QString, QString> readFormerNames(Database& database);
/// The project that has or had this name, as it is spelled now; the name itself if there is none.
QString currentName(Database& database, const QString& name);
/// The folder's name, with as many folders above it as make it new.
QString newProjectName(Database& database, const QString& folder);
/// Merges it into the project `to`, if there is one.
void renameProject(Database& database, const QString& from, const QString& to);
/// Moves the runs that were read from this folder, and the folder itself, to its project.
void claimRuns(Database& database, const ProjectFolder& folder);
/// Runs go along with a folder that is now in another project than it was.
void followFolders(Database& database, const std::vector<ProjectFolder>& earlier);
void forgetEmptyProjects(Database& database);
/// For a catalogue of version 1, which knew only the paths that were imported.
void deriveProjectsFromImports(Database& database);

} // namespace benchlens::store
