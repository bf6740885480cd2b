#pragma once

#include "core/graph/formats/builder.h"

#include <flatbuffers/flatbuffers.h>

namespace benchlens::graph {

/// Checked access to a FlatBuffer. Its parts may be shared, so a small file could unfold into a huge graph:
/// everything taken from it counts against a budget.
class FlatBuffer {
public:
    explicit FlatBuffer(std::string_view bytes) : m_bytes(bytes), m_budget(8 * bytes.size() + (1 << 20)) {}

    /// Null when the buffer fails verification.
    template <typename Root>
    const Root* root() const
    {
        // Weights may follow a FlatBuffer, which cannot itself reach 2 GiB.
        const std::size_t size = std::min<std::size_t>(m_bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
        const auto* start = reinterpret_cast<const uint8_t*>(m_bytes.data());
        flatbuffers::Verifier verifier(start, size, 64, static_cast<flatbuffers::uoffset_t>(size));
        return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(start) : nullptr;
    }

    QString text(const flatbuffers::String* string)
    {
        return string ? QString::fromUtf8(string->c_str(), spend(string->size())) : QString();
    }

    QStringList texts(const flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>* strings)
    {
        QStringList found;
        for (const auto* string : tables(strings))
            found << text(string);
        return found;
    }

    /// A copy, since the verifier does not check that 8-byte numbers are aligned.
    template <typename Number>
    std::vector<Number> numbers(const flatbuffers::Vector<Number>* vector)
    {
        std::vector<Number> found(vector ? spend(vector->size()) : 0);
        if (!found.empty())
            qFromLittleEndian<Number>(vector->Data(), std::ssize(found), found.data());
        return found;
    }

    template <typename Table>
    std::vector<const Table*> tables(const flatbuffers::Vector<flatbuffers::Offset<Table>>* vector)
    {
        std::vector<const Table*> found(vector ? spend(vector->size()) : 0);
        for (flatbuffers::uoffset_t index = 0; index < found.size(); ++index)
            found[index] = vector->Get(index);
        return found;
    }

    static std::string_view view(const flatbuffers::Vector<uint8_t>* bytes)
    {
        return bytes ? std::string_view(reinterpret_cast<const char*>(bytes->Data()), bytes->size())
                     : std::string_view();
    }

private:
    flatbuffers::uoffset_t spend(flatbuffers::uoffset_t count)
    {
        if (count > m_budget)
            refuse("the model is corrupt: its parts refer to each other over and over");
        m_budget -= count;
        return count;
    }

    std::string_view m_bytes;
    std::size_t m_budget;
};

} // namespace benchlens::graph
