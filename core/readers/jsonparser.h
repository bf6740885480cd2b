#pragma once

#include "core/readers/json.h"

#include <memory_resource>

namespace benchlens::json {

/// Turns text into values. They, and a copy of their text, are placed in the arena.
class Parser {
public:
    struct Element {
        Value value;
        std::size_t offset = 0; ///< Where it starts in the text.
    };

    explicit Parser(std::pmr::memory_resource& arena);
    ~Parser();

    /// Strict values with commas between them; none if the text is anything else. Valid until the next call.
    std::span<const Element> parseList(std::string_view text);
    /// One value, forgiving the slips that hand-written JSON writers make. An error's line counts from 0.
    Result<Value> parseValue(std::string_view text);

private:
    class Builder;
    std::unique_ptr<Builder> m_builder;
};

} // namespace benchlens::json
