#pragma once

#include <QString>

#include <string_view>

namespace google::protobuf {
class Message;
}

namespace benchlens::graph {

/// Parses only the fields that our schema declares, less the content of large tensors: the rest is skipped by
/// its length. Refuses damaged bytes, calling them `what`.
void parseStructure(std::string_view bytes, google::protobuf::Message& message, const QString& what);

/// The same for the text form.
void parseTextStructure(std::string_view text, google::protobuf::Message& message);

} // namespace benchlens::graph
