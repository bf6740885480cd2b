#pragma once

#include "core/graph/formats/builder.h"

namespace benchlens::graph {

inline QString onnxTypeName(qint64 code)
{
    static const QStringList names =
        QString(" FLOAT UINT8 INT8 UINT16 INT16 INT32 INT64 STRING BOOL FLOAT16 DOUBLE UINT32 UINT64 "
                "COMPLEX64 COMPLEX128 BFLOAT16 FLOAT8E4M3FN FLOAT8E4M3FNUZ FLOAT8E5M2 FLOAT8E5M2FNUZ UINT4 "
                "INT4 FLOAT4E2M1 FLOAT8E8M0 UINT2 INT2")
            .split(' ');
    return nameOfCode(names, code);
}

} // namespace benchlens::graph
