#pragma once

#include "tests/support/commitfiles.h"
#include "tests/support/fakebench.h"
#include "tests/support/fftfiles.h"
#include "tests/support/gbenchfiles.h"
#include "tests/support/loadtests.h"
#include "tests/support/scratch.h"

/// Invented inputs under the names that the documents' commands use, written to the working folder.
namespace benchlens::test {

inline void copyFixture(const QString& name, const QString& to)
{
    writeFile(to, readFile(fixturePath(name)));
}

inline void writeDocSweeps()
{
    for (const auto& [version, milliseconds] : {std::pair("rocm3.6", 2.0), {"rocm3.9", 1.0}}) {
        QByteArray rows = "# title: radix2\n";
        for (const int length : {1 << 20, 1 << 24, 1 << 25}) {
            QByteArray row = fftRow(length, milliseconds * length / 1e6);
            rows += row;
            rows += row.replace("single", "double");
        }
        writeFile(QString("fft/%1/radix2.dat").arg(version), rows);
    }
    for (const auto& [card, microseconds] : {std::pair("vega64", 30), {"radeon7", 20}}) {
        QString log;
        for (const char* transpose : {"N", "T"}) {
            for (const int size : {128, 4096})
                log += QString("transA,transB,M,N,K,alpha,lda,beta,ldb,ldc,rocblas-Gflops,us\n"
                               "%1,N,%2,%2,%2,1,%2,0,%2,%2,%3,%4\n")
                           .arg(transpose)
                           .arg(size)
                           .arg(2e-3 * size * size / microseconds)
                           .arg(microseconds * size);
        }
        writeFile(QString(card) + "/gemm.log", log.toUtf8());
    }
    for (const int gpus : {1, 2, 4}) {
        for (const double rate : {2, 4, 8})
            writeLoadTest(QString("sweeps/G%1_r%2_rep1.json").arg(gpus).arg(rate),
                          {.rate = rate, .throughput = 100 * rate, .p99 = 20 * rate / gpus, .gpus = gpus});
    }
}

inline void writeDocTables()
{
    writeGbench("before.json", {{"sort/8", 200}, {"sort/64", 900}});
    writeGbench("after.json", {{"sort/8", 100}, {"sort/64", 900}});
    writeTimes("nets/CPU/times.csv", {{"wren", 4}, {"lark", 2}});
    writeTimes("nets/GPU/times.csv", {{"wren", 1}, {"lark", 3}});
    writeFile("old/r.csv", "name,time_ms,memory_mb\nsort,2.1,8\nsort,2.2,8\nsort,2.3,8\n");
    writeFile("new/r.csv", "name,time_ms,memory_mb\nsort,1.1,9\nsort,1.2,9\nsort,1.3,9\n");
    writeFile("ref.csv", "name;time;score\nsort;2,5;70\n");
    writeFile("new.csv", "name;time;score\nsort;1,5;90\n");
    writeFile("wide.csv", "sort,scan\n1.5,3.5\n1.6,3.6\n");
    writeFile("old.log", "sort: 2.5\nscan: 4.5\n");
    writeFile("new.log", "sort: 1.5\nscan: 4.6\n");
    const QString timed = R"({"command":"%1","mean":%2.5,"stddev":0.1,"median":%2.5,"user":1,"system":0,)"
                          R"("min":%2.4,"max":%2.6,"times":[%2.4,%2.5,%2.6],"exit_codes":[0,0,0]})";
    const auto writeHyperfine = [](const QString& path, const QString& results) {
        writeFile(path, R"({"results":[)" + results.toUtf8() + "]}");
    };
    writeHyperfine("out.json", timed.arg("grep wren", "3") + ',' + timed.arg("rg wren", "1"));
    writeHyperfine("old.json", timed.arg("make -j4", "3"));
    writeHyperfine("new.json", timed.arg("ninja", "2"));
}

inline void writeDocPrograms()
{
    writeFakeGbench("main/bench", "sort/8=200");
    writeFakeGbench("branch/bench", "sort/8=100");
    writeScript("fft.sh", "[ $1 = old ] && time=2 || time=1\n"
                          "printf '# title: fft\\n" +
                              fftRow(0, 0).replace("len_0", "len_%s").split('\t').first() +
                              "\\t3\\t%s\\t%s\\t%s\\n' $2 $time.01$$ $time.02$$ $time.03$$ >$3\n");
}

/// The documents call any folder `results`, so it holds what the command asks of it.
inline void writeDocResults(const QString& command)
{
    QDir("results").removeRecursively();
    if (command.contains("--profile")) {
        for (const auto& [target, milliseconds] : {std::pair("CPU", "2"), {"GPU", "1"}})
            writeFile(QString("results/%1/benchmark_average_counters_report.csv").arg(target),
                      QString("layerName;execStatus;layerType;execType;realTime (ms);cpuTime (ms);\n"
                              "block/relu;EXECUTED;ReLU;jit_FP32;%1;%1;\nTotal;;;;%1;%1;\n")
                          .arg(milliseconds)
                          .toUtf8());
        return;
    }
    QStringList folders = {"GPU/rocm3.6", "GPU/rocm3.9"};
    if (command.contains("target="))
        folders = {"CPU", "GPU"};
    else if (command.contains("version=1."))
        folders = {"GPU/1.0", "GPU/1.1"};
    for (const QString& folder : folders)
        writeTimes("results/" + folder + "/sort_rep1.csv",
                   {{"quick", folder == folders[0] ? 2 : 1}, {"merge", 3}});
}

inline void writeDocInputs()
{
    writeDocSweeps();
    writeDocTables();
    writeDocPrograms();
    copyFixture("models/branch.onnx", "resnet50.onnx");
    for (const char* name : {"fp32.xml", "int8.xml", "ssd.xml"})
        copyFixture("models/block.xml", name);
    copyFixture("profiles/pytorch/after/trace.pt.trace.json.gz", "h100.json.gz");
    copyFixture("profiles/pytorch/after/trace.pt.trace.json.gz", "mi300.json.gz");
}

} // namespace benchlens::test
