#include "app/commands.h"

#include <cstdlib>
#include <iostream>

int main(int argc, char** argv)
{
    QStringList arguments;
    for (int index = 1; index < argc; ++index)
        arguments << QString::fromLocal8Bit(argv[index]);
    return benchlens::runProgram(arguments, std::cout, std::cerr, [](int exitCode) { std::_Exit(exitCode); });
}
