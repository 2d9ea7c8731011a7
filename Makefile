JUDGE := cargo run --quiet -p judge --

# Named one by one, so that a half-written solution of your own does not break `make test`.
SHIPPED := klotski knight-min-steps knights-tour tis-no-spoon uva-10477

# Folders of other people's cases, used if they are there.
export JUDGE_DATA ?= $(abspath ../shared/data)

.PHONY: run test lint verify bench compat dist submissions

# Judge every solution on its cases.
run:
	$(JUDGE) run

test:
	cargo test --workspace --exclude solutions
	cargo test -p solutions $(addprefix --bin ,$(subst -,_,$(SHIPPED)))

lint:
	scripts/lint

# Validate every input, hold each alternative to its verdict, and judge the outside cases.
verify:
	$(JUDGE) verify
	scripts/outside-data

# Measure the figures of docs/performance.md. ONLY picks benchmarks by name.
bench:
	python3 bench/run.py $(ONLY)

# The checks that are too slow for CI, or need other compilers.
compat:
	set -e; for check in scripts/compat/*.sh; do echo "== $$check"; $$check; done

# Pack the judge for this machine, under target/dist/.
dist:
	scripts/dist

# Write the file to paste for each solution, under submissions/.
submissions:
	$(JUDGE) submit $(SHIPPED)
