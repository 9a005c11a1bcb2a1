/* { dg-do compile } */
/* { dg-modes none lvi flow full "none rsb-depth=300" "flow -masm=intel" "lvi cfi=off" "full -fno-asynchronous-unwind-tables" } */
/* { dg-final { scan-assembler-times {call\t(\.Lrsb\d+)\n\tint3\n(?:\.Lseses\d+:; )?\1:} 32 { target !rsb-depth=300 } } } */
/* { dg-final { scan-assembler-times {call\t(\.Lrsb\d+)\n\tint3\n(?:\.Lseses\d+:; )?\1:} 300 { target rsb-depth=300 } } } */
/* { dg-final { scan-assembler-times {incssp} 2 { target rsb-depth=300 } } } */
/* { dg-final { scan-assembler-not {\.cfi_} { target -fno-asynchronous-unwind-tables } } } */

__attribute__ ((seses_rsb_fill)) int
enter (int **pointer)
{
  return **pointer;
}
