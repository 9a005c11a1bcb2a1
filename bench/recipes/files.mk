# SPDX-License-Identifier: GPL-3.0-or-later
# A library of the `sources' that the recipe ahead of this one has listed.

library.a: $(sources:source/%=objects/%.o)
	rm -f $@.partial
	ar qcsD $@.partial $^
	mv $@.partial $@

objects/%.o:
	@mkdir -p $(@D)
	./cc $(source_flags) -c source/$* -o $@.partial
	@mv $@.partial $@
