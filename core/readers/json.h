#pragma once

#include "core/model/diagnostic.h"
#include "core/model/numbers.h"
#include "core/readers/source.h"

#include <functional>
#include <memory>
#include <span>
#include <string_view>

/// JSON as benchmarks write it: bare NaN and Infinity are numbers, and a file may stop half way.
namespace benchlens::json {

enum class Type { Absent, Null, Bool, Number, String, Array, Object };

/// A node of a parsed value. It lives as long as its Document, or for the length of a visit.
/// A missing member or a getter of the wrong type gives an Absent value or the empty default.
struct Value {
    Type type = Type::Absent;
    std::string_view key;            ///< Its name, when it is a member of an object.
    std::string_view text;           ///< A string's content; the token of a number or a bool.
    double numeric = missing;        ///< A number's value.
    std::span<const Value> children; ///< Elements or members, in file order.

    const Value& operator[](std::string_view member) const;
    bool has(std::string_view member) const { return (*this)[member].type != Type::Absent; }
    auto begin() const { return children.begin(); }
    auto end() const { return children.end(); }

    /// A string's content, or a number or bool as written.
    QString toString() const;
    /// A number, or a string that holds only a number; otherwise `missing`.
    double toNumber() const;
    bool isTrue() const { return type == Type::Bool && text == "true"; }
};

/// Owns parsed values. The text that it was parsed from must outlive it.
class Document {
public:
    struct Storage;
    explicit Document(std::shared_ptr<const Storage> storage);

    /// The first top-level value.
    const Value& root() const;
    /// Every top-level value: several for JSON Lines, or documents written back to back.
    std::span<const Value> roots() const;

private:
    std::shared_ptr<const Storage> m_storage;
};

/// Parses the whole of `source.text()`. An error has its line. For files whose size is not a concern.
Result<Document> parse(const Source& source);

/// How a visit of rows ended.
struct Visited {
    Document rest; ///< The top-level object without the visited array; Absent for a top-level array.
    /// Rows that could not be parsed, and the place where the file stops if it was cut off.
    std::vector<Diagnostic> problems;
    bool cutOff = false;
};

/// Visits the elements of one large array a batch at a time, so that its values take little memory.
/// A source that is not loaded is read from its file as the visit goes.
/// The array is the top-level value when `member` is empty, otherwise that member of the top-level object.
/// Reports progress, and stops when cancelled. `line` is where the row starts.
Result<Visited> visitRows(const Source& source, std::string_view member,
                          const std::function<void(const Value& row, int line)>& visit);

} // namespace benchlens::json
