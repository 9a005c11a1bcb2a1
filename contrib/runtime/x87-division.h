/* SPDX-License-Identifier: 0BSD */
/* glibc's powl is assembled with this ahead of it.  It divides from memory,
   which seses-as cannot split, since that takes a free place on the x87's
   stack.  powl has at most four values there.  */

/* clang-format off */
.macro fdivl divisor:vararg
  fldl \divisor; fxch; fdiv %st(1), %st; fstp %st(1)
.endm

.macro fdivrl dividend:vararg
  fldl \dividend; fdiv %st(1), %st; fstp %st(1)
.endm
