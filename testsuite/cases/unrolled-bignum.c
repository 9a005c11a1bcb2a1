/* A function with thousands of dependent loads and branches is hardened to
   its end, and computes what the same loop does.  */
/* { dg-do run } */
/* { dg-options "-O1" } */
/* { dg-final { check_that "each step is guarded" {[regexp -all -line [expr {[holds poison] ? "^(or|mov) %r11," : "^lfence"}] [code_of flat]] >= 1024} } } */

typedef unsigned long long u64;
static volatile u64 limb[64];
#define STEP(i) do { u64 v = limb[(acc + (i)) & 63]; if (v & 4) limb[(i) & 63] = v + acc; acc = acc * 3 + v; } while (0);
#define X4(i) STEP(i) STEP(i + 1) STEP(i + 2) STEP(i + 3)
#define X16(i) X4(i) X4(i + 4) X4(i + 8) X4(i + 12)
#define X64(i) X16(i) X16(i + 16) X16(i + 32) X16(i + 48)
#define X256(i) X64(i) X64(i + 64) X64(i + 128) X64(i + 192)
__attribute__((noipa)) static u64 flat(u64 acc) { X256(0) X256(256) X256(512) X256(768) return acc; }
__attribute__((noipa)) static u64 looped(u64 acc) { for (int i = 0; i < 1024; i++) STEP(i) return acc; }
static void fill(void) { for (int i = 0; i < 64; i++) limb[i] = 0x9e3779b1ull * (i + 1); }
int main(void) { fill(); u64 a = flat(5); fill(); return a != looped(5); }
