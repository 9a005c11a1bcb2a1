# SPDX-License-Identifier: GPL-3.0-or-later
# Installing the plugin, and the files by which build systems find it.
# See doc/install.md.

# Each GCC has a folder, so that builds for several can share a prefix.
PLUGIN_HOME = $(pkglibdir)/$(GCC_MACHINE)/$(GCC_VERSION)
GCC_LINK = $(GCC_PLUGIN_DIR)/seses.so
PKGCONFIG_DIR = $(libdir)/pkgconfig
CMAKE_DIR = $(libdir)/cmake/Seses

# ldconfig reads only files called lib*, and then lists them by their soname.
noinst_PROGRAMS += libseses.so
libseses_so_SOURCES = contrib/install/loader.c plugin/gcc/clang.c
libseses_so_CFLAGS = $(AM_CFLAGS) -fPIC
libseses_so_LDFLAGS = -shared -Wl,-soname,seses.so
libseses_so_LDADD = -ldl

dist_pkgdata_DATA = contrib/install/startup.allow contrib/install/startup.c

PKGCONFIG_FILES = seses.pc seses-dynamic.pc
CMAKE_FILES = SesesConfig.cmake SesesConfigVersion.cmake
EXTRA_DIST += contrib/install/seses.specs.in \
  $(PKGCONFIG_FILES:%=contrib/install/%.in) $(CMAKE_FILES:%=contrib/cmake/%.in)

if BUILD_AS
ASSEMBLER_FLAGS = -B$(pkglibexecdir)/
endif

# A condition for specs files.  Its bars are escaped for sed.
IS_32_BIT = $(if $(filter x86_64%,$(GCC_MACHINE)),m16\|m32\|mx32,!m64)

# The folders may change up to `make install', so templates are filled then.
TEMPLATE_VARIABLES = prefix bindir docdir includedir pkgdatadir pkglibdir \
  pkglibexecdir ASSEMBLER_FLAGS PLUGIN_HOME GCC_MACHINE GCC_VERSION VERSION \
  IS_32_BIT
SPACE = $(subst ,, )

# $(call fill_template,ESCAPE), where ESCAPE goes before each space of a value.
fill_template = sed $(foreach name,$(TEMPLATE_VARIABLES), \
  -e 's|[@]$(name)@|$(subst $(SPACE),$1 ,$($(name)))|g')

# $(call install_templates,FROM,TO,NAMES,ESCAPE)
install_templates = $(MKDIR_P) '$(DESTDIR)$2' && for name in $3; do \
    $(call fill_template,$4) $(srcdir)/$1/$$name.in > '$(DESTDIR)$2/'$$name \
    && chmod 644 '$(DESTDIR)$2/'$$name || exit; \
  done

LDCONFIG = PATH="$$PATH:/sbin" ldconfig
REFRESH_LIBRARY_CACHE = if test -z '$(DESTDIR)' && test "`id -u`" = 0; then \
    $(LDCONFIG); \
  fi

install-exec-local: install-plugin install-driver \
  install-short-names-$(SHORT_NAMES)
install-data-local: install-templates install-manual install-man-links
uninstall-local: uninstall-plugin uninstall-driver \
  uninstall-short-names-$(SHORT_NAMES) uninstall-templates \
  uninstall-manual uninstall-as-link

install-plugin: seses.so
	$(MKDIR_P) '$(DESTDIR)$(PLUGIN_HOME)'
	$(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) seses.so '$(DESTDIR)$(PLUGIN_HOME)'

uninstall-plugin:
	rm -f '$(DESTDIR)$(PLUGIN_HOME)/seses.so'

# The driver finds its files from its own place, so the plugin's folder gets the
# layout of the build tree.  Links lead there from bindir, and from there to
# what all builds share.
COMMANDS = seses-gcc seses-g++ $(RUNTIME_COMMAND)
installed_name = $(DESTDIR)$(bindir)/`echo $1 | sed '$(transform)'`

install-driver: all
	$(MKDIR_P) '$(DESTDIR)$(PLUGIN_HOME)' '$(DESTDIR)$(bindir)'
	$(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) seses-gcc seses-g++ \
	  '$(DESTDIR)$(PLUGIN_HOME)'
	for file in `find support -type f`; do \
	  copy='$(DESTDIR)$(PLUGIN_HOME)'/$$file; \
	  $(MKDIR_P) "$${copy%/*}" && $(INSTALL_DATA) $$file "$$copy" || exit; \
	  test ! -x $$file || chmod 755 "$$copy"; \
	done
	cp -Pf $(ARCHIVERS) '$(DESTDIR)$(PLUGIN_HOME)'
	for name in $(COMMANDS); do \
	  ln -sfnr '$(DESTDIR)$(PLUGIN_HOME)'/$$name \
	    "$(call installed_name,$$name)" || exit; \
	done
	cp -Pf $(ARCHIVERS) '$(DESTDIR)$(bindir)'
