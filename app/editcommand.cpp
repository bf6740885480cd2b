#include "app/commands.h"

#include "core/model/units.h"
#include "core/select/cataloguematch.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

using Assignment = std::pair<QString, QString>;

/// All that was asked for. It is checked as a whole before any of it is stored.
struct Changes {
    RunEdit edit;
    QStringList runIds;
    std::vector<Assignment> aliases;
    std::vector<Assignment> projects;
    std::vector<ModelFile> models;
    QStringList report;
};

void addOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {"toolkit", "The selected runs' toolkit.", "name"},
        {"target", "Their target.", "name"},
        {"version", "Their version.", "name"},
        {"label", "Their label.", "text"},
        {"note", "A note on them, for charts and reports; empty to remove it.", "text"},
        {"step-note", "Likewise, on the step in their history that they are the first run after.", "text"},
        {"spec",
         "A fact about their machine; numbers are in base units (B, Hz, B/s, FLOP/s). May be repeated.",
         "KEY=VALUE"},
        {"attach-specs",
         "A capture of their machine's specs, such as the output of nvidia-smi -q. May be repeated.", "file"},
        {"rename-project",
         "Give the project OLD the name NEW. If there is a project NEW, merge it into that. Needs no "
         "selection.",
         "OLD=NEW"},
        {"same-network", "In every run, take the network OLD to be NEW. OLD= undoes it. Needs no selection.",
         "OLD=NEW"},
        {"attach-model", "A network's model file. Needs no selection.", "NETWORK=FILE"},
    });
    addOutputOptions(parser, {});
    addCatalogueOption(parser);
}

class ChangeReader {
public:
    ChangeReader(const Invocation& invocation, Catalogue catalogue)
        : m_invocation(invocation), m_parser(invocation.parser()), m_catalogue(std::move(catalogue))
    {
    }

    Result<Changes> read()
    {
        for (const auto step :
             {&ChangeReader::readNames, &ChangeReader::readCaptures, &ChangeReader::readSpecs,
              &ChangeReader::readSelection, &ChangeReader::readProjects, &ChangeReader::readAliases,
              &ChangeReader::readModels}) {
            if (const Result<void> done = (this->*step)(); !done)
                return Failure(done.error());
        }
        if (m_changes.report.isEmpty())
            return failure("say what to change. See `benchlens edit --help`.");
        return m_changes;
    }

private:
    Result<void> readNames()
    {
        RunEdit& edit = m_changes.edit;
        for (const auto& [option, field] : {std::pair{"toolkit", &edit.toolkit},
                                            {"target", &edit.target},
                                            {"version", &edit.version},
                                            {"label", &edit.label},
                                            {"note", &edit.memo},
                                            {"step-note", &edit.stepMemo}}) {
            if (!m_parser.isSet(option))
                continue;
            *field = m_parser.value(option).trimmed();
            if ((*field)->isEmpty() && (field == &edit.toolkit || field == &edit.target))
                return failure(QString("--%1 cannot be empty").arg(option));
            m_changes.report << QString("%1: %2").arg(option, **field);
        }
        return {};
    }

    Result<void> readCaptures()
    {
        for (const QString& path : m_parser.values("attach-specs")) {
            const auto scan = scanPath(path);
            if (!scan)
                return Failure(scan.error());
            if (scan->captures.empty())
                return unusable(*scan, path, "holds no machine specs in a known format");
            for (const SpecCapture& capture : scan->captures)
                m_changes.edit.specs.add(capture.specs);
        }
        return {};
    }

    Result<void> readSpecs()
    {
        Result<void> done = forEach("spec", "KEY=VALUE", [this](const QString& key, const QString& value) {
            return setSpec(key, value);
        });
        for (const Spec& fact : m_changes.edit.specs)
            m_changes.report << spec::term(fact.key).title + ": " + spec::displayValue(fact.key, fact.value);
        return done;
    }

    Result<void> setSpec(const QString& name, const QString& value)
    {
        const auto known = std::ranges::find_if(spec::vocabulary(), [&](const spec::Term& term) {
            return term.key.compare(name, Qt::CaseInsensitive) == 0 ||
                   term.title.compare(name, Qt::CaseInsensitive) == 0;
        });
        const spec::Term term = known == spec::vocabulary().end() ? spec::term(name) : *known;
        if (value.isEmpty())
            return failure(QString("--spec %1 needs a value").arg(name));
        if (term.unit.isEmpty()) {
            m_changes.edit.specs.set({term.key, value});
            return {};
        }
        const double number = parseNumber(value).value_or(missing);
        if (!std::isfinite(number) || number <= 0)
            return failure(QString("--spec %1 must be a plain number of %2, such as 1.5e9, not '%3'")
                               .arg(name, term.unit, value));
        m_changes.edit.specs.set({term.key, exactNumber(number)});
        return {};
    }

    Result<void> readSelection()
    {
        const QStringList selections = m_invocation.positional();
        if (m_changes.report.isEmpty() && !selections.isEmpty())
            return failure("say what to change in these runs; --rename-project, --same-network and "
                           "--attach-model take no selection");
        if (m_changes.report.isEmpty())
            return {};
        if (selections.size() != 1)
            return failure("give one selection of the runs to change, such as ::run=ID");
        const auto match = CatalogueMatch::find(m_invocation.cataloguePath(), selections.front());
        if (!match)
            return Failure(match.error());
        if (match->isPartial())
            return failure(
                "the selection picks only some cases of a run, and these options change whole runs: "
                "select ::run=" +
                match->runIds().join('|'));
        m_changes.runIds = match->runIds();
        m_changes.report << "Changed " + counted(m_changes.runIds.size(), "run") + ':';
        for (const RunEntry& run : match->runs())
            m_changes.report << "  " + runTitle(run.info);
        return {};
    }

