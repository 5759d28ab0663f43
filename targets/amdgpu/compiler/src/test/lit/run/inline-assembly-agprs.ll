; Operands in AGPRs keep clear of those that the statement names.
; RUN: wavesmith compile %s --target gfx908 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[1]' i32:5 | FileCheck %s
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[1]' i32:5 | FileCheck %s

; CHECK: i32[]:12

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @accumulate(ptr addrspace(1) %out, i32 %n) {
  %sum = call i32 asm "v_accvgpr_write a0, 7\0Av_accvgpr_read v8, $1\0Av_accvgpr_read v9, a0\0Av_add_u32 v8, v8, v9\0Av_accvgpr_write $0, v8", "=a,a,~{a0},~{v[8:9]}"(i32 %n)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
