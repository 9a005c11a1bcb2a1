# SPDX-License-Identifier: GPL-3.0-or-later
# A driver, as one object.  It is compiled once, unhardened, and then linked
# with each variant's library.  An entry holds its sources under driver/.

done: $(wildcard driver/*.c driver/*/*.c driver/*/*.cc)
	./cc -r -nostdlib $^ -o driver.o
	touch $@
