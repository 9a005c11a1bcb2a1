# SPDX-License-Identifier: GPL-3.0-or-later
# The proof of the rules.  Only `make check-proof' and `make proof-share' need
# Coq.

EXTRA_DIST += \
  contrib/proof/Theorems.v \
  contrib/proof/checker \
  contrib/proof/compare \
  contrib/proof/lemmas \
  contrib/proof/model \
  contrib/proof/prove.sh \
  contrib/proof/real \
  contrib/proof/witnesses

PROOF_SEED = 1
PROOF_COUNT = 10

proof_source = $(srcdir)/contrib/proof
proof_work = test-results/proof
proof_share = $(SHELL) $(proof_source)/real/share.sh $(proof_work)

# The real code that check-proof compiles at each level.
proof_sample = $(srcdir)/plugin/core/*.c $(srcdir)/plugin/core/place/*.c \
  $(srcdir)/plugin/core/place/*/*.c $(srcdir)/plugin/support/*.c

proof-list: contrib/proof/real/list.c contrib/proof/real/translate.c \
    contrib/proof/real/translate.h seses-check$(EXEEXT)
	$(AM_V_CCLD)$(CC) $(DEFS) $(seses_check_CPPFLAGS) $(CPPFLAGS) \
	  $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) \
	  $(filter-out %main.$(OBJEXT),$(seses_check_OBJECTS)) $(seses_check_LDADD)

prove:
	@$(SHELL) $(proof_source)/prove.sh $(proof_work)

check-proof: prove proof-list seses.so
	@cd $(proof_work) && ./compare '$(abs_builddir)/seses-check$(EXEEXT)' \
	  $(PROOF_SEED) $(PROOF_COUNT)
	@for level in lvi flow slh slh-strong; do \
	  $(TARGET_GCC) -O2 -fplugin=./seses.so -fplugin-arg-seses-mode=$$level \
	    -fplugin-arg-seses-store-bypass=allow $(DEFS) -D_GNU_SOURCE \
	    -I$(srcdir)/plugin -r -nostdlib -o $(proof_work)/sample-$$level.o \
	    $(proof_sample) \
	  && $(proof_share) $$level $(proof_work)/sample-$$level.o || exit; \
	done
	@for pair in lvi:flow slh:slh-strong; do \
	  $(proof_share) $${pair#*:} $(proof_work)/sample-$${pair%:*}.o 2>&1 \
	    | grep '^FAIL' > /dev/null \
	  || { echo "FAIL: $${pair%:*} code passes for $${pair#*:}"; exit 1; }; \
	done

proof-share: prove proof-list
	@$(proof_share) '$(PROOF_LEVEL)' $(PROOF_FILES)

CLEANFILES += proof-list

.PHONY: prove check-proof proof-share
