#pragma once

#include <QString>

/// What the paths of inference results say about them, spelled alike for every toolkit.
namespace benchlens::inference {

/// "fp32", "fp16", "int8" and so on, from the last such word in the text; empty when there is none.
QString precisionIn(const QString& text);
/// The precision that the file's name gives, or else its nearest folders.
QString precisionOfPath(const QString& path);
/// The batch size from a word such as "bs8" or "batch_8" in the same places; `missing` when there is none.
double batchOfPath(const QString& path);
/// "CPU", "GPU", "NPU" and the like, from such a word in the same places; empty when there is none.
QString deviceOfPath(const QString& path);

/// A model file's name without extensions and precision, or its folder's where the name is one that
/// exporters give to any model ("saved_model"). Empty when the path says nothing.
QString networkOfModel(const QString& modelPath);
/// The network of a result that records none: what its name, or else its folders, say besides words such as
/// "profile", "GPU" and "baseline". Never empty.
QString networkOfResult(const QString& file);

/// The version of a result that records none: the nearest of three folders that says more than the network,
/// target, precision and toolkit. Empty when none does.
QString versionOfResult(const QString& file, const QString& network, const QString& target);

/// The file's name, after its folder's where that says something: reruns often share a file name.
QString labelOfResult(const QString& file);

} // namespace benchlens::inference
