#include "core/model/metric.h"

#include <map>
#include <mutex>
#include <tuple>

namespace benchlens {

Metric::Metric()
{
    static const Description none;
    m_description = &none;
}

Metric::Metric(const QString& name, const QString& unit, Better better, const QStringList& aliases)
{
    static std::mutex mutex;
    static std::map<std::tuple<QString, QString, Better, QStringList>, Description> known;
    static std::map<std::pair<QString, QString>, std::size_t> identities = {{{}, 0}};
    const std::scoped_lock lock(mutex);
    const std::size_t identity = identities.try_emplace({name, unit}, identities.size()).first->second;
    m_description =
        &known.try_emplace({name, unit, better, aliases}, Description{name, unit, better, aliases, identity})
             .first->second;
}

bool Metric::answersTo(QStringView text) const
{
    return text.compare(name(), Qt::CaseInsensitive) == 0 || aliases().contains(text, Qt::CaseInsensitive);
}

namespace metrics {

Metric time()
{
    static const Metric metric("time", "s", Better::Lower);
    return metric;
}

Metric first()
{
    static const Metric metric("first", "s", Better::Lower);
    return metric;
}

Metric blockTime()
{
    static const Metric metric("block_time", "s", Better::Lower);
    return metric;
}

Metric loadTime()
{
    static const Metric metric("load_time", "s", Better::Lower);
    return metric;
}

Metric energy()
{
    static const Metric metric("energy", "J", Better::Lower);
    return metric;
}

Metric flops()
{
    static const Metric metric("flops", "FLOP/s", Better::Higher, {"gflops", "GFLOP/s"});
    return metric;
}

Metric bandwidth()
{
    static const Metric metric("bandwidth", "B/s", Better::Higher, {"GB/s"});
    return metric;
}

Metric throughput(const QString& unit)
{
    return {"throughput", unit, Better::Higher};
}

} // namespace metrics

} // namespace benchlens
