; Mesa gives a shader the way to its scratch memory in s[0:1]. The arguments follow, and then the wave's offset.
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: pixel:
; CHECK: s_mov_b32 m0, s3
; CHECK: s_load_dwordx2 s[0:1], s[0:1], 0x0
; CHECK: s_add_u32 s0, s0, m0
; CHECK: buffer_store_dword
define amdgpu_ps void @pixel(i32 inreg %value, i32 %index) {
  %array = alloca [99 x i32], addrspace(5)
  %slot = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 %value, ptr addrspace(5) %slot
  ret void
}

; CHECK-LABEL: implicit:
; CHECK: s_load_dword [[WORD:s[0-9]+]], s[0:1], 0x0
; CHECK: s_add_i32 s0, [[WORD]], s2
define amdgpu_ps i32 @implicit(i32 inreg %value) {
  %buffer = call ptr addrspace(4) @llvm.amdgcn.implicit.buffer.ptr()
  %word = load i32, ptr addrspace(4) %buffer
  %sum = add i32 %word, %value
  ret i32 %sum
}
