# SPDX-License-Identifier: GPL-3.0-or-later
verify_sources = \
  contrib/as/verify/bypass.c \
  contrib/as/verify/comparison.h \
  contrib/as/verify/cursor.c contrib/as/verify/cursor.h \
  contrib/as/verify/distances.c \
  contrib/as/verify/flow.c \
  contrib/as/verify/image.c contrib/as/verify/image.h \
  contrib/as/verify/insn.c contrib/as/verify/insn.h \
  contrib/as/verify/match.c \
  contrib/as/verify/padding.c contrib/as/verify/padding.h \
  contrib/as/verify/references.c \
  contrib/as/verify/rewrites.c \
  contrib/as/verify/verify.c contrib/as/verify/verify.h
