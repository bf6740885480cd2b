// Forty small benchmarks whose truth is known, for scoring verdicts on a machine's real noise.
// With NOISESUITE_SLOWER set, every fifth case, from the first, does 10% more work.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace {

using Numbers = std::vector<unsigned>;

struct Kernel {
    std::string name;
    double (*work)(const Numbers&);
};

double hash(const Numbers& numbers)
{
    return std::accumulate(numbers.begin(), numbers.end(), 0U,
                           [](unsigned state, unsigned number) { return (state ^ number) * 16777619U; });
}

double chase(const Numbers& numbers)
{
    unsigned at = 0;
    for (std::size_t step = 0; step < numbers.size(); ++step)
        at = numbers[at];
    return at;
}

double logarithms(const Numbers& numbers)
{
    return std::accumulate(numbers.begin(), numbers.end(), 0.0,
                           [](double sum, unsigned number) { return sum + std::log1p(number); });
}

double copy(const Numbers& numbers)
{
    Numbers copied = numbers;
    benchmark::DoNotOptimize(copied.data());
    return copied.back();
}

double heap(const Numbers& numbers)
{
    Numbers heaped = numbers;
    std::ranges::make_heap(heaped);
    return heaped.front();
}

double tree(const Numbers& numbers)
{
    std::map<unsigned, unsigned> counts;
    for (const unsigned number : numbers)
        ++counts[number / 16];
    return counts.begin()->second;
}

double print(const Numbers& numbers)
{
    std::string text;
    for (const unsigned number : numbers)
        text += std::to_string(number);
    return text.back();
}

double dot(const Numbers& numbers)
{
    return std::inner_product(numbers.begin(), numbers.end(), numbers.rbegin(), 0U);
}

double search(const Numbers& numbers)
{
    return static_cast<double>(std::ranges::max_element(numbers) - numbers.begin());
}

double divide(const Numbers& numbers)
{
    return std::accumulate(numbers.begin(), numbers.end(), 0U,
                           [](unsigned sum, unsigned number) { return sum + 1000003U / (number + 1); });
}

void measure(benchmark::State& state, const Kernel& kernel, int size, int rounds)
{
    Numbers numbers(size);
    std::iota(numbers.begin(), numbers.end(), 0U);
    std::ranges::shuffle(numbers, std::mt19937(size));
    while (state.KeepRunning()) {
        for (int round = 0; round < rounds; ++round) {
            benchmark::DoNotOptimize(kernel.work(numbers));
            benchmark::ClobberMemory();
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    const bool slower = std::getenv("NOISESUITE_SLOWER") != nullptr;
    const std::vector<Kernel> kernels{{"hash", hash},    {"chase", chase}, {"logarithms", logarithms},
                                      {"copy", copy},    {"heap", heap},   {"tree", tree},
                                      {"print", print},  {"dot", dot},     {"search", search},
                                      {"divide", divide}};
    int index = 0;
    for (const Kernel& kernel : kernels) {
        for (const int size : {32, 256, 1024, 4096}) {
            const int rounds = slower && index % 5 == 0 ? 11 : 10;
            const std::string name = kernel.name + "/" + std::to_string(size);
            benchmark::RegisterBenchmark(name.c_str(), measure, kernel, size, rounds);
            ++index;
        }
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
