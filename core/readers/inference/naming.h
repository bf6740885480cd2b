#pragma once

#include <QString>

/// The names of networks, spelled alike for every toolkit.
namespace benchlens::inference {

/// A model file's name without extensions and precision, or its folder's where the name is one that
/// exporters give to any model ("saved_model"). Empty when the path says nothing.
QString networkOfModel(const QString& modelPath);
/// The network of a result that records none: what its name, or else its folders, say besides words such as
/// "profile", "GPU" and "baseline". Never empty.
QString networkOfResult(const QString& file);

} // namespace benchlens::inference
