#pragma once

#include "tests/support/paths.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace benchlens::test {

/// An invented result of `vllm bench serve`, of 100 requests.
struct LoadTest {
    double rate = 1;
    double throughput = 100;
    double p99 = 10; ///< Milliseconds for each token; the mean is half of it.
    int failed = 0;
    int inputTokens = 1000;
    int gpus = 1;
};

inline void writeLoadTest(const QString& path, const LoadTest& test)
{
    const QJsonObject json{{"model_id", "wren"},
                           {"tokenizer_id", "wren"},
                           {"tp", test.gpus},
                           {"request_rate", test.rate},
                           {"completed", 100 - test.failed},
                           {"failed", test.failed},
                           {"total_input_tokens", test.inputTokens},
                           {"request_throughput", test.rate * 0.95},
                           {"output_throughput", test.throughput},
                           {"mean_tpot_ms", test.p99 / 2},
                           {"median_tpot_ms", test.p99 / 2},
                           {"p99_tpot_ms", test.p99}};
    writeFile(path, QJsonDocument(json).toJson());
}

/// At rates 1, 2, 4 and 8, the median throughput is 100 times the rate. The p99 is 10 ms times the rate on
/// "small", and half of that on "large", which has four GPUs.
inline void writeLoadSweeps(const QString& folder)
{
    for (const int gpus : {1, 4}) {
        for (const double rate : {1, 2, 4, 8}) {
            for (const int rerun : {0, 1, 2})
                writeLoadTest(
                    folder +
                        QString("/%1_r%2_rep%3.json").arg(gpus == 1 ? "small" : "large").arg(rate).arg(rerun),
                    {.rate = rate,
                     .throughput = 100 * rate + rerun - 1,
                     .p99 = rate * (gpus == 1 ? 10 : 5),
                     .gpus = gpus});
        }
    }
}

} // namespace benchlens::test
