#pragma once

#include "core/model/diagnostic.h"
#include "core/model/run.h"

/// The stored forms of lists: little-endian doubles for samples, and JSON for the rest.
namespace benchlens::store {

QByteArray encode(const std::vector<double>& samples);
std::vector<double> decodeSamples(QByteArrayView blob);

QString encode(const QStringList& texts);
QStringList decodeTexts(QByteArrayView json);

QString encode(const Specs& specs);
Specs decodeSpecs(QByteArrayView json);

QString encode(const std::vector<Part>& parts);
std::vector<Part> decodeParts(QByteArrayView json);

/// CBOR, with times as little-endian integers. Empty for null.
QByteArray encode(const std::shared_ptr<const Recording>& recording);
std::shared_ptr<const Recording> decodeRecording(QByteArrayView blob);

QString encode(const Notes& notes);
Notes decodeNotes(QByteArrayView json);
QString encode(const Content& content);
Content decodeContent(QByteArrayView json);
QString encode(const std::vector<Diagnostic>& diagnostics);
std::vector<Diagnostic> decodeDiagnostics(QByteArrayView json);

} // namespace benchlens::store
