# SPDX-License-Identifier: GPL-3.0-or-later
# See doc/benchmarks.md.  The variables come to the recipes through the
# environment, so they may hold any character; BENCHFLAGS is shell text.

bench_command = tclsh $(srcdir)/bench/bench.tcl
bench_options = --gcc='$(TARGET_GCC)' --variants="$$VARIANTS" \
  --operations="$$OPERATIONS" --add="$$ADD" --tests="$$CRYPTO_TESTS" \
  --boringssl="$$BORINGSSL" --sqlite="$$SQLITE" --zstd="$$ZSTD_SOURCE" \
  --yaml-cpp="$$YAML_CPP_SOURCE" --cache="$$BENCH_CACHE" $(BENCHFLAGS)

bench: all bench-needs-tcl
	@$(bench_command) time $(bench_options)

bench-quick: all bench-needs-tcl
	@$(bench_command) time --quick $(bench_options)

bench-build bench-list bench-publish: bench-%: all bench-needs-tcl
	@$(bench_command) $* $(bench_options)

check-boringssl: all bench-needs-tcl
	@$(bench_command) check $(bench_options)

bench-compile-time: all
	@$(srcdir)/bench/compile-time/run.sh '$(TARGET_GCC)' ./seses.so $(BENCH_SOURCES)

bench-needs-tcl:
	@command -v tclsh > /dev/null \
	  || { echo 'tclsh is not installed; it is in the package tcl' >&2; exit 1; }

# `make clean' keeps these: they take minutes to make again.
distclean-local: distclean-bench
distclean-bench:
	rm -rf bench-cache bench-results

.PHONY: bench bench-quick bench-build bench-list bench-publish \
  bench-compile-time check-boringssl bench-needs-tcl distclean-bench

EXTRA_DIST += bench/bench.tcl bench/chart.gp bench/driver bench/fetch.sh \
  bench/compile-time bench/lib bench/recipes bench/store-bypass.c \
  bench/variants.tab
