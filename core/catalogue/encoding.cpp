#include "core/catalogue/encoding.h"

#include "core/catalogue/database.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

#include <algorithm>
#include <cmath>

namespace benchlens::store {

namespace {

// Most lists are empty, and a catalogue holds a million of them.
QString toJson(const QJsonArray& array)
{
    return array.isEmpty() ? QString()
                           : QString::fromUtf8(QJsonDocument(array).toJson(QJsonDocument::Compact));
}

QJsonArray fromJson(QByteArrayView json)
{
    if (json.isEmpty())
        return {};
    const auto document = QJsonDocument::fromJson(json.toByteArray());
    if (!document.isArray())
        throw DatabaseError::damaged("a list cannot be read");
    return document.array();
}

QStringList textsOf(const QJsonArray& array)
{
    QStringList texts;
    for (const QJsonValue text : array)
        texts << text.toString();
    return texts;
}

} // namespace

QByteArray encode(const std::vector<double>& samples)
{
    QByteArray blob(std::ssize(samples) * qsizetype(sizeof(double)), Qt::Uninitialized);
    if (!samples.empty())
        qToLittleEndian<double>(samples.data(), std::ssize(samples), blob.data());
    return blob;
}

std::vector<double> decodeSamples(QByteArrayView blob)
{
    std::vector<double> samples(blob.size() / sizeof(double));
    if (!samples.empty())
        qFromLittleEndian<double>(blob.data(), std::ssize(samples), samples.data());
    if (blob.size() % sizeof(double) != 0 ||
        !std::ranges::all_of(samples, [](double sample) { return std::isfinite(sample); }))
        throw DatabaseError::damaged("a series' samples cannot be read");
    return samples;
}

QString encode(const QStringList& texts)
{
    return toJson(QJsonArray::fromStringList(texts));
}

QStringList decodeTexts(QByteArrayView json)
{
    return textsOf(fromJson(json));
}

QString encode(const Specs& specs)
{
    QJsonArray rows;
    for (const Spec& spec : specs)
        rows.append(QJsonArray{spec.key, spec.value, spec.rawKey, spec.rawValue});
    return toJson(rows);
}

Specs decodeSpecs(QByteArrayView json)
{
    Specs specs;
    for (const QJsonValue row : fromJson(json))
        specs.set({row[0].toString(), row[1].toString(), row[2].toString(), row[3].toString()});
    return specs;
}

QString encode(const std::vector<Part>& parts)
{
    QJsonArray rows;
    for (const Part& part : parts) {
        QJsonArray row{part.name, part.type, part.seconds, QJsonArray::fromStringList(part.sources)};
        if (!part.samples.empty() || part.isKernel())
            row << QString::fromLatin1(encode(part.samples).toBase64()) << part.calls << part.category;
        rows.append(row);
    }
    return toJson(rows);
}

std::vector<Part> decodeParts(QByteArrayView json)
{
    std::vector<Part> parts;
    for (const QJsonValue row : fromJson(json)) {
        parts.push_back({row[0].toString(), row[1].toString(), row[2].toDouble(missing),
                         textsOf(row[3].toArray()),
                         decodeSamples(QByteArray::fromBase64(row[4].toString().toLatin1())),
                         row[5].toDouble(missing), row[6].toString()});
    }
    return parts;
}

QString encode(const Notes& notes)
{
    QJsonArray rows;
    for (const Note& note : notes)
        rows.append(QJsonArray{note.kindName(), QJsonArray::fromVariantList(note.values)});
    return toJson(rows);
}

Notes decodeNotes(QByteArrayView json)
{
    Notes notes;
    for (const QJsonValue row : fromJson(json)) {
        const auto kind = Note::kindNamed(row[0].toString());
        if (!kind || *kind > NoteKind::StoredText)
            throw DatabaseError::damaged("a run's notes cannot be read");
        notes << Note{*kind, row[1].toArray().toVariantList()};
    }
    return notes;
}

QString encode(const Content& content)
{
    const auto digest = [](quint64 value) { return QString::number(value, 16); };
    return toJson({digest(content.values), digest(content.names), digest(content.opening), content.cases,
                   content.bits, content.sampled});
}

Content decodeContent(QByteArrayView json)
{
    const QJsonValue row = fromJson(json);
    const auto digest = [&](qsizetype index) { return row[index].toString().toULongLong(nullptr, 16); };
    return {digest(0), digest(1), digest(2), row[3].toInteger(), row[4].toDouble(), row[5].toBool()};
}

QString encode(const std::vector<Diagnostic>& diagnostics)
{
    QJsonArray rows;
    for (const Diagnostic& diagnostic : diagnostics)
        rows.append(QJsonArray{diagnostic.file, diagnostic.line, diagnostic.message, diagnostic.question});
    return toJson(rows);
}

std::vector<Diagnostic> decodeDiagnostics(QByteArrayView json)
{
    std::vector<Diagnostic> diagnostics;
    for (const QJsonValue row : fromJson(json))
        diagnostics.push_back({row[0].toString(), row[1].toInt(), row[2].toString(), row[3].toString()});
    return diagnostics;
}

} // namespace benchlens::store
