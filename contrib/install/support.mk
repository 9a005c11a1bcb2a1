# SPDX-License-Identifier: GPL-3.0-or-later
# The folder `support', which GCC is given with -B: our headers, and what a
# dynamic link needs.  It is installed beside the plugin as it is built.

STARTUP_FILES = contrib/install/startup.c contrib/install/tls.c
EXTRA_DIST += contrib/install/dynamic.specs contrib/install/tls.c

# `full' serves a program in any mode.  Without -fcf-protection, these objects
# would turn that defence off for the whole program.
STARTUP_FLAGS = -O2 -fPIC -fno-plt -fcf-protection -fno-stack-protector \
  -fplugin=./seses.so -fplugin-arg-seses-mode=full -fplugin-arg-seses-gaps=error

# Each ABI has the subfolder that GCC looks in, as in `32;@m32'.
support/libseses-startup.a: $(STARTUP_FILES) seses.so
	$(AM_V_GEN)for abi in `'$(TARGET_GCC)' -print-multi-lib | sort -r`; do \
	  to=support/$${abi%;*} from=$(srcdir)/contrib/install; \
	  set '$(TARGET_GCC)' `echo "$${abi#*;}" | sed 's/@/ -/g'` $(STARTUP_FLAGS); \
	  objects="$$to/startup.o $$to/tls.o $$to/tls-wrap.o"; \
	  $(MKDIR_P) $$to \
	  && "$$@" -c $$from/startup.c -o $$to/startup.o \
	  && "$$@" -c $$from/tls.c -o $$to/tls.o \
	  && "$$@" -c $$from/tls.c -DBY_WRAP -o $$to/tls-wrap.o \
	  && $(AR) $(ARFLAGS)s $$to/$(@F) $$objects && rm $$objects || exit; \
	done

support/dynamic.specs: contrib/install/dynamic.specs
	$(AM_V_at)$(MKDIR_P) support && $(call fill_template) $< > $@

SUPPORT_INCLUDES = $(addprefix support/include/,$(notdir $(include_HEADERS)))
$(SUPPORT_INCLUDES): $(include_HEADERS)
	$(AM_V_at)$(MKDIR_P) $(@D) && $(INSTALL_DATA) $(filter %/$(@F),$^) $@

all-local: support/libseses-startup.a support/dynamic.specs $(SUPPORT_INCLUDES)

clean-local: clean-support
clean-support:
	rm -rf support
.PHONY: clean-support
