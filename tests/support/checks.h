#pragma once

#include <QTest>

#include <cmath>

/// Fails unless `actual` is within `tolerance` of `expected`, relative to `expected`.
#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double nearActual = (actual);                                                                  \
        const double nearExpected = (expected);                                                              \
        QVERIFY2(std::abs(nearActual - nearExpected) <= (tolerance)*std::abs(nearExpected),                  \
                 qPrintable(QString::asprintf(#actual " is %.12g, not %.12g", nearActual, nearExpected)));   \
    } while (false)

/// Fails, with the diagnostic, unless a Result holds a value.
#define VERIFY_OK(result)                                                                                    \
    do {                                                                                                     \
        const auto& checkedResult = (result);                                                                \
        QVERIFY2(checkedResult.has_value(),                                                                  \
                 qPrintable(checkedResult ? QString() : checkedResult.error().toString()));                  \
    } while (false)

/// Fails, showing the text, unless it holds the part.
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString checkedText = QString() + (text);                                                      \
        QVERIFY2(checkedText.contains(part), qPrintable(checkedText));                                       \
    } while (false)
