#pragma once

#include <memory>
#include <optional>

namespace benchlens {

/// Like std::optional, but only a pointer wide: for a large member that most of a million objects lack.
template <typename T>
class Boxed {
public:
    Boxed() = default;
    Boxed(const T& value) : m_value(std::make_unique<T>(value)) {}
    Boxed(const std::optional<T>& value) : m_value(value ? std::make_unique<T>(*value) : nullptr) {}
    Boxed(const Boxed& other) : m_value(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(Boxed other) noexcept
    {
        m_value.swap(other.m_value);
        return *this;
    }
    ~Boxed() = default;

    explicit operator bool() const { return m_value != nullptr; }
    T& operator*() { return *m_value; }
    const T& operator*() const { return *m_value; }
    T* operator->() { return m_value.get(); }
    const T* operator->() const { return m_value.get(); }
    const T& value() const { return m_value ? *m_value : throw std::bad_optional_access(); }
    void reset() { m_value.reset(); }
    /// A default T when there is none.
    T orDefault() const { return m_value ? *m_value : T(); }

private:
    std::unique_ptr<T> m_value;
};

} // namespace benchlens
