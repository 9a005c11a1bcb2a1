# SPDX-License-Identifier: GPL-3.0-or-later
# The runtimes that `make check-runtime' and `make check-glibc' test, and that
# `make bench-runtime' times.

RUNTIME_MODES = full flow lvi slh slh-strong
RUNTIME_DOWNLOADS = runtimes/downloads
RUNTIME_LIBC = musl
GLIBC_MODES = flow slh
GLIBC_SUITE_MODE = slh
GLIBC_SUITES = string stdlib setjmp signal nptl elf math

# `plain' is the same runtime with no hardening, to compare with.
runtime_settings = $(if $(filter plain,$1),mode=none cfi=off tune=off,mode=$1)

RUNTIME_TOOLS = seses.so seses-as support/seses-ld seses-runtime $(RUNTIME_SUPPORT)
build_runtime = rm -rf $(@D) && ./seses-runtime --prefix=$(@D) \
  --downloads='$(RUNTIME_DOWNLOADS)' \
  $(addprefix --,$(call runtime_settings,$*)) $(JOBS:%=-j%)

runtimes/%/manifest: $(RUNTIME_TOOLS) | all
	$(build_runtime)

# glibc's tests run in the tree that it was built in.
runtimes/glibc-%/manifest: $(RUNTIME_TOOLS) | all
	$(build_runtime) --libc=glibc --keep-work \
	  $(if $(filter plain,$*),--languages=c)

runtimes/sqlite/shell.c:
	$(SHELL) $(srcdir)/contrib/runtime/fetch-source.sh sqlite3 $(@D)
	cd $(@D) && ./configure -q --disable-tcl && $(MAKE) -s sqlite3.c shell.c

runtimes/%-sqlite/shell.o: runtimes/%/manifest runtimes/sqlite/shell.c
	$(MKDIR_P) $(@D)
	cd $(@D) && ../../seses-gcc --seses-runtime=../$* --seses-gaps=error -O2 \
	  $(addprefix --seses-,$(call runtime_settings,$*)) \
	  -c ../sqlite/sqlite3.c ../sqlite/shell.c

.PRECIOUS: runtimes/%/manifest runtimes/glibc-%/manifest

check-runtime: $(RUNTIME_MODES:%=runtimes/%-sqlite/shell.o)
	@SESES_RUNTIMES='$(abs_builddir)/runtimes' \
	  SESES_RUNTIME_MODES='$(RUNTIME_MODES)' $(MAKE) check \
	  ONLY="runtime cpu/store-bypass.exp cpu/store-bypass-default.exp"

# The shortest whole test: musl and libgcc in one mode, and a program on them.
check-runtime-c: all
	rm -rf runtimes/c && ./seses-runtime --prefix=runtimes/c --mode=slh \
	  --languages=c --downloads='$(RUNTIME_DOWNLOADS)' $(JOBS:%=-j%)
	./seses-gcc --seses-mode=slh --seses-runtime=runtimes/c -O2 \
	  $(srcdir)/contrib/examples/demo/demo.c -o runtimes/c-demo
	runtimes/c-demo | grep 'gives 42 in bounds and -1 out'
	./seses-check --level=slh runtimes/c-demo

check-glibc: $(GLIBC_MODES:%=runtimes/glibc-%/manifest)
	@SESES_RUNTIMES='$(abs_builddir)/runtimes' SESES_GLIBC_MODES='$(GLIBC_MODES)' \
	  $(MAKE) check ONLY=runtime/glibc.exp

check-glibc-suite: runtimes/glibc-$(GLIBC_SUITE_MODE)/manifest
	@MAKE='$(MAKE)' JOBS='$(JOBS)' $(SHELL) \
	  $(srcdir)/testsuite/runtime/glibc-suite.sh $(GLIBC_SUITE_MODE) $(GLIBC_SUITES)

bench-runtime: bench-runtime-$(RUNTIME_LIBC)

bench-runtime-musl: $(patsubst %,runtimes/%-sqlite/shell.o,plain $(RUNTIME_MODES))
	@$(SHELL) $(srcdir)/testsuite/runtime/cost.sh musl $(RUNTIME_MODES)

# The system's glibc is the plain build.
runtimes/glibc-%-sqlite/shell.o: runtimes/sqlite/shell.c seses.so | all
	$(MKDIR_P) $(@D)
	cd $(@D) && ../../seses-gcc --seses-gaps=error -O2 \
	  $(addprefix --seses-,$(call runtime_settings,$*)) \
	  -c ../sqlite/sqlite3.c ../sqlite/shell.c

bench-runtime-glibc: $(GLIBC_MODES:%=runtimes/glibc-%/manifest) \
  $(patsubst %,runtimes/glibc-%-sqlite/shell.o,plain $(GLIBC_MODES))
	@$(SHELL) $(srcdir)/testsuite/runtime/cost.sh glibc $(GLIBC_MODES)

distclean-local: distclean-runtimes
distclean-runtimes:
	rm -rf runtimes

.PHONY: check-runtime check-runtime-c check-glibc check-glibc-suite bench-runtime \
  bench-runtime-musl bench-runtime-glibc distclean-runtimes
