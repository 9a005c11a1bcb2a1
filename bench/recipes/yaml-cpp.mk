# SPDX-License-Identifier: GPL-3.0-or-later
# yaml-cpp's library, a file at a time.

sources := $(wildcard source/src/*.cpp)
source_flags := -Isource/include
