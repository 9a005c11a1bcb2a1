/* Prefetches, cache flushes and monitor leak their address like a load,
   though RTL shows no MEM.  A loaded address is fenced ahead of each.  */
/* { dg-options "-O2 -mclflushopt -mclwb -mcldemote -msse3" } */
/* { dg-final { scan-code prefetch {mov \(%rdi\); lfence; prefetcht0} { target !poison } } } */
/* { dg-final { scan-code prefetch {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); prefetcht0} { target poison } } } */
/* { dg-final { scan-code flush {mov \(%rdi\); lfence; clflush } { target !poison } } } */
/* { dg-final { scan-code flush {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); clflush } { target poison } } } */
/* { dg-final { scan-code flush_unordered {mov \(%rdi\); lfence; clflushopt} { target !poison } } } */
/* { dg-final { scan-code flush_unordered {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); clflushopt} { target poison } } } */
/* { dg-final { scan-code write_back {mov \(%rdi\); lfence; clwb} { target !poison } } } */
/* { dg-final { scan-code write_back {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); clwb} { target poison } } } */
/* { dg-final { scan-code demote {mov \(%rdi\); lfence; cldemote} { target !poison } } } */
/* { dg-final { scan-code demote {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); cldemote} { target poison } } } */
/* { dg-final { scan-code monitor {mov \(%rdi\); ...; lfence; ...; monitor} { target !poison } } } */
/* { dg-final { scan-code monitor {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); ...; monitor} { target poison } } } */

#include <x86intrin.h>
void prefetch(char **p) { __builtin_prefetch(*p); }
void flush(char **p) { _mm_clflush(*p); }
void flush_unordered(char **p) { _mm_clflushopt(*p); }
void write_back(char **p) { _mm_clwb(*p); }
void demote(char **p) { _cldemote(*p); }
void monitor(char **p) { _mm_monitor(*p, 0, 0); }
