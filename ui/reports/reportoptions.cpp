#include "ui/reports/reportoptions.h"

namespace benchlens {

const std::vector<Choice>& reportSections()
{
    static const std::vector<Choice> all = {{"improvements", "The largest improvements"},
                                            {"charts", "Charts"},
                                            {"specs", "Machine specs"},
                                            {"cases", "A table of every case"},
                                            {"suites", "A chart for each suite"},
                                            {"settings", "Settings, and the command that repeats it"}};
    return all;
}

QStringList usualSections(bool onPaper)
{
    QStringList names;
    for (const Choice& section : reportSections()) {
        if (!onPaper || (section.name != u"cases" && section.name != u"suites"))
            names << section.name;
    }
    return names;
}

Result<QStringList> parseSections(const QString& text)
{
    const QStringList all = usualSections(false);
    QStringList names = text.toLower().remove(' ').split(',', Qt::SkipEmptyParts);
    if (names == QStringList("all") || names == QStringList("none"))
        return names.front() == u"all" ? all : QStringList();
    for (const QString& name : names) {
        if (!all.contains(name))
            return failure(QString("--sections cannot hold '%1'; choose from %2, or all or none")
                               .arg(name, all.join(", ")));
    }
    return names;
}

} // namespace benchlens
