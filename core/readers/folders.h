#pragma once

#include "core/model/parameters.h"

#include <QStringList>

/// What the names of files and folders say about results, with one vocabulary for every reader.
namespace benchlens {

/// The target of a run whose files and folders name none.
inline const QString defaultTarget = QStringLiteral("default");
/// The suite of a table whose columns, file and folders name none.
inline const QString unnamedSuite = QStringLiteral("samples");

/// The name of the folder `levels` above the file; 1 is the file's own folder.
QString folderName(const QString& file, int levels = 1);
/// The file's name, then its three nearest folders'. The path may come from another operating system.
QStringList nearbyNames(const QString& path);
/// The paths of a folder's entries, sorted. Empty for a crowded folder, where being beside a file means
/// little, and listing it again for each file would be slow.
QStringList entriesOfSmallFolder(const QString& folder);

/// Whether a folder only counts repetitions: "run_2", "rerun-07", "trial3", "01".
bool isRerunFolder(const QString& name);
/// Whether it only names the phase of a language model that was timed: "prefill", "tg128".
bool isPhaseName(const QString& name);
/// "v2", "3.10", "rocm5.7", "baseline".
bool looksLikeVersion(const QString& name);
/// The same, or a branch or commit. As the name of a file or column, "main" need not be a version.
bool isVersionFolder(const QString& name);
/// "CPU", "gpu0", "MYRIAD".
bool looksLikeTarget(const QString& name);
/// "OpenVINO", "tvm".
bool looksLikeToolkit(const QString& name);
/// Whether the name is a GPU's model and nothing more: "RTX-3090", "NVIDIA_A100_80GB".
bool isHardwareName(const QString& name);
/// Whether a GPU's model is among its words: "jetson-trt7".
bool mentionsHardware(const QString& name);
/// The target of a run in a folder named after its hardware: "RTX-3090 (CUDA)" where it recorded only "CUDA".
QString targetOnHardware(const QString& target, const QString& hardware);

/// "fp32", "fp16", "int8" and so on, from the last such word in the text; empty when there is none.
QString precisionIn(const QString& text);
/// The precision that the file's name gives, or else its nearest folders.
QString precisionOfPath(const QString& path);
/// The batch size from a word such as "bs8" or "batch_8" in the same places; `missing` when there is none.
double batchOfPath(const QString& path);
/// "CPU", "GPU", "NPU" and the like, from such a word in the same places; empty when there is none.
QString deviceOfPath(const QString& path);

QString withoutPrecisionAndBatch(QString name);
/// Less those, and the words that say what kind of inference result it is, or repeat what readers record.
QString withoutFiller(QString name);
/// Less the words that tell two sides of a comparison apart, such as "old" and "baseline".
QString withoutSides(QString name);
/// Less its dates, and each of the phrases where it stands as whole words.
QString withoutDatesAnd(QString name, const QStringList& phrases);
/// A table's name less numbers, the words that any table could have, and those in `context`.
QString distinctivePart(const QString& name, const QStringList& context = {});

/// The version of a file that records none: the nearest folder that does not just count repetitions.
QString versionFromFolder(const QString& file);

/// What the three nearest folders add to an inference result that records no version.
struct FolderFacts {
    QString version;     ///< The nearest that says something not known otherwise. May be empty.
    QString hardware;    ///< One that names a GPU's model.
    Parameters settings; ///< From those such as "threads_4" and "qat".
};
FolderFacts factsOfFolders(const QString& file, const QString& network, const QString& target);

/// The file's name, after its folder's where that says something: reruns often share a file name.
QString labelOfResult(const QString& file);

/// Whether a free-form fact may say what was measured: it is no date, duration, count of repetitions, path
/// or identifier, which differ between true reruns.
bool canBeSetting(const QString& key, const QString& value);

} // namespace benchlens
