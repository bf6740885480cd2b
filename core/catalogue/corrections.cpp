#include "core/catalogue/corrections.h"

#include "core/catalogue/encoding.h"

namespace benchlens::store {

Aliases readAliases(Database& database)
{
    Aliases aliases;
    for (Rows row = database.query("SELECT name, same_as FROM aliases"); row.next();)
        aliases.insert(row.text(0), row.text(1));
    return aliases;
}

QStringList aliasChain(const QString& name, const Aliases& aliases)
{
    QStringList chain(name);
    while (aliases.contains(chain.back()) && chain.size() <= aliases.size())
        chain << aliases.value(chain.back());
    return chain;
}

QString resolved(const QString& name, const Aliases& aliases)
{
    return aliases.contains(name) ? aliasChain(name, aliases).back() : name;
}

Case aliased(Case item, const Aliases& aliases)
{
    const QString suite = resolved(item.suite, aliases);
    if (item.name == item.suite)
        item.name = suite;
    item.suite = suite;
    item.suiteFamily = resolved(item.suiteFamily, aliases);
    return item;
}

RunEdit correctionsOf(Database& database, const QString& id)
{
    RunEdit edit;
    Rows row = database.query(
        "SELECT toolkit, target, version, label, memo, step_memo, specs FROM corrections WHERE run = ?", id);
    if (!row.next())
        return edit;
    int column = 0;
    for (const auto& [text, field] : correctedTexts) {
        if (!row.isNull(column))
            edit.*text = row.text(column);
        ++column;
    }
    edit.specs = decodeSpecs(row.blob(column));
    return edit;
}

RunInfo corrected(Database& database, RunInfo info)
{
    const RunEdit edit = correctionsOf(database, info.id);
    for (const auto& [text, field] : correctedTexts)
        info.*field = (edit.*text).value_or(info.*field);
    for (const Spec& spec : edit.specs)
        info.specs.set(spec);
    return info;
}

void correct(Database& database, const QString& id, const RunEdit& edit)
{
    RunEdit all = correctionsOf(database, id);
    for (const auto& [text, field] : correctedTexts)
        all.*text = edit.*text ? edit.*text : all.*text;
    for (const Spec& spec : edit.specs)
        all.specs.set(spec);
    database.run("REPLACE INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?, ?)", id, all.toolkit, all.target,
                 all.version, all.label, encode(all.specs), all.memo, all.stepMemo);
    database.run("UPDATE runs SET revision = random() WHERE id = ?", id);
}

} // namespace benchlens::store