    Result<void> readProjects()
    {
        return forEach(
            "rename-project", "OLD=NEW", [this](const QString& from, const QString& to) -> Result<void> {
                const QString path = m_invocation.cataloguePath();
                const auto find = [&](const QString& name) {
                    return CatalogueMatch::find(path, Query().with(fields::project, {name}).toString());
                };
                if (const auto match = find(from); !match)
                    return Failure(match.error());
                if (to.isEmpty())
                    return failure("--rename-project needs a new name");
                const bool merges = from.compare(to, Qt::CaseInsensitive) != 0 && find(to);
                m_changes.projects.emplace_back(from, to);
                m_changes.report << "The project " + from +
                                        (merges ? " is merged into " : " is now called ") + to + '.';
                return {};
            });
    }

    Result<void> readAliases()
    {
        return forEach("same-network", "OLD=NEW", [this](const QString& name, const QString& sameAs) {
            m_changes.aliases.emplace_back(name, sameAs);
            m_changes.report << name + (sameAs.isEmpty() ? " goes by its own name."
                                                         : " is the same as " + sameAs + '.');
            return name == sameAs ? failure("--same-network needs two different names")
                                  : requireNetwork(name);
        });
    }

    Result<void> readModels()
    {
        return forEach("attach-model", "NETWORK=FILE",
                       [this](const QString& network, const QString& path) -> Result<void> {
                           const auto scan = scanPath(path);
                           if (!scan)
                               return Failure(scan.error());
                           if (scan->models.size() != 1)
                               return unusable(*scan, path, "is not one model in a known format");
                           m_changes.models.push_back({network, scan->models.front().path});
                           m_changes.report
                               << "The model of " + network + " is " + scan->models.front().path + '.';
                           return requireNetwork(network);
                       });
    }

    Result<void> requireNetwork(const QString& name) const
    {
        const auto runs = m_catalogue.snapshot();
        if (!runs)
            return Failure(runs.error());
        QSet<QString> names;
        for (const RunEntry& run : runs->runs) {
            for (const SuiteEntry& suite : run.suites)
                names << suite.name;
        }
        if (names.contains(name) ||
            m_catalogue.suiteAliases().value_or(QMap<QString, QString>()).contains(name))
            return {};
        return failure(QString("the catalogue has no network '%1'; it has %2")
                           .arg(name, names.isEmpty() ? "none" : listed(names.values())));
    }

    template <typename Take>
    Result<void> forEach(const QString& option, const QString& form, Take take) const
    {
        for (const QString& given : m_parser.values(option)) {
            if (given.indexOf('=') <= 0)
                return failure(QString("--%1 must be %2, not '%3'").arg(option, form, given));
            if (Result<void> taken =
                    take(given.section('=', 0, 0).trimmed(), given.section('=', 1).trimmed());
                !taken)
                return taken;
        }
        return {};
    }

    static Failure unusable(const Scan& scan, const QString& path, const QString& reason)
    {
        return scan.problems.empty() ? failure(path, 0, reason) : Failure(scan.problems.front());
    }

    const Invocation& m_invocation;
    const QCommandLineParser& m_parser;
    Catalogue m_catalogue;
    Changes m_changes;
};

Result<void> store(Catalogue& catalogue, const Changes& changes)
{
    Result<void> done;
    for (const Assignment& names : changes.projects)
        done = done.and_then([&] { return catalogue.renameProject(names.first, names.second); });
    for (const Assignment& alias : changes.aliases)
        done = done.and_then([&] { return catalogue.aliasSuite(alias.first, alias.second); });
    for (const ModelFile& model : changes.models)
        done = done.and_then([&] { return catalogue.attachModel(model); });
    return done.and_then([&] { return catalogue.edit(changes.runIds, changes.edit); });
}

Result<ExitCode> run(Invocation& invocation)
{
    const QString path = invocation.cataloguePath();
    auto changes = Catalogue::open(path, Catalogue::Access::Read).and_then([&](const Catalogue& catalogue) {
        return ChangeReader(invocation, catalogue).read();
    });
    if (!changes)
        return Failure(changes.error());
    std::ranges::transform(changes->report, changes->report.begin(), oneLine);
    return Catalogue::open(path, Catalogue::Access::Write)
        .and_then([&](Catalogue catalogue) { return store(catalogue, *changes); })
        .and_then([&] { return invocation.write((changes->report.join('\n') + '\n').toUtf8()); })
        .map([] { return Success; });
}

} // namespace

Command editCommand()
{
    return {.name = "edit",
            .usage = "[SELECTION]",
            .summary = "Correct catalogued runs, or attach specs and models. Later imports keep the changes.",
            .examples = {"benchlens edit ::version=rocm3.9 --target MI60 --spec peak_bandwidth=1024e9",
                         "benchlens edit ::target=GPU --attach-specs nvidia-smi.txt",
                         "benchlens edit --rename-project results=fft",
                         "benchlens edit --same-network resnet50_v1=resnet50"},
            .addOptions = addOptions,
            .run = run};
}

} // namespace benchlens
