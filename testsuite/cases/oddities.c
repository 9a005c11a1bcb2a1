/* Odd names, registers and sections, and asm that jumps to other asm, are
   hardened like plain code.  */
/* { dg-options "-O2 -Wno-frame-address" } */
/* { dg-final { scan-code {$dollar} {mov \(%rdi\); lfence; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code {$dollar} {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); mov \(%rax\)} { target poison } } } */
/* { dg-final { scan-code {odd name} {mov \(%rdi\); lfence; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code {odd name} {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); mov \(%rax\)} { target poison } } } */
/* { dg-final { scan-code lfence {^lfence; mov \(%rdi\); lfence; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code lfence {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); mov \(%rax\)} { target poison } } } */
/* { dg-final { scan-code in_init {mov \(%rdi\); lfence; movl} { target !poison } } } */
/* { dg-final { scan-code in_init {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); movl} { target poison } } } */
/* { dg-final { scan-code seg {lfence; mov %gs:} { target !poison } } } */
/* { dg-final { scan-code seg {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); mov %gs:} { target poison } } } */
/* { dg-final { scan-code sp {mov \(%rdi\),%rsp; ...; lfence; jmp} { target !poison } } } */
/* { dg-final { scan-code sp {mov \(%rdi\),%rsp; ...; lfence; ...; jmp} { target poison } } } */
/* { dg-final { scan-code nk {mov \(%rdi\); lfence; mov \(%rax\); shl; lfence; ret} } } */

int g; extern int ext(int*);
__attribute__((section(".init"))) void in_init(int **p){ **p=1; }
__attribute__((constructor)) static void ctor(void){ g=ext(&g); }
int $dollar(int **p){return **p;}
int uni_é(int **p){return **p;}
int renamed(int **p) __asm__("\"odd name\""); int renamed(int **p){return **p;}
int lfence(int **p){return **p;}
int ret(int **p){return lfence(p)+1;}
__attribute__((symver("v@V1"))) int v1(int **p){return **p;}
__attribute__((weak,alias("v1"))) int al(int**);
register long greg __asm__("r12");
long useg(void){ return *(long*)greg; }
void sp(void *p){ register void *s __asm__("rsp"); __asm__ volatile("mov %1,%0":"=r"(s):"m"(*(void**)p)); ext(0); }
int seg(int __seg_gs **p){ return **p; }
void *fa(void){ return __builtin_frame_address(2); }
void *ra(void){ return __builtin_return_address(1); }
int spec(int *p, int i,int n){ if(i<n) return *__builtin_speculation_safe_value(p+i); return 0;}
void alloca_loop(int *n){ for(int i=0;i<*n;i++){ int v[n[i]]; ext(v);} }
int sect(int **p){ __asm__ volatile(".pushsection .text.x,\"ax\"\n1: movq (%%rdi),%%rax; movl (%%rax),%%eax; jmp 2f\n.popsection\njmp 1b\n2:":::"rax"); return **p; }
int split1(int **p){ int r; __asm__ volatile("1:"); r=**p; __asm__ volatile("decl %0; jnz 1b":"+m"(g)); return r; }
int skip(int **p){ int *q=*p; __asm__ volatile("testl %0,%0; jz 9f"::"r"(g)); *q=1; __asm__ volatile("9:"); return q[1]; }
int syn(int **p,int n){ __asm__ volatile(".intel_syntax noprefix\nmov rax,[rdi]\nmov eax,[rax]\n.att_syntax":::"rax"); return n?**p:0; }
int comment(int **p){ __asm__ volatile("# hi\n/* a */"); return **p; }
int nm(int **p){ __asm__ volatile("#APP\n#NO_APP\n nop"); return **p; }
__attribute__((no_stack_protector,naked)) void nk(void){ __asm__("mov (%rdi),%rax"); __asm__("mov (%rax),%rax"); __asm__("ret"); }
__attribute__((noreturn)) void spin(void){ for(;;); }
void unreach(void){ __builtin_unreachable(); }
void after_unreach(int **p){ **p=3; }
