; The module's assembly defines a macro and a variable for inline assembly, a table and a function.
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:1,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:1,0,0' | FileCheck %s
; CHECK: i32[]:13,42,7{{$}}

target triple = "amdgcn-amd-amdhsa"

module asm ".set STEP, 4"
module asm ".macro bump register"
module asm "  v_add_u32 \5Cregister, STEP, \5Cregister"
module asm ".endm"
module asm ".rodata"
module asm ".p2align 2"
module asm "answers: .long 41, 42"
module asm ".text"
module asm "seven: s_waitcnt 0"
module asm "  v_mov_b32 v0, 7"
module asm "  s_setpc_b64 s[30:31]"

@answers = external hidden addrspace(4) constant [2 x i32]

declare hidden i32 @seven()

define amdgpu_kernel void @use(ptr addrspace(1) %data) {
  %start = load i32, ptr addrspace(1) %data
  %bumped = call i32 asm ".rept 3\0Abump $0\0A.endr\0A.long 0xbf800000", "=v,0"(i32 %start)
  %second = call ptr addrspace(4) asm "s_getpc_b64 $0\0As_add_u32 s8, s8, $1@rel32@lo+8\0As_addc_u32 s9, s9, $1@rel32@hi+16", "={s[8:9]},i"(ptr addrspace(4) @answers)
  %answer = load i32, ptr addrspace(4) %second
  %called = call i32 @seven()
  %one = insertelement <3 x i32> poison, i32 %bumped, i32 0
  %two = insertelement <3 x i32> %one, i32 %answer, i32 1
  %all = insertelement <3 x i32> %two, i32 %called, i32 2
  store <3 x i32> %all, ptr addrspace(1) %data, align 4
  ret void
}
