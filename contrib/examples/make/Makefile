# SPDX-License-Identifier: 0BSD
# A dynamically linked program, of C and assembly, hardened and checked.

CC = gcc
MODE = flow
SESES = pkg-config --define-variable=mode=$(MODE) \
  --define-variable=gcc_machine=$(shell $(CC) -dumpmachine) \
  --define-variable=gcc_version=$(shell $(CC) -dumpfullversion)

CPPFLAGS += $(shell $(SESES) --cflags seses)
CFLAGS = -O2
LDLIBS += $(shell $(SESES) --libs seses)

main: main.o sum.o

check: main
	./main
	seses-check main

clean:
	rm -f main *.o

.PHONY: check clean
