"""A household's stored rules, in the lines of a rules file."""

from dataclasses import dataclass, replace

from pecule.errors import NotFoundError
from pecule.ledger.categorising.rules import FORMAT_LINE, Rules
from pecule.ledger.digests import digest
from pecule.ledger.keeping.editing import Editor
from pecule.records import FrozenModel
from pecule.services.household.keeping.changes import change_ledger
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.text import one_line


@dataclass(frozen=True, slots=True)
class RulesFile:
    name: str
    text: str

    def apply_to(self, editor: Editor) -> None:
        Rules.parse(self.text, self.name)
        editor.said = editor.said.with_rules_file(self.name, rule_lines(self.text))


class ListedRule(FrozenModel):
    id: str
    rule: str


class RuleList(FrozenModel):
    # The first that fits a row wins.
    rules: list[ListedRule]


def rule_lines(text: str) -> tuple[str, ...]:
    lines = (one_line(line) for line in text.lstrip("\ufeff").splitlines())
    return tuple(dict.fromkeys(line for line in lines if line and line[0] != "#" and line != FORMAT_LINE))


def list_rules(wiring: Wiring, name: str) -> RuleList:
    lines = rule_lines(open_ledger(wiring, name).rules_text)
    return RuleList(rules=[ListedRule(id=_rule_id(line), rule=line) for line in lines])


def set_rules(wiring: Wiring, name: str, text: str) -> RuleList:
    Rules.parse(text)
    change_ledger(wiring, name, lambda editor: _set(editor, rule_lines(text)))
    return list_rules(wiring, name)


def follow_rules_file(wiring: Wiring, name: str, file: RulesFile) -> None:
    """For a ledger that has rows, and only when the file changed since it was last read."""
    ledger = open_ledger(wiring, name)
    if ledger.months and ledger.read(lambda stored: stored.said.rule_files.get(file.name, ())) != rule_lines(file.text):
        change_ledger(wiring, name, file.apply_to)


def add_rule(wiring: Wiring, name: str, rule: str) -> RuleList:
    """It comes first, so that it wins over the older ones."""
    change_ledger(wiring, name, lambda editor: _set(editor, rule_lines("\n".join([rule, *editor.said.rules]))))
    return list_rules(wiring, name)


def remove_rule(wiring: Wiring, name: str, rule_id: str) -> RuleList:
    def remove(editor: Editor) -> None:
        others = tuple(line for line in editor.said.rules if _rule_id(line) != rule_id)
        if others == editor.said.rules:
            raise NotFoundError("Aucune règle ne porte cet identifiant.")
        _set(editor, others)

    change_ledger(wiring, name, remove)
    return list_rules(wiring, name)


def _set(editor: Editor, lines: tuple[str, ...]) -> None:
    Rules.parse("\n".join(lines))
    editor.said = replace(editor.said, rules=lines)


def _rule_id(line: str) -> str:
    return digest(line, length=8)
