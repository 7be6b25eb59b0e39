// What Microsoft's compiler support library has and MinGW's lacks. Nothing here can unwind a panic.

#include <stdint.h>
#include <stdlib.h>

int _fltused;
const void *const type_info_vtable __asm__("??_7type_info@@6B@") = NULL;

void __CxxFrameHandler3(void) { abort(); }

#ifdef __i386__
__asm__(".globl __chkstk\n__chkstk: jmp __alloca\n.globl __tls_array\n__tls_array = 0x2c");

#define OPERATOR(name, type, operator)                     \
    type __stdcall name(type a, type b) __asm__("__" #name); \
    type __stdcall name(type a, type b) { return a operator b; }
OPERATOR(alldiv, int64_t, /)
OPERATOR(allrem, int64_t, %)
OPERATOR(aulldiv, uint64_t, /)
OPERATOR(aullrem, uint64_t, %)
#else
__asm__(".globl __chkstk\n__chkstk: jmp ___chkstk_ms");
#endif
