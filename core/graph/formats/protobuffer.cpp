#include "core/graph/formats/protobuffer.h"

#include "core/graph/formats/builder.h"
#include "core/model/limits.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/wire_format_lite.h>

#include <array>

namespace benchlens::graph {

namespace {

namespace pb = google::protobuf;
using Wire = pb::internal::WireFormatLite;

constexpr std::size_t largestKeptContent = 1024;

const uint8_t* start(std::string_view bytes)
{
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

int checkedSize(std::string_view bytes)
{
    if (bytes.size() > std::numeric_limits<int>::max())
        refuse("larger than the 2 GiB that a protocol buffer can hold");
    return static_cast<int>(bytes.size());
}

void appendVarint(std::string& out, std::size_t value)
{
    std::array<uint8_t, 10> buffer{};
    out.append(buffer.data(), pb::io::CodedOutputStream::WriteVarint64ToArray(value, buffer.data()));
}

/// The generated parser would copy every field that it does not know, weights included.
class Sieve {
public:
    /// False when the bytes are not a whole message.
    bool copy(std::string_view bytes, const pb::Descriptor& schema, std::string& out, int depth)
    {
        checkNesting(depth);
        if (schema.name() == "Node" && ++m_nodes > limits::graphNodes)
            refuse("more than the limit of 1,000,000 graph nodes");
        pb::io::CodedInputStream input(start(bytes), checkedSize(bytes));
        while (input.CurrentPosition() < std::ssize(bytes)) {
            const int from = input.CurrentPosition();
            const uint32_t tag = input.ReadTag();
            const bool delimited = Wire::GetTagWireType(tag) == Wire::WIRETYPE_LENGTH_DELIMITED;
            int length = 0;
            if (delimited ? !input.ReadVarintSizeAsInt(&length) || !input.Skip(length)
                          : !Wire::SkipField(&input, tag))
                return false;
            const auto* field = schema.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
            const std::string_view whole = bytes.substr(from, input.CurrentPosition() - from);
            if (!field)
                continue;
            if (delimited && field->message_type()) {
                std::string inner;
                if (!copy(whole.substr(whole.size() - length), *field->message_type(), inner, depth + 1))
                    return false;
                appendVarint(out, tag);
                appendVarint(out, inner.size());
                out += inner;
            } else if (!isWeights(schema, *field, out.size() + whole.size())) {
                out += whole;
            }
        }
        return true;
    }

private:
    static bool isWeights(const pb::Descriptor& schema, const pb::FieldDescriptor& field, std::size_t size)
    {
        return size > largestKeptContent && schema.name() == "Tensor" && field.number() > 2 &&
               field.name() != "name";
    }

    int m_nodes = 0;
};

class FirstError : public pb::io::ErrorCollector {
public:
    void AddError(int line, pb::io::ColumnNumber /*column*/, const std::string& message) override
    {
        if (!error)
            error = {"the text is cut off or malformed: " + QString::fromStdString(message), line + 1};
    }

    std::optional<ModelError> error;
};

} // namespace

void parseStructure(std::string_view bytes, pb::Message& message, const QString& what)
{
    std::string structure;
    if (Sieve().copy(bytes, *message.GetDescriptor(), structure, 0)) {
        pb::io::CodedInputStream input(start(structure), checkedSize(structure));
        input.SetRecursionLimit(limits::nesting + 1);
        if (message.ParseFromCodedStream(&input))
            return;
    }
    refuse("the " + what + " is cut off or corrupt");
}

void parseTextStructure(std::string_view text, pb::Message& message)
{
    FirstError errors;
    pb::TextFormat::Parser parser;
    parser.RecordErrorsTo(&errors);
    parser.AllowUnknownField(true);
    parser.SetRecursionLimit(limits::nesting);
    pb::io::ArrayInputStream input(text.data(), checkedSize(text));
    if (!parser.Parse(&input, &message)) {
        const ModelError error = errors.error.value_or(ModelError{"the text is malformed"});
        refuse(error.message, error.line);
    }
}

} // namespace benchlens::graph
