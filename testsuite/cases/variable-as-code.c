/* A variable in an executable section may be machine code.  It is a
   reported gap, and its bytes stay as they are.  */
/* { dg-options "-O2 -Wa,-W" } */
/* { dg-gaps "the variables" } */
/* { dg-final { scan-code after {^lfence; mov \(%rdi\)} { target !poison } } } */
/* { dg-final { scan-code after {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\)} { target poison } } } */
/* { dg-final { check_match "keeps its bytes" [must_run objdump -s -j .stubs variable-as-code.o] { 0000 8b07c300 } } } */

int before (int *p) { return *p; }
const char load[] __attribute__ ((section (".text"))) = { 0x8b, 0x07, 0xc3 }; /* { dg-warning "gap: code written as bytes" } */
const char stub[] __attribute__ ((section (".stubs,\"ax\",@progbits #"))) = "\x8b\x07\xc3"; /* { dg-warning "gap: code written as bytes" } */
const char table[] __attribute__ ((section (".tables"))) = { 0x8b, 0x07, 0xc3 };
int after (int *p) { return *p; }