if BUILD_AS
	ln -sfnr '$(DESTDIR)$(pkglibexecdir)' '$(DESTDIR)$(PLUGIN_HOME)/libexec'
endif
if BUILD_CHECK
	$(INSTALL_SCRIPT) seses-runtime '$(DESTDIR)$(PLUGIN_HOME)'
	ln -sfnr "$(call installed_name,seses-check)" \
	  '$(DESTDIR)$(PLUGIN_HOME)/seses-check'
endif

# These share the page of seses-gcc.
MAN_LINKS = $(patsubst %,'$(DESTDIR)$(mandir)/man1/%.1',seses-g++ $(ARCHIVERS))

install-man-links:
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man1'
	for link in $(MAN_LINKS); do \
	  $(LN_S) -f "`echo seses-gcc | sed '$(transform)'`.1" "$$link" || exit; \
	done

uninstall-driver:
	rm -f $(MAN_LINKS)
	for name in $(COMMANDS); do rm -f "$(call installed_name,$$name)"; done
	rm -f $(ARCHIVERS:%='$(DESTDIR)$(bindir)/%')
	rm -rf $(foreach name,$(COMMANDS) $(ARCHIVERS) libexec seses-check support, \
	  '$(DESTDIR)$(PLUGIN_HOME)/$(name)')

install-short-names-no uninstall-short-names-no:

install-short-names-yes: libseses.so
	$(MKDIR_P) '$(DESTDIR)$(libdir)' '$(DESTDIR)$(GCC_PLUGIN_DIR)'
	$(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) libseses.so '$(DESTDIR)$(libdir)'
	$(LN_S) -f libseses.so '$(DESTDIR)$(libdir)/seses.so'
	$(LN_S) -f '$(PLUGIN_HOME)/seses.so' '$(DESTDIR)$(GCC_LINK)' || { \
	  echo 'Install as root, or configure with --disable-short-names.' >&2; \
	  exit 1; }
	$(REFRESH_LIBRARY_CACHE)

# The loader stays while the plugin of another GCC does.
uninstall-short-names-yes: uninstall-plugin
	if test "`readlink '$(DESTDIR)$(GCC_LINK)'`" = '$(PLUGIN_HOME)/seses.so'; \
	then rm -f '$(DESTDIR)$(GCC_LINK)'; fi
	ls '$(DESTDIR)$(pkglibdir)'/*/*/seses.so > /dev/null 2>&1 \
	  || rm -f '$(DESTDIR)$(libdir)/libseses.so' '$(DESTDIR)$(libdir)/seses.so'
	$(REFRESH_LIBRARY_CACHE)

install-templates:
	@$(call install_templates,contrib/install,$(PKGCONFIG_DIR),$(PKGCONFIG_FILES),\\)
	@$(call install_templates,contrib/cmake,$(CMAKE_DIR),$(CMAKE_FILES))
	@$(call install_templates,contrib/install,$(PLUGIN_HOME),seses.specs,\\)

uninstall-templates:
	rm -f $(PKGCONFIG_FILES:%='$(DESTDIR)$(PKGCONFIG_DIR)/%') \
	  $(CMAKE_FILES:%='$(DESTDIR)$(CMAKE_DIR)/%') \
	  '$(DESTDIR)$(PLUGIN_HOME)/seses.specs'

MANUAL_PAGES = $(notdir $(wildcard $(srcdir)/doc/*.md))
MEASUREMENTS = $(notdir $(wildcard $(srcdir)/doc/results/*))

install-manual:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/results'
	$(INSTALL_DATA) $(MANUAL_PAGES:%=$(srcdir)/doc/%) '$(DESTDIR)$(docdir)'
	for file in $(MEASUREMENTS:%=$(srcdir)/doc/results/%); do \
	  $(INSTALL_DATA) $$file '$(DESTDIR)$(docdir)/results' || exit; \
	done

uninstall-manual:
	rm -f $(MANUAL_PAGES:%='$(DESTDIR)$(docdir)/%') \
	  $(MEASUREMENTS:%='$(DESTDIR)$(docdir)/results/%')

uninstall-hook:
	rmdir '$(DESTDIR)$(PLUGIN_HOME)' '$(DESTDIR)$(pkglibdir)/$(GCC_MACHINE)' \
	  '$(DESTDIR)$(pkglibdir)' '$(DESTDIR)$(pkglibexecdir)' \
	  '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(CMAKE_DIR)' \
	  '$(DESTDIR)$(docdir)/results' '$(DESTDIR)$(docdir)' \
	  2> /dev/null || true

.PHONY: install-man-links $(foreach part,plugin driver short-names-yes \
  short-names-no templates manual,install-$(part) uninstall-$(part))
