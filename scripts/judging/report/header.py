"""The one line above the results: the problem, its limits, and all that is unusual in the run."""

from collections import Counter

from ..plan.flags import flags_for
from ..plan.layers import combined, files_in_force
from ..plan.plan import Plan, Suite
from ..rules import FLAGS
from ..running.limits import limits_of
from ..text import command_line, short_path


def header(plan: Plan, suite: Suite, *further: str) -> str:
    package, rules, cases, _ = suite
    name = "" if package.format else plan.problem.shown_name
    titles = [next((file.title for file in plan.problem.files if file.title), name)]
    if package.format:
        titles.append(f"{package.format} package {short_path(package.root)}")

    limits = limits_of(rules)
    is_default = not (rules.time_limit or rules.debug)
    parts = [
        f"{limits.seconds:g} s{' (our default)' if is_default else ''}",
        f"{limits.megabytes:g} MB",
    ]
    if rules.debug:
        parts.append("both raised for --debug")
    users = combined(plan.layers)
    parts.append(command_line(flags_for(users, set(FLAGS) - {"time_limit", "memory_limit"})))
    named = {rules.input_file, rules.output_file} & package.rules.files.names
    parts += [f"the file {file}" for file in sorted(filter(None, named))]
    parts += [
        f"runs its {role} {jury.name}" for role, jury in rules.programs.items() if not jury.is_users
    ]
    is_compared = not (rules.programs or rules.check_hook)
    if is_compared and rules.comparison.is_kattis:
        flags = dict.fromkeys(" ".join(case.validator_arguments) or "no flags" for case in cases)
        parts.append(f"Kattis's default comparison with {' or '.join(flags)}")
    if is_compared and rules.comparison.same_lines:
        parts.append("compared line by line")
    if any(file.is_interactive for file in plan.problem.files) and not rules.interactor:
        parts.append("interactive, but with no --interactor")

    files = ", ".join(map(short_path, files_in_force(plan.layers)))
    title = ", ".join(filter(None, titles)) + (f" ({files})" if files else "")
    return f"{title}: {', '.join(filter(None, [*parts, *further]))}".removeprefix(": ")


def count_of_cases(plan: Plan, suite: Suite) -> str:
    """With the folders that the judge has chosen them from."""
    paths = {case.path for case in suite.cases if not case.is_jurys}
    folders = [
        c.name.partition("/")[0] for c in plan.choice.run if c.path in paths and "/" in c.name
    ]
    places = [f"{count} in {folder}" for folder, count in Counter(folders).items()]
    if plan.choice.takes_ours:
        places = ["with our samples"]
    total = "1 case" if len(suite.cases) == 1 else f"{len(suite.cases)} cases"
    return f"{total} ({', '.join(places)})" if places else total
