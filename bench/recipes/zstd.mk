# SPDX-License-Identifier: GPL-3.0-or-later
# zstd's library, a file at a time.  Without its one assembly file, which
# clang's hardening would leave as it is.

sources := $(wildcard $(foreach part,common compress decompress,source/lib/$(part)/*.c))
source_flags := -DZSTD_DISABLE_ASM
