#include "core/catalogue/database.h"
#include "core/catalogue/encoding.h"

#include <QCborArray>
#include <QtEndian>

namespace benchlens::store {

namespace {

constexpr qsizetype numberBytes = sizeof(qint64);
constexpr qsizetype activityBytes = 3 * numberBytes;

void requireSound(bool isSound)
{
    if (!isSound)
        throw DatabaseError::damaged("a profile cannot be read");
}

TimeSpan checkedSpan(qint64 start, qint64 end)
{
    constexpr qint64 farthest = qint64(1) << 62;
    requireSound(start > -farthest && start <= end && end < farthest);
    return {start, end};
}

QByteArray packed(const std::vector<Activity>& activities)
{
    QByteArray bytes(std::ssize(activities) * activityBytes, Qt::Uninitialized);
    for (char* at = bytes.data(); const Activity& activity : activities) {
        const std::array<qint64, 3> numbers = {activity.start, activity.end, activity.label};
        qToLittleEndian<qint64>(numbers.data(), numbers.size(), at);
        at += activityBytes;
    }
    return bytes;
}

std::vector<Activity> unpacked(const QByteArray& bytes, qint64 labels)
{
    std::vector<Activity> activities(bytes.size() / activityBytes);
    for (const char* at = bytes.constData(); Activity & activity : activities) {
        std::array<qint64, 3> numbers{};
        qFromLittleEndian<qint64>(at, numbers.size(), numbers.data());
        requireSound(numbers[2] >= 0 && numbers[2] < labels);
        activity = {checkedSpan(numbers[0], numbers[1]), static_cast<qint32>(numbers[2])};
        at += activityBytes;
    }
    requireSound(std::ranges::is_sorted(activities, {}, &Activity::start));
    return activities;
}

template <typename Item, typename Encode>
QCborArray listOf(const std::vector<Item>& items, Encode encodeItem)
{
    QCborArray list;
    for (const Item& item : items)
        list << encodeItem(item);
    return list;
}

} // namespace

QByteArray encode(const std::shared_ptr<const Recording>& recording)
{
    if (!recording)
        return {""};
    const QCborArray members = {recording->tool,
                                recording->onGpu,
                                listOf(recording->kernels,
                                       [](const KernelTotal& one) {
                                           return QCborArray{one.name, one.calls, one.nanoseconds};
                                       }),
                                recording->busy,
                                recording->span,
                                listOf(recording->steps,
                                       [](const TimeSpan& step) {
                                           return QCborArray{step.start, step.end};
                                       }),
                                recording->stepsUsed,
                                listOf(recording->breakdown,
                                       [](const TimeShare& share) {
                                           return QCborArray{share.name, share.seconds};
                                       }),
                                recording->loading,
                                encode(recording->labels).toUtf8(),
                                listOf(recording->lanes, [](const Lane& lane) {
                                    return QCborArray{lane.name, packed(lane.activities)};
                                })};
    return members.toCborValue().toCbor();
}

std::shared_ptr<const Recording> decodeRecording(QByteArrayView blob)
{
    if (blob.isEmpty())
        return nullptr;
    const QCborArray members = QCborValue::fromCbor(blob.data(), blob.size()).toArray();
    requireSound(members.size() == 11);
    Recording recording{.tool = members[0].toString(),
                        .onGpu = members[1].toBool(),
                        .busy = members[3].toDouble(missing),
                        .span = members[4].toDouble(missing),
                        .stepsUsed = static_cast<int>(members[6].toInteger()),
                        .loading = members[8].toDouble(),
                        .labels = decodeParts(members[9].toByteArray())};
    for (const QCborValue one : members[2].toArray())
        recording.kernels.push_back({one[0].toString(), one[1].toDouble(), one[2].toDouble()});
    for (const QCborValue step : members[5].toArray())
        recording.steps.push_back(checkedSpan(step[0].toInteger(), step[1].toInteger()));
    for (const QCborValue share : members[7].toArray())
        recording.breakdown.push_back({share[0].toString(), share[1].toDouble()});
    for (const QCborValue lane : members[10].toArray())
        recording.lanes.push_back(
            {lane[0].toString(), unpacked(lane[1].toByteArray(), std::ssize(recording.labels))});
    requireSound(recording.stepsUsed >= 0 && recording.stepsUsed <= std::ssize(recording.steps));
    return std::make_shared<const Recording>(std::move(recording));
}

} // namespace benchlens::store
