; Constant offsets go into the instruction, a uniform base stays in SGPRs, and unwritten memory is loaded as a scalar.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@table = internal addrspace(3) global [64 x i32] poison, align 4

; CHECK-LABEL: uniform_base:
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[{{.*}}] offset:20
define amdgpu_kernel void @uniform_base(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %later = getelementptr i32, ptr addrspace(1) %slot, i32 5
  store i32 %lane, ptr addrspace(1) %later
  ret void
}

; CHECK-LABEL: scalar_until_written:
; CHECK: s_load_dword s{{[0-9]+}}, s[{{.*}}], 0x40
; CHECK: global_store_dword
; CHECK: global_load_dword {{.*}} offset:128
define amdgpu_kernel void @scalar_until_written(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %first = getelementptr i8, ptr addrspace(1) %in, i32 64
  %before = load i32, ptr addrspace(1) %first
  store i32 %before, ptr addrspace(1) %out
  %second = getelementptr i8, ptr addrspace(1) %in, i32 128
  %after = load i32, ptr addrspace(1) %second
  store i32 %after, ptr addrspace(1) %in
  ret void
}

; CHECK-LABEL: half_aligned_lds:
; CHECK: ds_read2_b32 {{.*}} offset0:3 offset1:4
define amdgpu_kernel void @half_aligned_lds(ptr addrspace(1) %out) {
  %third = getelementptr i32, ptr addrspace(3) @table, i32 3
  %pair = load volatile i64, ptr addrspace(3) %third, align 4
  store i64 %pair, ptr addrspace(1) %out
  ret void
}
