; What a shader receives in s32 is taken out before that becomes the stack pointer, or else refused.
; RUN: sed 's/MORE//; s/PASSED/0/' %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 | FileCheck %s
; RUN: sed 's/MORE/, i32 inreg %%last/; s/PASSED/%%last/' %s | not llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 2>&1 | FileCheck %s --check-prefix=ARGUMENT
; CHECK: s_mov_b32 m0, s32
; CHECK: s_mov_b32 s32, 0
; ARGUMENT: error: in function 'shader': an argument arrives in s32

declare amdgpu_gfx void @callee(i32)

define amdgpu_cs void @shader(<32 x i32> inreg %user MORE) {
  call amdgpu_gfx void @callee(i32 PASSED)
  ret void
}
