#pragma once

#include "core/model/run.h"

#include <string>
#include <string_view>
#include <vector>

namespace benchlens {

/// What a transform is, apart from its size. Each is a parameter's value, or empty when unknown.
struct FftKind {
    std::string_view precision; ///< "half", "single" or "double".
    std::string_view direction; ///< "forward" or "inverse".
    std::string_view transform; ///< "complex" or "real".
    std::string_view placement; ///< "in-place" or "out-of-place".

    /// Takes in one word of a token or a file's name; false when it says nothing about the kind.
    bool learn(std::string_view word);
};

/// One rocFFT problem. Reuse it from row to row: it keeps its buffers.
class FftProblem {
public:
    static bool looksLikeToken(std::string_view text);

    /// False when the token has no lengths or no batch.
    bool setToken(std::string_view token);
    /// False unless the label is like "256x256b1"; without "b" the batch is 1.
    bool setSizeLabel(const FftKind& kind, std::string_view label);
    void setSize(const FftKind& kind, const std::vector<double>& lengths, double batch);

    /// "256x256b1".
    QString sizeLabel() const;
    /// Sets the case's parameters, flops and bytes.
    void describe(Case& item);

private:
    struct Section {
        std::string_view keyword;
        std::string_view arguments; ///< Joined by underscores.
    };

    bool hasSize() const;
    void readSection(const Section& section);
    bool isDefault(const Section& section);
    double storedLastLength(bool input) const;
    void appendLengths(std::string& text) const;
    double idealBytes(double elements) const;

    FftKind m_kind;
    std::vector<double> m_lengths;
    double m_batch = 0;

    std::vector<Section> m_sections;
    std::vector<double> m_numbers;
    std::string m_packed;
};

/// The GPUs that a transform with these parameters is spread over; 1 for any other case.
double fftDeviceCount(const Parameters& parameters);

/// A length or a count: digits only, and small enough to be exact.
std::optional<double> parseWholeNumber(std::string_view text);

} // namespace benchlens
