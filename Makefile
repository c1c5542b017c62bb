# It runs the scripts. PYTHON is the judge's variable, and picks the interpreter of a solution.
JUDGE_PYTHON ?= python3
JUDGE = $(JUDGE_PYTHON) scripts/judge.py
# Make exports P=name, SRC=file and PREFIX=folder, and the shell reads each as one word.
PROBLEM = $${P:+"$$P"}
SOURCE = $${SRC:+"$$SRC"}

.PHONY: help install uninstall samples test test-solutions test-script test-samples test-toolchains stress submission bench lint clean

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' Makefile

install: ## [PREFIX=~/.local] install `judge` and the solutions
	@$(JUDGE_PYTHON) scripts/install.py install "$${PREFIX:-$$HOME/.local}"

uninstall: ## [PREFIX=~/.local] remove just what was installed
	@$(JUDGE_PYTHON) scripts/install.py uninstall "$${PREFIX:-$$HOME/.local}"

samples: ## [P=name] [SRC=file] diff ours, or your source file, against samples/
	@$(JUDGE) test $(PROBLEM) $(SOURCE)

test: ## test the solutions, the script and the samples
	@[ "$(origin SRC)" != "command line" ] || { echo "to test SRC, type samples in place of test" >&2; exit 2; }
	@$(JUDGE_PYTHON) -S -m compileall -q scripts/judging
	@$(MAKE) --no-print-directory -j test-solutions test-script test-samples

test-solutions:
	cargo test --quiet --test '*'

test-script:
	$(JUDGE_PYTHON) -S scripts/tests/runner.py scripts/tests

test-samples:
	$(JUDGE) stress --count 25
	$(JUDGE) test

test-toolchains: ## test the script with the other languages and second compilers
	$(JUDGE_PYTHON) -S scripts/tests/runner.py scripts/tests/toolchains

stress: ## [P=name] [SRC=file] run random inputs against an oracle, and shrink a failure
	@$(JUDGE) stress $(PROBLEM) $(SOURCE)

submission: ## [P=name] [RUSTC=path] prove a file ready to paste into its judge
	@$(JUDGE) submission $(PROBLEM) $(SOURCE)

bench: ## measure speed and memory against baselines
	@PYTHONPATH=scripts $(JUDGE_PYTHON) -m benchmarks.bench

lint: ## run rustfmt, clippy, ruff and mypy
	rustfmt --check --edition 2021 src/bin/*.rs tests/*/*.rs scripts/benchmarks/*.rs
	cargo clippy --quiet --all-targets -- -D warnings
	for file in scripts/benchmarks/*.rs; do clippy-driver --edition 2021 -D warnings --emit metadata --out-dir target/lint $$file || exit; done
	ruff format --check scripts && ruff check scripts
	mypy --strict --python-version 3.9 --cache-dir target/mypy --exclude scripts/tests/ scripts

clean: ## remove target/, saved stress cases included
	rm -rf target
