/* Each fence has its reason in the dump and under -fverbose-asm.  */
/* { dg-options "-fdump-rtl-all -fverbose-asm -fno-tree-vectorize" } */
/* { dg-final { scan-assembler-not {^\tlfence(?!\t# seses: \w+: \w)} } } */
/* { dg-final { scan-assembler {lfence\t# seses: return: } } } */
/* { dg-final { scan-assembler {lfence\t# seses: indirect: } { target full } } } */
/* { dg-final { scan-assembler {lfence\t# seses: access: } { target full } } } */
/* { dg-final { scan-assembler {lfence\t# seses: branch: } { target full } } } */
/* { dg-final { scan-assembler {lfence\t# seses: entry: } { target !full } } } */
/* { dg-final { scan-assembler {lfence\t# seses: load: } { target !full } } } */
/* { dg-final { scan-assembler {cmove\t.*# seses: mask: } { target flow } } } */
/* { dg-final { scan-dump {the return address is loaded} } } */
/* { dg-final { scan-dump {before an indirect call or jump} { target full } } } */
/* { dg-final { scan-dump {before a memory access} { target full } } } */
/* { dg-final { scan-dump-not {before a memory access} { target !full } } } */
/* { dg-final { scan-dump {a loaded value would be transmitted} { target !full } } } */
/* { dg-final { scan-dump {mask} { target flow } } } */

long
sum (const long *p, const long *end, long **start)
{
  long total = **start;
  do
    total += *p++;
  while (p != end);
  return total;
}

int
call_through (int (*function) (void))
{
  return function () + 1;
}
